// Which cell runs when, and the editor of a Python task. `startPython` is a server's or the site's.

const WAITS_FOR_CODE = "This needs your code above. Press Run there, and correct any error that it shows.";

/** A cell tagged `edit`. Its code is kept with the student's work, and runs when they press Run. */
class Editor {
  constructor(element, key, isChangedInFile, { onRun, onStop }) {
    [this.field, this.runButton, this.stopButton] = element.querySelectorAll("textarea, button");
    this.status = element.querySelector("[role=status]");
    Object.assign(this, { key, isChangedInFile });
    this.runButton.onclick = onRun;
    this.stopButton.onclick = onStop;
    this.field.oninput = () => store.set(key, this.field.value === this.field.defaultValue ? null : this.field.value);
    this.field.onblur = () => (this.field.scrollLeft = 0);
    this.field.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      if (event.shiftKey || event.ctrlKey || event.metaKey) this.runButton.click();
      else this.#breakLine();
    };
    store.watch((changedKey) => changedKey === key && this.show());
    this.reset();
  }

  /** Starter code may run by itself, but code that the student has changed may hold a loop. */
  get isChanged() {
    return this.isChangedInFile || store.get(this.key) !== null;
  }

  /** Forgets what has run, as a new Python or a new student needs. */
  reset() {
    [this.ranCode, this.isRunning] = [null, false];
    this.show();
  }

  show() {
    const code = store.get(this.key) ?? this.field.defaultValue;
    if (this.field.value !== code) this.field.value = code;
    this.field.rows = Math.max(4, code.split("\n").length + 1);
    const isNew = this.ranCode === null ? this.isChanged : this.ranCode !== code;
    const wasStopped = history.state?.stopped === this.key;
    this.status.textContent = this.isRunning ? "Running… If it never ends, press Stop." : wasStopped ? "Stopped. Change the code, and press Run again." : isNew ? "Press Run to try this code." : "";
    this.runButton.ariaDisabled = this.isRunning;
    // Once the code has run, a later cell or a table may call it.
    this.stopButton.ariaDisabled = this.ranCode === null;
  }

  /** Indents the new line, since a phone has no Tab key. */
  #breakLine() {
    const line = this.field.value.slice(0, this.field.selectionStart).split("\n").at(-1);
    const indent = line.match(/^ */)[0] + (/:\s*$/.test(line) ? "    " : "");
    // Unlike setRangeText, this can be undone.
    document.execCommand("insertText", false, `\n${indent}`);
  }
}

/**
 * Starts Python. Returns a function to call whenever more of the page is shown: it runs cells in
 * order up to the last one in sight, so that no later cell keeps a click waiting.
 */
function startCells(page) {
  const planned = page.plan.parts.flatMap((part) => part.cells);
  const cells = [...document.querySelectorAll(".cg-output")].map((output, index) => {
    const id = output.parentElement.dataset.cell;
    return { output, index, id, plan: planned.find((one) => one.id === id) };
  });
  const tasks = cells.filter((cell) => cell.plan.toEdit);
  const noteStopped = (key) => history.replaceState({ ...history.state, stopped: key }, "");
  let started = startPython(page);
  let [loop, isBackstage] = [null, false];

  /** Has `cell`, and the cells that use what it defines, run again. */
  function outdate(cell) {
    for (const one of cells) if (one === cell || one.plan.uses.includes(cell.id)) one.isFresh = false;
  }

  function askToRun(cell) {
    if (cell.editor.isRunning) return;
    noteStopped(null);
    Object.assign(cell.editor, { isRunning: true, ranCode: cell.editor.field.value });
    cell.editor.show();
    outdate(cell);
    runInSight();
  }

  function stop() {
    noteStopped(tasks.findLast(({ editor }) => editor.ranCode !== null)?.editor.key);
    started = started.then(async (python) => (await python.restart(), python));
    [loop, isBackstage] = [null, false];
    for (const cell of cells) {
      cell.isFresh = false;
      cell.output.inert = true;
      cell.editor?.reset();
    }
    runInSight();
  }

  async function runCell(python, cell) {
    const { editor, output } = cell;
    const unready = tasks.find((task) => cell.plan.uses.includes(task.id) && !task.hasWorked);
    [cell.isFresh, cell.hasWorked, output.inert] = [true, false, false];
    if (editor) output.hidden = editor.ranCode === null;
    if (editor?.isChanged && editor.ranCode === null) await python.run("", output, cell.id);
    else if (unready && !editor) await python.run(`print(${JSON.stringify(WAITS_FOR_CODE)})`, output, cell.id);
    else cell.hasWorked = await python.run(editor?.ranCode ?? python.code[cell.index], output, cell.id);
    output.toggleAttribute("data-ran", true);
  }

  async function runInSight() {
    if (loop) return;
    // Stop leaves this loop waiting for an answer that never comes, and starts another.
    const thisLoop = (loop = {});
    const python = await started;
    while (loop === thisLoop) {
      const last = cells.findLastIndex(({ output }) => !output.parentElement.closest("[hidden]"));
      const due = cells.find((cell) => !cell.isFresh);
      if (due?.index <= last) await runCell(python, due);
      else if (python.handIn && !isBackstage && due) {
        // Out of sight it keeps its line up to date, which is all that is left if the server goes.
        isBackstage = true;
        await python.run(python.handIn, document.querySelector(".cg-backstage"), "backstage");
      } else {
        loop = null;
        for (const { editor, isFresh } of tasks) Object.assign(editor, { isRunning: editor.isRunning && !isFresh }).show();
      }
    }
  }

  for (const cell of tasks) {
    const presses = { onRun: () => askToRun(cell), onStop: () => cell.editor.ranCode !== null && stop() };
    cell.editor = new Editor(cell.output.parentElement, `code/${page.plan.lesson}/${cell.id}`, page.plan.changed.includes(cell.id), presses);
  }
  // The next student must not find the last one's code in Python, or its verdict on the page.
  store.follow((isNewOwner) => {
    for (const cell of isNewOwner ? tasks : []) {
      noteStopped(null);
      cell.editor.reset();
      outdate(cell);
      runInSight();
    }
  });
  return runInSight;
}
