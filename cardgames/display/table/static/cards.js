// Cards and buttons. FACES is the description in faces.py, which Python puts in front of this file.

const FONT = `font-family="'DejaVu Serif', Cambria, 'Times New Roman', serif" font-weight="700"`;

function mark([what, x, y, size, fill]) {
  const placed = (turn) => `fill="${fill}" transform="translate(${x} ${y}) ${turn}"`;
  if (what in FACES.outlines) return `<polygon points="${FACES.outlines[what]}" ${placed(`scale(${size})`)}/>`;
  const squeezed = what.length > 1 ? `textLength="22" lengthAdjust="spacingAndGlyphs"` : "";
  const type = `${FONT} font-size="${Math.abs(size)}" text-anchor="middle" dy="0.35em" ${squeezed}`;
  return `<text ${type} ${placed(`scale(${Math.sign(size)})`)}>${what}</text>`;
}

// As images, since a page restyles each shape of an inline SVG whenever a card changes places.
const PRINTS = Object.fromEntries(
  Object.entries(FACES.cards).map(([code, marks]) => {
    const shapes = marks.map(mark).join("");
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${FACES.box}">${shapes}</svg>`;
    return [code, h("img", { alt: "", draggable: "false", src: `data:image/svg+xml,${encodeURIComponent(svg)}` })];
  }),
);

/** Prints the face on every card under `root` that has none yet. */
function printFaces(root) {
  for (const blank of root.querySelectorAll("[data-card]:empty")) {
    blank.append(PRINTS[blank.dataset.card].cloneNode());
  }
}

/** A button that asks for `action`. It is never `disabled`, which would drop the focus. */
function button({ action, value, label, name, enabled = true, primary = false, repeats = false }, more = {}) {
  const attributes = {
    type: "button",
    "data-action": action,
    "data-value": value,
    "data-primary": primary,
    "data-repeats": repeats,
    "aria-label": name,
    "aria-disabled": !enabled,
  };
  return h("button.button", { ...attributes, ...more }, label);
}

function card(code, page) {
  return h("span.card", { "data-card": code, "data-id": code, role: "img", "aria-label": page.cardNames[code] });
}

function backs(count) {
  return Array.from({ length: count }, () => h("span.card.back"));
}

/** Cards in a row, which overlap and then wrap as room runs out. */
function spread(cards) {
  return h(".spread", { style: `--card-count: ${cards.length || 1}` }, cards);
}
