// What lies around the felt: the tool bar, its drawers, and the panels of figures.

function panel(name, title, ...content) {
  return h(`.panel.${name}`, { role: "group", "aria-label": title }, h("p.heading", {}, title), content);
}

/** A box that may scroll, and so must be within reach of the keyboard. */
function scroller(name, content) {
  return h(".scroller", { tabindex: 0, role: "group", "aria-label": name }, content);
}

function grid(head, rows) {
  const row = ([first, ...rest]) =>
    h("tr", {}, h("th", { scope: "row" }, first), rest.map((cell) => h("td", {}, cell)));
  const span = (index) => (index === head.length - 1 ? rows[0].length - index : 1);
  const top = h("tr", {}, head.map((cell, i) => h("th", { scope: "col", colspan: span(i) }, cell)));
  return h("table.grid", {}, h("thead", {}, top), h("tbody", {}, rows.map(row)));
}

function figure({ text, interval, share }) {
  const bar = share != null && h("span.bar", { style: `--filled: ${percent(share, 1)}` });
  return [h("b", {}, text), " ", h("small", {}, interval), bar];
}

function oddsPanel({ odds }, { words }) {
  if (!odds) return null;
  const rows = odds.rows.map(({ move, cells }) => [chip(move), ...cells.map(figure)]);
  const figures = rows.length > 0 && scroller(words.odds, grid(odds.head, rows));
  return panel("odds", words.odds, figures, h("p.small", {}, odds.note));
}

function hintPanel({ hint }, { words }) {
  if (!hint) return null;
  const plot = ({ low, value, high }, best) =>
    h(
      "span.plot",
      { "data-best": best },
      h("span.whisker", { style: `left: ${100 * low}%; right: ${100 * (1 - high)}%` }),
      h("span.dot", { style: `left: ${100 * value}%` }),
    );
  const rows = hint.rows.map((row) => [chip(row.move), figure(row), plot(row.plot, row.best)]);
  const chart = scroller(words.hint, grid(hint.head, rows));
  const reason = h("p", { role: "status" }, hint.reason);
  return panel("hint", words.hint, reason, chart, h("p.small", {}, hint.note));
}

function reviewPanel({ review }, { words }) {
  if (!review) return null;
  const slips = review.slips.map((slip) => h("li", {}, h("span", {}, slip.text), button(slip.button)));
  return panel("review", words.review, h("ul", {}, slips), h("p.small", { role: "status" }, review.note));
}

function scoringPanel({ scoring }, { words }) {
  if (!scoring) return null;
  const line = ({ text, cards }) => h("li", {}, text, " ", cards.map(chip));
  const seat = ({ title, lines }) => h("div", {}, h("b", {}, title), h("ul", {}, lines.map(line)));
  return panel("scoring", words.scoring, h(".columns", {}, scoring.map(seat)));
}

function sheetPanel({ sheet }, { words }) {
  if (!sheet) return null;
  return panel("sheet", words.sheet, scroller(words.sheet, grid(sheet.head, sheet.rows)));
}

function commentaryPanel({ commentary }, { words }) {
  const lines = h("ul", {}, commentary.map((line) => h("li", {}, line)));
  return panel("commentary", words.commentary, scroller(words.commentary, lines));
}

function control({ name, label, options, value }) {
  const option = (text, index) => h("option", { value: index, selected: index === value }, text);
  const attributes = { name, "aria-label": label };
  return options
    ? h("select", attributes, options.map(option))
    : h("input", { ...attributes, value, autocomplete: "off" });
}

function field(setting) {
  return h("label.field", {}, h("span", {}, setting.label), control(setting));
}

function copyable(label, line, { words }, ui) {
  const input = h("input", { readonly: true, value: line, "aria-label": label });
  const copy = { action: "copy", value: line, label: ui.copied === line ? words.copied : words.copy };
  return h(".line", {}, h("label.field", {}, h("span", {}, label), input), button(copy));
}

const DRAWERS = {
  rules: (frame, page) => h("ul", {}, page.rules.map((rule) => h("li", {}, rule))),
  settings: (frame, { settings, setup, words }) => [
    h(".fields", { "data-instant": true }, settings.map(field)),
    h(".fields", { "data-form": true }, setup.map(field), button({ action: "start", label: words.start, primary: true })),
  ],
  save: ({ saved, result }, page, ui) => [
    saved.line ? copyable(page.words.savedLine, saved.line, page, ui) : h("p", {}, saved.why),
    h(
      ".line",
      { "data-form": true },
      h(
        "label.field",
        {},
        h("span", {}, page.words.pasteLine),
        h("input", { name: "line", autocomplete: "off", "aria-label": page.words.pasteLine }),
      ),
      button({ action: "resume", label: page.words.resume }),
    ),
    ui.kept && ui.kept !== saved.line && button({ action: "resume", value: ui.kept, label: page.words.resumeLast }),
    result && copyable(page.words.resultLine, result, page, ui),
  ],
};

function toolbar(frame, page, ui) {
  const opener = (name) =>
    button({ action: "drawer", value: name, label: page.words[name] }, { "aria-expanded": String(ui.drawer === name) });
  const fullScreen = page.projector && button({ action: "screen", label: page.words.fullScreen });
  const title = page.games ? h("span", { "data-instant": true }, control(page.games)) : h("b", {}, page.title);
  return h(
    ".toolbar",
    {},
    h(".title", {}, title, h("span", {}, frame.heading), h("span.small", {}, page.footnote)),
    h(".tools", {}, frame.tools.map((tool) => button(tool)), page.drawers.map(opener), fullScreen),
  );
}

function drawer(frame, page, ui) {
  if (!page.drawers.includes(ui.drawer)) return h(".shut");
  const message = h("p.message", { role: "alert" }, ui.drawerAsked && ui.message);
  return panel("drawer", page.words[ui.drawer], DRAWERS[ui.drawer](frame, page, ui), message);
}

function wholeTable(frame, page, ui) {
  const attributes = {
    role: "group",
    tabindex: -1,
    lang: page.language,
    "aria-label": page.title,
    "data-token": frame.token,
    "data-compact": page.compact,
    "data-projector": page.projector,
    "data-busy": ui.busy,
  };
  const side = [hintPanel, reviewPanel, oddsPanel, commentaryPanel].map((make) => make(frame, page));
  return h(
    ".table",
    attributes,
    toolbar(frame, page, ui),
    drawer(frame, page, ui),
    h(
      ".body",
      {},
      felt(frame, page, ui),
      h(".side", {}, side),
      h(".below", {}, scoringPanel(frame, page), sheetPanel(frame, page)),
    ),
  );
}
