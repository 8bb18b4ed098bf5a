// A JupyterLab extension with no build step: the `init` and `get` that a built one would have.
// It hands Jupyter's packages to our own script: the page's under Voilà, and otherwise lab.js.
(() => {
  // anywidget calls this, and Safari has it only from 17.4, Firefox from 124 and Chrome from 116.
  AbortSignal.any ??= (signals) => {
    const joint = new AbortController();
    for (const signal of signals) {
      if (signal.aborted) joint.abort(signal.reason);
      signal.addEventListener("abort", () => joint.abort(signal.reason), { signal: joint.signal });
    }
    return joint.signal;
  };

  let shared;
  const load = async (name) => (await Object.values(shared[name])[0].get())();

  async function inLab() {
    const { PageConfig } = await load("@jupyterlab/coreutils");
    const { forLab } = await import(`${PageConfig.getBaseUrl()}cardgames/lab.js`);
    return forLab(load);
  }

  (window._JUPYTERLAB ??= {})["cardgames-page"] = {
    init(scope) {
      shared = scope;
    },
    async get() {
      const plugin = await (window.cardgamesPage?.(load) ?? inLab());
      return () => ({ id: "cardgames-page:plugin", autoStart: true, ...plugin });
    },
  };
})();
