"""A lesson as a printable A4 PDF."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import matplotlib as mpl
from matplotlib.backends.backend_pdf import PdfPages

from venables.classic.drawing.style import Style, checked_style
from venables.classic.drawing.table import Table
from venables.classic.engine.game import replayed
from venables.classic.lessons.lesson import Lesson, Page, load_lesson
from venables.classic.lessons.pictures import Picture, game_picture, picture
from venables.common.drawing.figure import to_figure
from venables.common.drawing.scene import Scene, Text
from venables.common.drawing.typeset import column, gap, scaled, text_lines
from venables.common.files.paths import PathLike, as_path
from venables.common.files.saving import replacing
from venables.common.lessons.prose import to_paragraphs
from venables.errors import VenablesError

_SHEET_WIDTH, _SHEET_HEIGHT = 827, 1169
_MARGIN = 70
_WIDTH, _HEIGHT = _SHEET_WIDTH - 2 * _MARGIN, _SHEET_HEIGHT - 2 * _MARGIN
_GRAY, _BLUE = "#565b63", "#1565c0"
_CREDIT = "Venables is a freeware game of 1998. Its own pictures are lost: these are reconstructions."

# Scenes that should stay on one sheet, if they fit on one.
Section = list[Scene]


def handout(
    lesson: PathLike | None, path: PathLike, *, palette: str = "standard", letters: bool = True
) -> None:
    """Write a lesson file, or with None the tutorial, as a PDF. Its answer key begins a sheet of its own."""
    target = as_path(path)
    if target.suffix.lower() != ".pdf":
        raise VenablesError(f"A handout's name must end in .pdf, and {target} does not.")
    write_handout(load_lesson(lesson), target, checked_style(palette, letters))


def write_handout(lesson: Lesson, path: Path, style: Style) -> None:
    # Type 42 fonts keep the text searchable.
    with (
        replacing(path) as scratch,
        mpl.rc_context({"pdf.fonttype": 42}),
        PdfPages(scratch, metadata={"Title": lesson.title, "CreationDate": None}) as pdf,
    ):
        for sheet in sheets(lesson, style):
            pdf.savefig(to_figure(sheet))


def sheets(lesson: Lesson, style: Style) -> list[Scene]:
    sections = [_section(page, style) for page in lesson.steps]
    sections[0][:0] = [*text_lines(lesson.title, _WIDTH, 26, bold=True), gap(10)]
    bodies = list(_paginate(sections))
    if lesson.exercises:
        bodies += _paginate(
            [text_lines("Answer key", _WIDTH, 22, bold=True), *map(_answer, lesson.exercises)]
        )
    return [_sheet(body, number) for number, body in enumerate(bodies, start=1)]


def _section(page: Page, style: Style) -> Section:
    scenes = text_lines(" · ".join(filter(None, (page.label, page.topic))), _WIDTH, 11, color=_BLUE)
    scenes += text_lines(page.title, _WIDTH, 17, bold=True)
    for paragraph in to_paragraphs(page.text):
        scenes += [*text_lines(paragraph, _WIDTH, 13), gap(5)]
    if exercise := page.exercise:
        position, predicts = exercise.game.position, exercise.goal.kind == "predict"
        table = Table(position, exercise.game.rules, style, (position.to_move,), trails=True)
        task = str(exercise.goal) if predicts else f"{exercise.goal} Par is {exercise.par}."
        answer_space = text_lines("Answer: " + "_" * 60, _WIDTH, 13, color=_GRAY)
        return [
            *scenes,
            *text_lines(task, _WIDTH, 13, bold=True),
            scaled(table.scene(), 0.74),
            gap(6),
            *answer_space,
        ]
    for scene, _, caption in _pictures(page, style):
        scenes.append(
            column([scaled(scene, 0.74), *text_lines(caption, _WIDTH - 120, 12, color=_GRAY), gap(6)])
        )
    for paragraph in to_paragraphs(page.afterward):
        scenes += text_lines(paragraph, _WIDTH, 13)
    return scenes


def _answer(page: Page) -> Section:
    assert page.exercise
    solution = page.exercise.solution
    last = replayed(page.exercise.game.copy(), solution).history[-1]
    route = "" if page.exercise.goal.kind == "predict" else f"{' '.join(solution)}. "
    words = " ".join((f"{route}{last}", *to_paragraphs(page.afterward)))
    return [*text_lines(f"{page.label}: {page.title}", _WIDTH, 13, bold=True), *text_lines(words, _WIDTH, 12)]


def _pictures(page: Page, style: Style) -> list[Picture]:
    if page.pictures is None and page.game:
        return [game_picture(page.game, page.title, style)]
    return [picture(name, style) for name in page.pictures or ()]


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


def _sheet(body: Section, number: int) -> Scene:
    content, foot = column([Scene(_WIDTH, 0, ()), *body]), _SHEET_HEIGHT - 45
    footer = (
        Text(_MARGIN, foot, _CREDIT, 10, _GRAY, "start"),
        Text(_MARGIN + _WIDTH, foot, str(number), 10, _GRAY, "end"),
    )
    return Scene(
        _SHEET_WIDTH, _SHEET_HEIGHT, (content.placed(_MARGIN, _MARGIN), *footer), content.description
    )
