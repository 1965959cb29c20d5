"""Venables as a game by link."""

from collections.abc import Sequence

from markupsafe import Markup

from venables.classic.drawing.seated import captions, seated_style, short_names
from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game, split_turns
from venables.classic.engine.icc import Move
from venables.classic.engine.result import MoveResult
from venables.classic.engine.seats import sides_of, two_people
from venables.classic.engine.sides import Side
from venables.classic.widgets.board import BoardAppearance, MoveInput
from venables.classic.widgets.stage import Stage, how_to_move, move_list, told
from venables.common.seats import Seating, seating_of
from venables.common.widgets.by_link import LinkBoard
from venables.common.widgets.controller import Part
from venables.common.widgets.html import box, tag
from venables.common.words import listed, spelled


class ClassicLinkBoard(LinkBoard[Game]):
    allows_undo = True

    def __init__(self) -> None:
        self._appearance, self._input = BoardAppearance(Style()), MoveInput(self._open_game, self._play)

    def show(self, game: Game, side: str, seen: int) -> None:
        self._game, self._side = game, Side(side)

    def parts(self) -> Sequence[Part]:
        return self._appearance, self._input

    def switches(self) -> Markup:
        return self._appearance.all_switches()

    def _open_game(self) -> Game | None:
        return self._game if self._game.position.to_move is self._side and not self._game.outcome else None

    def _play(self, move: Move) -> None:
        self._game.play(move)

    def render(self, above: Markup, words: Markup | None, *, is_open: bool) -> Markup:
        game, seating = self._game, _seating(self._game)
        last_turn = split_turns(game.history)[-1] if game.history else []
        friends_turn = last_turn if last_turn and last_turn[0].side is not self._side else []
        stage = self._appearance.stage(
            game,
            sides_of(seating),
            playable=is_open and bool(self._open_game()),
            style=seated_style(self._appearance.look, seating),
            notes=short_names(seating),
            arrows=not friends_turn,
            in_front=self._side,
        )
        if friends_turn:
            stage.show_turn(friends_turn)
        messages = box("messages", words or self._note(stage, friends_turn))
        return box("match", above, stage.board(), box("below", messages, move_list(game, seating)))

    def _note(self, stage: Stage, friends_turn: list[MoveResult]) -> Markup:
        history = self._game.history
        if not history:
            return stage.note(how_to_move(has_map=False))
        called = captions(self._appearance.look, _seating(self._game), len(history) - 1)
        if not friends_turn:
            return stage.note(told(history[-1], called))
        taken = [square for result in friends_turn for square in result.captured]
        deed = f" made {spelled(len(friends_turn), 'move')}{f' and took {listed(taken)}' if taken else ''}."
        arrows = " The arrows show that turn." if any(result.steps for result in friends_turn) else None
        return stage.note(tag("b", called.shields.of(self._side.other)), deed, arrows)


def _seating(game: Game) -> Seating:
    return seating_of(game) or two_people()
