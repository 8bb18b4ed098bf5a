// Cards that move. The page is already up to date: these animations only show how it got there.

const FLIGHT_MS = 320;

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function flyIn(element, from, delay = 0) {
  const timing = { duration: FLIGHT_MS, delay, easing: "ease-out", fill: "backwards" };
  const { x, y } = centre(element);
  element.animate({ translate: [`${from.x - x}px ${from.y - y}px`, "0 0"] }, timing);
}

/** Notes where things lie before a redraw, and returns what animates the move after it. */
function prepareMotion(root, before, after) {
  const { last } = after;
  const follows = last && after.deal === before.deal && after.step === before.step + 1;
  if (!follows || matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  const seat = (number) => root.querySelector(`[data-seat="${number}"]`);
  const source = seat(last.seat).querySelector(`[data-card="${last.card}"]`);
  const from = centre(source ?? seat(last.seat));

  return () => {
    if (last.card) flyIn(root.querySelector(".cg-pile").lastChild, from);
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
