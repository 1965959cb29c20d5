// The static site's transport: Python runs in a worker, and its folder is mirrored to the browser's storage.

import { store, takeChanges } from "./mirror.js";
import { mount } from "./panel.js";

const BUSY = "Python is still working on that. If nothing happens, reload the page: your work is kept.";
const STALLED = "The games are still loading, but nothing has arrived for a while. Check your connection, and reload if this lasts.";
const SLOW = "The games are slow to start on this device. If this lasts, close other tabs and reload.";
const KEPT_IN = "this browser";
const STALL_MILLISECONDS = 20_000;

const root = document.getElementById("venables");
const starting = document.getElementById("starting");
const workerAddress = new URL("worker.js", import.meta.url);
const worker = new Worker(workerAddress, { type: "module" });

const waiting = []; // actions go one at a time, so that each finds the storage as the one before left it
let isListening = false;
let isReady = false;
let isStoring = true;
let trouble = "";
let shownPage, stall;

function send(action, value = "") {
  waiting.push({ action, value });
  if (waiting.length === 1) post();
}

// With `again`, Python's last answer was not stored, because another tab had written meanwhile.
function post(again = false) {
  if (!isListening || !waiting.length) return;
  // As this page was reached: not every host finds index.html by its folder.
  const address = location.href.split("#")[0];
  worker.postMessage(JSON.stringify({ ...waiting[0], again, address, stored: takeChanges() }));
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

function take(answer) {
  const { html, stored } = JSON.parse(answer);
  const outcome = store(stored);
  if (outcome === "outdated") return post(true);
  const { action } = waiting.shift();
  if ((outcome === "stored") !== isStoring) {
    isStoring = !isStoring;
    waiting.unshift({ action: "storage", value: isStoring ? KEPT_IN : "" });
  }
  post();
  view.show(html);
  showAddress(action);
  if (isReady) return;
  isReady = true;
  trouble = "";
  stopWaiting();
  // Only now, so that it fills its cache from the browser's, and does not fetch everything a second time.
  navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)).catch(console.warn);
}

// The start goes on, but a wait with no sign of life is put into words.
function watchStart(words) {
  clearTimeout(stall);
  showTrouble("");
  stall = setTimeout(showTrouble, STALL_MILLISECONDS, words);
}

function showTrouble(words) {
  trouble = words;
  starting.hidden = words !== "";
  view.warn(words);
}

function stopWaiting() {
  clearTimeout(stall);
  starting.remove();
}

function wordsFor({ fault, address, detail }) {
  const { host, pathname } = new URL(address);
  const cause = detail.trim().split("\n").at(-1).replace(/^(Uncaught )?\w*Error: /, "").slice(0, 160);
  if (isReady) return `Python has stopped (${cause}). Reload the page: your work is kept.`;
  if (fault === "run")
    return `The games could not start (${cause}). Reload, or try another browser. If this is your site, a file may be damaged: upload it again.`;
  const forOwner = host === location.host ? "see that the host has this file" : "build it with --pyodide, so that it needs no other host";
  const file = pathname.split("/").at(-1);
  return `The games could not start, because ${file} did not arrive from ${host} (${cause}). Check your connection and reload. If this is your site, ${forOwner}.`;
}

function fail(failure) {
  console.error(failure.detail);
  worker.onmessage = worker.onerror = null; // the first failure is the cause of any others
  worker.terminate();
  stopWaiting();
  view.stop();
  showTrouble(wordsFor(failure));
}

worker.onerror = ({ message }) => fail({ fault: message ? "run" : "download", address: workerAddress, detail: message ?? "it was refused" });
worker.onmessage = ({ data }) => {
  if (data.fault) return fail(data);
  if (data.answer) return take(data.answer);
  watchStart(data.downloads ? STALLED : SLOW);
  if (!data.isListening) return;
  isListening = true;
  post();
};

const firstScreen = root.innerHTML;
root.replaceChildren();
const view = mount(root, (action, value) => {
  if (!isReady) starting.classList.add("vn-awaited");
  send(action, value);
}, () => (isReady && !trouble ? BUSY : trouble));
view.show(firstScreen);
document.getElementById("unstarted").remove();
watchStart(STALLED);

// A browser may keep a page that was left for another site, and the Class page must not come back with its marks.
addEventListener("pageshow", ({ persisted }) => persisted && shownPage === "class" && location.reload());
addEventListener("hashchange", () => send("follow", location.hash.slice(1)));
send("follow", location.hash.slice(1));
