// The rules of going through a lesson, for the page and for JupyterLab: when an answer may show,
// when a part is finished, and when a guess comes too late. The two views only draw the result.

const isFinished = (key) => Boolean(key && store.get(key)?.done);
const isTried = (task) => isFinished(task.dataset.key);

/** Records that the solution of the exercise at `key` was shown. It must not wait for Python. */
function noteSolutionOpened(key) {
  const record = store.get(key) ?? { done: true, tries: [], opened: false, right: false };
  if (!record.right) store.set(key, { ...record, opened: true });
}

/**
 * One student's way through the `plan` that the server makes of a notebook. The `view` gives each
 * cell's `element(cell)` and says whether it `hasRun(cell)`. A task describes itself with the
 * attributes `data-task`, `data-key` (where its work is kept), `data-python` and `data-unsolved`.
 */
class Lesson {
  constructor(plan, view) {
    Object.assign(this, { plan, view, parts: plan.parts });
    this.cells = plan.parts.flatMap((part) => part.cells.map((cell) => Object.assign(cell, { part })));
    this.steps = plan.parts.flatMap(stepsOf);
  }

  find(cells, selector) {
    return cells.flatMap((cell) => [...(this.view.element(cell)?.querySelectorAll(selector) ?? [])]);
  }

  /** Whether `cells` have run and their widgets are drawn, so that all their tasks are known. */
  areReady(cells) {
    const isDrawn = (widget) => widget.firstElementChild?.childElementCount;
    const haveRun = cells.every((cell) => cell.toEdit || this.view.hasRun(cell));
    return haveRun && this.find(cells, ".jp-OutputArea-output.lm-Panel").every(isDrawn);
  }

  /** Whether a task in `cells` is still to do. Python is extra, so it never holds anyone up. */
  hasUndone(cells) {
    return !this.find(cells, "[data-task]:not([data-python])").every(isTried);
  }

  /** Whether `cells` set a task, and every task is done. */
  areDone(cells) {
    return this.areReady(cells) && !this.hasUndone(cells) && this.find(cells, "[data-task]").some(isTried);
  }

  /** Whether the student chose to see this part or answer, now or on an earlier visit. */
  wasOpened({ id }) {
    return (store.get(`opened/${this.plan.lesson}`) ?? []).includes(id);
  }

  open({ id }) {
    if (this.wasOpened({ id })) return;
    const key = `opened/${this.plan.lesson}`;
    store.set(key, [...(store.get(key) ?? []), id]);
    this.keepProgress();
  }

  /** Records that every answer has been on show, although none of them stays open. */
  openEverything() {
    this.open({ id: "everything" });
  }

  /** The exercises of a `step` that are not right yet. Its answer is their solution. */
  unsolved(step) {
    return this.find(step.question, "[data-unsolved]");
  }

  /** Whether the answer of a `step` may show: the student opened it, or has earned it. */
  isOpen(step) {
    const isEarned = this.areDone(step.question) && this.unsolved(step).length === 0;
    return isEarned || step.answers.some((cell) => this.wasOpened(cell));
  }

  wasShown(step) {
    return this.isOpen(step) || this.wasOpened({ id: "everything" });
  }

  /** Records what the work so far comes to: opened solutions, and finished parts. */
  keepProgress() {
    for (const step of this.steps.filter((one) => this.wasShown(one))) {
      for (const box of this.unsolved(step)) noteSolutionOpened(box.dataset.key);
    }
    for (const part of this.parts) if (this.areDone(part.cells)) this.finish(part);
  }

  /** Finishes a `part` that was read to its end or has its tasks done, unless work is left in it. */
  finish(part) {
    if (!part.key || isFinished(part.key) || !this.areReady(part.cells) || this.hasUndone(part.cells)) return;
    const steps = this.steps.filter((step) => step.part === part);
    if (steps.flatMap((step) => this.unsolved(step)).some((box) => !box.matches("[data-python]"))) return;
    const waitsForOthers = part.handsIn && this.unfinished() !== part;
    if (!waitsForOthers) store.set(part.key, { done: true });
  }

  isBegun() {
    return store.keys().some((key) => key.startsWith(`work/${this.plan.lesson}/`));
  }

  unfinished() {
    return this.parts.find((part) => part.key && !part.isExtra && !isFinished(part.key));
  }

  /** The part where the student left off, or else the first that is not finished. */
  get place() {
    const kept = store.get(`place/${this.plan.lesson}`);
    return this.parts.find((part) => part.name && part.name === kept) ?? this.unfinished() ?? this.parts[1];
  }

  set place(part) {
    if (!part.key) return;
    store.set(`place/${this.plan.lesson}`, part.name);
    store.set("last-lesson", this.plan.lesson);
  }

  /** Where the truth of the guess in `cell` may stand: in the next answer, or in later parts. */
  truthOf(cell) {
    const step = this.steps.find(({ answers }) => this.cells.indexOf(answers[0]) > this.cells.indexOf(cell));
    if (step?.part === cell.part) return { step, parts: [] };
    const first = step ? this.parts.indexOf(step.part) : this.parts.indexOf(cell.part) + 1;
    return { parts: this.parts.slice(first).filter((part) => !part.handsIn) };
  }

  /** Whether the truth of the guess in `cell` may have been seen. */
  isLate(cell) {
    const { step, parts } = this.truthOf(cell);
    if (step) return this.wasShown(step);
    return [{ id: "everything" }, ...parts].some((part) => this.wasOpened(part) || isFinished(part.key));
  }

  /** The first guess that is still to be made, and that reading `part` would make too late. */
  guessAtRisk(part) {
    const isToMake = (cell) => cell.isGuess && !isFinished(cell.part.key) && !this.areDone([cell]);
    return this.cells.find((cell) => isToMake(cell) && this.truthOf(cell).parts.includes(part) && !this.isLate(cell));
  }

  /** What stands in place of a `part` that would spoil a `guess`, until the student has chosen. */
  warning(part, guess, goTo) {
    return h(
      "div.warning",
      {},
      h("p", {}, "This part may give away the answer to a guess that you have not made yet. If you read it first, that guess is not handed in."),
      pressButton("Go to the guess", () => goTo(guess.part), "button.action"),
      pressButton("Read it anyway", () => this.open(part), "button.action", { "data-quiet": true }),
    );
  }

  /**
   * Listens to the tasks inside `root`, and calls `draw` when the lesson may look different.
   * Returns the function that stops it.
   */
  follow(root, draw) {
    const stopping = new AbortController();
    const listen = (type, listener) => root.addEventListener(type, listener, { capture: true, signal: stopping.signal });
    const cellAt = (node) => this.cells.find((cell) => this.view.element(cell)?.contains(node));
    listen("cg-guess", (event) => cellAt(event.target) && this.isLate(cellAt(event.target)) && event.preventDefault());
    // Looking something up leaves the student's place alone. Working on a task moves it.
    listen("click", ({ target }) => {
      const cell = target.closest("[data-task]") && cellAt(target);
      // Only after the click has had its effect, since a change in the store redraws the task.
      if (cell) setTimeout(() => (this.place = cell.part));
    });

    let frame;
    const noticeWork = () => {
      frame = null;
      this.keepProgress();
      draw();
    };
    const later = () => (frame ??= requestAnimationFrame(noticeWork));
    const tasks = new MutationObserver(later);
    tasks.observe(root, { subtree: true, childList: true, attributeFilter: ["data-task", "data-unsolved", "data-ran"] });
    const unwatch = store.watch(later);
    return () => {
      cancelAnimationFrame(frame);
      tasks.disconnect();
      stopping.abort();
      unwatch();
    };
  }
}

/** Each answer of a `part`, with the cells since the answer before. Answers in a row count as one. */
function stepsOf(part) {
  const steps = [{ part, question: [], answers: [] }];
  for (const cell of part.cells) {
    if (!cell.answer && steps.at(-1).answers.length) steps.push({ part, question: [], answers: [] });
    steps.at(-1)[cell.answer ? "answers" : "question"].push(cell);
  }
  return steps.filter((step) => step.answers.length);
}
