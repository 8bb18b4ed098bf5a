// Connects the table to Python: draws each frame, sends each click, and paces the bots.

const DOUBLE_CLICK_MS = 500;
const HAND_OVER_MS = 1500;
const FINGER_PX = 20;
const SILENCE_MS = 8000;
const FROM_DRAWER = ["set", "start", "resume", "new"];

/** Whether `click` is so soon after the `first`, and so near it, that it is probably a slip. */
function isRepeat(click, first, within) {
  if (!first || !click.detail || click.timeStamp - first.timeStamp > within) return false;
  // Not every phone counts taps in `detail`.
  const samePlace = Math.hypot(click.x - first.x, click.y - first.y) < FINGER_PX;
  return click.detail > 1 || (samePlace && (within > DOUBLE_CLICK_MS || matchMedia("(pointer: coarse)").matches));
}

/** The frame with no hand in it. Until the kept match is back, that hand may be a friend's. */
function faceDown(frame) {
  const seats = frame.seats.map((seat) => ({ ...seat, cards: null }));
  return { ...frame, seats, odds: null, hint: null, scoring: null, outcome: null, saved: {}, result: null };
}

function render({ model, el }) {
  // `draft` holds the fields that were changed and are not yet in force.
  const ui = { drawer: null, more: model.get("page").projector, choosing: null, message: "", busy: false, draft: {}, odds: model.get("odds") };
  let frame = model.get("frame");
  let [lastClick, lastPressed, queued] = [null, null, []];
  let [visible, botDue, botTimer, silenceTimer] = [false, 0, 0, 0];
  const root = h(".widget.table");
  const find = (selector) => root.querySelector(selector);

  function draw() {
    const focused = root.contains(document.activeElement);
    patch(root, wholeTable(ui.opening ? faceDown(frame) : frame, model.get("page"), ui));
    printFaces(root);
    // Keys must stay ours when the focused button goes: to JupyterLab, "x" means "cut this cell".
    if (focused && !root.contains(document.activeElement)) root.focus({ preventScroll: true });
    if (document.activeElement !== root && !document.activeElement?.matches(".cg-question")) return;
    // A second Enter must neither uncover the next hand, nor play a card that was just uncovered.
    const next = isCovered(frame) || frame.request === "reveal" ? ".cg-question" : ".cg-prompt [data-primary], [data-fit=yes]";
    if (focused) find(next)?.focus({ preventScroll: true });
  }

  function send(action, value = null) {
    if (action !== "open" && action !== "language" && (ui.opening || memory.catchUp())) return;
    clearTimeout(silenceTimer);
    model.send({ action, value, token: frame.token });
    // A table opens while later cells may still be running, which is no cause for alarm.
    if (action === "open") change({ opening: true, draft: {} });
    else silenceTimer = setTimeout(reportSilence, SILENCE_MS);
  }

  const reportSilence = () => change({ message: model.get("page").words.silence, drawerAsked: false });

  function request(action, value) {
    send(action, value);
    ui.busy = true;
    root.toggleAttribute("data-busy", true);
  }

  /** Bots wait until the table is in view, so that Run All plays no game behind your back. */
  function paceBots() {
    clearTimeout(botTimer);
    if (visible && frame.wait != null) botTimer = setTimeout(send, botDue - performance.now(), "bot");
  }

  /** Requests the odds after the move is drawn, so that they do not delay it. */
  function askOdds() {
    const key = frame.odds?.key;
    if (key && key !== ui.odds.key && !ui.opening) model.send({ action: "work out odds", value: null, token: frame.token });
  }

  const receiveOdds = () => change({ odds: model.get("odds") });

  function receive() {
    const before = frame;
    frame = model.get("frame");
    // Any other answer is about a match that the table has left, and may be another student's.
    if (ui.opening && frame.request !== "open") return;
    clearTimeout(silenceTimer);
    ui.busy = ui.opening = false;
    // A bot's move must not wipe away what a drawer has just said about a field.
    if (frame.request !== "bot" || frame.message || !ui.drawerAsked) {
      ui.message = frame.message;
      ui.drawerAsked = Boolean(ui.drawer) && FROM_DRAWER.includes(frame.request);
    }
    for (const name of frame.applied ?? []) delete ui.draft[name];
    delete ui.draft.game;
    if (frame.applied && !frame.message && frame.request !== "set") ui.drawer = null;
    if (frame.applied?.includes("line")) ui.draft = {};
    if (frame.token !== before.token) [ui.choosing, botDue] = [null, performance.now() + frame.wait];
    const animate = prepareMotion(root, before, frame);
    memory.note(before, frame);
    draw();
    animate();
    if (["hint", "review"].includes(frame.request)) {
      find(`.cg-${frame.request}`)?.scrollIntoView({ block: "nearest" });
    }
    pressQueued();
    paceBots();
    setTimeout(askOdds);
  }

  /** A press that came while Python was still busy with the last one counts if it is still on offer. */
  function pressQueued() {
    const value = queued.shift();
    if (frame.actions.some((offer) => offer.repeats && offer.value === value)) request("move", value);
    else queued = [];
  }

  function choose(code) {
    const was = ui.choosing;
    change({ choosing: code, message: "" });
    find(code ? ".cg-prompt button" : `.cg-held[data-value="${was}"]`)?.focus({ preventScroll: true });
  }

  function change(changes) {
    Object.assign(ui, changes);
    draw();
  }

  function act({ action, value, repeats }) {
    const { line, ...settings } = ui.draft;
    if (action === "screen") document.fullscreenElement ? document.exitFullscreen() : el.requestFullscreen();
    else if (action === "choose") choose(value);
    else if (action === "more") change({ more: !ui.more, drawer: null });
    else if (action === "drawer") change({ drawer: ui.drawer === value ? null : value, message: "" });
    else if (action === "resume") request(action, { line: value ?? line ?? "" });
    else if (action === "new" || action === "start") request(action, settings);
    else if (action === "move" && repeats != null && ui.busy) queued.push(value);
    else request(action, value);
  }

  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-action]");
    if (!target || target.ariaDisabled === "true") return;
    const { action, value, repeats } = target.dataset;
    const pressed = `${action} ${value}`;
    const isMeant = repeats != null && pressed === lastPressed;
    const isSlip = !isMeant && isRepeat(event, lastClick, action === "reveal" ? HAND_OVER_MS : DOUBLE_CLICK_MS);
    if (isSlip && action !== "reveal") return;
    // However long someone goes on tapping one spot, it never uncovers a hand.
    lastClick = event;
    if (isSlip) return;
    lastPressed = pressed;
    act(target.dataset);
  });

  root.addEventListener("input", ({ target }) => {
    if (target.name === "look") return send("look", Number(target.value));
    const { settings, setup } = model.get("page");
    const value = target.matches("select") ? Number(target.value) : target.value;
    ui.draft[target.name] = value;
    if (value === [...settings, ...setup].find(({ name }) => name === target.name)?.value) delete ui.draft[target.name];
    draw();
  });

  root.addEventListener("change", ({ target }) => {
    const { name } = target;
    if (name === "game") act({ action: "start" });
    else if (target.closest("[data-instant]") && name in ui.draft) send("set", { [name]: ui.draft[name] });
  });

  guardKeys(root);
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    // A presenter's remote control sends these two.
    const turner = { PageUp: "back", PageDown: "forward" }[key];
    if (key === "Enter" && event.repeat) event.preventDefault();
    else if (turner && frame.replay) {
      send(turner);
      event.preventDefault();
    } else if (key === "Escape" && ui.choosing) choose(null);
    else if (key === "Enter" && target.matches("[data-form] input")) {
      act(target.closest("[data-form]").querySelector("button").dataset);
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
  const memory = remember(model, send, draw);
  draw();
  el.classList.add("cg-host");
  el.append(root);
  watcher.observe(root);
  model.on("change:frame", receive);
  model.on("change:odds", receiveOdds);
  askOdds();
  return () => {
    model.off("change:frame", receive);
    model.off("change:odds", receiveOdds);
    memory.stop();
    watcher.disconnect();
    [botTimer, silenceTimer].forEach(clearTimeout);
  };
}
