// Mirrors Python's folder to the browser's storage, which other tabs of the site write to as well.

// Several sites may share one host, and with it one storage.
const PREFIX = `venables ${new URL("..", import.meta.url).pathname} `;

const known = new Map(); // what the storage held when this tab last looked or wrote
let unstored = {}; // what the storage has refused, which is tried again each time
const renamed = new Set(); // those to be removed that may have become another file, which must be stored first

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
    noteRenamed(changes);
    return storeWhatFits() ? "stored" : "refused";
  } catch {
    return "refused";
  }
}

const isNew = (name) => unstored[name] !== null && (known.get(name) ?? null) === null;
const folderOf = (name) => name.slice(0, name.lastIndexOf("/") + 1);

function noteRenamed(changes) {
  const names = Object.keys(changes);
  const folders = names.filter(isNew).map(folderOf);
  for (const name of names) {
    if (changes[name] === null && folders.includes(folderOf(name))) renamed.add(name);
    else renamed.delete(name);
  }
}

// Whatever frees room goes first, and one file that is refused holds up no other.
function storeWhatFits() {
  const growth = (name) => (unstored[name]?.length ?? 0) - (known.get(name)?.length ?? 0);
  const names = Object.keys(unstored).sort((one, other) => growth(one) - growth(other));
  const oldFiles = names.filter((name) => renamed.has(name)).map((name) => [name, known.get(name) ?? null]);
  const newFiles = oldFiles.length ? names.filter(isNew) : [];
  const first = names.filter((name) => growth(name) <= 0);
  first.forEach(storePending);
  if (!newFiles.every(storePending)) {
    // They go again, or the storage could hold one learner twice.
    for (const name of newFiles.filter((name) => !(name in unstored))) putBack(name, null);
    for (const [name, text] of oldFiles) putBack(name, text);
  }
  names.filter((name) => !renamed.has(name) && !newFiles.includes(name)).forEach(storePending);
  for (const name of renamed) if (!(name in unstored)) renamed.delete(name);
  return !Object.keys(unstored).length;
}

function storePending(name) {
  try {
    if (name in unstored) write(name, unstored[name]);
    delete unstored[name];
    return true;
  } catch {
    return false;
  }
}

function putBack(name, text) {
  unstored[name] = known.get(name) ?? null;
  write(name, text);
}

function write(name, text) {
  if (text === null) localStorage.removeItem(PREFIX + name);
  else localStorage.setItem(PREFIX + name, text);
  known.set(name, text);
}
