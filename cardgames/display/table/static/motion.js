// Cards that move. The page is already up to date: these animations only show how it got there.

const FLIGHT_MS = 320;
const SWEEP_AFTER_MS = 600;

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function offset(element, point) {
  const { x, y } = centre(element);
  return `${point.x - x}px ${point.y - y}px`;
}

function flyIn(element, from, delay = 0) {
  const timing = { duration: FLIGHT_MS, delay, easing: "ease-out", fill: "backwards" };
  element.animate({ translate: [offset(element, from), "0 0"] }, timing);
}

/** Lays a copy of the old pile over the table, ends it with the card played, and sends it off. */
function sweep(root, oldPile, played, from, to) {
  const pile = root.querySelector(".cg-pile");
  const ghost = h(".ghost", { "aria-hidden": true }, oldPile);
  if (played) oldPile.append(h("span.card", { "data-card": played }));
  oldPile.style.setProperty("--cards", oldPile.children.length);
  printFaces(ghost);
  pile.parentElement.append(ghost);
  if (played) flyIn(oldPile.lastChild, from);
  const away = { translate: ["0 0", offset(ghost, to)], scale: [1, 0.3], opacity: [1, 0] };
  ghost.animate(away, { duration: FLIGHT_MS, delay: SWEEP_AFTER_MS }).onfinish = () => ghost.remove();
}

/** Notes where things lie before a redraw, and returns what animates the move after it. */
function prepareMotion(root, before, after) {
  const { last } = after;
  const follows = last && after.deal === before.deal && after.step === before.step + 1;
  if (!follows || matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  const seat = (number) => root.querySelector(`[data-seat="${number}"]`);
  const mover = centre(seat(last.seat));
  const source = seat(last.seat).querySelector(`[data-card="${last.card}"]`);
  const from = source ? centre(source) : mover;
  const oldPile = !after.pile.cards.length && root.querySelector(".cg-pile").cloneNode(true);

  return () => {
    if (oldPile && (last.card || oldPile.children.length)) sweep(root, oldPile, last.card, from, mover);
    else if (last.card) flyIn(root.querySelector(".cg-pile").lastChild, from);
    const stock = root.querySelector(".cg-stock");
    for (const now of stock ? after.seats : []) {
      const was = before.seats.find(({ number }) => number === now.number);
      const drawn = now.count - was.count;
      if (drawn <= 0) continue;
      const cards = [...seat(now.number).querySelectorAll(".cg-card")];
      const fresh = cards.filter((element) => !was.cards?.includes(element.dataset.card));
      fresh.slice(-drawn).forEach((element, i) => flyIn(element, centre(stock), 90 * i));
    }
  };
}
