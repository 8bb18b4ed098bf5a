// What the teacher's forms share.

const button = (action, words, attributes = {}) => h("button.button", { type: "button", "data-action": action, ...attributes }, words);
const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
const textField = (label, name, state) => field(label, h("input", { type: "text", name, value: state[name] ?? "", autocapitalize: "none" }));
const menu = (label, attributes, options, chosen) =>
  field(label, h("select", attributes, options.map(([value, words]) => h("option", { value, selected: value === chosen }, words))));

/** Kept for this tab alone: a reload loses nothing, and no class list stays on a shared computer. */
function tabMemory(name, value) {
  try {
    if (value) sessionStorage[STORE_PREFIX + name] = JSON.stringify(value);
    return JSON.parse(sessionStorage[STORE_PREFIX + name] ?? "{}");
  } catch {
    return {}; // A privacy setting refuses it, or it is full.
  }
}

/**
 * Runs the form in `root`. Each named field and each of the `actions` changes `state`.
 * Then `show(reply)` gets Python's reply to it. Returns the function that asks again.
 */
function runForm(model, root, state, actions, show) {
  const memory = JSON.stringify([location.pathname, model.get("form")]);
  Object.assign(state, tabMemory(memory));
  let asked = 0;

  async function update(pause = 0) {
    const turn = ++asked;
    root.ariaBusy = true;
    tabMemory(memory, state);
    await new Promise((resolve) => setTimeout(resolve, pause));
    const reply = turn === asked && (await ask(model, state));
    if (turn !== asked) return;
    root.ariaBusy = false;
    setStatus(root.querySelector(".cg-status"), reply.problem);
    show(reply);
  }

  root.addEventListener("input", ({ target, inputType }) => {
    if (!target.name) return;
    if (target.dataset.key) state[target.name][target.dataset.key] = target.value;
    else state[target.name] = target.value;
    update(inputType ? 300 : 0); // Typing gets a pause.
  });
  root.addEventListener("click", ({ target }) => {
    const pressed = target.closest("[data-action]");
    if (!pressed) return;
    const before = JSON.stringify(state);
    actions[pressed.dataset.action](pressed.dataset.key, pressed);
    if (JSON.stringify(state) !== before) update();
  });
  update();
  return update;
}
