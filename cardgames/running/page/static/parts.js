// A lesson as a page: one part at a time, unfolded as far as the first answer that must wait.

/** Sets a button's words, and makes it quiet when it `skips` a task. */
function label(element, words, skips) {
  if (element.textContent !== words) element.textContent = words;
  element.closest(".cg-action").toggleAttribute("data-quiet", skips);
}

/** The opening or one part, as it stands on the page. */
class Section {
  constructor(element, lesson, part) {
    Object.assign(this, { element, lesson, part });
    this.footer = element.querySelector(":scope > footer");
    this.footer?.firstElementChild.addEventListener("click", () => lesson.finish(part));
    this.gate = h("button.action.gate", { type: "button" });
    this.gate.addEventListener("click", () => {
      const [answer] = this.waiting.answers;
      lesson.open(answer);
      this.unfold(false);
      Object.assign(lesson.view.element(answer), { tabIndex: -1 }).focus({ preventScroll: true });
    });
  }

  /** Shows the cells that may be seen, which are all of them with `everything`. */
  unfold(everything) {
    const { lesson, part } = this;
    const guess = !everything && lesson.guessAtRisk(part);
    if (!guess) this.element.querySelector(".cg-warning")?.remove();
    else if (!this.element.querySelector(".cg-warning")) this.element.append(lesson.warning(part, guess, goTo));

    this.waiting = everything ? null : lesson.steps.find((step) => step.part === part && !lesson.isOpen(step));
    const shown = guess ? 0 : this.waiting ? part.cells.indexOf(this.waiting.answers[0]) : Infinity;
    part.cells.forEach((cell, i) => (lesson.view.element(cell).hidden = i >= shown));
    if (this.waiting && !guess) this.showGate(this.waiting);
    else this.gate.remove();
    if (this.footer) {
      const skips = lesson.hasUndone(part.cells);
      this.footer.hidden = everything || shown < Infinity;
      label(this.footer.querySelector("span"), skips ? "Skip to: " : "Next part: ", skips || part.handsIn);
    }
  }

  showGate(step) {
    const answer = this.lesson.view.element(step.answers[0]);
    if (this.lesson.unsolved(step).length) label(this.gate, "Show the solution, and read on", true);
    else if (this.lesson.hasUndone(step.question)) label(this.gate, "Skip this, and show the answer", true);
    else label(this.gate, answer.dataset.answer, false);
    if (this.gate.nextSibling !== answer) answer.before(this.gate);
  }
}

function goTo(part) {
  location.hash = part.name;
}

/** Leads through the page, calling `onShown` whenever more of it may have come into sight. */
function leadThrough(plan, onShown) {
  const elements = [...document.querySelectorAll(".cg-cell")];
  const element = (cell) => elements[lesson.cells.indexOf(cell)];
  const lesson = new Lesson(plan, { element, hasRun: (cell) => !element(cell).querySelector(".cg-output:not([data-ran])") });
  const [opening, ...sections] = [...document.querySelectorAll(".cg-opening, .cg-part")].map((one, i) => new Section(one, lesson, plan.parts[i]));
  const keys = plan.parts.filter((part) => part.key && !part.isExtra).map((part) => part.key);
  const links = [...document.querySelectorAll(".cg-contents a")];
  const everything = document.querySelector("[name=everything]");
  const [title, tally] = document.querySelectorAll(".cg-contents > p");
  let current;

  function draw() {
    if (current?.part.key && !lesson.guessAtRisk(current.part)) lesson.open(current.part);
    const all = everything.checked || links.length === 0;
    opening.element.hidden = !all && current !== sections[0];
    // With the opening out of sight, the title in the list of parts is the page's heading.
    const asHeading = opening.element.hidden;
    if (title) Object.assign(title, { role: asHeading ? "heading" : null, ariaLevel: asHeading ? 1 : null });
    for (const section of sections) section.element.hidden = !all && section !== current;
    for (const section of [opening, ...sections]) section.unfold(everything.checked);
    links.forEach((link, i) => {
      const isDone = isFinished(sections[i].part.key);
      link.setAttribute("aria-current", sections[i] === current ? "step" : "false");
      link.toggleAttribute("data-finished", isDone);
      link.title = isDone ? "Finished" : "";
    });
    if (tally && keys.length) patch(tally, progress("p.tally", keys));
    // These parts are finished by being seen, since the student need not go on from them.
    if (current && (current.part.handsIn || !current.footer) && !current.waiting) lesson.finish(current.part);
    onShown();
  }

  /** Goes to what the address names, a part or anything inside one, or else to the kept place. */
  function arrive() {
    const name = new URLSearchParams(`name=${location.hash.slice(1)}`).get("name");
    const target = document.getElementById(name);
    const named = sections.find(({ part, element }) => part.name === name || element.contains(target));
    current = named ?? current ?? sections.find(({ part }) => part === lesson.place);
    if (links.length && !named) {
      history.replaceState(history.state, "", `#${current.part.name}`);
      lesson.place = current.part;
    }
    draw();
    return named && (target ?? named.element);
  }

  addEventListener("hashchange", () => {
    const target = arrive();
    if (!target) return;
    lesson.place = current.part;
    target.querySelector("h2")?.focus({ preventScroll: true });
    if (target === current.element && !everything.checked && links.length) scrollTo(0, 0);
    else target.scrollIntoView();
  });

  function showEverything(isOn) {
    everything.checked = isOn;
    // JupyterHub drops a parameter with no value as it passes a link on.
    setInAddress("everything", isOn ? "1" : null);
    if (isOn && keys.length) lesson.openEverything();
  }
  everything.addEventListener("change", () => (showEverything(everything.checked), draw()));
  showEverything(new URL(location).searchParams.has("everything"));
  store.follow((isAnotherStudent) => {
    if (isAnotherStudent) {
      showEverything(false);
      current = null;
      history.replaceState(null, "", location.pathname + location.search);
      scrollTo(0, 0);
    }
    arrive();
  });
  lesson.follow(document.querySelector("main"), draw);
}
