// The form of a real game. Python says which fields there are; the browser keeps what is typed.

const PAUSE_MS = 500; // after a key, so that a half-typed card is not called a mistake
const HOW =
  "A move is a card (9H), a card with a choice (QH>S, QH-3), draw, take, pass or bridge. " +
  "Leave out the draws and missed turns that a special card causes.";
const PANEL_WORDS = { words: { hint: "Hint", odds: "Odds" } };

function position({ problem, status, facts = [], story = [] }) {
  const moves = story.map(({ name, move }) => h("li", {}, name, " ", chip(move)));
  return h(
    ".position",
    {},
    h("div", { role: "status" }, h("p.message", {}, problem), h("p", {}, h("b", {}, status))),
    h("p.small", {}, facts.join(" · ")),
    moves.length > 0 && h("details", {}, h("summary", {}, "Who made each move"), h("ol", {}, moves)),
  );
}

function render({ model, el }) {
  const { key, start } = model.get("form");
  const typed = () => store.get(key) ?? start;
  const [entry, found] = [h("div"), h(".found")];
  const root = framed(".table.real-game", { role: "group", "aria-label": "A game with real cards" }, entry, found);

  function show(shown) {
    const fields = (group) => h(".fields", {}, shown.fields.filter((one) => one.group === group).map(formField));
    const rules = shown.fields && fields("rules");
    const houseRules = h("details", { hidden: !rules?.firstChild }, h("summary", {}, "House rules"), rules);
    if (rules) patch(entry, h("div", {}, fields(), houseRules, fields("story"), h("p.small", {}, HOW)));
    const answers = h(".answers", {}, hintPanel(shown, PANEL_WORDS), oddsPanel(shown, PANEL_WORDS, {}));
    patch(found, h(".found", {}, position(shown), answers));
  }

  const { update, stop } = keepAsking(model, root, typed, show);
  root.oninput = ({ target, inputType }) => {
    store.set(key, { ...typed(), [target.name]: target.value });
    update(inputType ? PAUSE_MS : 0);
  };
  el.append(h(".host", {}, root));
  return stop;
}
