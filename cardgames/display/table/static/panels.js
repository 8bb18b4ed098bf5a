// What lies around the felt: the tool bar, its drawers, and the panels of figures.

function percent(value, limit) {
  return `${Math.max(0, Math.min(100, (100 * value) / limit))}%`;
}

function panel(name, title, ...content) {
  return h(`.panel.${name}`, { role: "group", "aria-label": title }, h("p.panel-title", {}, title), content);
}

function figure({ text, interval, note, share }) {
  const bar = share != null && h("span.bar", { style: `--filled: ${percent(share, 1)}` });
  return [h("b", {}, text), " ", note ? h("small.exact", {}, note) : h("small", {}, interval), bar];
}

/** For each move with a chance that is a plain count, the count, folded. */
function workings({ rows, working }) {
  const part = ({ question, text }) => h("p", {}, h("b", {}, question), "\n", text);
  const folded = (row) => h("details", {}, h("summary", {}, chip(row.move)), row.working.map(part));
  const counted = rows.filter((row) => row.working.length);
  return counted.length > 0 && h(".workings", {}, h("p.small", {}, working), counted.map(folded));
}

function oddsPanel(frame, { words }, ui) {
  if (!frame.odds) return null;
  const odds = frame.odds.key ? ui.odds : frame.odds;
  if (odds.key !== frame.odds.key) return panel("odds", words.odds, h("p.small", {}, "…"));
  const rows = odds.rows.map(({ move, cells }) => [chip(move), ...cells.map(figure)]);
  const figures = rows.length > 0 && scroller(words.odds, grid(odds.head, rows));
  return panel("odds", words.odds, figures, workings(odds), h("p.small", {}, odds.note));
}

function hintPanel({ hint }, { words }) {
  if (!hint) return null;
  const scores = scroller(words.hint, grid(hint.head, hint.rows.map((row) => [chip(row.move), figure(row)])));
  const reason = h("p", { role: "status" }, withCards(hint.reason));
  return panel("hint", words.hint, reason, scores, h("p.small", {}, hint.note));
}

function reviewPanel({ review }, { words }) {
  if (!review) return null;
  const slips = review.slips.map((slip) => h("li", {}, h("span", {}, withCards(slip.text)), button(slip.button)));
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

function commentaryPanel({ commentary }, { words, isPuzzle }) {
  // A puzzle lists only what its felt no longer says.
  const lines = commentary.slice(isPuzzle ? 1 : 0).map((line, i) => h("li", { "data-id": commentary.length - i }, withCards(line)));
  if (isPuzzle && !lines.length) return null;
  return panel("commentary", words.commentary, scroller(words.commentary, h("ul", {}, lines)));
}

function lengthPanel({ offersLengths }, { setup, lengthNote, words }, ui) {
  if (!offersLengths || ui.drawer === "settings") return null;
  const lengths = setup.filter(({ name }) => name === "target" || name === "length");
  const fields = h(".fields", {}, lengths.map((length) => field(length, ui)));
  const start = lengths.some(({ name }) => name in ui.draft) && startButton(words);
  return h(".panel.length", {}, lengthNote && h("p.small", {}, lengthNote), fields, start);
}

function startButton(words) {
  return button({ action: "start", label: words.start, primary: true });
}

/** A setting, which shows any change that is not yet in force. */
function field({ name, label, options, value }, { draft }) {
  const attributes = { "aria-label": label, "data-pending": name in draft };
  return formField({ name, label, options: options && [...options.entries()], value: draft[name] ?? value, ...attributes });
}

const DRAWERS = {
  rules: (frame, page) => h("ul.rules", {}, page.rules.map((rule) => h("li", {}, withCards(rule)))),
  settings: (frame, { settings, setup, lengthNote, words }, ui) => [
    h(".fields", { "data-instant": true }, settings.map((setting) => field(setting, ui))),
    h(".fields", { "data-form": true }, setup.map((setting) => field(setting, ui)), startButton(words)),
    h("p.small", {}, lengthNote),
    h("p.small", { role: "status" }, setup.some(({ name }) => name in ui.draft) && words.pending),
  ],
  save: ({ saved, result }, { words }, ui) => [
    saved.line ? copyLine(saved.line, words.savedLine, words) : h("p", {}, saved.why),
    h(
      ".paste",
      { "data-form": true },
      field({ name: "line", label: words.pasteLine, value: "" }, ui),
      button({ action: "resume", label: words.resume }),
    ),
    h(".last", {}, lastMatch() && lastMatch() !== saved.line && button({ action: "resume", value: lastMatch(), label: words.resumeLast })),
    result && copyLine(result.line, words.resultLine, words),
  ],
};

function tools(frame, page, ui) {
  const opener = (name) =>
    button(
      { action: "drawer", value: name, label: page.words[name], repeats: true },
      { "aria-expanded": String(ui.drawer === name), "data-offline": true },
    );
  const fullScreen = page.projector && button({ action: "screen", label: page.words.fullScreen });
  return h(".tools", {}, frame.tools.map((tool) => button(tool)), page.drawers.map(opener), fullScreen);
}

function toolbar(frame, page, ui) {
  const title = page.games ? field(page.games, ui).lastChild : h("b", {}, page.title);
  const facts = [h("span", {}, frame.heading), h("span.class-code", { translate: "no" }, page.code), h("span.small", {}, page.footnote)];
  return h(".toolbar", {}, h(".title", {}, title, facts, !frame.replay && doneMark(frame, page)), tools(frame, page, ui));
}

/** All that a puzzle has beside its felt, until More is pressed. */
function foot(frame, page, ui) {
  const more = button({ action: "more", label: page.words.more, repeats: true }, { "aria-expanded": String(ui.more) });
  const language = field(page.settings.find(({ name }) => name === "language"), ui).lastChild;
  return h(".foot", { "data-instant": true }, button(frame.again), more, h("span.small", {}, page.footnote), language);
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
    "data-task": page.task?.name,
    "data-key": page.task?.key,
    "data-done": isDone(page, frame),
    "data-puzzle": page.isPuzzle,
    "data-projector": page.projector,
    "data-busy": ui.busy,
    "data-opening": ui.opening,
  };
  const panels = (...makers) => makers.map((make) => make(frame, page, ui));
  const side = h(".side", {}, panels(lengthPanel, hintPanel, reviewPanel, oddsPanel, commentaryPanel));
  const below = h(".below", {}, panels(scoringPanel, sheetPanel));
  const parts = page.isPuzzle
    ? [...panels(felt, foot), ui.more ? tools(frame, page, ui) : h(".shut"), drawer(frame, page, ui), side, below]
    : [...panels(toolbar, drawer), h(".body", {}, felt(frame, page, ui), side, below)];
  return h(".widget.table", attributes, parts);
}
