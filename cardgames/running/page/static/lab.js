// What JupyterLab gains: the way to and from a page, and lessons that go a step at a time.

/** Resolves to the plugin's own fields. `load` gives one of Jupyter's packages. */
export async function forLab(load) {
  const { NotebookActions } = await load("@jupyterlab/notebook");
  const { ToolbarButton } = await load("@jupyterlab/ui-components");
  const { PageConfig, URLExt } = await load("@jupyterlab/coreutils");
  const { ServerConnection } = await load("@jupyterlab/services");
  const url = (view, { path }) => `${PageConfig.getBaseUrl()}${view}/${URLExt.encodeParts(path)}`;

  async function openPage(context) {
    // A tab that is opened after waiting counts as a pop-up.
    const tab = window.open();
    if (context.model.dirty) await context.save().catch(console.error);
    tab.location = url("voila/render", context);
  }

  /** Opens the part that Shift+Enter has led into. JupyterLab waits for its first code cell. */
  function openPart(notebook, cell) {
    if (!cell?.isHidden) return;
    const above = notebook.widgets.slice(0, notebook.activeCellIndex);
    const heading = above.findLast((one) => one.headingCollapsed && !one.isHidden);
    if (!heading) return;
    NotebookActions.setHeadingCollapse(heading, false, notebook);
    keepInSight(notebook, heading.node, "start");
  }

  /** Keeps `element` in sight while outputs are drawn, until the student does something else. */
  function keepInSight(notebook, element, block) {
    const drawing = new ResizeObserver(() => {
      const isTall = element.offsetHeight > notebook.node.offsetHeight;
      if (element.offsetHeight) element.scrollIntoView({ block: isTall ? "start" : block });
    });
    for (const one of [element, notebook.viewportNode]) drawing.observe(one);
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(type, () => drawing.disconnect(), { capture: true, once: true });
    }
  }

  /**
   * Runs a lesson's cells in order, as a page does: before a cell runs, so do those above it that
   * this kernel has not had. Code that the student has changed runs only when they ask.
   * Returns the function that catches up as far as a given cell.
   */
  function runInOrder({ content, sessionContext }, isUnchanged) {
    const sent = new Set();
    function catchUp(last) {
      const upToLast = content.widgets.slice(0, content.widgets.indexOf(last) + 1);
      const missed = upToLast.filter((one) => one.model.type === "code" && !sent.has(one) && !one.node.dataset.ran && isUnchanged(one));
      for (const one of missed) sent.add(one);
      if (missed.length) NotebookActions.runCells(content, missed, sessionContext);
    }
    function forget() {
      sent.clear();
      for (const { node } of content.widgets) delete node.dataset.ran;
    }
    NotebookActions.executionScheduled.connect((_, { notebook, cell }) => {
      if (notebook !== content) return;
      sent.add(cell);
      catchUp(cell);
    }, content);
    sessionContext.kernelChanged.connect(forget);
    sessionContext.statusChanged.connect((_, status) => status.endsWith("restarting") && forget());
    return catchUp;
  }

  /** Follows the lesson as its file has it, and anew whenever that is saved or renamed. */
  async function follow(panel) {
    const { content, context } = panel;
    const widget = (id) => content.widgets.find((one) => one.model.id === id);
    const sourceOf = (cell) => cell.model.sharedModel.getSource();
    let [lesson, stop, saved] = [];

    async function start() {
      const sources = new Map(content.widgets.map((one) => [one.model.id, sourceOf(one)]));
      const reply = await ServerConnection.makeRequest(`${url("voila/render", context)}?plan=1`, {}, ServerConnection.makeSettings());
      const plan = reply.ok && !content.isDisposed && (await reply.json());
      stop?.();
      ({ lesson, stop } = plan ? followLesson(content, plan, goTo) : {});
      saved = sources;
    }

    function isUnchanged(cell) {
      const { id } = cell.model;
      return saved.get(id) === sourceOf(cell) && !lesson?.plan.changed.includes(id);
    }

    function goTo(part) {
      content.activeCellIndex = content.widgets.indexOf(widget(part.headingCell));
      NotebookActions.setHeadingCollapse(content.activeCell, false, content);
      keepInSight(content, content.activeCell.node, "start");
    }

    context.fileChanged.connect(start);
    content.disposed.connect(() => stop?.());
    await start();
    if (!lesson?.parts.some((part) => part.key)) return;
    const catchUp = runInOrder(panel, isUnchanged);
    NotebookActions.executed.connect((_, { cell }) => {
      const isOneStep = cell.outputArea && cell === content.widgets[content.activeCellIndex - 1];
      if (!isOneStep) return;
      // Shift+Enter has scrolled on to the next cell, past the output that it has just opened.
      keepInSight(content, cell.outputArea.node, "nearest");
      const planned = lesson?.cells.find(({ id }) => id === cell.model.id);
      if (planned) lesson.place = planned.part;
    }, content);

    // The stored outputs know nothing of the student, so a begun lesson runs as far as they came.
    await Promise.all([panel.revealed, panel.sessionContext.ready]);
    if (!lesson.isBegun()) return;
    catchUp(widget(lesson.place.cells.at(-1)?.id));
    // A student who has set off already, or has followed a link, is left where they are.
    if (content.activeCellIndex === 0 && lesson.place !== lesson.parts[1]) goTo(lesson.place);
  }

  function createNew(panel, context) {
    const button = new ToolbarButton({ label: "Open as a page", onClick: () => openPage(context) });
    panel.toolbar.insertItem(0, "cardgames-page", button);
    panel.content.activeCellChanged.connect(openPart);
    context.ready.then(() => follow(panel));
    return button;
  }

  function activate(app) {
    document.head.append(h("style", {}, STYLE));
    NotebookActions.executionScheduled.connect((_, { cell }) => delete cell.node.dataset.ran);
    NotebookActions.executed.connect((_, { cell, success }) => success && (cell.node.dataset.ran = true));
    app.docRegistry.addWidgetExtension("Notebook", { createNew });
  }

  return { activate };
}
