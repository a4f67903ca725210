// Versioned records in localStorage, a key each, so that two tabs never overwrite each other's.
// Storage may be blocked or full: reading then finds nothing, and writing returns false.
// docs/playing.md gives the format.

export const VERSION = 1;
const PREFIX = "inkgrid.";
const SETTINGS = { theme: null, autoCross: false, dimClues: true, showTimer: true };

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

const stored = (name) => attempt(() => JSON.parse(localStorage.getItem(PREFIX + name)), null);

export function read(name) {
  const record = stored(name);
  return record?.version === VERSION ? record : null;
}

/** Leaves alone a record that a later release wrote. A `record` of null removes it. */
export function write(name, record) {
  if (stored(name)?.version > VERSION) return false;
  return attempt(() => {
    const key = PREFIX + name;
    if (record) localStorage.setItem(key, JSON.stringify({ ...record, version: VERSION }));
    else localStorage.removeItem(key);
    return true;
  }, false);
}

/** Every record named `kind.id`, as a Map from id. */
export function readAll(kind) {
  const start = `${PREFIX}${kind}.`;
  const keys = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(start));
  const records = keys.map((key) => [key.slice(start.length), read(key.slice(PREFIX.length))]);
  return new Map(records.filter(([, record]) => record));
}

/** Calls `listener` when another tab changes the record. */
export function watch(name, listener) {
  addEventListener("storage", ({ key }) => key === PREFIX + name && listener());
}

export const readSettings = () => ({ ...SETTINGS, ...read("settings") });

export const changeSettings = (changes) => write("settings", { ...read("settings"), ...changes });
