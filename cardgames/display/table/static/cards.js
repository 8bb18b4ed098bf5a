// Card faces, from the description in faces.py that Python puts in front of this file as FACES.

const printed = new Map();

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function mark([what, x, y, size, fill, width]) {
  const place = `translate(${x} ${y})`;
  if (!width) {
    const points = FACES.outlines[what].join(" ");
    return svg("polygon", { points, fill, transform: `${place} scale(${size})` });
  }
  const squeezed = what.length > 1 && { textLength: width, lengthAdjust: "spacingAndGlyphs" };
  const transform = `${place} rotate(${size < 0 ? 180 : 0})`;
  return svg("text", { fill, transform, dy: "0.35em", "font-size": Math.abs(size), ...squeezed }, what);
}

/** Prints the face on every card under `root` that has none yet. */
function printFaces(root) {
  for (const blank of root.querySelectorAll("[data-card]:empty")) {
    const code = blank.dataset.card;
    if (!printed.has(code)) {
      const frame = { viewBox: FACES.box, "aria-hidden": "true" };
      printed.set(code, svg("svg", frame, ...FACES.cards[code].map(mark)));
    }
    blank.append(printed.get(code).cloneNode(true));
  }
}

function card(code, page) {
  return h("span.card", { "data-card": code, role: "img", "aria-label": page.cardNames[code] });
}

function backs(count) {
  return Array.from({ length: count }, () => h("span.card.back"));
}

/** A move or a suit in print, such as Q♥+3, with its red signs in red. */
function chip(label) {
  const parts = label.split(/([♥♦])/).map((part, i) => (i % 2 ? h("span.red", {}, part) : part));
  return h("span.chip", {}, parts);
}

/** Cards in a row, which overlap and then wrap as room runs out. */
function spread(cards, attributes = {}) {
  return h(".spread", { style: `--cards: ${cards.length || 1}`, ...attributes }, cards);
}
