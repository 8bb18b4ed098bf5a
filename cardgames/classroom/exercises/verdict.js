// The verdict on an answer that was checked in a cell.

async function keepTry(model) {
  const { key } = model.get("form");
  const before = store.get(key);
  const { record } = await ask(model, { record: before });
  // Under Run All, another cell's try may have been kept in the meantime.
  if (JSON.stringify(before) !== JSON.stringify(store.get(key))) return keepTry(model);
  if (record) store.set(key, record);
  ask(model, { kept: true });
}

// Not in `render`, since JupyterLab draws no output that is scrolled out of sight.
function initialize({ model }) {
  keepTry(model);
}

function render({ model, el }) {
  const { message, tone } = model.get("form");
  const status = h("p.status", { "data-tone": tone }, withCode(message));
  const outdated = h("p.status.outdated", { "data-tone": "noted" }, "You have changed the code. Run it to check it again.");
  el.append(h("div.widget.verdict", {}, status, outdated));
  el.classList.add("tex2jax_ignore", "mathjax_ignore");
}
