// Wires the page to Python: draws each frame, sends each click, and paces the bots.

const DOUBLE_CLICK_MS = 500;
const FINGER_PX = 20;
const SILENCE_MS = 8000;
const KEPT = "cardgames.last-match";
// Clicking these quickly again and again is meant.
const REPEATABLE = ["back", "forward", "drawer"];
const FROM_DRAWER = ["set", "start", "resume"];

/** The browser's store, which some privacy settings refuse. */
function keep(line) {
  try {
    if (line) localStorage.setItem(KEPT, line);
    return localStorage.getItem(KEPT);
  } catch {
    return null;
  }
}

function isSecondClick(click, first) {
  if (!first || click.timeStamp - first.timeStamp > DOUBLE_CLICK_MS) return false;
  // Not every phone counts taps in `detail`. A key press has none, and no place.
  const samePlace = Math.hypot(click.x - first.x, click.y - first.y) < FINGER_PX;
  return click.detail > 1 || (click.detail === 1 && samePlace && matchMedia("(pointer: coarse)").matches);
}

function render({ model, el }) {
  const ui = { drawer: null, choosing: null, message: "", busy: false, kept: keep() };
  let frame = model.get("frame");
  let lastClick = null;
  let botDue = 0;
  let [visible, botTimer, silenceTimer] = [false, 0, 0];
  const root = wholeTable(frame, model.get("page"), ui);
  const find = (selector) => root.querySelector(selector);

  function draw() {
    const focused = root.contains(document.activeElement);
    patch(root, wholeTable(frame, model.get("page"), ui));
    printFaces(root);
    // Keys must stay ours when the focused button goes: to JupyterLab, "x" means "cut this cell".
    if (focused && !root.contains(document.activeElement)) root.focus({ preventScroll: true });
    if (document.activeElement === root) {
      find(".cg-prompt [data-primary], [data-fit=yes]")?.focus({ preventScroll: true });
    }
  }

  function send(action, value = null) {
    clearTimeout(silenceTimer);
    silenceTimer = setTimeout(() => {
      Object.assign(ui, { message: model.get("page").words.silence, drawerAsked: false });
      draw();
    }, SILENCE_MS);
    model.send({ action, value, token: frame.token });
  }

  /** Bots wait until the table is in view, so that Run All plays no game behind your back. */
  function paceBots() {
    clearTimeout(botTimer);
    if (visible && frame.wait != null) botTimer = setTimeout(askBot, botDue - performance.now());
  }

  function askBot() {
    botDue = performance.now() + frame.wait;
    send("bot");
  }

  function receive() {
    const before = frame;
    frame = model.get("frame");
    clearTimeout(silenceTimer);
    ui.busy = false;
    // A bot's move must not wipe away what a drawer has just said about a field.
    if (frame.request !== "bot" || frame.message || !ui.drawerAsked) {
      ui.message = frame.message;
      ui.drawerAsked = Boolean(ui.drawer) && FROM_DRAWER.includes(frame.request);
    }
    if (!frame.message && ["start", "resume"].includes(frame.request)) ui.drawer = null;
    if (frame.token !== before.token) {
      ui.choosing = null;
      botDue = performance.now() + frame.wait;
    }
    // A table that nobody has played at must not replace the match kept from before.
    if (frame.saved.played && frame.saved.line !== before.saved.line) keep(frame.saved.line);
    const animate = prepareMotion(root, before, frame);
    draw();
    animate();
    if (["hint", "review"].includes(frame.request)) {
      find(`.cg-${frame.request}`)?.scrollIntoView({ block: "nearest" });
    }
    paceBots();
  }

  function formValues(form) {
    const fields = [...form.querySelectorAll("[name]")];
    return Object.fromEntries(fields.map((field) => [field.name, fieldValue(field)]));
  }

  function fieldValue(field) {
    return field.type === "text" ? field.value : Number(field.value);
  }

  async function copy(target, line) {
    target.parentElement.querySelector("input").select();
    // There is no clipboard API on plain http, which is how a school's own server may run.
    if (navigator.clipboard) await navigator.clipboard.writeText(line);
    else document.execCommand("copy");
    ui.copied = line;
    draw();
  }

  function choose(code) {
    const was = ui.choosing;
    Object.assign(ui, { choosing: code, message: "" });
    draw();
    find(code ? ".cg-prompt button" : `.cg-held[data-value="${was}"]`)?.focus({ preventScroll: true });
  }

  function act(target) {
    const { action, value } = target.dataset;
    if (action === "copy") return copy(target, value);
    if (action === "screen") return document.fullscreenElement ? document.exitFullscreen() : el.requestFullscreen();
    if (action === "choose") return choose(value);
    if (action === "drawer") {
      Object.assign(ui, { drawer: ui.drawer === value ? null : value, message: "" });
      return draw();
    }
    const form = target.closest("[data-form]");
    send(action, form ? formValues(form) : action === "resume" ? { line: value } : value);
    ui.busy = true;
    root.toggleAttribute("data-busy", true);
  }

  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-action]");
    if (!target || target.ariaDisabled === "true") return;
    if (isSecondClick(event, lastClick) && !REPEATABLE.includes(target.dataset.action)) return;
    lastClick = event;
    act(target);
  });

  root.addEventListener("input", ({ target }) => {
    if (target.name === "look") send("look", fieldValue(target));
  });

  root.addEventListener("change", ({ target }) => {
    if (target.closest("[data-instant]")) send("set", { [target.name]: fieldValue(target) });
  });

  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey) return;
    event.stopPropagation();
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    // A presenter's remote control sends these two.
    const turner = { PageUp: "back", PageDown: "forward" }[key];
    if (key === "Enter" && event.repeat) event.preventDefault();
    else if (turner && frame.replay) {
      send(turner);
      event.preventDefault();
    } else if (key === "Escape" && ui.choosing) choose(null);
    else if (key === "Enter" && target.matches("[data-form] input")) {
      act(target.closest("[data-form]").querySelector("button"));
    } else if (step && !target.matches("input, select, .cg-scroller")) {
      const row = [...root.querySelectorAll(".cg-prompt button, .cg-held")];
      row.at((row.indexOf(target) + step) % row.length)?.focus();
      event.preventDefault();
    }
  });

  const watcher = new IntersectionObserver((changes) => {
    visible = changes.at(-1).isIntersecting;
    botDue = performance.now() + frame.wait;
    paceBots();
  });
  printFaces(root);
  el.classList.add("cg-host");
  el.append(root);
  watcher.observe(root);
  model.on("change:frame", receive);
  return () => {
    model.off("change:frame", receive);
    watcher.disconnect();
    clearTimeout(botTimer);
    clearTimeout(silenceTimer);
  };
}

export default { render };
