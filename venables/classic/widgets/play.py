"""A match between people, computers, or one of each."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from venables.classic.drawing.shields import SHIELDS
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import INDICATOR_BOX
from venables.classic.engine.game import Game, load
from venables.classic.engine.icc import Move
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import BySide, Side
from venables.classic.kernel import loader
from venables.classic.kernel.levels import LEVELS
from venables.classic.players.levels import Level
from venables.classic.players.lookup import Player, player
from venables.classic.widgets.coach import DISTANCE, WHOLE_ROUTE, Coach
from venables.classic.widgets.computer import Thinker
from venables.classic.widgets.match import Match
from venables.classic.widgets.stage import BoardController, Stage, move_list, status, told
from venables.common.drawing.scene import Rect
from venables.common.runs import seeds
from venables.common.widgets.controls import WithDrawer, WithGameFile, WithPace
from venables.common.widgets.html import box, button, drawer, join, select, tag, target
from venables.common.widgets.rule_picker import WithRules

_HOW_TO = "Click an arm of the white cross, or use the arrow keys. Point at one to see what it would do."
_POLL_MILLISECONDS = 150
_LEFT_SEAT, _RIGHT_SEAT = 0, 1


class PlayController(BoardController, WithDrawer, WithGameFile, WithPace, WithRules):
    """`style.shields` goes by seat here: players keep their shields when they swap sides."""

    label = "Venables game"
    file_name = "game.json"
    next_rules: Rules

    def __init__(self, match: Match, style: Style, seats: Sequence[Player | None] = (None, None)) -> None:
        super().__init__(style)
        self.match, self.seats = match, list(seats)
        self.coach = Coach()
        self.next_rules = match.game.rules
        self.next_side: Side | None = None
        self._thinker = Thinker()
        self._choices: dict[str, Player | None] = {"person": None, **{name: player(name) for name in LEVELS}}
        for seat, who in enumerate(self.seats):
            if who not in self._choices.values():
                self._choices[f"given {seat}"] = who
        self._warm_up()

    @property
    def game(self) -> Game:
        return self.match.game

    def _seated(self, side: Side) -> Player | None:
        return self.seats[self.match.sides.index(side)]

    def _computer_to_move(self) -> Player | None:
        return None if self.game.outcome else self._seated(self.game.position.to_move)

    def _warm_up(self) -> None:
        if any(isinstance(who, Level) and who.nodes for who in self.seats):
            loader.start_loading()

    def playable(self) -> bool:
        return super().playable() and not self._computer_to_move()

    def play(self, move: Move) -> None:
        self.paused = False
        if self.game.play(move).ends_turn:
            self.coach.hint_step = DISTANCE

    def tick_delay(self) -> int | None:
        if self.paused or not self._computer_to_move():
            return None
        return _POLL_MILLISECONDS if self._thinker.busy else self.pace_milliseconds

    def on_tick(self, _: str) -> None:
        if not self.paused and (computer := self._computer_to_move()):
            self.paused = True  # stays so if the player fails
            self._thinker.move(
                computer, self.game, seeds.Stream(self.match.seed, self.match.number - 1, seeds.PLAY)
            )
            self.paused = False

    def _persons_last_move(self) -> int | None:
        history = self.game.history
        return next((n for n in reversed(range(len(history))) if not self._seated(history[n].side)), None)

    def _can_undo(self) -> bool:
        watched = all(self.seats) and bool(self.game.history)
        return watched or self._persons_last_move() is not None or self.match.number > 1

    def on_undo(self, _: str) -> None:
        """Back to a person's last move; with none in this game, back to the game before."""
        self._thinker.forget()
        self.paused = all(self.seats)
        keep = len(self.game.history) - 1 if all(self.seats) else self._persons_last_move()
        if keep is None or keep < 0:
            self.match.drop_game()
            return
        while len(self.game.history) > keep:
            self.game.undo()

    def on_new(self, _: str) -> None:
        self.match.next_game(self.next_rules, self.next_side)
        self._begin()

    def _begin(self) -> None:
        self._thinker.forget()
        self.next_side, self.coach.hint_step = None, DISTANCE
        self.paused = self.drawer_is_open = False

    def on_shield(self, value: str) -> None:
        seat, shields = int(value), list(self.look.shields)
        free = [name for name in SHIELDS if name != shields[1 - seat]]
        shields[seat] = free[(free.index(shields[seat]) + 1) % len(free)]
        self.look = replace(self.look, shields=BySide(*shields))

    def on_seat(self, seat: str, choice: str) -> None:
        self.seats[int(seat)], self.paused = self._choices[choice], False
        self._warm_up()

    def on_side(self, value: str) -> None:
        self.next_side = Side(value)

    def on_aid(self, aid: str) -> None:
        self.coach.aids ^= {aid}
        self.coach.hint_step = DISTANCE

    def on_hint(self, _: str) -> None:
        self.coach.hint_step = min(self.coach.hint_step + 1, WHOLE_ROUTE)

    def on_load(self, _: str) -> str:
        self.match.continue_with(load(self.path), self.next_side or self.match.sides[0])
        self.next_rules = self.game.rules
        self._begin()
        return f"Opened {self.path}."

    def render(self) -> Markup:
        game, sides, score = self.game, self.match.sides, self.match.score
        shields = self.look.shields
        style = replace(self.look, shields=shields if sides[0] is Side.FIRST else BySide(*shields[::-1]))
        computer, activity = self._computer_to_move(), "to move"
        if computer:
            activity = "paused" if self.paused else "computer's turn"
        stage = Stage(
            game,
            style,
            sides,
            playable=self.playable(),
            trails=self.trails,
            notes={side: f"score {points}" for side, points in zip(sides, score, strict=True)},
            activity=activity,
        )
        for seat, side in enumerate(sides):
            change = target(
                Rect(*INDICATOR_BOX, 8), f"Change the shield of {shields[seat]}", "shield", str(seat)
            )
            stage.table.on_panel(side, change)
        hint = self.coach.advise(stage.table, game) if self.playable() else None

        top = box(
            "bar",
            tag("b", status(game, style), class_="vn-status", role="status"),
            box("grow muted score", f"Game {self.match.number} · Match {score[0]}–{score[1]}"),
            self._seat_select("Opponent", _RIGHT_SEAT),
            self.drawer_button("Setup"),
            button("Undo", "undo", enabled=self._can_undo()),
            button("New game", "new", primary=bool(game.outcome)),
        )
        pacing = (self.pace_select(), self.pause_button())
        aids = box(
            "bar",
            self.trails_switch(),
            self.coach.switches(),
            box("grow", hint),
            *(pacing if computer or (any(self.seats) and not hint) else ()),
        )
        if computer and self._thinker.busy and loader.compiling.is_set():
            note = stage.note(loader.COMPILING, tone="task")
        elif game.history:
            note = stage.note(told(game.history[-1], style))
        else:
            note = stage.note("" if computer else _HOW_TO)
        setup = drawer(self.drawer_is_open, "Setup", *self._setup_rows())
        return join((top, setup, aids, stage.board(), box("below", note, move_list(game, style))))

    def _seat_select(self, label: str, seat: int) -> Markup:
        options = {key: who.name if who else "a person" for key, who in self._choices.items()}
        chosen = next(key for key, who in self._choices.items() if who == self.seats[seat])
        return select(label, f"seat {seat}", options, chosen)

    def _setup_rows(self) -> list[tuple[str, Markup]]:
        left = self.look.shields[0]
        next_game = (
            select(
                f"{left} goes", "side", {side: side for side in Side}, self.next_side or self.match.sides[1]
            ),
            button("Start", "new", primary=True),
        )
        return [
            ("Left seat", self._seat_select(f"{left} is", _LEFT_SEAT)),
            ("Rules", self.rule_controls()),
            ("Next game", join(next_game)),
            ("Look", self.look_switches()),
            ("This game", self.game_file_controls()),
        ]


def play_from(game: Game, style: Style) -> PlayController:
    """A match that another widget begins from its own game."""
    return PlayController(Match(game, seeds.resolve(None)), style)
