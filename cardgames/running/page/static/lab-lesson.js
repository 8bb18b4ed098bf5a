// A lesson in JupyterLab: ticks on finished parts, answers that wait, and the start page's progress.

/** Draws the lesson with this `plan` in `notebook`. Returns the `lesson`, and what will `stop` it. */
function followLesson(notebook, plan, goTo) {
  const widget = (id) => notebook.widgets.find((one) => one.model.id === id);
  const element = (cell) => widget(cell.id)?.node;
  function hasRun(cell) {
    const one = widget(cell.id);
    return one?.model.type !== "code" || Boolean(one.node.dataset.ran && !one.isPlaceholder());
  }
  const lesson = new Lesson(plan, { element, hasRun });
  const cellAt = (node) => lesson.cells.find((cell) => element(cell)?.contains(node));
  const onScreen = new Set();

  /** Running a cell opens its output, so an answer that must still wait is folded again. */
  function drawAnswer(step) {
    const [waits, isSolution] = [!lesson.isOpen(step), lesson.unsolved(step).length > 0];
    for (const one of step.answers.flatMap(({ id }) => widget(id) ?? [])) {
      one.addClass("cg-answer");
      one.toggleClass("cg-solves", isSolution);
      if (waits) for (const details of one.node.querySelectorAll("details")) details.open = false;
      if (one.model.type !== "code") continue;
      if (waits !== one.hasClass("cg-waits") || (waits && !one.outputHidden)) one.outputHidden = waits;
      one.toggleClass("cg-waits", waits);
    }
  }

  function drawPart(part) {
    const [heading, guess] = [widget(part.headingCell), lesson.guessAtRisk(part)];
    heading?.toggleClass("cg-finished", isFinished(part.key));
    for (const { id } of part.cells) widget(id)?.toggleClass("cg-veiled", Boolean(guess));
    const warning = heading?.node.querySelector(".cg-warning");
    if (!guess || heading?.headingCollapsed) warning?.remove();
    else if (!warning) heading?.node.append(lesson.warning(part, guess, goTo));
    if (!guess && part.cells.some((cell) => onScreen.has(cell))) lesson.open(part);
    if (!guess && onScreen.has(part.cells.at(-1))) lesson.finish(part);
  }

  function draw() {
    lesson.steps.forEach(drawAnswer);
    plan.parts.filter((part) => part.key).forEach(drawPart);
    const opening = plan.course && element(lesson.cells[0])?.querySelector(".jp-RenderedMarkdown > p:last-of-type");
    if (opening) showCourse(plan.course, notebook.node, opening);
  }

  const screen = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) onScreen[isIntersecting ? "add" : "delete"](cellAt(target));
    draw();
  });
  for (const cell of lesson.cells.filter(element)) screen.observe(element(cell));

  function onClick(event) {
    const goOn = event.target.closest(".cg-go-on a");
    if (goOn) {
      // The map's own link opens a notebook inside JupyterLab.
      event.preventDefault();
      [...notebook.node.querySelectorAll("td > a")].find(({ href }) => href === goOn.href).click();
    }
    const cell = event.target.closest("summary, .jp-OutputPlaceholder, .jp-OutputCollapser") && cellAt(event.target);
    if (cell?.answer) lesson.open(cell);
  }
  notebook.node.addEventListener("click", onClick, true);

  const stopFollowing = lesson.follow(notebook.node, draw);
  draw();
  function stop() {
    screen.disconnect();
    notebook.node.removeEventListener("click", onClick, true);
    stopFollowing();
  }
  return { lesson, stop };
}
