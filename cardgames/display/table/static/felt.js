// The felt: seats, stock, pile, the game's gauge, and the hand. Python decides all that is shown.

const MOST_BACKS = 10;
const MOST_ON_PILE = 9;

function nameplate(seat) {
  return h(
    ".plate",
    {},
    h("span.name", { translate: "no" }, seat.name),
    h("span.tag", {}, seat.tag),
    h("span.facts", {}, seat.facts),
  );
}

function seatMarks(seat) {
  return { "data-seat": seat.number, "data-turn": seat.turn, "data-won": seat.won };
}

function opponent(seat, page) {
  const cards = seat.cards
    ? spread(seat.cards.map((code) => card(code, page)))
    : h(".fan", {}, backs(Math.min(seat.count, MOST_BACKS)));
  const marks = { ...seatMarks(seat), "aria-current": seat.turn };
  return h("li.seat", marks, cards, nameplate(seat), seat.last && chip(seat.last));
}

function stock({ stock, actions }) {
  if (!stock) return null;
  // The stock is a larger target for the Draw button, which is the one to reach by keyboard.
  const draw = actions.find((action) => action.repeats);
  const click = draw ? { "data-action": draw.action, "data-value": draw.value, "data-repeats": true } : {};
  const cards = h(".stock", click, backs(Math.min(stock.count, 3)));
  return h(".spot", {}, cards, h("span.caption", {}, stock.caption));
}

function pile({ pile }, page) {
  const cards = pile.cards.slice(-MOST_ON_PILE).map((code) => card(code, page));
  const fan = h(".pile", { style: `--card-count: ${cards.length || 1}`, "data-taken": pile.taken }, cards);
  return h(".spot.wide", {}, fan, h("span.caption", {}, pile.caption));
}

function dial(focus) {
  if (!focus) return null;
  const face = focus.sign
    ? h(".suit", { "aria-hidden": true }, chip(focus.sign))
    : h(".gauge", { style: `--filled: ${percent(focus.total, focus.limit)}` }, h("b", {}, focus.text));
  return h(".spot", {}, face, h("span.caption", {}, focus.caption));
}

function track(focus) {
  if (!focus?.marks?.length) return null;
  const at = (value) => ({ style: `left: ${percent(value, focus.limit)}` });
  return h(
    ".track",
    { role: "img", "aria-label": focus.spoken },
    h(".run", { style: `width: ${percent(focus.total, focus.limit)}` }),
    focus.marks.map((value) => h("span.hurdle", { ...at(value), "data-hit": value === focus.total }, value)),
    h("span.hurdle.finish", at(focus.limit), focus.limit),
    h("span.runner", at(focus.total), focus.text),
  );
}

function hand(frame, page, ui) {
  const mine = frame.seats.find((seat) => seat.near);
  if (!mine) return null;
  const held = (code) => {
    const moves = frame.moves?.[code];
    const attributes = {
      type: "button",
      "data-id": code,
      "data-action": moves?.length > 1 ? "choose" : "move",
      "data-value": moves?.length === 1 ? moves[0].value : code,
      "data-fit": frame.moves && (moves ? "yes" : "no"),
      "data-picked": code === (ui.choosing ?? frame.hint?.card),
      "aria-label": (frame.moves && !moves ? page.unfitNames : page.cardNames)[code],
    };
    return h("button.held", attributes, h("span.card", { "data-card": code }));
  };
  const cards = mine.cards ? mine.cards.map(held) : backs(mine.count);
  return h(
    ".near",
    seatMarks(mine),
    h(".hand", { role: "group", "aria-label": page.words.hand }, spread(cards)),
    nameplate(mine),
  );
}

function isCovered(frame) {
  return frame.actions.some(({ action }) => action === "reveal");
}

function doneMark(frame, page) {
  return h("span.done", { role: "status" }, isDone(page, frame) && `✓ ${page.words.done}`);
}

function prompt(frame, page, ui) {
  const choices = frame.moves?.[ui.choosing];
  const choice = (offer) => button({ ...offer, label: offer.sign ? chip(offer.sign) : offer.label });
  const cancel = { action: "choose", label: page.words.cancel };
  const offers = choices ? [...choices, cancel] : frame.actions;
  const question = choices ? choices[0].question : frame.prompt;
  const mark = (page.isPuzzle || frame.replay) && doneMark(frame, page);
  return h(".prompt", {}, mark, h("span.question", { role: "status", tabindex: -1 }, question), offers.map(choice));
}

function replay({ replay }, { words, isPuzzle, isReplay, projector }, ui) {
  if (!replay || (isPuzzle && !(isReplay || projector || ui.more))) return null;
  const { step, last, caption, back, forward } = replay;
  const range = { type: "range", name: "look", min: 0, max: last, value: step };
  return h(
    ".replay",
    { role: "group", "aria-label": words.replay },
    button(back),
    h("input", { ...range, "aria-label": words.replay, "aria-valuetext": caption }),
    button(forward),
    h("span.caption", {}, caption),
  );
}

function felt(frame, page, ui) {
  const far = frame.seats.filter((seat) => !seat.near);
  const open = far.some((seat) => seat.cards);
  const seats = { "aria-label": page.words.players, "data-open": open, "data-many": far.length > 4 };
  // An error in a student's bot quotes their line of code, indented.
  const talk = h(
    ".talk",
    {},
    h("p.told", { role: "status" }, withCards(frame.told)),
    h("p.message", { role: "alert" }, !ui.drawerAsked && withCode(ui.message.replace(/^ {4}(.+)/m, "`$1`"))),
  );
  // Show cards takes the place of words, and never that of a button or a card just pressed.
  const asked = prompt(frame, page, ui);
  return h(
    ".felt",
    {},
    h(".rail", {}, replay(frame, page, ui)),
    h("ul.seats", seats, far.map((seat) => opponent(seat, page))),
    h(".middle", {}, stock(frame), pile(frame, page), dial(frame.focus)),
    h(".course", {}, track(frame.focus)),
    h(".notes", {}, frame.notes.map((note) => h("span", {}, note))),
    isCovered(frame) ? [asked, talk] : [talk, asked],
    hand(frame, page, ui),
  );
}
