// The form of a real game. Python says which fields there are; the browser keeps what is typed.

const PAUSE_MS = 500; // after a key, so that a half-typed card is not called a mistake
const HOW =
  "A move is a card (9H), a card with a choice (QH>S, QH-3), draw, take, pass or bridge. " +
  "Leave out the draws and missed turns that a special card causes.";
const PANEL_WORDS = { words: { hint: "Hint", odds: "Odds" } };

function formField({ name, label, options, example }) {
  const typing = { name, translate: "no", placeholder: example || null, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = options
    ? h("select", { name }, options.map((text) => h("option", { value: text }, text)))
    : name === "moves"
      ? h("textarea", { ...typing, rows: 4 })
      : h("input", { ...typing, type: "text" });
  return h("label.field", { "data-wide": !options }, h("span", {}, label), input);
}

function position({ error, status, facts = [], story = [] }) {
  const moves = story.map(({ name, move }) => h("li", {}, name, " ", chip(move)));
  return h(
    ".position",
    {},
    h("div", { role: "status" }, h("p.message", {}, error), h("p", {}, h("b", {}, status))),
    h("p.small", {}, facts.join(" · ")),
    moves.length > 0 && h("details", {}, h("summary", {}, "Who made each move"), h("ol", {}, moves)),
  );
}

function render({ model, el }) {
  const key = model.get("key");
  const root = h(".widget.table.real-game");
  let typed, timer;

  function draw() {
    const shown = model.get("shown");
    const fields = (group) => h(".fields", {}, shown.fields.filter((one) => one.group === group).map(formField));
    const hasRules = shown.fields.some(({ group }) => group === "rules");
    const odds = shown.odds && oddsPanel(shown, PANEL_WORDS, {});
    const isBusy = JSON.stringify(shown.to, Object.keys(typed)) !== JSON.stringify(typed);
    const fresh = h(
      ".widget.table.real-game",
      { role: "group", "aria-label": "A game with real cards", "data-busy": isBusy },
      fields("seats"),
      h("details", { hidden: !hasRules }, h("summary", {}, "House rules"), fields("rules")),
      fields("story"),
      h("p.small", {}, HOW),
      position(shown),
      h(".answers", {}, hintPanel(shown, PANEL_WORDS), odds),
    );
    const focused = root.contains(document.activeElement) && document.activeElement.name;
    patch(root, fresh);
    for (const { name, value, options } of shown.fields) {
      const input = root.querySelector(`[name="${name}"]`);
      const wanted = name in typed && (!options || options.includes(typed[name])) ? typed[name] : value;
      if (input.value !== wanted) input.value = wanted;
      if (name === focused) input.focus();
    }
  }

  function send() {
    model.set("typed", typed);
    model.save_changes();
  }

  function load() {
    typed = store.get(key) ?? model.get("start");
    send();
    draw();
  }

  root.addEventListener("input", ({ target }) => {
    typed = { ...typed, [target.name]: target.value };
    store.set(key, typed);
    root.toggleAttribute("data-busy", true);
    clearTimeout(timer);
    timer = setTimeout(() => (send(), draw()), target.options ? 0 : PAUSE_MS);
  });
  model.on("change:shown", draw);
  guardKeys(root);
  const unfollow = store.follow(load);
  el.append(h(".host", {}, root));
  return () => (unfollow(), clearTimeout(timer));
}
