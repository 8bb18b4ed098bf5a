// Paints a picture of marks.py as SVG. Python has decided all that is drawn, and where.

const ANCHORS = { left: "start", center: "middle", right: "end" };
// One tile of each hatching, 8 pixels square.
const HATCHES = { "/": "M-1 9l10-10", "\\": "M-1-1l10 10", x: "M0 0l8 8M0 8l8-8", "-": "M0 4h8", ".": "M3 4h2M4 3v2" };

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) if (value != null) element.setAttribute(name, value);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** The function from a value on `scale` to a pixel, where the scale runs from `start` to `end`. */
function toPixels({ low, high, log }, start, end) {
  const f = log ? Math.log : Number;
  return (value) => start + ((f(value) - f(low)) / (f(high) - f(low))) * (end - start);
}

/** The element that shows a picture, from its JSON. A screen reader speaks the `label`. */
function paint(json, label) {
  const { width, height, plots, outlines, palette } = JSON.parse(json);
  const id = Math.random().toString(36).slice(2);
  const patternOf = (hatch) => `${id}-${hatch.charCodeAt(0)}`;

  function colourOf(role) {
    if (role === "paper" || role === "ink") return `var(--${role})`;
    const [light, dark] = palette[role] ?? [];
    return light ? `color-mix(in srgb, ${dark} var(--darkness), ${light})` : role;
  }
  const style = (fill, edge) => `fill: ${colourOf(fill || "none")}; stroke: ${colourOf(edge || "none")}`;
  const through = (points) => `M${points.join("L")}`;
  const stroke = (d, { colour, weight = 1, dashed }) =>
    svg("path", { d, style: style("", colour), "stroke-width": weight, "stroke-dasharray": dashed ? "6 4" : null });
  const area = (d, { colour, edge, hatch, opacity }) => [
    svg("path", { d, style: style(colour, edge), opacity }),
    hatch && svg("path", { d, fill: `url(#${patternOf(hatch)})` }),
  ];

  function text(x, y, { words, size = 13, colour = "ink", align = "center", bold, angle = 0, backed }) {
    const lines = words.split("\n");
    const look = { "font-size": size, "font-weight": bold ? 700 : 400, "text-anchor": ANCHORS[align] };
    const rows = lines.map((line, n) => svg("tspan", { x: 0, y: size * (0.35 + 1.25 * (n - (lines.length - 1) / 2)) }, line));
    const transform = `translate(${x} ${y}) rotate(${-angle})`;
    return svg("text", { ...look, transform, style: style(colour, backed && "paper") }, rows);
  }

  function plot([[left, top, wide, high], xScale, yScale, marks]) {
    const [right, bottom] = [left + wide, top + high];
    const [X, Y] = [toPixels(xScale, left, right), toPixels(yScale, bottom, top)];
    const points = (xs, ys) => xs.map((x, n) => [X(x), Y(ys[n])]);
    const painters = {
      Bars({ x, heights, width, ...look }) {
        const bar = (at, n) => `M${X(at - width / 2)} ${Y(0)}V${Math.max(Y(heights[n]), top)}H${X(at + width / 2)}V${Y(0)}z`;
        return area(x.map(bar).join(""), look);
      },
      Band: (m) => area(through([...points(m.x, m.lows), ...points(m.x, m.highs).reverse()]), m),
      Whiskers({ at, lows, highs, cap, across, ...look }) {
        const place = (n, end, aside) => (across ? [X(end), Y(at[n]) + aside] : [X(at[n]) + aside, Y(end)]);
        const capAt = (n, end) => through([place(n, end, -cap), place(n, end, cap)]);
        const whisker = (low, n) => through([place(n, low, 0), place(n, highs[n], 0)]) + capAt(n, low) + capAt(n, highs[n]);
        return stroke(lows.map(whisker).join(""), look);
      },
      Line: (m) => stroke(through(points(m.x, m.y)), m),
      Dots({ x, y, colour, size, hollow, diamond }) {
        const r = size * (diamond ? 0.7 : 0.5);
        const around = diamond ? `l${r} ${r} ${r} ${-r} ${-r} ${-r}z` : `a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0`;
        const d = points(x, y).map(([across, down]) => `M${across - r} ${down}${around}`).join("");
        return svg("path", { d, style: hollow ? style("paper", colour) : style(colour), "stroke-width": 1.8 });
      },
      Shape: (m) => area(`${through(outlines[m.outline].map(([x, y]) => [X(m.x + x * m.size), Y(m.y + y * m.size)]))}z`, m),
      Label: (m) => text(X(m.x), Y(m.y), m),
    };
    const xTick = ([at, words]) => [
      xScale.grid && stroke(`M${X(at)} ${top}V${bottom}`, { colour: "grid" }),
      stroke(`M${left} ${bottom}H${right}M${X(at)} ${bottom}v5`, { colour: "soft ink" }),
      xScale.slanted
        ? text(X(at), bottom + 12, { words, align: "right", angle: 45 })
        : text(X(at), bottom + 8 + 8 * words.split("\n").length, { words }),
    ];
    const yTick = ([at, words]) => [
      yScale.grid && stroke(`M${left} ${Y(at)}H${right}`, { colour: "grid" }),
      text(left - 5, Y(at), { words, align: "right" }),
    ];
    return [
      yScale.ticks.map(yTick),
      xScale.ticks.map(xTick),
      xScale.label && text(left + wide / 2, bottom + xScale.gap, { words: xScale.label }),
      yScale.label && text(left - yScale.gap, top + high / 2, { words: yScale.label, angle: 90 }),
      marks.map((mark) => painters[mark.kind](mark)),
    ];
  }

  const patterns = Object.entries(HATCHES).map(([hatch, d]) =>
    svg("pattern", { id: patternOf(hatch), width: 8, height: 8, patternUnits: "userSpaceOnUse" }, stroke(d, { colour: "paper", weight: 1.1 })),
  );
  const sheet = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, patterns, plots.map(plot));
  // A browser's translation would change the cards' letters, and its words would not fit the layout.
  return h("div.picture", { translate: "no", style: `--width: ${width}px` }, sheet);
}
