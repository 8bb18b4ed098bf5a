// What the teacher's forms share.

const button = (action, words, attributes = {}) => h("button.button", { type: "button", "data-action": action, ...attributes }, words);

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
 * Then `show(reply)` gets Python's reply to it. Returns what `keepAsking` does.
 */
function runForm(model, root, state, actions, show) {
  const memory = JSON.stringify([location.pathname, model.get("form")]);
  Object.assign(state, tabMemory(memory));
  const { update, stop } = keepAsking(model, root, () => state, (reply) => {
    setStatus(root.querySelector(".cg-status"), reply.problem);
    show(reply);
  });
  const keepAndAsk = (pause) => (tabMemory(memory, state), update(pause));

  root.addEventListener("input", ({ target, inputType }) => {
    if (!target.name) return;
    if (target.dataset.key) state[target.name][target.dataset.key] = target.value;
    else state[target.name] = target.value;
    keepAndAsk(inputType ? 300 : 0); // Typing gets a pause.
  });
  root.addEventListener("click", ({ target }) => {
    const pressed = target.closest("[data-action]");
    if (!pressed) return;
    actions[pressed.dataset.action](pressed.dataset.key, pressed);
    keepAndAsk();
  });
  return { update: keepAndAsk, stop };
}
