// Runs the project's Python off the page's thread, so that the page never freezes.

const PYODIDE = new URL($pyodide, import.meta.url).href;
const { fetch: plainFetch } = self;
if (!self.WebAssembly) throw new Error("this browser has WebAssembly switched off");
const { instantiateStreaming } = WebAssembly;
let downloads = 0;

// Pyodide only logs such failures and then waits for ever, so they are reported as they happen.
function reported(fault, address, error) {
  postMessage({ fault, address: String(address), detail: String(error) });
  return error;
}

// The page hears of every part that arrives, and so can tell a slow start from one that has stalled.
async function watched(address, get) {
  postMessage({ downloads: ++downloads });
  try {
    return await get();
  } catch (error) {
    throw reported("download", address, error);
  } finally {
    postMessage({ downloads: --downloads });
  }
}

async function wholeFile(address) {
  const response = await plainFetch(address);
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  const parts = [];
  const reader = response.body.getReader();
  for (let part; !(part = await reader.read()).done; postMessage({ downloads })) parts.push(part.value);
  const file = new Blob(parts);
  if ((await file.slice(0, 100).text()).trim().startsWith("<")) throw new Error("a web page came in its place");
  // Only WebAssembly is refused under another type, which many hosts give it.
  return new Response(file, { headers: { "Content-Type": "application/wasm" } });
}

self.fetch = (address) => watched(address, () => wholeFile(address));
WebAssembly.instantiateStreaming = async (response, imports) =>
  instantiateStreaming(await response, imports).catch((error) => Promise.reject(reported("run", PYODIDE, error)));

async function start() {
  const archive = fetch(new URL("python.zip", import.meta.url)).then((response) => response.arrayBuffer());
  const scripts = ["pyodide", "pyodide.asm"].map((name) => PYODIDE + name + "$ending");
  const [loader, runtime] = await Promise.all(scripts.map((address) => watched(address, () => import(address))));
  const pyodide = await loader.loadPyodide({ indexURL: PYODIDE, createPyodideModule: runtime.default });
  pyodide.unpackArchive(await archive, "zip", { extractDir: "/app" });
  return pyodide.runPython(`
import sys
from pathlib import Path

sys.path.insert(0, "/app")
sys.dont_write_bytecode = True
from venables.site.browser import Visit

Visit(Path("/progress"), Path("/app/lessons"))
`);
}

function serve(visit) {
  onmessage = ({ data }) => {
    try {
      postMessage({ answer: visit.answer(data) });
    } catch (error) {
      reported("run", location, error);
    }
  };
  postMessage({ isListening: true });
}

start().then(serve, (error) => reported("run", location, error));
