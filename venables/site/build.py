"""Writes the static site: the home page, and the project's own Python for Pyodide to run."""

import io
import json
import re
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from importlib import import_module, metadata
from pathlib import Path
from string import Template

from venables.common import checks
from venables.common.drawing.svg import to_svg
from venables.common.files.formats import Format, read_json, write_json
from venables.common.files.paths import bundled
from venables.common.files.reading import from_file, read_text
from venables.common.files.saving import write_bytes, write_errors
from venables.common.words import digest, one_line
from venables.errors import VenablesError
from venables.site.browser import KEPT_IN
from venables.site.frame import EMBLEM
from venables.site.games import outline_of
from venables.site.home import Home, home_style
from venables.site.transfers import Transfers

PYODIDE_VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"

# The list of a site's files, which is how a later build knows which are its own.
_LIST, _FORMAT = "site.json", Format("venables site", 1, ("files",))
_OWN_NAME = re.compile(r"index\.html|offline\.js|(app|pyodide)-[0-9a-f]+/\w[\w.-]*")
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
# Each by its module and its distribution. All are pure Python, or do without their compiled part.
_LIBRARIES = {
    "jinja2": "jinja2",
    "lazy_loader": "lazy-loader",
    "markdown_it": "markdown-it-py",
    "markupsafe": "markupsafe",
    "mdurl": "mdurl",
}
_SOURCES = (".py", ".pyi", ".css", ".jinja")
_DATA = ("data/*.toml", "data/*.json", "tutorials/example-game.json")
_HERE = Path(__file__).parent


def lesson_texts(files: Sequence[Path]) -> list[tuple[str, str]]:
    """The name and text of each of the teacher's lessons, once checked as `vn.tutorial` would check it."""
    for file in files:
        from_file(file, outline_of)
    return list(dict.fromkeys((one_line(file.name), read_text(file)) for file in files))


def build(folder: Path, lessons: Sequence[Path] = (), pyodide: Path | None = None) -> dict[str, bytes]:
    """Write the site in place of an earlier one, and leave the folder's other files. Returns its files."""
    earlier = _earlier_files(folder)
    files = _files(lesson_texts(lessons), pyodide)
    if taken := [name for name in sorted(files.keys() - earlier) if (folder / name).exists()]:
        raise VenablesError(
            f"{folder} holds {taken[0]}, which is no part of an earlier site, and the site needs that name. "
            "Move the file away, or name another folder."
        )
    with write_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        # Listed first, so that a build which is cut short can be run again.
        write_json(folder / _LIST, _FORMAT.content(files=sorted({*earlier, *files})))
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            write_bytes(folder / name, content)
        for file in (folder / name for name in earlier - files.keys()):
            file.unlink()
            if not any(file.parent.iterdir()):
                file.parent.rmdir()
    write_json(folder / _LIST, _FORMAT.content(files=sorted(files)))
    return files


def _earlier_files(folder: Path) -> set[str]:
    """Whatever the list says, only a name that a build could have given is the site's."""
    if folder.exists() and not folder.is_dir():
        raise VenablesError(f"{folder} is a file. Name a folder.")
    if not (folder / _LIST).exists():
        return set()
    listed = checks.instance("files", read_json(folder / _LIST, _FORMAT.checked)["files"], list)
    return {name for name in map(str, listed) if _OWN_NAME.fullmatch(name) and (folder / name).is_file()}


def _files(lessons: list[tuple[str, str]], pyodide: Path | None) -> dict[str, bytes]:
    """Each folder is named by its content, so that a browser never mixes the files of two builds."""
    runtime = _in_named_folder("pyodide", _pyodide_files(pyodide)) if pyodide else {}
    runtime_address = f"../{Path(next(iter(runtime))).parent}/" if runtime else CDN
    own = {
        "python.zip": _archive(lessons),
        "style.css": home_style().encode(),
        "icon.svg": re.sub(r"<rect[^>]*/>", "", to_svg(EMBLEM), count=1).encode(),
        "panel.js": (_HERE.parent / "common/widgets/panel.js").read_bytes(),
        "page.js": (_HERE / "page.js").read_bytes(),
        "mirror.js": (_HERE / "mirror.js").read_bytes(),
        "worker.js": _filled(
            "worker.js", pyodide=json.dumps(runtime_address), ending=".js" if runtime else ".mjs"
        ),
    }
    app = _in_named_folder("app", own)
    app_folder = str(Path(next(iter(app))).parent)
    files = runtime | app | {"index.html": _filled("index.html", app=app_folder, page=_first_screen(lessons))}
    return files | {
        "offline.js": _filled("offline.js", build=json.dumps(app_folder), files=json.dumps(list(files)))
    }


def _in_named_folder(kind: str, files: dict[str, bytes]) -> dict[str, bytes]:
    folder = f"{kind}-" + digest(b"\0".join(files.values()))
    return {f"{folder}/{name}": content for name, content in files.items()}


def _filled(name: str, **values: str) -> bytes:
    return Template((_HERE / name).read_text("utf-8")).safe_substitute(values).encode()


def _pyodide_files(folder: Path) -> dict[str, bytes]:
    if missing := [name for name in _PYODIDE_FILES if not (folder / name).is_file()]:
        raise VenablesError(
            f"{folder} has no {missing[0]}. Name a folder of Pyodide {PYODIDE_VERSION}, such as the "
            f"node_modules/pyodide that `npm install pyodide@{PYODIDE_VERSION}` makes."
        )
    # Some hosts do not know that .mjs is a script, and a browser would then refuse it.
    return {name.replace(".mjs", ".js"): (folder / name).read_bytes() for name in _PYODIDE_FILES}


def _first_screen(lessons: list[tuple[str, str]]) -> str:
    """It is there to read while Python starts."""
    with tempfile.TemporaryDirectory() as scratch:
        return Home(Path(scratch), Transfers(KEPT_IN, can_paint=False), lessons, address="index.html").html


def _archive(lessons: list[tuple[str, str]]) -> bytes:
    given = ((f"lessons/{number:04}-{name}", text.encode()) for number, (name, text) in enumerate(lessons))
    members = [*_python_files(), *given]
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, content in members:
            undated = zipfile.ZipInfo(name)  # so that a build repeats
            zipped.writestr(undated, content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _python_files() -> Iterator[tuple[str, bytes]]:
    for module in ("venables", *_LIBRARIES):
        package = Path(str(import_module(module).__file__)).parent
        for file in sorted(package.rglob("*")):
            if file.suffix in _SOURCES and "_bundled" not in file.relative_to(package).parts:
                yield file.relative_to(package.parent).as_posix(), file.read_bytes()
    top = bundled("data").parent
    for file in sorted(file for pattern in _DATA for file in top.glob(pattern)):
        yield f"venables/_bundled/{file.relative_to(top).as_posix()}", file.read_bytes()
    for name in ("venables", *_LIBRARIES.values()):
        for notice in metadata.files(name) or ():
            if notice.name.startswith("LICENSE"):
                yield f"licenses/{name}/{notice.name}", notice.read_binary()
