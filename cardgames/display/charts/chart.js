// A chart's title, picture, note and numbers. All that comes from Python goes in as text.

/** The element that shows a ChartWidget's chart. It tells Python how wide it is. */
function chartView(model) {
  const title = h("p.chart-title");
  const error = h("p.chart-error", { role: "alert" });
  const picture = h("div.chart-picture");
  const note = h("p", { role: "status" });
  const numbers = scroller("The numbers");
  const details = h("details", {}, h("summary", {}, "The numbers"), numbers);
  const root = h("div.widget.chart-view", {}, h("div.chart", {}, title, error, picture, note, details));

  function show() {
    const drawn = model.get("drawn");
    error.textContent = model.get("error");
    root.hidden = !drawn.picture;
    if (root.hidden) return;
    title.replaceChildren(...withCards(drawn.title));
    note.replaceChildren(...withCards(drawn.note));
    picture.replaceChildren(paint(drawn.picture, `Chart: ${drawn.title} ${drawn.note}`));
    const [head, ...rows] = drawn.numbers;
    if (details.open) numbers.replaceChildren(grid(head, rows.map((row) => row.map(withCards))));
  }

  function measure() {
    if (!picture.clientWidth) return;
    model.set("width", picture.clientWidth);
    model.save_changes();
  }

  new ResizeObserver(measure).observe(root);
  details.addEventListener("toggle", show);
  guardKeys(root);
  model.on("change:drawn", show);
  model.on("change:error", show);
  show();
  return root;
}

function renderChart({ model, el }) {
  el.append(chartView(model));
}

function renderPicture({ model, el }) {
  el.append(paint(model.get("picture"), model.get("text")));
}
