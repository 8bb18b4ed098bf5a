// Whose work this browser holds, and changing to another student's. Needs dom.js and store.js.

const SET_ASIDE = "set-aside";
const ROOM_TO_SET_ASIDE = 3e6; // characters, of the five million that a browser has room for
/** The keys that belong to the browser. Every other key belongs to the student. */
const SHARED_KEYS = /^(set-aside$|replaced$|language$|setting\/)/;
/** The keys that a mere visit writes, and that are not worth setting aside by themselves. */
const VISIT_KEYS = /^(owner$|class-code$|last-lesson$|place\/|opened\/)/;

const ownKeys = (place) => place.keys().filter((key) => !SHARED_KEYS.test(key)).sort();
const ownEntries = (place) => ownKeys(place).map((key) => [key, place.get(key)]);
const holdsWork = (place) => ownKeys(place).some((key) => !VISIT_KEYS.test(key));
const workOf = (name) => (name ? `${name}’s work` : "the work");

/** A list with a copy of the work in the store `place`, or an empty list. */
function copyOf(place, at) {
  return holdsWork(place) ? [{ name: place.get("student")?.trim() ?? "", at, entries: ownEntries(place) }] : [];
}

/** Makes `entries` the only work in `place`. Watchers hear of it once, when all is in place. */
function fillStore(place, entries) {
  place.set("replaced", REPLACING);
  for (const key of ownKeys(place)) place.set(key, null);
  for (const [key, value] of Object.entries({ ...entries, owner: entries.owner || randomId() })) place.set(key, value);
  place.set("replaced", randomId());
}

/** The stores of earlier launches of Binder, each of which had a new base address. */
function earlierLaunches() {
  if (!JUPYTER_CONFIG.cardgamesOnBinder) return [];
  const prefixes = new Set(Object.keys(openStorage()).flatMap((name) => name.match(/^cardgames:.*?\/:/) ?? []));
  return [...prefixes].filter((prefix) => prefix !== STORE_PREFIX).map(storeAt);
}

// The next launch of Binder first offers the work of the latest visit.
if (JUPYTER_CONFIG.cardgamesOnBinder) store.set("setting/visited", Date.now());

const owner = {
  name: () => store.get("student")?.trim() ?? "",

  /** The copies of work that can be brought back, newest first. Each has a way to `remove` it. */
  earlier() {
    const launches = earlierLaunches();
    const left = launches.flatMap((place) =>
      copyOf(place, place.get("setting/visited") ?? 0).map((copy) => ({ ...copy, place, remove: () => fillStore(place, {}) })),
    );
    const setAside = [store, ...launches].flatMap((place) => {
      const copies = () => place.get(SET_ASIDE) ?? [];
      const without = (copy) => place.set(SET_ASIDE, copies().filter(({ at }) => at !== copy.at));
      return copies().map((copy) => ({ ...copy, place, remove: () => without(copy) }));
    });
    return [...left, ...setAside].sort((a, b) => b.at - a.at);
  },

  /** Sets aside the work that is here, and puts `entries` in its place. */
  replace(entries) {
    const copies = [...copyOf(store, Date.now()), ...(store.get(SET_ASIDE) ?? [])];
    while (JSON.stringify(copies).length > ROOM_TO_SET_ASIDE) copies.pop();
    store.set(SET_ASIDE, copies);
    fillStore(store, entries);
  },

  bringBack(copy) {
    copy.remove();
    owner.replace(Object.fromEntries(copy.entries));
  },
};

/** The field for the student's name. Typing over a name changes nothing until they say why. */
function nameField() {
  const field = h("input", { type: "text", maxlength: 40, autocomplete: "off", spellcheck: "false", translate: "no" });
  const [question, typed] = [h("p", { role: "status" }), () => field.value.trim()];
  const spelling = pressButton("New spelling: keep the work", () => store.set("student", typed()));
  const newcomer = pressButton("New student: start afresh", () => owner.replace({ student: typed() }));
  const asking = h("div.whose-question", {}, question, spelling, newcomer);
  let isFirstName = false;
  let shown;

  function show(isNewOwner) {
    const wasLeftEmpty = !typed() && document.activeElement !== field;
    if (isNewOwner || wasLeftEmpty || shown !== owner.name()) {
      shown = owner.name();
      if (typed() !== shown) field.value = shown;
    }
    asking.hidden = !typed() || typed() === shown;
    question.textContent = asking.hidden ? "" : `This is ${workOf(shown)}. Is “${typed()}” a new spelling, or a new student?`;
  }

  field.oninput = () => {
    isFirstName ||= !owner.name();
    if (isFirstName) store.set("student", typed() || null);
    show();
  };
  field.onchange = field.onblur = () => {
    isFirstName = false;
    show();
  };
  return { elements: [h("label.field", {}, h("span", {}, "Your name"), field), asking], show };
}

/** The student's name, Start afresh and Undo. A `brief` one only shows the name. */
function ownerBar({ brief = false } = {}) {
  const [name, whose] = [nameField(), h("span")];
  let justPressed = false;
  // The second tap of a double tap is ignored: it may land on the button that undoes the first.
  const afresh = pressButton(brief ? "Start afresh" : "Not you? Start afresh", ({ detail }) => {
    if (detail > 1) return;
    justPressed = true;
    owner.replace({});
    undo.focus({ preventScroll: true });
  });
  const undo = pressButton("", ({ detail }) => {
    if (detail > 1) return;
    justPressed = false;
    owner.bringBack(owner.earlier()[0]);
    afresh.focus({ preventScroll: true });
  });
  const list = h("div");
  const earlier = h("details", {}, h("summary", {}, "Earlier work"), list);
  const element = brief ? h("div.owner.brief", {}, whose, afresh, undo) : h("div.owner", {}, name.elements, afresh, undo, earlier);

  function offer(copy) {
    const when = new Date(copy.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return pressButton(`Bring back ${workOf(copy.name)}${copy.at ? ` (${when})` : ""}`, () => owner.bringBack(copy));
  }

  function show(key) {
    const [hasWork, copies] = [holdsWork(store), owner.earlier()];
    const [latest] = copies;
    name.show(key === "replaced");
    whose.textContent = hasWork ? `${owner.name() ? workOf(owner.name()) : "Work is kept here"}. Not you?` : "";
    afresh.hidden = brief && !hasWork;
    undo.hidden = !latest || (hasWork && !(justPressed && !owner.name()));
    undo.textContent = `${latest?.place === store ? "Undo: bring" : "Bring"} back ${workOf(latest?.name)}`;
    earlier.hidden = copies.length <= (undo.hidden ? 0 : 1);
    if (!brief) list.replaceChildren(...copies.map(offer));
  }

  show();
  return { element, stop: store.watch(show) };
}
