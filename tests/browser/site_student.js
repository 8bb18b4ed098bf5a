// Takes lesson 05 as a student would, and reports the hand-in line or the fault to the page's host.

const report = (words) => fetch(`report?${encodeURIComponent(words)}`);
addEventListener("error", ({ message }) => report(message));
addEventListener("unhandledrejection", ({ reason }) => report(reason));

/** Resolves to the first element in sight that matches `selector` and holds `words`. */
async function find(selector, words = "") {
  for (let looks = 0; looks < 900; looks++) {
    const inSight = [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length);
    const found = inSight.find((one) => `${one.textContent} ${one.value}`.includes(words));
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  throw new Error(`There is no ${selector} with "${words}". ${document.querySelector(".cg-stopped").textContent}`);
}

const press = async (selector, words) => (await find(selector, words)).click();

async function type(selector, text) {
  const field = await find(selector);
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

await press("label", "About 6 times");
await press("button", "Lock it in");
await find("[data-task][data-done]");

await press(".cg-contents a", "Play one hand");
(await find(".cg-held[data-value=QH]")).scrollIntoView();
await press(".cg-held[data-value=QH]");
await find(".cg-prose", "The queen makes");

await press(".cg-contents a", "Exercises");
await type(".cg-editor textarea", "print('Off we go')\nwhile True: pass");
await press(".cg-editor button", "Run");
await find(".cg-output", "Off we go");
await press(".cg-editor button", "Stop");
await type(
  ".cg-editor textarea",
  `def is_stuck(hand, total):
    return all(game.refusal(card, total) for card in hand)
exercise("write-is-stuck").check(is_stuck)`,
);
await press(".cg-editor button", "Run");
await find("[data-task=write-is-stuck][data-done]");

await press(".cg-contents a", "Extra");
(await find(".cg-chart")).scrollIntoView();
await find(".cg-chart svg");

await press(".cg-contents a", "Hand in");
await type("main .cg-owner input", "Owl");
report((await find("main .cg-copy-line input", "| Owl |")).value);
