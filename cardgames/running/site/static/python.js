// The site's Python: fetching it, starting its worker, and asking it to run cells.

/** Reloads if the host has a newer build than this page, which may have come from a cache. */
async function followBuild(build) {
  const newest = await fetch("build.json", { cache: "no-cache" }).then((reply) => reply.json()).catch(() => null);
  // Once for each build, since the host's own cache may go on sending the old page for a while.
  if (!newest || newest.build === build || history.state?.reloadedFor === newest.build) return;
  history.replaceState({ ...history.state, reloadedFor: newest.build }, "");
  location.reload();
  await new Promise(() => {});
}

const isNewestBuild = followBuild(document.body.dataset.site);

/** Says why there is no Python, and leaves the text to be read. It never resolves. */
function giveUp(words, cause) {
  const again = pressButton("Try again", () => location.reload(), "button.action");
  document.querySelector(".cg-loading").replaceChildren();
  document.querySelector(".cg-stopped").replaceChildren(h("p", {}, h("strong", {}, words), ` You can still read the text. (${cause})`), again);
  document.body.toggleAttribute("data-no-python", true);
  return new Promise(() => {});
}

/** Resolves to the `bundles` as Blobs, which are kept so that a restart needs no network. */
async function download(bundles, status) {
  const total = bundles.reduce((sum, { size }) => sum + size, 0);
  const [bar, megabytes] = [h("progress", { max: total, value: 0, "aria-label": "Fetching Python" }), h("span", { "aria-hidden": true })];
  status.replaceChildren("Fetching Python ", megabytes, bar);
  function count(chunk, stream) {
    bar.value += chunk.length;
    megabytes.textContent = `${(bar.value / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB`;
    stream.enqueue(chunk);
  }
  // A bundle is named after its content, so a cached copy is right however old it is.
  return Promise.all(bundles.map(async ({ url }) => {
    const reply = await fetch(url, { cache: "force-cache" }).then((one) => (one.ok ? one : fetch(url, { cache: "reload" })));
    if (!reply.ok) throw new Error(`${url} gave error ${reply.status}`);
    return new Response(reply.body.pipeThrough(new TransformStream({ transform: count }))).blob();
  }));
}

/** One worker. It handles requests in turn, and each resolves to its answer. */
class PythonWorker extends Worker {
  models = new Map();
  #waiting = [];

  constructor(script, onFailure) {
    super(scriptAddress(script), { type: "module" });
    this.onerror = ({ message }) => onFailure(message ?? "It has no module workers");
    this.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.failure) onFailure(message.failure);
      else if (message.output) this.#waiting[0].area?.add(message.output);
      else if ("script" in message) this.models.set(message.widget, new WidgetModel(message, this));
      else if (message.widget) this.models.get(message.widget).receive(message);
      else this.#waiting.shift().resolve(message.done);
    };
  }

  /** Sends `request`. What it prints or shows goes to `area`. */
  ask(request, area = null) {
    this.postMessage(request);
    return new Promise((resolve) => this.#waiting.push({ resolve, area }));
  }
}

/** Resolves to the `code` of the cells and of `handIn`, and `run` and `restart`, as kernel.js does. */
async function startPython({ site, plan }) {
  const status = document.querySelector(".cg-loading");
  let python;

  async function restart() {
    python?.terminate();
    for (const element of document.querySelectorAll(".cg-output, .cg-backstage")) element.area?.end();
    status.replaceChildren("Starting Python…");
    let failure = "This browser cannot run Python. Update it, or try another.";
    python = new PythonWorker(site.worker, (cause) => giveUp(failure, cause));
    const code = await python.ask({ lesson: plan.lesson, bundles });
    failure = "Python has stopped, but your work is kept.";
    status.replaceChildren();
    return code;
  }

  async function run(code, element, cell) {
    const [area, stored] = [new OutputArea(element, python.models), site.stored[cell]];
    // What such a cell can do, such as its other imports, may still be needed by later cells.
    const ok = await python.ask({ code, cell, past_errors: Boolean(stored) }, stored ? null : area);
    for (const output of stored ?? []) area.add(output);
    await Promise.allSettled(area.drawn.map((drawing) => drawing.catch(reportError)));
    return ok;
  }

  if (location.protocol === "file:") await giveUp("These files work only from a web server.", "They were opened from a disk");
  const bundles = await download(site.bundles, status).catch(async ({ message }) => {
    await isNewestBuild;
    return giveUp("Python could not be fetched. Check your connection.", message);
  });
  const code = await restart();
  await isNewestBuild;
  navigator.storage?.persist?.();
  return { ...code, run, restart };
}
