// The teacher's inbox: text comes in, Python says what to show, and views.js draws it.

const base64 = async (file) => btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));

/** `text` with a file's. A later download of a form takes the place of the `earlier` one. */
function withFile(text, added, earlier) {
  if (`\n${text}\n`.includes(`\n${added}\n`)) return text;
  const old = [text.trim(), ...earlier].find((one) => one && added.startsWith(`${one}\n`) && text.includes(one));
  return old ? text.replace(old, () => added) : `${text.trimEnd()}\n${added}`.trimStart();
}

function render({ model, el }) {
  const { opening, example, most } = model.get("form");
  const state = structuredClone(opening);
  let cleared = null;
  const uploads = [];

  const placeholder = "Paste the chat here.\n[work | Owl | 05-counting | …]\nFox: 9 of 30";
  const text = h("textarea", { name: "text", rows: 5, maxlength: most + 1, placeholder, wrap: "off", spellcheck: "false", translate: "no" });
  const chooser = h("input", { type: "file", multiple: true, hidden: true });
  const [tools, above, below] = [h("div"), h("div"), h("div")];
  const status = h("p.status", { role: "alert" });
  const chart = h("div.pool-chart", {}, chartView(model));
  const entry = h("div", {}, h("label.field", {}, h("span", {}, "What the class handed in"), text), chooser);
  const root = framed("section.inbox", { "aria-label": "Inbox" }, entry, tools, status, above, chart, below);

  function show(view) {
    const { projector } = state;
    if (text.value !== state.text) text.value = state.text;
    root.toggleAttribute("data-projector", projector);
    entry.hidden = projector;
    const own = projector
      ? [button("projector", "Leave the projector view"), document.fullscreenEnabled && button("full", "Full screen")]
      : [
          button("upload", "Add a file"),
          state.text
            ? [button("projector", "Projector view"), button("clear", "Clear")]
            : [example !== "" && button("example", "Try a made-up class"), cleared && button("undo", "Undo Clear")],
        ];
    patch(tools, h("div", {}, h("div.buttons", {}, own)));
    const [upper, lower, hasChart] = drawClass(state.text.trim() ? view : {}, state);
    chart.hidden = !hasChart;
    patch(above, h("div", {}, upper));
    patch(below, h("div", {}, lower));
  }

  chooser.addEventListener("change", async () => {
    const problems = [];
    for (const file of [...chooser.files]) {
      const tooLarge = { problem: `It is too large: the limit is ${most.toLocaleString("en")} bytes.` };
      const reply = file.size > most ? tooLarge : await ask(model, { file: await base64(file) });
      if (reply.problem) problems.push(`${file.name}: ${reply.problem}`);
      else {
        const added = reply.text.replace(/\r\n?/g, "\n").trimEnd();
        state.text = withFile(state.text === example ? "" : state.text, added, uploads);
        uploads.unshift(added);
      }
    }
    chooser.value = "";
    await update();
    if (problems.length) setStatus(status, problems.join("\n"));
  });

  root.addEventListener("input", ({ target, inputType }) => {
    if (["lesson", "about"].includes(target.name)) state.exact = opening.exact;
    // A paste leaves the box at the end of a long line, and the names are at the start.
    if (inputType === "insertFromPaste") requestAnimationFrame(() => (target.scrollLeft = 0));
  });

  const actions = {
    upload: () => chooser.click(),
    full: () => root.requestFullscreen(),
    tab: (key) => (state.tab = key),
    example: () => (state.text = example),
    clear() {
      cleared = { ...state };
      Object.assign(state, structuredClone(opening), { text: "" });
    },
    undo: () => Object.assign(state, cleared),
    drop: (key) => (state.choices[key] = false),
    count: (keys) => keys.split(",").forEach((one) => (state.choices[one] = true)),
    separate: (key) => JSON.parse(key).forEach((id) => delete state.joins[id]),
    join(_, pressed) {
      const ids = [...pressed.parentElement.querySelectorAll(":checked")].flatMap((tick) => JSON.parse(tick.dataset.ids));
      for (const id of ids) state.joins[id] = ids[0];
    },
    projector() {
      if (document.fullscreenElement) document.exitFullscreen();
      state.projector = !state.projector;
      show({}); // The old view goes at once, since it may hold names.
    },
    download(book) {
      const href = URL.createObjectURL(new Blob([book], { type: "text/csv" }));
      h("a", { href, download: "mark-book.csv" }).click();
      URL.revokeObjectURL(href);
    },
  };
  const { update, stop } = runForm(model, root, state, actions, show);
  show({});
  el.append(root);
  return stop;
}
