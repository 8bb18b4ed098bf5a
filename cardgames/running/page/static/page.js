// Starts the page: its colours, its menu, the kernel, the parts, and the place on the screen.

/** Ties the menu's box `name` to the store. `show(isOn)` gets the student's choice, or else `usual()`. */
function followSetting(name, usual, show) {
  const [box, key] = [document.querySelector(`[name=${name}]`), `setting/${name}`];
  const apply = () => show((box.checked = store.get(key) ?? usual()));
  box.addEventListener("change", () => store.set(key, box.checked));
  store.watch((changed) => changed === key && apply());
  apply();
  return apply;
}

/** Follows the student's choice, or else the server's, or else the device's. */
function followTheme(served) {
  const device = matchMedia("(prefers-color-scheme: dark)");
  const usual = () => (served ? /dark/i.test(served) : device.matches);
  device.onchange = followSetting("dark", usual, (isDark) => {
    document.body.dataset.jpThemeLight = !isDark;
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
  });
}

function fillMenu() {
  const menu = document.querySelector(".cg-menu");
  menu.querySelector(".cg-owner-place").append(ownerBar().element);
  document.querySelector(".cg-whose").append(ownerBar({ brief: true }).element);
  addEventListener("pointerdown", ({ target }) => menu.contains(target) || (menu.open = false));
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.firstElementChild.focus();
  });
}

/** Comes back to the same cell after a reload, and stays there while outputs fill in above it. */
function keepPlace() {
  const cells = [...document.querySelectorAll(".cg-cell")];
  const top = (cell) => cell.getBoundingClientRect().top;
  const { cell: id, offset } = history.state ?? {};
  const kept = cells.find((cell) => cell.dataset.cell === id);
  const holder = new ResizeObserver(() => kept.offsetHeight && scrollBy(0, top(kept) - offset));
  let holding = Boolean(kept);
  history.scrollRestoration = "manual";
  if (kept) holder.observe(document.querySelector("main"));
  for (const type of ["wheel", "pointerdown", "keydown", "hashchange"]) {
    addEventListener(type, () => (holder.disconnect(), (holding = false)), { capture: true });
  }
  let timer;
  const remember = () => {
    const cell = cells.find((one) => one.getBoundingClientRect().bottom > 0);
    if (!holding) history.replaceState({ ...history.state, cell: cell?.dataset.cell, offset: cell && top(cell) }, "");
  };
  addEventListener("scroll", () => (clearTimeout(timer), (timer = setTimeout(remember, 150))));
}

const data = document.getElementById("cardgames-page");
const page = JSON.parse(data.textContent);
data.remove();
// The server has set its cookie, and the address may soon be on a projector.
setInAddress("token", null);
followTheme(page.theme);
followSetting("large", () => false, (isLarge) => document.documentElement.toggleAttribute("data-large", isLarge));
leadThrough(page.plan, page.live ? startCells(page) : () => {});
fillMenu();
keepPlace();
if (page.plan.course) {
  const show = () => showCourse(page.plan.course, document, document.querySelector(".cg-opening .cg-cell"));
  store.watch(show);
  show();
}
document.body.toggleAttribute("data-ready", true);
