"""Sphinx's settings, for `make docs`.

The whole checkout is the source, so that the pages' links work here as they do in plain Markdown. What only
Sphinx can show is added to the pages as they are read.
"""

import contextlib
import io
from pathlib import Path

import venables as vn
from venables import aec, analysis, cli, tirnoval, tournament
from venables.classic.drawing.style import Style
from venables.classic.lessons.illustrations import illustration_scene
from venables.classic.lessons.pictures import picture_names
from venables.common.drawing.svg import to_svg

project = html_title = "venables"
release = vn.__version__
root_doc = "docs/index"
include_patterns = ["docs/*.md", "data/README.md", "notebooks/*.ipynb", "tutorials/*.ipynb", "start.ipynb"]
exclude_patterns = [".*", "build", "node_modules", "tests", "venables"]
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme = "furo"
html_show_copyright = html_copy_source = False
html_static_path, html_css_files = ["style.css"], ["style.css"]
myst_heading_anchors = 3
nb_execution_mode = "off"  # the tests hold the stored outputs to the code
autodoc_typehints, autodoc_member_order = "none", "bysource"

PARTS = {
    "Learn": ["learning", "coach", "rules", "gallery", "drawing", "tirnoval", "tirnoval-rules"],
    "Teach a class": ["lessons", "site", "tournament"],
    "Analyse": ["analysis", "simulation", "good-play", "methods", "studies", "/data/README"],
    "Write a player": ["players", "/notebooks/07-your-own-player", "plain-players"],
    "Reference": ["api", "reference", "commands", "input", "formats", "extras", "speed"],
    "Contribute": ["contributing", "architecture"],
}


def directive(name, *lines):
    return "\n".join((f"\n```{{{name}}}", *lines, "```\n"))


def contents(_):
    return "".join(
        directive("toctree", ":hidden:", f":caption: {part}", *pages) for part, pages in PARTS.items()
    )


def studies(top):
    names = [f"/notebooks/{path.stem}" for path in sorted(top.glob("notebooks/*.ipynb"))]
    return directive("toctree", ":hidden:", *(name for name in names if name not in PARTS["Write a player"]))


def reference(_):
    text = ""
    for module in (vn, analysis, tirnoval, tournament, aec):
        text += f"\n## {module.__name__}\n"
        for name in sorted(module.__all__, key=str.lower):
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            if isinstance(thing, type):
                text += directive("eval-rst", f".. autoclass:: {path}", "   :members:")
            elif callable(thing):
                text += directive("eval-rst", f".. autofunction:: {path}")
    return text


def commands(_):
    text = ""
    for name in cli.COMMANDS:
        with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
            cli.main([name, "--help"])
        text += f"\n## venables {name}\n\n```text\n{printed.getvalue()}```\n"
    return text


def gallery(_):
    pictures = {name: to_svg(illustration_scene(name, Style())) for name in picture_names()}
    return "".join(f'\n## {name}\n\n<div class="plate">{svg}</div>\n' for name, svg in pictures.items())


ADDITIONS = {
    "docs/index": contents,
    "docs/studies": studies,
    "docs/reference": reference,
    "docs/commands": commands,
    "docs/gallery": gallery,
}


def add_to_page(app, page, source):
    if page in ADDITIONS:
        source[0] += ADDITIONS[page](Path(app.srcdir))


def mark_as_only_linked(app, environment):
    """The notebooks with widgets are for running, and have no place in the contents."""
    for page in environment.found_docs:
        if page == "start" or page.startswith("tutorials/"):
            environment.metadata[page]["orphan"] = True


def write_front_door(app, error):
    if not error:
        door = f'<!doctype html><meta http-equiv="refresh" content="0; url={root_doc}.html">'
        Path(app.outdir, "index.html").write_text(door, "utf-8")


def setup(app):
    app.connect("source-read", add_to_page)
    app.connect("env-updated", mark_as_only_linked)
    app.connect("build-finished", write_front_door)
