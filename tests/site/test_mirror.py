"""The script that mirrors the folder, with a storage that holds 1,000 characters."""

import json
import shutil
import subprocess

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="It needs Node.js.")

PROGRAM = """
const methods = {
  getItem(key) { return Object.hasOwn(this, key) ? this[key] : null; },
  removeItem(key) { delete this[key]; },
  setItem(key, text) {
    if (Object.values({ ...this, [key]: text }).join("").length > 1000) throw new Error("full");
    this[key] = text;
  },
};
Object.defineProperty(globalThis, "localStorage", { value: Object.create(methods) });
const { store } = await import("./mirror.mjs");
const outcome = JSON.parse(process.argv[2]).map(store).at(-1);
const held = Object.entries(localStorage).map(([key, text]) => [key.split(" ").at(-1), text.length]);
console.log(JSON.stringify([outcome, Object.fromEntries(held)]));
"""
FULL = {"p/lesson": 600, "old": 300}
STEPS = {
    "a removal frees room": ([{"old": 500}, {"p/lesson": None}], "stored", {"old": 500}),
    "a new name needs no room for two": (
        [{"old": None, "new": 350}],
        "stored",
        {"p/lesson": 600, "new": 350},
    ),
    "a file stays if its new name is refused": ([{"old": None, "new": 500}, {}], "refused", FULL),
    "and goes once that fits": ([{"old": None, "new": 500}, {"p/lesson": None}], "stored", {"new": 500}),
    "a small file is not held up": ([{"old": 500, "p/place": 9}], "refused", {**FULL, "p/place": 9}),
}


@pytest.mark.parametrize("name", STEPS)
def test_a_full_storage(tmp_path, name):
    steps, *due = STEPS[name]
    shutil.copy(ROOT / "venables/site/mirror.js", tmp_path / "mirror.mjs")
    (tmp_path / "try.mjs").write_text(PROGRAM)
    changes = [{file: size and "x" * size for file, size in step.items()} for step in (FULL, *steps)]
    said = subprocess.check_output(["node", tmp_path / "try.mjs", json.dumps(changes)])
    assert json.loads(said) == due
