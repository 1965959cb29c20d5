"""A lesson as a printable A4 PDF."""

from pathlib import Path

from venables.classic.drawing.style import Style
from venables.classic.drawing.table import Table
from venables.classic.engine.game import replayed
from venables.classic.lessons.lesson import Lesson, Page, load_lesson
from venables.classic.lessons.pictures import Picture, game_picture, picture
from venables.common.drawing.typeset import column, gap, scaled, text_lines
from venables.common.files.paths import PathLike, as_path
from venables.common.lessons.handout import GRAY, WIDTH, Section, write_pdf
from venables.common.lessons.prose import to_paragraphs
from venables.errors import VenablesError

_BLUE = "#1565c0"
_PICTURE_SCALE = 0.74
_CREDIT = "Venables is a freeware game of 1998. Its own pictures are lost: these are reconstructions."


def handout(
    lesson: PathLike | None, path: PathLike, *, palette: str = "standard", letters: bool = True
) -> None:
    """Write a lesson as an A4 PDF. Its answer key begins a sheet of its own.

    Args:
        lesson: A lesson file, or None for the built-in tutorial.
        path: The file to write, whose name ends in .pdf.
        palette: "standard" or "colorblind".
        letters: Whether colors carry their letters.

    Example:
        >>> with open("my.toml", "w") as file:
        ...     print("version = 1", file=file)
        ...     print("title = 'My lesson'", file=file)
        ...     print("page = [{ title = 'A win', scenario = 'win' }]", file=file)
        >>> vn.handout("my.toml", "my.pdf")
    """
    target = as_path(path)
    if target.suffix.lower() != ".pdf":
        raise VenablesError(f"A handout's name must end in .pdf, and {target} does not.")
    write_handout(load_lesson(lesson), target, Style(palette, letters))


def write_handout(lesson: Lesson, path: Path, style: Style) -> None:
    sections = [_section(page, style) for page in lesson.steps]
    answers = [_answer(page) for page in lesson.exercises]
    write_pdf(path, lesson.title, sections, answers, _CREDIT)


def _section(page: Page, style: Style) -> Section:
    scenes = text_lines(" · ".join(filter(None, (page.label, page.topic))), WIDTH, 11, color=_BLUE)
    scenes += text_lines(page.title, WIDTH, 17, bold=True)
    for paragraph in to_paragraphs(page.text):
        scenes += [*text_lines(paragraph, WIDTH, 13), gap(5)]
    if exercise := page.exercise:
        position, predicts = exercise.game.position, exercise.goal.kind == "predict"
        table = Table(position, exercise.game.rules, style, (position.to_move,))
        task = str(exercise.goal) if predicts else f"{exercise.goal} Par is {exercise.par}."
        scenes += [*text_lines(task, WIDTH, 13, bold=True), scaled(table.scene(), _PICTURE_SCALE), gap(6)]
        return scenes + text_lines("Answer: " + "_" * 60, WIDTH, 13, color=GRAY)
    for scene, _, caption in _pictures(page, style):
        lines = text_lines(caption, WIDTH - 120, 12, color=GRAY)
        scenes.append(column([scaled(scene, _PICTURE_SCALE), *lines, gap(6)]))
    for paragraph in to_paragraphs(page.afterward):
        scenes += text_lines(paragraph, WIDTH, 13)
    return scenes


def _answer(page: Page) -> Section:
    assert page.exercise
    solution = page.exercise.solution
    last = replayed(page.exercise.game.copy(), solution).history[-1]
    route = "" if page.exercise.goal.kind == "predict" else f"{' '.join(solution)}. "
    words = " ".join((f"{route}{last}", *to_paragraphs(page.afterward)))
    return [*text_lines(f"{page.label}: {page.title}", WIDTH, 13, bold=True), *text_lines(words, WIDTH, 12)]


def _pictures(page: Page, style: Style) -> list[Picture]:
    if page.pictures is None and page.game:
        return [game_picture(page.game, page.title, style)]
    return [picture(name, style) for name in page.pictures or ()]
