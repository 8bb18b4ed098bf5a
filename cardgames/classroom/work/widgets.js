// The hand-in line at the end of a lesson, and the form that takes such lines back.

const keptUnder = (prefix) => Object.fromEntries(ownEntries(store).filter(([key]) => key.startsWith(prefix)));

function restoreForm(model, summary, label) {
  const pasted = h("textarea", { rows: 3, spellcheck: "false", autocapitalize: "off", translate: "no", placeholder: "[work | …]" });
  const status = h("p.status", { role: "status" });
  const submit = h("button.button", { "data-primary": true }, "Bring back my work");
  const buttons = h("div.buttons", {}, submit);
  const form = h("form", {}, h("label.field", {}, h("span", {}, label), pasted), status, buttons);

  /** Says something, and offers `choices` or else the usual button. */
  function say(words, tone, ...choices) {
    const hadFocus = buttons.contains(document.activeElement);
    setStatus(status, words, tone);
    buttons.replaceChildren(...(choices.length ? choices : [submit]));
    if (hadFocus) Object.assign(status, { tabIndex: -1 }).focus({ preventScroll: true });
  }

  /** Python's reading of the paste, or null if that has a problem or the work has changed meanwhile. */
  async function read(entries) {
    const state = () => JSON.stringify([pasted.value, store.get("replaced"), keptUnder("work/")]);
    const asked = state();
    form.ariaBusy = true;
    const reply = await ask(model, { pasted: pasted.value, entries });
    form.ariaBusy = false;
    const problem = asked === state() ? reply.problem : "Something changed just now. Press the button again.";
    if (problem) say(problem, "hint");
    return problem ? null : reply;
  }

  /** Joins the lines with the work in this browser if `isMine`, or else with their owner's earlier work. */
  async function restore(id, isMine) {
    const copy = !isMine && owner.earlier().find(({ entries }) => Object.fromEntries(entries).owner === id);
    const kept = () => Object.fromEntries(isMine ? ownEntries(store) : (copy?.entries ?? []));
    const reply = await read(kept());
    if (!reply) return;
    const entries = { ...kept(), ...reply.changes, "last-lesson": null };
    entries.owner = id || entries.owner;
    entries.student ||= reply.student || null;
    for (const key of Object.keys(reply.changes)) entries[draftKey(key)] = null;
    for (const lesson of reply.lessons) entries[`place/${lesson}`] = null;
    const aside = holdsWork(store) ? " What was here before is kept under “Earlier work”." : "";
    if (copy) copy.remove();
    owner.replace(entries);
    say(`Your work is back in ${reply.lessons.join(", ")}.${aside}`, "right");
  }

  pasted.oninput = () => say();
  form.onsubmit = async (event) => {
    event.preventDefault();
    const line = form.ariaBusy === "true" ? null : await read();
    if (!line) return;
    const isMine = line.owner === store.owner();
    if (isMine || !holdsWork(store)) return restore(line.owner, isMine);
    const here = owner.name() ? workOf(owner.name()) : "work with no name on it";
    const both = pressButton("Both are mine: join them", () => restore(line.owner, true));
    const one = pressButton("Only the line is mine", () => restore(line.owner, false));
    say(`This line is ${workOf(line.student)}, and this browser already holds ${here}. Are both yours?`, "hint", both, one);
  };
  const stop = store.follow(() => {
    pasted.value = "";
    say();
  });
  return { element: h("details.restore", {}, h("summary", {}, summary), form), stop };
}

function renderHandIn(model, el) {
  const { prefix, line_key: lineKey } = model.get("form");
  const [whose, restoring] = [ownerBar(), restoreForm(model, "I have a line from before", "Paste your line")];
  const [line, left] = [h("div.work-line"), h("p.left")];
  const status = h("p.status", { role: "status" });
  const holds = h("ul.holds", { "aria-label": "What is handed in" });
  const box = framed(
    "div.hand-in",
    {},
    h("strong", {}, "Hand in your work"),
    h("p", {}, "Send this line to your teacher. Keep a copy too: it brings your work back on any computer."),
    whose.element,
    line,
    status,
    holds,
    left,
    restoring.element,
  );

  function show(reply) {
    const isReady = Boolean(reply.line && owner.name());
    const notYet = owner.name() ? reply.warning : "Type your name, and your line appears here.";
    setStatus(status, reply.problem ?? notYet, isReady || reply.problem ? "hint" : "noted");
    patch(line, h("div.work-line", {}, isReady && copyLine(reply.line, "Your line")));
    holds.replaceChildren(...(reply.holds?.length ? reply.holds : ["No answers yet"]).map((one) => h("li", {}, one)));
    left.textContent = reply.left ?? "";
    // A page offers this if its server stops.
    if (reply.line) store.set(lineKey, reply.holds.length ? reply.line : null);
  }

  // Until Python has caught up, the line on show is an old one.
  line.addEventListener("click", (event) => box.ariaBusy === "true" && event.stopPropagation(), true);
  el.append(box);
  const request = () => ({ student: owner.name(), entries: { ...keptUnder(prefix), owner: store.owner() } });
  // The last student's line goes at once, even if Python has stopped.
  const stops = [store.follow((isNew) => isNew && show({})), keepAsking(model, box, request, show).stop, whose.stop, restoring.stop];
  return () => stops.forEach((stop) => stop());
}

function render({ model, el }) {
  if (model.get("form").prefix) return renderHandIn(model, el);
  const restoring = restoreForm(model, "Have you worked on another computer? Paste your line", "Paste your hand-in lines, as many as you have");
  const whose = ON_PAGE ? null : ownerBar();
  el.append(framed("div.hand-in", {}, whose?.element, restoring.element));
  return () => [whose, restoring].forEach((one) => one?.stop());
}
