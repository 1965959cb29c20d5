"""A Tirnoval lesson as a printable A4 PDF."""

from collections import Counter
from collections.abc import Collection

from venables.common.drawing.look import Look
from venables.common.drawing.scene import Scene
from venables.common.drawing.typeset import gap
from venables.common.files.paths import PathLike
from venables.common.lessons import handout as sheets
from venables.common.lessons.handout import Block, lines
from venables.common.words import listed
from venables.tirnoval.drawing.board import whereabouts
from venables.tirnoval.drawing.printed import map_scene
from venables.tirnoval.engine.board import CENTER, COLOR_OF, NAMES, parse_tile
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.state import OUT, State
from venables.tirnoval.lessons.lesson import TirnovalPage, load_lesson

_CREDIT = "Tirnoval is after Aaron Pogue's 2007 post “My Boardgame”. Its board here is a reconstruction."


def handout(
    lesson: PathLike | None, path: PathLike, *, palette: str = "standard", letters: bool = True
) -> None:
    """Write a Tirnoval lesson as an A4 PDF, with an answer key. The built-in one also gets a sheet of rules.

    Args:
        lesson: A lesson file; or None or "tirnoval", for the built-in tutorial.
        path: The file to write, whose name ends in .pdf.
        palette: "standard", "colorblind", or "print" for gray on paper.
        letters: Whether colors carry their letters.

    Example:
        >>> tirnoval.handout(None, "tirnoval.pdf")
    """
    lesson = sheets.file_of(lesson, ["tirnoval"])
    target, look, loaded = sheets.pdf_path(path), Look(palette, letters), load_lesson(lesson)
    steps = [_block(page, look) for page in loaded.steps]
    answers = [
        sheets.answer(page, f"{page.question.answer}. {page.question.reasoning}")
        for page in loaded.exercises
        if page.question
    ]
    rules = sheets.rules_sheet("tirnoval", _whole_board(look)) if lesson is None else []
    sheets.write_pdf(target, look, loaded.title, steps, rules, answers, _CREDIT)


def _whole_board(look: Look) -> Scene:
    return map_scene(course_of(Game(5, seed=0)).state, look, range(CENTER + 1), sheets.WIDTH, is_marked=False)


def _block(page: TirnovalPage, look: Look) -> Block:
    state, question = course_of(page.game).state, page.question
    routes = question.routes if question else [[parse_tile(page.choices["target"])]]
    tiles = list(dict.fromkeys(tile for route in routes for tile in route))
    block = [
        *sheets.opening_of(page),
        map_scene(state, look, tiles, own=page.own),
        *lines(_facts(state, tiles)),
        gap(4),
    ]
    if not question:
        played = page.game.copy().play(**page.choices, roll=page.roll)
        return [*block, *lines(str(played)), gap(4), *sheets.prose(page.afterward)]
    options = f" {listed(question.options, 'or')}." if len(routes) > 1 else ""
    return [*block, *lines(question.task + options, bold=True), sheets.answer_line()]


def _facts(state: State, tiles: Collection[int]) -> str:
    """The marbles are too small to print, so those that matter are told."""
    facts = []
    for seat, tile in enumerate(state.tokens):
        if tile != OUT:
            facts.append(f"{state.name(seat)} is {whereabouts(tile)}, with an army of {state.army(seat)}.")
    for tile in tiles:
        counts = Counter(COLOR_OF.get(letter, "neutral") for letter in state.marbles[tile])
        held = listed(f"{count} {color}" for color, count in counts.items()) if counts else "nothing"
        facts.append(f"{'The center' if tile == CENTER else NAMES[tile]} holds {held}.")
    return " ".join(facts)
