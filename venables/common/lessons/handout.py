"""A lesson on A4 sheets, in two columns, for a photocopier: black type of at least 10 pt."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from io import BytesIO
from itertools import zip_longest
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages

from venables.common import checks
from venables.common.drawing.figure import embedded_fonts, to_figure
from venables.common.drawing.look import Look
from venables.common.drawing.scene import INK, SMALL_PRINT, Polyline, Scene, Shape, Text
from venables.common.drawing.typeset import column, gap, text_lines
from venables.common.files.paths import PathLike, as_path, bundled
from venables.common.files.reading import parse_toml, read_text
from venables.common.files.saving import write_bytes
from venables.common.lessons.lesson import Wording
from venables.common.lessons.prose import to_paragraphs
from venables.errors import VenablesError

_SHEET_WIDTH, _SHEET_HEIGHT = 827, 1169
_MARGIN, _GUTTER, _FOOTER = 40, 23, 38
WIDTH, _HEIGHT = (_SHEET_WIDTH - 2 * _MARGIN - _GUTTER) / 2, _SHEET_HEIGHT - 2 * _MARGIN - 12
_LEADING = 1.27

# Scenes that stay in one column, if they fit in one.
Block = list[Scene]


def pdf_path(path: PathLike) -> Path:
    target = as_path(path)
    if target.suffix.lower() != ".pdf":
        raise VenablesError(f"A handout's name must end in .pdf, and {target} does not.")
    return target


def file_of(lesson: PathLike | None, games: Collection[str]) -> Path | None:
    """None for a game's name, which stands for its tutorial unless a file is called so."""
    is_name = isinstance(lesson, str) and lesson.lower() in games and not as_path(lesson).is_file()
    return None if is_name or lesson is None else as_path(lesson)


def lines(text: str, size: float = SMALL_PRINT, *, bold: bool = False) -> Block:
    return text_lines(text, WIDTH, size, bold=bold, leading=_LEADING)


def prose(text: str, size: float = SMALL_PRINT) -> Block:
    return [scene for paragraph in to_paragraphs(text) for scene in (*lines(paragraph, size), gap(4))]


def opening_of(step: Wording) -> Block:
    rule = Scene(WIDTH, 13, (Polyline(((0, 8), (WIDTH, 8)), stroke=INK, stroke_width=0.8),))
    return [rule, *lines(f"{step.label}: {step.title}", bold=True), gap(2), *prose(step.text)]


def answer_line() -> Scene:
    rule = Polyline(((64, 23), (WIDTH, 23)), stroke=INK, stroke_width=0.5)
    return Scene(WIDTH, 26, (Text(0, 17, "Answer:", SMALL_PRINT, anchor="start"), rule))


def answer(step: Wording, words: str) -> Block:
    told = " ".join((words, *to_paragraphs(step.afterward)))
    return [*lines(f"{step.label}: {step.title}", bold=True), *lines(told), gap(7)]


def rules_sheet(game: str, picture: Scene) -> list[Block]:
    """The game's rules in brief, and last a picture to keep in view while playing."""
    sheet = parse_toml(read_text(bundled("data/rule-sheets.toml")))[game]
    parts = [
        [*lines(title, 20, bold=True), gap(3), *prose(text, 17), gap(14)]
        for title, text in checks.instance("sheet", sheet, dict).items()
    ]
    return [[*lines(f"The rules of {game.capitalize()}", 25, bold=True), gap(14)], *parts, [picture]]


def write_pdf(
    path: Path,
    look: Look,
    title: str,
    steps: list[Block],
    rules: list[Block],
    answers: list[Block],
    credit: str,
) -> None:
    """The rules and the answers each begin a sheet of their own. The credit stands on every sheet."""
    parts = [[[*lines(title, 22, bold=True), gap(4)], *steps], rules]
    if answers:
        parts.append([[*lines("Answer key", 22, bold=True), gap(8)], *answers])
    sheets = [sheet for part in parts if part for sheet in _pairs(list(_columns(part)))]
    content = BytesIO()  # matplotlib would hide a full disk behind errors of its own
    with (
        embedded_fonts(),
        PdfPages(content, metadata={"Title": title, "CreationDate": None}) as pdf,
    ):
        for number, columns in enumerate(sheets, start=1):
            pdf.savefig(to_figure(look.finished(_sheet(columns, number, credit))))
    write_bytes(path, content.getvalue())


def _columns(blocks: Iterable[Block]) -> Iterator[Block]:
    filled: Block = []
    for block in blocks:
        if filled and _height(block) <= _HEIGHT < _height(filled) + _height(block):
            yield filled
            filled = []
        for scene in block:
            if _height(filled) + scene.height > _HEIGHT:
                yield filled
                filled = []
            filled.append(scene)
    yield filled


def _pairs(columns: list[Block]) -> Iterator[tuple[Block, Block]]:
    return zip_longest(columns[::2], columns[1::2], fillvalue=[])


def _height(scenes: Block) -> float:
    return sum(scene.height for scene in scenes)


def _sheet(columns: Sequence[Block], number: int, credit: str) -> Scene:
    stacks, foot = [column([Scene(WIDTH, 0, ()), *scenes]) for scenes in columns], _SHEET_HEIGHT - _FOOTER
    shapes: tuple[Shape, ...] = (
        *(stack.placed(_MARGIN + place * (WIDTH + _GUTTER), _MARGIN) for place, stack in enumerate(stacks)),
        Text(_MARGIN, foot, credit, SMALL_PRINT, anchor="start"),
        Text(_SHEET_WIDTH - _MARGIN, foot, str(number), SMALL_PRINT, anchor="end"),
    )
    return Scene(_SHEET_WIDTH, _SHEET_HEIGHT, shapes, " ".join(stack.description for stack in stacks))
