// Mirrors Python's folder to the browser's storage, which other tabs of the site write to as well.

// Several sites may share one host, and with it one storage.
const PREFIX = `venables ${new URL("..", import.meta.url).pathname} `;

const known = new Map(); // what the storage held when this tab last looked or wrote
let unstored = {}; // what the storage has refused, which is tried again each time

// The files that other tabs have written or removed since this one last looked.
export function takeChanges() {
  const changes = {};
  try {
    const names = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    for (const name of [...new Set([...names, ...known.keys()])].filter(hasChanged)) {
      known.set(name, (changes[name] = localStorage.getItem(PREFIX + name)));
      delete unstored[name];
    }
  } catch {
    // It is refused, which the next attempt to store will tell.
  }
  return changes;
}

function hasChanged(name) {
  return localStorage.getItem(PREFIX + name) !== (known.get(name) ?? null);
}

// Stores nothing, and says "outdated", if another tab has written one of these files since `takeChanges`.
// A lock would not do: browsers have none on a host without https, and a sleeping tab could hold it for ever.
export function store(changes) {
  const earlier = unstored;
  unstored = { ...earlier, ...changes };
  try {
    if (Object.keys(changes).some(hasChanged)) {
      unstored = earlier;
      return "outdated";
    }
    // A renamed file is written before its old name goes.
    const writesFirst = Object.entries(unstored).sort(([, one], [, other]) => (one === null) - (other === null));
    for (const [name, text] of writesFirst) {
      if (text === null) localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, text);
      known.set(name, text);
      delete unstored[name];
    }
    return "stored";
  } catch {
    return "refused";
  }
}
