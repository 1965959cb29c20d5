import io
import json
import zipfile

import pytest

from tests.support import ROOT
from venables.cli import main
from venables.site.build import CDN, PYODIDE_VERSION

SAMPLES = ROOT / "tests/samples"


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


def the_file(folder, name):
    (found,) = folder.glob(f"*/{name}")
    return found.read_bytes()


def test_a_rebuilt_site_replaces_the_earlier_one_and_spares_the_other_files(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert not main(["site", str(tmp_path)])
    first = files_in(tmp_path)
    assert first["README.md"] == b"mine"
    assert CDN.encode() in the_file(tmp_path, "worker.js")
    assert b"A strategy game of colors" in first["index.html"]
    (tmp_path / ".gitignore").write_text("mine")

    assert not main(["site", str(tmp_path), "--lesson", str(SAMPLES / "lesson-v1.toml")])
    assert "Première leçon" in (tmp_path / "index.html").read_text("utf-8")
    assert (tmp_path / "offline.js").read_bytes() != first["offline.js"]
    packed = zipfile.ZipFile(io.BytesIO(the_file(tmp_path, "python.zip"))).namelist()
    assert {"lessons/0000-lesson-v1.toml", "venables/site/home.py", "licenses/venables/LICENSE"} <= set(
        packed
    )

    assert not main(["site", str(tmp_path)])
    assert files_in(tmp_path) == first | {".gitignore": b"mine"}


def test_the_kept_list_of_a_site_is_understood_and_cannot_claim_other_files(tmp_path):
    listed = json.loads((SAMPLES / "site-v1.json").read_text())
    (tmp_path / "site.json").write_text(json.dumps(listed | {"files": [*listed["files"], "CNAME"]}))
    (tmp_path / "CNAME").write_text("mine")
    (tmp_path / "index.html").write_text("of an earlier build")
    assert not main(["site", str(tmp_path)])
    assert "Venables" in (tmp_path / "index.html").read_text("utf-8")
    assert (tmp_path / "CNAME").exists()


@pytest.mark.parametrize("name", ["index.html", "site.json"])
def test_another_file_with_a_name_that_the_site_needs_is_left_alone(tmp_path, capsys, name):
    (tmp_path / name).write_text("mine")
    assert main(["site", str(tmp_path)])
    assert name in capsys.readouterr().err
    assert files_in(tmp_path) == {name: b"mine"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--pyodide", SAMPLES], "has no pyodide.mjs"),
        (["--lesson", SAMPLES / "game-v1.json"], "game-v1.json"),
    ],
)
def test_a_mistake_writes_nothing(tmp_path, capsys, options, message):
    assert main(["site", str(tmp_path / "site"), *map(str, options)])
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_tests_use_the_pyodide_that_a_site_loads():
    assert json.loads((ROOT / "package.json").read_text())["devDependencies"]["pyodide"] == PYODIDE_VERSION
