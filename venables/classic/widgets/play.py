"""A match between people, computers, or one of each."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from markupsafe import Markup

from venables.classic.drawing.seated import captions, seated_style, short_names
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import INDICATOR_BOX
from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.seats import SHIELD_NAMES, sides_of, two_people, with_person_on_left
from venables.classic.engine.sides import Side
from venables.classic.kernel import loader
from venables.classic.players.levels import Level
from venables.classic.players.lookup import Player
from venables.classic.widgets.board import BoardAppearance, MoveInput
from venables.classic.widgets.coach import DISTANCE, Coach
from venables.classic.widgets.computer import Thinker
from venables.classic.widgets.match import LEFT_SEAT, RIGHT_SEAT, ClassicMatch, NextGame, counted_seating
from venables.classic.widgets.stage import Stage, move_list, observed, status, told
from venables.common.drawing.scene import Rect
from venables.common.runs import seeds
from venables.common.seats import Match, Seat, Seating, against, seating_of, set_seating
from venables.common.widgets.controller import Actions, Observed, Part
from venables.common.widgets.controls import Pace
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, join, tag, target
from venables.common.widgets.match import MatchController

FIRST_OPPONENT = "beginner"
_HOW_TO = "Click an arm of the white cross, or use the arrow keys. For a preview, point at one or hold it."


class PlayController(MatchController[Game]):
    label = "Venables game"
    _kind: ClassicMatch

    def __init__(
        self, game: Game, style: Style, seed: int, pace: Pace, files: Files, players: Iterable[Player] = ()
    ) -> None:
        """`seed` serves a game that brings none."""
        super().__init__(ClassicMatch(seed), game, players, pace, files)
        self._appearance, self._input = BoardAppearance(style), MoveInput(self._open_game, self._play)
        self.coach, self._thinker, self._next_game = Coach(), Thinker(), NextGame(game.rules)
        self._prepare_levels()

    def parts(self) -> Sequence[Part]:
        return *super().parts(), self._appearance, self._input, self.coach, self._next_game

    def actions(self) -> Actions:
        return {**super().actions(), "tick": self._tick, "shield": self._change_shield}

    def observed(self) -> Observed:
        return observed(self.game)

    def _deal(self) -> None:
        counted, match = counted_seating(self.game, self.seats.seating), self.seats.match
        self._start(self._next_game.deal(counted, match.number, self._kind.seed_of(match)))

    def _game_changed(self) -> None:
        self._next_game, self.coach.hint_step = NextGame(self.game.rules), DISTANCE
        self._thinker.forget()
        self._prepare_levels()

    def _game_rewound(self) -> None:
        self._thinker.forget()

    def _player_chosen(self) -> None:
        super()._player_chosen()
        self._prepare_levels()

    def _prepare_levels(self) -> None:
        for who in self.seats.computers.values():
            if isinstance(who, Level):
                who.prepare()

    def _computer_to_move(self) -> Player | None:
        if self.game.outcome or self.seats.asking:
            return None
        return self.seats.computers.get(self.game.position.to_move)

    def _open_game(self) -> Game | None:
        return None if self.game.outcome or self.seats.asking or self._computer_to_move() else self.game

    def _play(self, move: Move) -> None:
        self._pace.paused = False
        if self.game.play(move).ends_turn:
            self.coach.hint_step = DISTANCE

    def tick_delay(self) -> int | None:
        if self._pace.paused or not self._computer_to_move():
            return self.coach.gauge.delay(self.game) if self.coach.shows_chances else None
        return self._thinker.thinking.delay or self._pace.milliseconds

    def _tick(self, _: str) -> None:
        pace, match = self._pace, self.seats.match
        if not pace.paused and (computer := self._computer_to_move()):
            pace.paused = True  # stays so if the player fails
            stream = seeds.Stream(self._kind.seed_of(match), match.number - 1, seeds.PLAY)
            self._thinker.move(computer, self.game, stream)
            pace.paused = False
        # Within a computer's turn the chances are already those of its plan.
        is_between_turns = not self.game.history or self.game.history[-1].ends_turn
        if self.coach.shows_chances and (is_between_turns or pace.paused or not self._computer_to_move()):
            self.coach.gauge.update(self.game)

    def _change_shield(self, place: str) -> None:
        seating = self.seats.seating
        seat = seating.seats[int(place)]
        free = [name for name in SHIELD_NAMES if name != seating.at(Side(seat.side).other).shield]
        following = free[(free.index(seat.shield) + 1) % len(free)]
        self.seats.reseat(seating.having(replace(seat, shield=following)))

    def render(self) -> Markup:
        game, seating = self.game, self.seats.seating
        style = seated_style(self._appearance.look, seating)
        stage = self._stage(style)
        if self.seats.asking:
            standing = f"{status(game, style)}. {seating.at(Side.FIRST).shield} has the first side."
            return join(self.seats.question(standing), stage.board(), move_list(game, seating))
        hint = self.coach.advise(stage, game) if self._open_game() else None
        chances = None
        if self.coach.shows_chances:
            chances = self.coach.gauge.bar(game, style.shields, sides_of(seating)[LEFT_SEAT])
        below = box("below", self._note(stage), move_list(game, seating))
        return join(
            self._top_bar(), self._setup_drawer(), self._aids_bar(hint), chances, stage.board(), below
        )

    def _score(self) -> list[int]:
        return [seat.score for seat in counted_seating(self.game, self.seats.seating).seats]

    def _stage(self, style: Style) -> Stage:
        sides, names = sides_of(self.seats.seating), short_names(self.seats.seating)
        activity = "to move"
        if self._computer_to_move():
            activity = "paused" if self._pace.paused else "computer's turn"
        notes = {
            side: f"{names[side]}: {points}" if names[side] else f"score {points}"
            for side, points in zip(sides, self._score(), strict=True)
        }
        stage = self._appearance.stage(
            self.game, sides, playable=bool(self._open_game()), style=style, notes=notes, activity=activity
        )
        for seat, side in enumerate(sides):
            label = f"Change the shield of {style.shields.of(side)}"
            stage.on_panel(side, target(Rect(*INDICATOR_BOX, 8), label, "shield", str(seat)))
        return stage

    def _top_bar(self) -> Markup:
        game, seating, (left, right) = self.game, self.seats.seating, self._score()
        step = len(game.history) - 1 if game.outcome else len(game.history)
        # The opponent's seat is the right one, unless a person sits there against a computer.
        opponent = RIGHT_SEAT if with_person_on_left(seating) == seating else LEFT_SEAT
        called = captions(self._appearance.look, seating, step)
        return box(
            "bar",
            tag("b", status(game, called), class_="vn-status", role="status"),
            box("grow muted score", f"Game {self.seats.match.number} · Match {left}–{right}"),
            self.seats.select("Opponent", opponent),
            self._buttons(is_over=bool(game.outcome)),
        )

    def _aids_bar(self, hint: Markup | None) -> Markup:
        is_paced = self._computer_to_move() or (self.seats.computers and not hint)
        pacing = join(self._pace.select(), self._pace.pause_button()) if is_paced else None
        return box("bar", self._appearance.trails_switch(), self.coach.switches(), box("grow", hint), pacing)

    def _note(self, stage: Stage) -> Markup:
        computer, history = self._computer_to_move(), self.game.history
        if computer and self._thinker.thinking.is_under_way and loader.compiling_note():
            return stage.note(loader.compiling_note(), tone="task")
        if history:
            called = captions(self._appearance.look, self.seats.seating, len(history) - 1)
            return stage.note(told(history[-1], called))
        return stage.note("" if computer else _HOW_TO)

    def _setup_drawer(self) -> Markup:
        return self._setup.render(
            ("Seats", self.seats.render()),
            ("Rules", self._next_game.rule_picker.render()),
            ("Next game", self._next_game.render(self.seats.seating)),
            ("Look", self._appearance.switches()),
            ("This game", self._file_controls()),
        )


def first_match(name: str, style: Style, files: Files) -> PlayController:
    """The named person against a gentle opponent."""
    seed = seeds.resolve(None)
    seating = against(FIRST_OPPONENT, name, two_people(), seed)
    return PlayController(set_seating(Game.new(seed=seed), seating), style, seed, Pace(), files)


def play_from(game: Game, style: Style, files: Files, players: Iterable[Player] = ()) -> PlayController:
    """A match that another widget begins from its own game. Two people play one that has no seats."""
    seed = seeds.resolve(None)
    if seating_of(game) is None:
        seats = tuple(Seat(side.value, shield=style.shields.of(side)) for side in Side)
        set_seating(game, Seating(seats, Match(seed=seed)))
    match = PlayController(game, style, seed, Pace(), files, players)
    match.seats.offer(game.position.to_move)
    return match
