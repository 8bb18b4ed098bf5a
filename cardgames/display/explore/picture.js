// Shows an explorer's chart. All that comes from Python goes in as text, never as markup.

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function fillTable(table, [header, ...rows]) {
  table.replaceChildren();
  const top = add(add(table, "thead"), "tr");
  for (const text of header) add(top, text ? "th" : "td", { textContent: text, scope: "col" });
  const body = add(table, "tbody");
  for (const [name, ...cells] of rows) {
    const row = add(body, "tr");
    add(row, "th", { textContent: name, scope: "row" });
    for (const text of cells) add(row, "td", { textContent: text });
  }
}

// ipywidgets gives a slider's handle no name, and speaks a step's index in place of its label.
function nameSliders(explorer) {
  for (const slider of explorer?.querySelectorAll(".widget-slider") ?? []) {
    const handle = slider.querySelector(".noUi-handle");
    const readout = slider.querySelector(".widget-readout");
    handle?.setAttribute("aria-label", slider.querySelector(".widget-label").textContent);
    handle?.setAttribute("aria-valuetext", readout.textContent);
  }
}

// JupyterLab would take the arrow keys, and letters such as x, for its own shortcuts.
function keepKeys(event) {
  if (!event.ctrlKey && !event.metaKey && !event.shiftKey && event.key !== "Escape") {
    event.stopPropagation();
  }
}

function render({ model, el }) {
  el.classList.add("cg-picture");
  const error = add(el, "p", { className: "cg-picture-error", role: "alert" });
  let image = add(el, "div");
  const note = add(el, "p", { role: "status" });
  const handIn = add(el, "p", { textContent: "Copy this line for your teacher: ", hidden: true });
  const line = add(handIn, "code");
  const details = add(el, "details");
  add(details, "summary", { textContent: "The numbers" });
  const table = add(details, "table");

  function adopt() {
    const explorer = el.closest(".cg-explorer");
    explorer?.addEventListener("keydown", keepKeys);
    nameSliders(explorer);
  }

  // The old picture stays until the new one has loaded, so nothing flickers.
  function show() {
    const shown = model.get("shown");
    const next = new Image(...shown.size);
    next.alt = `Chart: ${shown.title} Its numbers follow.`;
    next.decoding = "sync";
    next.onload = () => {
      if (shown !== model.get("shown")) return;
      image.replaceWith(next);
      image = next;
      describe(shown);
    };
    next.src = `data:image/png;base64,${shown.png}`;
  }

  function describe(shown) {
    note.textContent = shown.note;
    line.textContent = shown.hand_in;
    handIn.hidden = !shown.hand_in;
    showNumbers();
    adopt();
  }

  function showNumbers() {
    if (details.open) fillTable(table, model.get("shown").numbers);
  }

  function showError() {
    error.textContent = model.get("error");
    el.classList.toggle("cg-picture-stale", Boolean(error.textContent));
  }

  details.addEventListener("toggle", showNumbers);
  model.on("change:shown", show);
  model.on("change:error", showError);
  show();
  showError();
  // The controls are not in the page yet. They are by the time that the picture has a size.
  const placed = new ResizeObserver(adopt);
  placed.observe(el);
  return () => placed.disconnect();
}

export default { render };
