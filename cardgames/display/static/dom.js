// Building and updating the page, for every widget and for the lesson pages.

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

/** A button that calls `onclick`. */
function pressButton(label, onclick, selector = "button.button", attributes = {}) {
  return Object.assign(h(selector, { type: "button", ...attributes }, label), { onclick });
}

/** A box that may scroll, and so must be within reach of the keyboard. */
function scroller(name, content) {
  return h(".scroller", { tabindex: 0, role: "group", "aria-label": name }, content);
}

/** A table with a `head`, whose `rows` each begin with their own heading. */
function grid(head, rows) {
  const top = head.map((cell) => (cell ? h("th", { scope: "col" }, cell) : h("td")));
  const row = ([first, ...rest]) => h("tr", {}, h("th", { scope: "row" }, first), rest.map((cell) => h("td", {}, cell)));
  return h("table.grid", {}, h("thead", {}, h("tr", {}, top)), h("tbody", {}, rows.map(row)));
}

/** A labelled menu of `options`, each a value and its words, or without them a text field. */
function formField({ name, label, value = "", options, group, ...more }) {
  const option = ([key, words]) => h("option", { value: key, selected: key === value }, words);
  const typing = { name, value, translate: "no", autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...more };
  const typed = more.rows ? h("textarea", typing, value) : h("input", { type: "text", ...typing });
  return h("label.field", { "data-id": name }, h("span", {}, label), options ? h("select", { name, ...more }, options.map(option)) : typed);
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
    if (!differ(name) || name === "open") continue; // what the reader has unfolded stays so
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
    if (name === "value" || name === "selected") old[name] = fresh[name];
  }
  if (old.hasAttribute("data-card")) return;
  const olds = [...old.childNodes];
  const freshes = [...fresh.childNodes];
  // Children with a `data-id` are matched by it, so that one card more or less redraws no others.
  const idOf = (node) => node?.dataset?.id;
  const ids = new Set(freshes.map(idOf));
  for (const child of freshes) {
    while (idOf(olds[0]) && !ids.has(idOf(olds[0]))) olds.shift().remove();
    if (olds.length && idOf(olds[0]) === idOf(child)) patch(olds.shift(), child);
    else old.insertBefore(child, olds[0] ?? null);
  }
  olds.forEach((child) => child.remove());
}

/** Keeps keys from JupyterLab, where "x" cuts the cell. Ctrl+S and Shift+Enter still reach it. */
function guardKeys(element) {
  element.addEventListener("keydown", (event) => {
    const forJupyter = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
    if (!forJupyter) event.stopPropagation();
  });
}

const COPY_WORDS = {
  copy: "Copy",
  copied: "Copied",
  notCopied: "This browser does not let the page copy. Select the text and copy it yourself.",
};

/** A `line` to keep or hand in, with a Copy button that says whether it worked. It can be patched. */
function copyLine(line, label, words = COPY_WORDS) {
  const field = h("input", { type: "text", readonly: true, value: line, translate: "no" });
  const replies = { "data-copied": words.copied, "data-not-copied": words.notCopied };
  const button = h("button.button", { type: "button", "data-offline": true, ...replies }, words.copy);
  const failure = h("span.not-copied", { role: "alert" });
  button.addEventListener("click", async () => {
    field.focus({ preventScroll: true });
    field.setSelectionRange(0, field.value.length);
    // Plain http has no clipboard API, and browsers inside apps refuse it.
    const written = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    failure.textContent = button.dataset.notCopied;
    if (!written && !document.execCommand("copy")) return button.after(failure);
    failure.remove();
    button.textContent = button.dataset.copied;
    button.focus({ preventScroll: true });
  });
  return h("div.copy-line", {}, h("label.field", {}, h("span", {}, label), field), button);
}

/** A card, a move or a suit in print, such as Q♥+3, with its red signs in red. */
function chip(label) {
  const parts = label.split(/([♥♦])/).map((part, i) => (i % 2 ? h("span.red", {}, part) : part));
  return h("span.chip", { translate: "no" }, parts);
}

/** `text` with its cards and moves, such as K♥ and Q♦→♣, as chips. */
function withCards(text) {
  return text.split(/(\w+[♣♦♥♠](?:[+−]\d+|→[♣♦♥♠])?)/).map((part, n) => (n % 2 ? chip(part) : part));
}

/** Words of the course, with their cards in colour and `code` between backticks. */
function withCode(words) {
  return words.split("`").flatMap((part, n) => (n % 2 ? h("code", { translate: "no" }, part) : withCards(part)));
}
