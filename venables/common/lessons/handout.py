"""Sections of text and pictures, set on A4 sheets and written as a PDF."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

import matplotlib as mpl
from matplotlib.backends.backend_pdf import PdfPages

from venables.common.drawing.figure import to_figure
from venables.common.drawing.scene import Scene, Text
from venables.common.drawing.typeset import column, gap, text_lines
from venables.common.files.saving import write_bytes

_SHEET_WIDTH, _SHEET_HEIGHT = 827, 1169
_MARGIN, _FOOTER = 70, 45
WIDTH, _HEIGHT = _SHEET_WIDTH - 2 * _MARGIN, _SHEET_HEIGHT - 2 * _MARGIN
GRAY = "#565b63"
_SEARCHABLE_FONT_TYPE = 42

# Scenes that should stay on one sheet, if they fit on one.
Section = list[Scene]


def write_pdf(path: Path, title: str, sections: list[Section], answers: list[Section], credit: str) -> None:
    """The answers begin a sheet of their own, and the credit stands at the foot of every sheet."""
    first, *others = sections
    bodies = list(_paginate([[*text_lines(title, WIDTH, 26, bold=True), gap(10), *first], *others]))
    if answers:
        bodies += _paginate([text_lines("Answer key", WIDTH, 22, bold=True), *answers])
    content = BytesIO()  # matplotlib would hide a full disk behind errors of its own
    with (
        mpl.rc_context({"pdf.fonttype": _SEARCHABLE_FONT_TYPE}),
        PdfPages(content, metadata={"Title": title, "CreationDate": None}) as pdf,
    ):
        for number, body in enumerate(bodies, start=1):
            pdf.savefig(to_figure(_sheet(body, number, credit)))
    write_bytes(path, content.getvalue())


def _paginate(sections: Iterable[Section]) -> Iterator[Section]:
    body: Section = []
    for section in sections:
        if body and _height(body) + _height(section) > _HEIGHT:
            yield body
            body = []
        for scene in section:
            if _height(body) + scene.height > _HEIGHT:
                yield body
                body = []
            body.append(scene)
        body.append(gap(16))
    yield body


def _height(scenes: Section) -> float:
    return sum(scene.height for scene in scenes)


def _sheet(body: Section, number: int, credit: str) -> Scene:
    content, foot = column([Scene(WIDTH, 0, ()), *body]), _SHEET_HEIGHT - _FOOTER
    footer = (
        Text(_MARGIN, foot, credit, 10, GRAY, "start"),
        Text(_MARGIN + WIDTH, foot, str(number), 10, GRAY, "end"),
    )
    return Scene(
        _SHEET_WIDTH, _SHEET_HEIGHT, (content.placed(_MARGIN, _MARGIN), *footer), content.description
    )
