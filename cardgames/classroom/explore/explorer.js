// An explorer's controls, above its chart. Each reports a position, and Python knows its meaning.

/** The element for one control, and the function that shows a position on it. */
function buildControl({ kind, label, options }, report) {
  if (kind === "button") return [pressButton(label, () => report((presses) => presses + 1)), () => {}];
  const input = {
    slider: () => h("input", { type: "range", max: options.length - 1 }),
    list: () => h("select", { "aria-label": label }, options.map((text, value) => h("option", { value, translate: /[♣♦♥♠]/.test(text) && "no" }, text))),
    text: () => h("input", { type: "text", autocomplete: "off", autocapitalize: "off" }),
    digits: () => h("input", { type: "text", autocomplete: "off", inputmode: "numeric" }),
  }[kind]();
  const readout = kind === "slider" && h("b", { "aria-hidden": true });
  input.addEventListener("input", () => report(() => (options.length ? +input.value : input.value)));
  function show(position) {
    if (input.value !== String(position)) input.value = position;
    if (!readout) return;
    readout.textContent = options[position];
    input.setAttribute("aria-valuetext", options[position]);
  }
  return [h("label.control", {}, h("span", {}, label), input, readout), show];
}

/** A group of menus. They would push the chart off the screen, so a first menu picks one to show. */
function buildGroup(title, members) {
  const options = members.map((member, value) => h("option", { value }, member.firstChild.textContent));
  const picker = h("select", { "aria-label": `${title}: which rule to change` }, options);
  picker.oninput = () => members.forEach((member, n) => (member.hidden = n !== +picker.value));
  picker.oninput();
  return h("fieldset", {}, h("legend", {}, title), picker, members);
}

function render({ model, el }) {
  const [inputs, key] = [model.get("inputs"), model.get("key")];
  const groups = {};
  const shows = {};
  let mover = null; // the student who last moved a control, and whose result it therefore is

  function move(changes) {
    model.set("positions", { ...model.get("positions"), ...changes });
    model.save_changes();
  }

  for (const [name, control] of Object.entries(inputs)) {
    const [element, show] = buildControl(control, (change) => {
      const moved = { [name]: change(model.get("positions")[name]) };
      mover = store.owner();
      // One class code serves every lesson.
      if (name === "code") store.set("class-code", moved.code || null);
      else store.set(key, { ...store.get(key), ...moved });
      move(moved);
    });
    shows[name] = show;
    (groups[control.group] ??= []).push(element);
  }
  const controls = h("div.controls", {}, Object.entries(groups).map(([title, members]) => (title ? buildGroup(title, members) : members)));
  const handIn = h("div.result-line");
  const root = h("div.widget.explorer", {}, controls, chartView(model), handIn);

  function load(isNewOwner) {
    const starts = Object.fromEntries(Object.entries(inputs).map(([name, { start }]) => [name, start]));
    const code = inputs.code && store.get("class-code");
    mover = null;
    move({ ...(isNewOwner && starts), ...store.get(key), ...(code && { code }) });
  }

  function showPositions() {
    const positions = model.get("positions");
    for (const [name, position] of Object.entries(positions)) shows[name](position);
    // A class code and a number settle the hands, so there is nothing to shuffle.
    controls.querySelector("button")?.toggleAttribute("disabled", Boolean(positions.code?.trim() && positions.student?.trim()));
  }

  function showHandIn() {
    const { line } = model.get("hand_in");
    handIn.replaceChildren(...(line ? [copyLine(line, "Your result, for your teacher")] : []));
  }

  model.on("change:positions", showPositions);
  model.on("change:hand_in", () => {
    const result = model.get("hand_in");
    if (result.key && mover === store.owner()) store.set(result.key, result.value);
    showHandIn();
  });
  guardKeys(root);
  showPositions();
  showHandIn();
  el.append(root);
  return store.follow(load);
}
