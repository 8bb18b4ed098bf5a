// The answer box. Python does the checking and supplies every word, which goes in as text.

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function withCards(text) {
  const card = (label) => make("b", { className: /[♦♥]/.test(label) ? "cg-red" : "" }, label);
  return text.split(/(\w+[♣♦♥♠])/).map((part, n) => (n % 2 ? card(part) : part));
}

function withCode(text = "") {
  return text.split("`").flatMap((part, n) => (n % 2 ? make("code", {}, part) : withCards(part)));
}

function fields({ title, choices, label }) {
  if (label) {
    const input = make("input", { name: "answer", autocomplete: "off", spellcheck: false });
    return [make("label", { className: "cg-typed" }, make("span", {}, label), input)];
  }
  const radios = choices.map((value) =>
    make("label", {}, make("input", { type: "radio", name: "answer", value }), make("span", {}, value)),
  );
  return radios.length ? [make("fieldset", { ariaLabel: title }, ...radios)] : [];
}

function render({ model, el }) {
  const words = model.get("form");
  const asked = fields(words);
  const submit = make("button", { className: "cg-submit" }, words.button);
  const toggle = make("button", { type: "button" });
  const buttons = [...(asked.length ? [submit] : []), ...(words.solution ? [toggle] : [])];
  const message = make("p", { role: "status" });
  const solution = make("div", { className: "cg-solution" });
  const form = make(
    "form",
    // The last two keep MathJax from taking "$" in an answer for a formula.
    { className: "cg-box tex2jax_ignore mathjax_ignore" },
    make("strong", {}, words.title),
    make("p", {}, ...withCode(words.question)),
    ...asked,
    make("div", { className: "cg-buttons" }, ...buttons),
    message,
    solution,
  );

  let tries;
  function show() {
    const state = model.get("state");
    if (state.tries !== tries || state.locked) {
      // A second wrong answer may get the same words, so they flash to show that it was heard.
      message.animate({ opacity: [0.2, 1] }, 300);
      tries = state.tries;
    }
    message.textContent = state.message ?? "";
    message.className = state.right ? "cg-right" : state.locked ? "cg-noted" : "cg-hint";
    toggle.textContent = words.solution?.[state.working ? 1 : 0] ?? "";
    toggle.ariaExpanded = Boolean(state.working);
    solution.replaceChildren(
      ...(state.working ? [make("p", {}, ...withCode(state.working))] : []),
      ...(state.code ? [make("pre", {}, state.code)] : []),
    );
    if (state.locked) for (const control of form.elements) control.disabled = true;
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    model.send({ answer: form.elements.answer.value });
  };
  toggle.onclick = () => model.send({ solution: !model.get("state").working });
  // Or JupyterLab's shortcuts would act on the cell: "x" on a button cuts it.
  form.onkeydown = (event) => event.stopPropagation();
  form.dataset.lmSuppressShortcuts = "true";

  if (asked.length) form.elements.answer.value = model.get("state").answer ?? "";
  show();
  model.on("change:state", show);
  el.append(form);
  return () => model.off("change:state", show);
}

export default { render };
