// What the browser keeps, as JSON. Every key belongs to the student who is at the browser now,
// apart from the few that owner.js names.

const JUPYTER_CONFIG = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
/** Each user of a hub has a base address of their own, and so has each site. A site's is relative. */
const BASE_URL = JUPYTER_CONFIG.baseUrl ? new URL(JUPYTER_CONFIG.baseUrl, location).pathname : "/";
const STORE_PREFIX = `cardgames:${BASE_URL}:`;
const REPLACING = "under way"; // The key "replaced" holds this while one student's work replaces another's.

/** Twelve random hex digits. Unlike `crypto.randomUUID`, this works over plain http. */
function randomId() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(6))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The browser's storage or, where a privacy setting refuses it, one that lasts for this page. */
function openStorage() {
  try {
    return window.localStorage;
  } catch {
    return (window.cardgamesStorage ??= {});
  }
}

/** The keys of the browser's storage that start with `prefix`. */
const storeAt = (prefix) => ({
  get: (key) => JSON.parse(openStorage()[prefix + key] ?? "null"),

  /** Keeps `value`, or with null forgets the key. */
  set(key, value) {
    const [storage, name, text] = [openStorage(), prefix + key, JSON.stringify(value ?? null)];
    if (text === (storage[name] ?? "null")) return;
    if (text === "null") delete storage[name];
    else storage[name] = text;
    // The browser tells other tabs by itself, but not this one.
    window.dispatchEvent(new StorageEvent("storage", { key: name }));
  },

  keys: () => Object.keys(openStorage()).flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : [])),
});

const store = {
  ...storeAt(STORE_PREFIX),

  /** Calls `listener(key)` at each change, in any tab. Returns the function that stops it. */
  watch(listener) {
    const isSettled = (name) => name?.startsWith(STORE_PREFIX) && store.get("replaced") !== REPLACING;
    const heard = ({ key }) => isSettled(key) && listener(key.slice(STORE_PREFIX.length));
    window.addEventListener("storage", heard);
    return () => window.removeEventListener("storage", heard);
  },

  /** The random id of the student whose work this is. Drop a reply that was asked under another. */
  owner() {
    if (!store.get("owner")) store.set("owner", randomId());
    return store.get("owner");
  },

  /** Calls `load(false)` now, and `load(true)` whenever the work is replaced, in any tab. Returns what stops it. */
  follow(load) {
    load(false);
    return store.watch((key) => key === "replaced" && load(true));
  },
};
