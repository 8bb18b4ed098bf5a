// What the browser remembers for a table: its match, its task, and the language of all tables.

const LAST_MATCH = "last-match";
// For each match's key: the Python that has opened it on this page, and the line last seen there.
const seen = (window.cardgamesMatches ??= {});

/** The last match played at any table. Release 0.1.0's key names no owner, so no hub user gets it. */
function lastMatch() {
  return store.get(LAST_MATCH) ?? (BASE_URL === "/" ? openStorage()["cardgames.last-match"] : null);
}

function isDone({ task }, frame) {
  return Boolean(task) && (frame.outcome === "done" || Boolean(store.get(task.key)?.done));
}

/** Ties the table of `model` to the store. It calls `send` and `draw` when the store changes. */
function remember(model, send, draw) {
  const [key, python, taskKey] = [model.get("match_key"), model.get("python_id"), model.get("page").task?.key];
  const kept = () => (key ? store.get(key) : null);
  let isInPlay = false; // A table that nobody has touched must not replace the kept match.

  /** Has Python take up the `match` that is kept, or with null only the reader's language. */
  function open(match, isNewOwner = false) {
    const { language, languages } = model.get("page");
    const chosen = store.get("language");
    const liked = [chosen, ...navigator.languages.map((tag) => tag.split("-")[0])];
    const usual = liked.find((code) => languages.includes(code)) ?? language;
    seen[key] = { python, line: kept()?.line };
    isInPlay = Boolean(match);
    if (!match && !isNewOwner && usual === language) return;
    send("open", { usual, isNewOwner, line: match?.line ?? null, chosen: match && match.language !== chosen ? chosen : null });
  }

  /** Takes up the moves that another tab has made since, and returns whether there were any. */
  function catchUp() {
    const isBehind = Boolean(kept()) && kept().line !== seen[key].line;
    if (isBehind) open(kept());
    return isBehind;
  }

  /** Keeps what has changed from one frame to the next. */
  function note(before, { request, applied, saved, outcome, result }) {
    if (applied?.includes("language")) store.set("language", model.get("page").language);
    if (request === "open" || request === "language") return;
    isInPlay ||= request !== "bot";
    if (key && isInPlay && saved.line && saved.line !== before.saved.line) {
      seen[key].line = saved.line;
      store.set(key, { line: saved.line, language: store.get("language") });
    }
    if (isInPlay && saved.played && saved.line !== before.saved.line) store.set(LAST_MATCH, saved.line);
    if (outcome === "done" && before.outcome !== "done") store.set(taskKey, { done: true });
    if (result && result.line !== before.result?.line) store.set(result.key, result.value);
  }

  // Running the cell again gives a new table. A reload or a new Python gives the kept match.
  const isRerun = seen[key]?.python === python;
  const unfollow = store.follow((isNewOwner) => open(isNewOwner || !isRerun ? kept() : null, isNewOwner));
  const unwatch = store.watch((changed) => {
    if (changed === "language" && ![null, model.get("page").language].includes(store.get(changed))) send("language", store.get(changed));
    else if (changed === taskKey) draw();
  });
  addEventListener("focus", catchUp);
  return { catchUp, note, stop: () => (unfollow(), unwatch(), removeEventListener("focus", catchUp)) };
}
