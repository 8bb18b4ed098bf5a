// Draws what Python says about a class. For the projector Python sends no names, so none can show.

const ROLES = { ignore: "not used", student: "student", hits: "hits", trials: "trials", misses: "misses", count: "hits of trials", question: "question" };

const notice = (words) => h("p.notice", {}, words);
const portion = (heading, ...children) => h("div.portion", {}, h("h3", {}, heading), ...children);
const plural = (n, thing) => `${n} ${thing}${n === 1 ? "" : "s"}`;
const names = ({ names }) => names.length > 0 && h("span.names", { translate: "no" }, names.join(", "));
const fold = (words, ...children) => h("details", {}, h("summary", {}, words), ...children);

function exerciseCard({ title, question, solution, need, outcomes, wrong, kinds_of_wrong }, place) {
  const some = outcomes.map((one, kind) => ({ ...one, kind })).filter((one) => one.count);
  const piece = ({ count, kind, text }) => h("span", { title: text, "data-kind": kind, style: `flex-grow: ${count}` }, `${count}`);
  const outcome = (one) => h("li", {}, h("span.outcome", {}, h("i", { "data-kind": one.kind }), h("b", {}, `${one.count} ${one.text}`)), names(one));
  const mistake = (one) =>
    h("li", {}, h("b.times", {}, plural(one.count, "student")),
      h("div", {}, one.text && h("div.given", {}, one.text), one.mistake ? h("div", {}, withCode(one.mistake)) : h("div.quiet", {}, "Not one of the known mistakes."), names(one)));
  const details = [
    h("ul.outcomes", {}, some.map(outcome)),
    wrong.length > 0 && [h("h5", {}, `Commonest wrong answers${kinds_of_wrong > wrong.length ? ` (of ${kinds_of_wrong})` : ""}`), h("ul.wrong", {}, wrong.map(mistake))],
    fold("Solution", h("p.working", {}, withCode(solution))),
  ];
  const first = place === 0 && need > 0;
  return h("article.task", { "data-first": first },
    h("h4", {}, title, first && h("span.badge", {}, "Go over this first")),
    h("p", {}, withCode(question)),
    h("div.stack", { "aria-hidden": true }, some.map(piece)),
    place < 2 ? details : fold("Details", details));
}

function predictionCard({ question, truth, guesses }) {
  const count = guesses.reduce((sum, one) => sum + one.count, 0);
  const guess = (one) =>
    h("li", { "data-right": one.right },
      h("div.guess", {}, h("span", {}, one.text, one.right && h("span.badge", {}, "✓ True")), h("b", {}, `${one.count}`)),
      h("div.meter", {}, h("span", { style: `width: ${(100 * one.count) / count}%` })),
      names(one));
  return h("article.task", {}, h("h4", {}, withCode(question)), h("ul.guesses", {}, guesses.map(guess)), h("p.truth", {}, h("b", {}, "The truth. "), truth));
}

/** The students who share a name, with the offer to join them, and those who have been joined. */
function namesakes({ namesakes = [], joined = [] }) {
  const tick = (one, checked) => h("label.tick", {}, h("input", { type: "checkbox", "data-ids": JSON.stringify(one.ids), checked }), one.text);
  const offer = (group) =>
    h("li", { name: JSON.stringify(group.map((one) => one.ids)) },
      h("div", {}, group.map((one) => tick(one, group.length === 2))),
      button("join", group.length === 2 ? "Join: they are one student" : "Join the ticked ones"));
  const undo = (one) => h("li", {}, h("div", {}, `Joined: ${one.text}`), button("separate", "Separate", { "data-key": JSON.stringify(one.ids) }));
  return namesakes.length + joined.length > 0 &&
    portion("Students with one name", h("p.quiet", {}, "Each counts apart. Join them if one student used two browsers."), h("ul.rows", {}, namesakes.map(offer), joined.map(undo)));
}

/** The questions about the paste as a whole: its columns, its trials and its damaged lines. */
function questions({ columns = [], question, notes = [] }, state) {
  const roleMenu = ([heading, role]) => heading !== "" && formField({ name: "columns", label: heading, "data-key": heading, options: Object.entries(ROLES), value: role || "ignore" });
  const menus = h("div.menus", {}, columns.map(roleMenu));
  const isAsked = Boolean(question || state.trials) || Object.keys(state.columns).length > 0;
  return [
    h("div", {}, Boolean(question) && notice(question), columns.length > 0 && (isAsked ? menus : fold("What each column holds", menus))),
    h("div.short", {}, isAsked && !state.projector && formField({ name: "trials", label: "Trials of everyone who gave only their hits", value: state.trials })),
    h("div", {}, notes.length > 0 && portion(`Lines to look at (${notes.length})`, h("ul.rows", {}, notes.map((note) => h("li", {}, note))))),
  ];
}

/** Whether a line is left out, and a press can count it: it is typed, or the teacher left it out. */
const canCount = (line, state) => line.problem !== "" && (line.is_typed || state.choices[line.key] === false);

/** What stands below the chart: every count with a button that changes whether it is pooled. */
function counts({ lines, warnings, sent_none, pooled }, state) {
  if (!lines) return [];
  const row = (line) =>
    h("li", {}, h("div", {}, line.text, h("div.quiet", {}, line.problem)), canCount(line, state) && button("count", `Count ${line.count}`, { "data-key": line.key }));
  const chip = ({ key, name, count }) =>
    h("li", {}, h("span", {}, h("b", {}, name), ` ${count}`),
      h("button", { type: "button", "data-action": "drop", "data-key": key, "aria-label": `Leave out ${name}`, title: "Leave out" }, "×"));
  const [doubts, rest] = [true, false].map((can) => lines.filter((line) => line.problem && canCount(line, state) === can));
  const exact = formField({ name: "exact", label: "Exact value, if the lines do not give it, such as 3/13", value: state.exact });
  return [
    h("div.short", {}, pooled ? exact : notice("No count is pooled yet. A count looks like Owl: 7 of 30.")),
    warnings.map(notice),
    doubts.length > 0 && portion(`Left out, unless you say so (${doubts.length})`, h("ul.rows", {}, doubts.map(row)), doubts.length > 1 && button("count", `Count all ${doubts.length}`, { "data-key": doubts.map((line) => line.key).join() })),
    pooled > 0 && portion(`Counted (${pooled})`, h("ul.chips", {}, lines.filter((line) => !line.problem).map(chip))),
    pooled > 0 && sent_none.length > 0 && portion(`No count from (${sent_none.length})`, names({ names: sent_none })),
    rest.length > 0 && fold(`Other lines that are left out (${rest.length})`, h("ul.rows", {}, rest.map(row))),
  ];
}

/** What stands above the chart and below it, and whether the chart shows. */
function drawClass(view, state) {
  const { lessons, lesson, topics } = view;
  const doubts = view.lines?.filter((line) => canCount(line, state) && !(line.key in state.choices)).length;
  const tabs = { exercises: "Exercises", predictions: "Guesses", counts: doubts ? `Counts (${doubts} to check)` : "Counts" };
  const offered = Object.keys(tabs).filter((name) => name === "counts" || lesson?.[name].length);
  const tab = offered.includes(state.tab) ? state.tab : offered[0];
  const onCounts = tab === "counts";
  const above = [
    ...questions(view, state),
    h("div", {}, namesakes(view)),
    lesson && [
      h("div.portion.lesson", {},
        h("div", {}, h("h3", {}, lesson.title), h("div", {}, `${plural(lesson.count, "student")} handed in`)),
        view.mark_book && button("download", "Download the mark book", { "data-primary": true, "data-key": view.mark_book })),
      names(lesson),
      lessons.length > 1 && formField({ name: "lesson", label: "Lesson", options: lessons, value: lesson.name }),
      h("div.tabs", {}, offered.map((name) => button("tab", tabs[name], { "data-key": name, "aria-pressed": String(name === tab) }))),
    ],
    !onCounts && h("div.tasks", {}, lesson[tab].map(tab === "exercises" ? exerciseCard : predictionCard)),
    onCounts && topics?.length > 1 && formField({ name: "about", label: "Question", options: topics, value: state.about }),
    onCounts && state.projector && view.pooled === 0 && notice("No count is pooled yet."),
  ];
  return [above, onCounts && counts(view, state), onCounts && view.pooled > 0];
}
