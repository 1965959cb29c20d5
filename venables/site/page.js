// The static site's transport: Python runs in a worker, and its folder is mirrored to the browser's storage.

import { mount } from "./panel.js";

const BUSY = "Python is still working on that. If nothing happens, reload the page: your work is kept.";
const FAILED = "The games could not start. Check your connection and reload, or try a newer browser.";
const KEPT_IN = "this browser";

const site = new URL("..", import.meta.url).href;
// Several sites may share one host, and with it one storage.
const PREFIX = `venables ${new URL(site).pathname} `;
const root = document.getElementById("venables");
const starting = document.getElementById("starting");
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

const waiting = []; // actions go one at a time, so that each finds the storage as the one before left it
const known = new Map(); // the stored files, as Python has them
let unstored = {};
let isStoring = true;
let isReady = false;
let shownPage;

function send(action, value = "") {
  waiting.push({ action, value });
  if (waiting.length === 1) post();
}

function post() {
  if (waiting.length) worker.postMessage(JSON.stringify({ ...waiting[0], address: site, stored: storedSinceLastTime() }));
}

// Another tab may have written meanwhile.
function storedSinceLastTime() {
  const changes = {};
  try {
    const names = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    for (const name of new Set([...names, ...known.keys()])) {
      const text = localStorage.getItem(PREFIX + name);
      if (text !== (known.get(name) ?? null)) known.set(name, (changes[name] = text));
    }
  } catch {
    // It is refused, which the next attempt to store will tell.
  }
  return changes;
}

// What could not be stored is tried again each time.
function store(changes) {
  unstored = { ...unstored, ...changes };
  try {
    // A renamed file is written before its old name goes.
    const writesFirst = Object.entries(unstored).sort(([, one], [, other]) => (one === null) - (other === null));
    for (const [name, text] of writesFirst) {
      if (text === null) localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, text);
      known.set(name, text);
      delete unstored[name];
    }
    return true;
  } catch {
    return false;
  }
}

function showAddress(action) {
  const { page, title } = root.querySelector(".vn-site").dataset;
  // A followed link gives way to its page's name, so that a reload does not bring its game back over a later one.
  if (action === "follow") history.replaceState(null, "", `#${page}`);
  else if (page !== shownPage) history.pushState(null, "", `#${page}`);
  if (page !== shownPage && shownPage !== undefined) scrollTo(0, 0);
  shownPage = page;
  document.title = title;
}

function fail(reason) {
  console.error(reason);
  starting.remove();
  view.stop();
  view.warn(FAILED);
}

worker.onerror = fail;
worker.onmessage = ({ data }) => {
  if (data.failure) return fail(data.failure);
  const { html, stored } = JSON.parse(data.answer);
  const { action } = waiting.shift();
  if (store(stored) !== isStoring) {
    isStoring = !isStoring;
    waiting.unshift({ action: "storage", value: isStoring ? KEPT_IN : "" });
  }
  post();
  view.show(html);
  showAddress(action);
  if (!isReady) {
    isReady = true;
    starting.remove();
    // Only now, so that it fills its cache from the browser's, and does not fetch everything a second time.
    navigator.serviceWorker?.register(new URL("offline.js", site)).catch(console.warn);
  }
};

const firstScreen = root.innerHTML;
root.replaceChildren();
const view = mount(root, (action, value) => {
  if (!isReady) starting.classList.add("vn-awaited");
  send(action, value);
}, () => (isReady ? BUSY : ""));
view.show(firstScreen);

addEventListener("hashchange", () => send("follow", location.hash.slice(1)));
send("follow", location.hash.slice(1));
