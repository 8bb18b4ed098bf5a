// What the answer boxes and the hand-in widgets share. Python judges and writes; the browser keeps.

const ON_PAGE = Boolean(document.body.dataset.voila);

/** Python's reply to `request`. Other views of the model hear it too, so it carries an id. */
function ask(model, request) {
  const id = Math.random();
  return new Promise((resolve) => {
    function heard(message) {
      if (message.id !== id) return;
      model.off("msg:custom", heard);
      resolve(message.reply);
    }
    model.on("msg:custom", heard);
    try {
      model.send({ id, request });
    } catch {
      // The kernel has gone. No reply comes, and the widget says that it is waiting.
    }
  });
}

/**
 * Calls `show(reply)` now, and again when `request()` has changed. It looks for a change whenever
 * the store changes, and at each `update(pause)`, which waits so many milliseconds for more typing.
 */
function keepAsking(model, root, request, show) {
  const state = () => JSON.stringify([store.get("replaced"), request()]);
  let asked;
  async function update(pause = 0) {
    const now = state();
    if (now === asked) return;
    asked = now;
    root.ariaBusy = true;
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    const reply = now === state() && (await ask(model, request()));
    // A reply to what the store no longer holds must not be written over what it holds now.
    if (now !== state()) return;
    root.ariaBusy = false;
    show(reply);
  }
  update();
  // One press may change several keys, which needs only one request.
  return { update, stop: store.watch(() => queueMicrotask(update)) };
}

/** The frame of a widget. The last two classes keep MathJax from taking "$" for a formula. */
function framed(selector, attributes, ...children) {
  const again = ON_PAGE ? "" : " If this stays, run the cell again.";
  const root = h(selector, attributes, children, h("p.waiting", {}, `Waiting for Python…${again}`));
  root.classList.add("cg-widget", "cg-card-frame", "tex2jax_ignore", "mathjax_ignore");
  guardKeys(root);
  return root;
}

/** Sets the words of a status line, and its `tone`: "right", "hint" or "noted". */
function setStatus(status, words = "", tone = "hint") {
  if (status.textContent !== words) status.textContent = words;
  status.dataset.tone = tone;
}

/** The key of what stands in a box just now, which is no part of the work that is handed in. */
const draftKey = (key) => key.replace("work/", "draft/");
