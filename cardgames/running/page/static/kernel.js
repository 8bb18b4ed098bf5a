// A page's Python on a server: asking for a kernel, running cells in it, and getting it back.

const KERNEL_HAS_ENDED = 4000; // the code with which server.py closes the socket
const MOST_PRINTED = 10_000; // characters from one cell. A loop that prints would freeze the page.
const RETRY_MS = 2000;

/** Resolves to the `code` of the cells and of `handIn`, and the functions `run` and `restart`. */
async function startPython(page) {
  let manager, isRunning;
  // The answer of a cell that was running when the connection dropped may never arrive.
  const onBack = () => (manager && !isRunning ? manager.kernel.reconnect() : location.reload());
  const lease = leaseKernel(page, onBack);
  const voila = await startVoila(lease);
  manager = voila.manager;
  const areas = new Map();

  /** Shows the output of `code` in place of what `element` held. Resolves to false if it raised. */
  async function run(code, element, cellId) {
    const model = new voila.outputs.OutputAreaModel({ trusted: true });
    const area = new voila.outputs.SimplifiedOutputArea({ model, rendermime: manager.rendermime });
    areas.get(element)?.dispose();
    areas.set(element, area);
    voila.Widget.attach(area, element);
    isRunning = true;
    area.future = manager.kernel.requestExecute({ code, allow_stdin: false, stop_on_error: false }, false, { cellId });
    let room = MOST_PRINTED;
    area.future.registerMessageHook(({ content }) => {
      if (!content.text) return true;
      const [text, hadRoom] = [content.text, room > 0];
      if (text.length >= room) content.text = `${text.slice(0, room)}\n… The rest of what was printed is left out.`;
      room -= text.length;
      return hadRoom;
    });
    const reply = await area.future.done;
    isRunning = false;
    return reply.content.status === "ok";
  }

  // Voilà cannot change its kernel, so a new one takes a new page.
  return { ...(await lease), run, restart: () => new Promise(() => location.reload()) };
}

/**
 * Asks the server for a kernel that ends with this page, and resolves to its id and the code.
 * After a dropped connection it asks for the same kernel until it gets it, and calls `onBack`.
 */
function leaseKernel(page, onBack) {
  const path = page.path.split("/").map(encodeURIComponent).join("/");
  const url = new URL(`${BASE_URL}cardgames/kernel/${path}`, location.href.replace("http", "ws"));
  url.searchParams.set("name", page.kernel);
  let socket;

  function open(onLeased) {
    let isLeased = false;
    socket = new WebSocket(url);
    socket.onmessage = ({ data }) => {
      const lease = JSON.parse(data);
      isLeased = true;
      sayStopped(null);
      if (url.searchParams.has("kernel")) return onBack();
      url.searchParams.set("kernel", lease.kernelId);
      onLeased(lease);
    };
    socket.onclose = ({ code }) => {
      const wasAway = !isLeased && url.searchParams.has("kernel");
      // A kernel dies as it starts if another program has just taken its port. That gets one retry.
      const failedToStart = !document.querySelector("[data-ran]") && performance.getEntriesByType("navigation")[0].type !== "reload";
      if (code !== KERNEL_HAS_ENDED) {
        if (!("stopped" in document.body.dataset)) sayStopped(page, "The connection has dropped.", "Try now");
        // A hidden tab gets no animation frames, so it tries again only once it is looked at.
        setTimeout(() => requestAnimationFrame(() => open(onLeased)), RETRY_MS);
      } else if (wasAway || failedToStart) location.reload();
      // A kernel that crashed or was stopped for being idle would only end again.
      else sayStopped(page, "This page has gone to sleep.", "Wake it up");
    };
  }

  // Voilà would drop the kernel here, even if the page then stays, as it does for a download.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
  addEventListener("pagehide", () => {
    socket.onclose = null;
    socket.close(1000);
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  return new Promise(open);
}

/** Resolves, once Voilà has started on the kernel, to its widget manager and Jupyter's packages. */
function startVoila(lease) {
  return new Promise((resolve) => {
    window.cardgamesPage = async (load) => {
      const packages = ["@jupyterlab/coreutils", "@jupyterlab/outputarea", "@jupyterlab/rendermime", "@lumino/widgets"];
      const [{ PageConfig }, outputs, { IRenderMimeRegistry }, { Widget }] = await Promise.all(packages.map(load));
      PageConfig.setOption("kernelId", (await lease).kernelId);
      function activate(app, { latexTypesetter }) {
        // Voilà would fetch and start a megabyte of MathJax on every page, even with no formula.
        const typeset = latexTypesetter.typeset.bind(latexTypesetter);
        latexTypesetter.typeset = (element) => /[$\\]/.test(element.textContent) && typeset(element);
        app.widgetManagerPromise.promise.then((manager) => {
          if (manager.restoredStatus) resolve({ manager, outputs, Widget });
          else manager.restored.connect(() => resolve({ manager, outputs, Widget }));
        });
      }
      return { activate, requires: [IRenderMimeRegistry] };
    };
  });
}

/** Says `what` has happened to the kernel, with a button that brings it back. Null ends that. */
function sayStopped(page, what, label) {
  const notice = document.querySelector(".cg-stopped");
  document.body.toggleAttribute("data-stopped", Boolean(page));
  if (!page) return notice.replaceChildren();
  const words = h("p", {}, h("strong", {}, what), " Your work is kept.");
  const button = h("button.action", { type: "button" }, label);
  button.addEventListener("click", async () => {
    // Reloading with no server behind the page would lose the text that can still be read.
    if (await canReload()) return location.reload();
    words.replaceChildren(
      h("strong", {}, "The course cannot be reached. "),
      "Check your connection and try again, or open the link that you were given.",
    );
    button.textContent = "Try again";
    const line = store.get(`line/${page.plan.lesson}`);
    const offer = line && copyLine(line, "Keep this line: it brings your work back on any computer");
    notice.replaceChildren(words, button, h("div.widget", { hidden: !line }, offer));
    button.focus();
  });
  notice.replaceChildren(words, button);
}

/** Whether a reload would bring this page, or a hub's way to start its server or to log in. */
async function canReload() {
  // Without the token a hub takes the request for a stranger's.
  const headers = { "X-XSRFToken": document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "" };
  const reply = await fetch(location.href, { headers }).catch(() => null);
  return reply?.ok || reply?.status === 424; // a hub's answer while the server is stopped
}

// While Python is away, only the controls that say they do not need it take a press.
addEventListener("click", (event) => {
  const control = event.target.closest("[data-stopped] .cg-output :is(button, [data-action])");
  if (!control || control.matches("[data-offline]")) return;
  event.stopPropagation();
  document.querySelector(".cg-stopped button").focus();
}, { capture: true });
