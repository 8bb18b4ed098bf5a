// Shows what Python sends: outputs, and widgets by anywidget's front-end specification.
// The elements have Jupyter's class names, so that one stylesheet serves a server's pages too.

const scriptAddress = (script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
const jupyterDiv = (className) => Object.assign(h("div"), { className });
const widgetModules = new Map();

/** The module of a widget. The first widget of its kind also adds its `style` to the page. */
function loadWidgetModule(script, style) {
  if (!widgetModules.has(script + style)) {
    document.head.append(h("style", {}, style));
    widgetModules.set(script + style, import(scriptAddress(script)));
  }
  return widgetModules.get(script + style);
}

/** The page's copy of one widget. */
class WidgetModel {
  #state = {};
  #unsent = {};
  #listeners = [];
  #isSaving = false;

  constructor({ widget, script, style }, python) {
    this.ask = (request) => python.ask({ widget, ...request });
    this.module = loadWidgetModule(script, style);
  }

  get(name) {
    return this.#state[name];
  }

  set(name, value) {
    this.#unsent[name] = value;
    this.#change({ [name]: value });
  }

  /** Sends one change at a time, so that a quick slider skips the values that it has passed. */
  async save_changes() {
    if (this.#isSaving) return;
    this.#isSaving = true;
    while (Object.keys(this.#unsent).length) {
      const state = this.#unsent;
      this.#unsent = {};
      await this.ask({ state });
    }
    this.#isSaving = false;
  }

  send(content) {
    this.ask({ content });
  }

  on(event, listener) {
    this.#listeners.push({ event, listener });
  }

  off(event, listener) {
    this.#listeners = this.#listeners.filter((one) => one.event !== event || (listener && one.listener !== listener));
  }

  /** Takes a message from Python. A value that is still waiting to be sent is newer than Python's. */
  receive({ state, content }) {
    if (state) this.#change({ ...state, ...this.#unsent });
    else this.#tell("msg:custom", content, []);
  }

  /** Draws the widget in `el`. Resolves to the function that ends it. */
  async draw(el) {
    const { initialize, render } = (await this.module).default;
    const cleanups = [await initialize?.({ model: this }), await render?.({ model: this, el })];
    return () => cleanups.forEach((cleanup) => cleanup?.call?.());
  }

  #change(values) {
    const changed = Object.keys(values).filter((name) => JSON.stringify(values[name]) !== JSON.stringify(this.#state[name]));
    for (const name of changed) this.#state[name] = values[name];
    for (const name of changed) this.#tell(`change:${name}`);
  }

  #tell(event, ...details) {
    for (const one of this.#listeners) if (one.event === event) one.listener(...details);
  }
}

/** The outputs of one run of a cell, which take the place of what `element` showed. */
class OutputArea {
  drawn = [];

  constructor(element, models) {
    element.area?.end();
    element.area = this;
    element.replaceChildren();
    Object.assign(this, { element, models });
  }

  add({ mime, data, text }) {
    const last = this.element.lastElementChild?.firstElementChild;
    if (/std(out|err)$/.test(mime) && last?.dataset.mimeType === mime) return last.firstElementChild.append(data);
    const output = this.element.appendChild(jupyterDiv("jp-OutputArea-child")).appendChild(jupyterDiv("jp-OutputArea-output"));
    output.dataset.mimeType = mime;
    if (data.model_id) {
      this.drawn.push(this.models.get(data.model_id).draw(output.appendChild(h("div"))));
    } else if (mime === "text/html") {
      output.classList.add("jp-RenderedHTMLCommon", "cg-prose");
      output.innerHTML = data;
    } else if (mime.startsWith("image/")) {
      const content = mime === "image/svg+xml" ? `,${encodeURIComponent(data)}` : `;base64,${data}`;
      output.classList.add("jp-RenderedImage");
      output.append(h("img", { src: `data:${mime}${content}`, alt: text }));
    } else {
      output.classList.add("jp-RenderedText");
      output.append(h("pre", { translate: "no" }, data));
    }
  }

  end() {
    for (const drawing of this.drawn.splice(0)) drawing.then((end) => end());
  }
}
