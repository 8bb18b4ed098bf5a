// Building and updating the page. The files of this folder are joined into one module.

/** An element from "tag.class.class". Strings among the children stay text. */
function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.map((name) => `cg-${name}`).join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) element.setAttribute(name, name.startsWith("aria-") ? "true" : "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(2).filter((child) => child != null && child !== false));
  return element;
}

/** A button that asks for `action`. It is never `disabled`, which would drop the focus. */
function button({ action, value, label, name, enabled = true, primary = false }, more = {}) {
  const attributes = {
    type: "button",
    "data-action": action,
    "data-value": value,
    "data-primary": primary,
    "aria-label": name,
    "aria-disabled": !enabled,
  };
  return h("button.button", { ...attributes, ...more }, label);
}

/** Makes `old` equal to `fresh` in place, so that focus, scrolling and half-typed text survive. */
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const differ = (name) => old.getAttribute(name) !== fresh.getAttribute(name);
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (differ("class") || differ("data-card") || differ("name")) return old.replaceWith(fresh);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (!differ(name)) continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
    if (name === "value" || name === "selected") old[name] = fresh[name];
  }
  if (old.hasAttribute("data-card")) return;
  const olds = [...old.childNodes];
  const freshes = [...fresh.childNodes];
  freshes.forEach((child, i) => (olds[i] ? patch(olds[i], child) : old.append(child)));
  olds.slice(freshes.length).forEach((child) => child.remove());
}
