// The answer box. Each press changes its draft in the store, and Python says what that comes to.

function fields({ title, question, choices, label }) {
  if (label) return [formField({ name: "answer", label: label.replace(/ (?=[♣♦♥♠])/g, "\u00a0"), maxlength: 200 })];
  const radios = choices.map((value) =>
    h("label", {}, h("input", { type: "radio", name: "answer", value }), h("span", {}, withCards(value))),
  );
  return radios.length ? [h("fieldset", { "aria-label": question || title }, radios)] : [];
}

function render({ model, el }) {
  const form = model.get("form");
  const isPython = !fields(form.asked).length;
  const draft = () => store.get(draftKey(form.key)) ?? {};
  const change = (changes) => redraft({ ...draft(), ...changes });
  // Only the box that is opened or used writes the record. Two tabs whose kernels know different
  // editions of a lesson would otherwise correct each other for ever.
  let mayWrite = true;
  function redraft(next) {
    mayWrite = true;
    store.set(draftKey(form.key), next);
  }

  const [title, question, answer] = [h("strong"), h("p"), h("div")];
  const submit = h("button.button", { "data-primary": true }, form.guess ? "Lock it in" : "Check my answer");
  const toggle = pressButton("", () => change({ showing: !draft().showing }));
  const another = pressButton("Try another like it", () => {
    const next = (draft().furthest ?? 0) + 1;
    redraft({ version: next, furthest: next });
  });
  const back = pressButton("Back to the first question", () => {
    redraft({ furthest: draft().furthest });
    another.focus();
  });
  const status = h("p.status", { role: "status" });
  const reading = h("p.reading", { "aria-live": "polite" });
  const solution = h("div.solution");
  // A page says whose work this is in its header.
  const whose = ON_PAGE ? null : ownerBar({ brief: true });
  const box = framed(
    "form.box",
    { "data-task": form.name, "data-key": form.key, "data-python": isPython },
    h("div.title-row", {}, title, whose?.element),
    question,
    answer,
    form.asked.label && !form.guess ? reading : null,
    h("div.buttons", {}, !isPython && submit, !form.guess && toggle, form.another && [another, back]),
    status,
    solution,
  );

  let reply = {};
  let onShow;
  function showQuestion(asked) {
    if (onShow === JSON.stringify(asked)) return;
    onShow = JSON.stringify(asked);
    title.textContent = asked.title;
    question.replaceChildren(...withCode(asked.question));
    answer.replaceChildren(...fields(asked));
  }

  function show() {
    const { text, version } = draft();
    const record = store.get(form.key);
    // Starting afresh empties the box even if the kernel has gone.
    if (!record && !store.get(draftKey(form.key))) reply = { problem: reply.problem };
    showQuestion(reply.asked ?? form.asked);
    const written = (reply.locked ? null : text) ?? reply.checked ?? "";
    for (const input of answer.querySelectorAll("input")) {
      if (input.type === "radio") input.checked = input.value === written;
      else if (input.value !== written) input.value = written;
      input.disabled = Boolean(reply.locked);
    }
    // A reading that has just been checked would only repeat its own error.
    reading.textContent = written && reply.reading !== reply.message ? (reply.reading ?? "") : "";
    reading.toggleAttribute("data-stale", reply.typed !== written);
    // A verdict stands only beside the very answer that it was given on.
    setStatus(status, reply.problem ?? (written === (reply.checked ?? "") ? reply.message : ""), reply.tone);
    submit.hidden = Boolean(reply.locked);
    back.hidden = !version;
    toggle.textContent = reply.working ? "Hide the solution" : "Show the solution";
    toggle.ariaExpanded = Boolean(reply.working);
    box.toggleAttribute("data-done", Boolean(record));
    box.toggleAttribute("data-unsolved", !form.guess && !record?.right && !record?.opened);
    const { working = null, code } = reply;
    patch(solution, h("div.solution", {}, working && h("p", {}, withCode(working)), code ? h("pre", {}, code) : null));
  }

  function heard(latest) {
    const hadFocus = box.contains(document.activeElement);
    reply = latest;
    if (mayWrite && reply.record) store.set(form.key, reply.record);
    mayWrite = false;
    show();
    // Locking takes away the control that had the focus, and Tab should go on from here.
    if (hadFocus && reply.locked) Object.assign(status, { tabIndex: -1 }).focus({ preventScroll: true });
  }

  answer.oninput = ({ target }) => change({ text: target.value });
  box.onsubmit = (event) => {
    event.preventDefault();
    const text = box.elements.answer.value;
    // The lesson around the box cancels this if the student may have seen the truth already.
    const late = form.guess && !box.dispatchEvent(new Event("cg-guess", { bubbles: true, cancelable: true }));
    change({ text, checked: text, late });
    // A second wrong answer may get the same words, so they flash to show that it was heard.
    status.animate({ opacity: [0.2, 1] }, 300);
  };

  // In JupyterLab, Shift+Enter checks a new answer. Pressed again it runs the cell, even if Python never replied.
  answer.onkeydown = (event) => {
    const text = box.elements.answer.value;
    if (!event.shiftKey || event.key !== "Enter" || !text.trim() || [reply.checked, draft().checked].includes(text)) return;
    event.preventDefault();
    event.stopPropagation();
    submit.click();
  };

  function request() {
    const { text, checked, showing, version, late } = draft();
    return { record: store.get(form.key), text, checked, showing, version, late };
  }

  show();
  el.append(box);
  const stops = [store.watch(show), keepAsking(model, box, request, heard).stop, whose?.stop];
  return () => stops.forEach((stop) => stop?.());
}
