// What both views know of the course: the class code, and the progress through its lessons.

/** Sets a parameter in the address, or with null removes it, without loading anything. */
function setInAddress(name, value) {
  const url = new URL(location);
  if (value === null) url.searchParams.delete(name);
  else url.searchParams.set(name, value);
  history.replaceState(history.state, "", url);
}

// A teacher's link may carry the class code. It also holds for whoever starts afresh on this page.
const linkedCode = new URL(location).searchParams.get("code")?.trim();
if (linkedCode) {
  setInAddress("code", null);
  store.follow((isNewOwner) => (isNewOwner && store.get("class-code")) || store.set("class-code", linkedCode));
}

/** A bar and words for how many of the parts with these `keys` are finished. */
function progress(selector, keys) {
  const done = keys.filter(isFinished).length;
  const words = done === keys.length ? "Finished" : `${done} of ${keys.length} parts done`;
  return h(selector, {}, h("progress", { value: done, max: keys.length, "aria-hidden": true }), words);
}

/** Makes `fresh`, or nothing, the element of class `name` that follows `anchor`. */
function showAfter(anchor, name, fresh) {
  const old = anchor.parentElement.querySelector(`:scope > .cg-${name}`);
  if (!fresh) old?.remove();
  else if (old) patch(old, fresh);
  else anchor.after(fresh);
}

/** Marks each lesson on the map inside `root`, and after `opening` offers the one to go on with. */
function showCourse(course, root, opening) {
  const links = [...root.querySelectorAll("td:first-child > a[href]")];
  const lessons = Object.entries(course).flatMap(([name, keys]) => {
    const link = links.find(({ pathname }) => decodeURIComponent(pathname).replace(/\.(ipynb|html)$/, "").endsWith(`/${name}`));
    return link ? [{ keys, link, name }] : [];
  });
  const kept = store.keys();
  const finished = (lesson) => lesson.keys.every(isFinished);
  const begun = ({ name }) => kept.some((key) => key.startsWith(`work/${name}/`));
  for (const lesson of lessons) {
    lesson.link.closest("tr").toggleAttribute("data-finished", finished(lesson));
    showAfter(lesson.link, "progress", begun(lesson) && progress("span.progress", lesson.keys));
  }
  // Work that came from a hand-in line has no last lesson, so the furthest one stands in.
  let last = lessons.findIndex(({ name }) => name === store.get("last-lesson"));
  if (last < 0) last = lessons.findLastIndex(begun);
  const next = [...lessons.slice(last), ...lessons].find((one) => !finished(one));
  const words = `${lessons.filter(finished).length} of ${lessons.length} lessons finished.`;
  const goOn = next && h("a.action", { href: next.link.href }, `Go on: ${next.link.textContent}`);
  const offer = h("div.go-on", {}, h("p", {}, h("strong", {}, "Welcome back. "), words), goOn);
  showAfter(opening, "go-on", last >= 0 && offer);
}
