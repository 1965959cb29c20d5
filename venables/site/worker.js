// Runs the project's Python off the page's thread, so that the page never freezes.

const PYODIDE = new URL($pyodide, import.meta.url).href;

async function start() {
  const archive = fetch(new URL("python.zip", import.meta.url)).then((response) => response.arrayBuffer());
  const [loader, runtime] = await Promise.all(["pyodide", "pyodide.asm"].map((name) => import(PYODIDE + name + "$ending")));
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

const visit = start();

onmessage = async ({ data }) => {
  try {
    postMessage({ answer: (await visit).answer(data) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
