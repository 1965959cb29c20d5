"""A lesson as a printable A4 PDF."""

from itertools import chain

from venables.classic.coach.judging import judge
from venables.classic.coach.sight import Sight
from venables.classic.drawing import printed
from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game, replayed, split_turns
from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position
from venables.classic.lessons.lesson import ClassicPage, load_lesson
from venables.classic.lessons.pictures import game_picture, picture
from venables.classic.lessons.scenarios import scenario
from venables.common.drawing.typeset import gap
from venables.common.files.paths import PathLike
from venables.common.lessons import handout as sheets
from venables.common.lessons.handout import Block, lines

_CREDIT = "Venables is a freeware game of 1998. Its own pictures are lost: these are reconstructions."


def handout(
    lesson: PathLike | None, path: PathLike, *, palette: str = "standard", letters: bool = True
) -> None:
    """Write a lesson as an A4 PDF. Its answer key begins a sheet of its own.

    The built-in tutorial also gets a sheet of rules, to keep beside the board.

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
    target, style, loaded = sheets.pdf_path(path), Style(palette, letters), load_lesson(lesson)
    steps = [_block(page, style) for page in loaded.steps]
    rules = sheets.rules_sheet("venables", printed.icc_scene(Move.BB, style)) if lesson is None else []
    sheets.write_pdf(target, loaded.title, steps, rules, list(map(_answer, loaded.exercises)), _CREDIT)


def _block(page: ClassicPage, style: Style) -> Block:
    opening = sheets.opening_of(page)
    if exercise := page.exercise:
        par = "" if exercise.goal.kind == "predict" else f" Par is {exercise.par}."
        board = printed.position_scene(exercise.game.position, exercise.game.rules, style, None)
        task = lines(f"{exercise.goal}{par}", bold=True)
        cursor = _opposing_cursor(exercise.game.position, style) if exercise.is_defended else []
        return [*opening, *task, *cursor, gap(3), board, sheets.answer_line()]
    shown = [_named_picture(name, style) for name in page.pictures or ()]
    if page.pictures is None and page.game:
        shown = [_game_picture(page.game, style)]
    if page.coach and page.game:
        shown.append(_coachs_part(page.game, page.coach, style))
    return [*opening, *chain(*shown), *sheets.prose(page.afterward)]


def _opposing_cursor(position: Position, style: Style) -> Block:
    """A printed board has only the mover's ICC beside it."""
    opponent = position.to_move.other
    return [*lines(f"{style.shields.of(opponent)}'s cursor is on {position.cursors.of(opponent).words}.")]


def _coachs_part(game: Game, sight: Sight, style: Style) -> Block:
    last = game.history[-1] if game.history else None
    block = _opposing_cursor(last.before if last else game.position, style)
    if last and last.ends_turn:
        judgement = judge(split_turns(game.history)[-1], game.rules, sight, style.shields.of(last.side.other))
        block += lines(f"The coach calls it {judgement.named}. {judgement.comment}")
    return [*block, gap(4)]


def _answer(page: ClassicPage) -> Block:
    assert page.exercise
    solution = page.exercise.solution
    last = replayed(page.exercise.game.copy(), solution).history[-1]
    route = "" if page.exercise.goal.kind == "predict" else f"{' '.join(solution)}. "
    return sheets.answer(page, f"{route}{last}")


def _named_picture(name: str, style: Style) -> Block:
    if name == "shields":
        scene = printed.shields_scene()
    elif name == "colors":
        scene = printed.colors_scene(style)
    elif name == "icc":
        scene = printed.icc_scene(scenario(name).start.cursor, style)
    elif name == "iccmove":
        scene = printed.cursor_scene(scenario(name).start.cursor, scenario(name).moves[0])
    else:
        return _game_picture(scenario(name).game(), style)
    return [scene, *lines(picture(name, style).caption), gap(4)]


def _game_picture(game: Game, style: Style) -> Block:
    """The board as its last move finds it."""
    last, caption = game.history[-1] if game.history else None, game_picture(game, "", style).caption
    scene = printed.position_scene(last.before if last else game.position, game.rules, style, last)
    return [scene, *lines(f"After this move, {caption}" if last and game.outcome else caption), gap(4)]
