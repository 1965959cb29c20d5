"""A lesson as a printable A4 PDF."""

from itertools import chain

from venables.classic.coach.judging import judge
from venables.classic.coach.sight import Sight
from venables.classic.drawing import printed
from venables.classic.drawing.figures import position_scene
from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game, replayed, split_turns
from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position
from venables.classic.lessons.lesson import ClassicPage, load_lesson
from venables.classic.lessons.pictures import Picture, game_picture, picture
from venables.common.drawing.typeset import gap
from venables.common.files.paths import PathLike
from venables.common.lessons import handout as sheets
from venables.common.lessons.handout import Block, lines

_MOST_MOVES_SPELLED = 5
_CREDIT = "Venables is a freeware game of 1998. Its own pictures are lost: these are reconstructions."


def handout(
    lesson: PathLike | None, path: PathLike, *, palette: str = "standard", letters: bool = True
) -> None:
    """None is the built-in tutorial, which also gets a sheet of rules."""
    target, style, loaded = sheets.pdf_path(path), Style(palette, letters, compact=True), load_lesson(lesson)
    steps = [_block(page, style) for page in loaded.steps]
    rules = sheets.rules_sheet("venables", printed.icc_scene(Move.BB, style)) if lesson is None else []
    answers = [_answer(page, style) for page in loaded.exercises if page.exercise]
    sheets.write_pdf(target, style, loaded.title, steps, rules, answers, _CREDIT)


def _block(page: ClassicPage, style: Style) -> Block:
    opening = sheets.opening_of(page)
    if exercise := page.exercise:
        par = "" if exercise.goal.kind == "predict" else f" Par is {exercise.par}."
        board = position_scene(exercise.game.position, exercise.game.rules, style, own=page.own)
        task = lines(f"{exercise.goal}{par}", bold=True)
        cursor = _opposing_cursor(exercise.game.position, style) if exercise.is_defended else []
        return [*opening, *task, *cursor, gap(3), board, sheets.answer_line()]
    shown = [_captioned(picture(name, style)) for name in page.pictures or ()]
    if page.pictures is None and page.game:
        shown = [_captioned(game_picture(page.game, "", style, page.own, icc=page.icc))]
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


def _answer(page: ClassicPage, style: Style) -> Block:
    """A solution of more than a few moves is drawn, and not spelled out."""
    assert page.exercise
    solution, game = page.exercise.solution, page.exercise.game
    turn = replayed(Game(game.position, rules=game.rules), solution).history
    if len(turn) <= _MOST_MOVES_SPELLED:
        route = "" if page.exercise.goal.kind == "predict" else f"{' '.join(solution)}. "
        return sheets.answer(page, f"{route}{turn[-1]}")
    drawn = position_scene(game.position, game.rules, style, split_turns(turn)[0])
    return [*sheets.answer(page, f"Follow the arrows on the ICC. It ends so: {turn[-1]}"), drawn, gap(7)]


def _captioned(shown: Picture) -> Block:
    return [shown.scene, *lines(shown.caption), gap(4)]
