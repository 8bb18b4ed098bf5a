// Python, in a worker so that the page never freezes. The page hands it every file that it needs.

const LIBRARY = "/lib/python3.14";

/** The name and the bytes of each file in a bundle. Its format is described where it is packed. */
async function unpack(bundle) {
  const unzipped = new Response(bundle.stream().pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await unzipped.arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return sizes.map(([name, size]) => [name, bytes.subarray(end, (end += size))]);
}

async function start({ lesson, bundles }) {
  const [runtime, ...packages] = bundles.map(unpack);
  const files = new Map(await runtime);
  const load = (name) => import(URL.createObjectURL(new Blob([files.get(name)], { type: "text/javascript" })));
  const [{ loadPyodide }, compiled] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  // Pyodide can only fetch its WebAssembly. It also asks for a zipped library, which we leave empty.
  self.fetch = async (url) => new Response(files.get(url.pathname.slice(1)), { headers: { "Content-Type": "application/wasm" } });
  // In a browser that cannot compile it, Pyodide would log a warning and then wait for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(fail);

  async function fsInit(disk) {
    for (const [name, bytes] of (await Promise.all(packages)).flat()) {
      disk.mkdirTree(`${LIBRARY}/${name}`.replace(/[^/]*$/, ""));
      disk.writeFile(`${LIBRARY}/${name}`, bytes, { canOwn: true });
    }
    // Nothing that is imported is garbage, so collecting waits until Python has started.
    disk.writeFile(`${LIBRARY}/sitecustomize.py`, "import gc; gc.disable()");
  }
  const [lockFileContents, env] = [new TextDecoder().decode(files.get("pyodide-lock.json")), { PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1" }];
  const pyodide = await loadPyodide({ indexURL: `${origin}/`, createPyodideModule: compiled.default, lockFileContents, fsInit, env });
  files.clear();
  const notebook = `${LIBRARY}/cardgames/notebooks/${lesson}`;
  const kernel = pyodide.pyimport("cardgames.running.site.kernel").Kernel(`${notebook}.ipynb`, (text) => postMessage(text));
  pyodide.runPython("import gc; gc.freeze(); gc.enable()");

  onmessage = ({ data }) => {
    try {
      postMessage(JSON.stringify({ done: kernel.receive(JSON.stringify(data)) }));
    } catch (error) {
      fail(error);
    }
  };
  postMessage(`{"done": ${pyodide.FS.readFile(`${notebook}.code.json`, { encoding: "utf8" })}}`);
}

function fail(error) {
  postMessage(JSON.stringify({ failure: String(error) }));
}

onmessage = ({ data }) => start(data).catch(fail);
