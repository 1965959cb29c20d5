"""A match between people, computers, or one of each."""

from collections.abc import Iterable
from dataclasses import replace

from markupsafe import Markup

from venables.classic.drawing.seated import captions, seated_style, short_names
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import INDICATOR_BOX
from venables.classic.engine.game import Game, load
from venables.classic.engine.icc import Move
from venables.classic.engine.opening import deal
from venables.classic.engine.rules import Rules
from venables.classic.engine.seats import SHIELD_NAMES, opposite, sides_of, two_people, with_person_on_left
from venables.classic.engine.sides import Side
from venables.classic.kernel import loader
from venables.classic.players.levels import Level
from venables.classic.players.lookup import ROSTER, Player
from venables.classic.widgets.coach import DISTANCE, WHOLE_ROUTE, Coach
from venables.classic.widgets.computer import Thinker
from venables.classic.widgets.stage import BoardController, move_list, status, told
from venables.common.drawing.scene import Rect
from venables.common.runs import seeds
from venables.common.seats import Match, Seat, Seating, against, seating_of, set_seating
from venables.common.widgets.html import box, button, drawer, join, select, tag, target
from venables.common.widgets.rule_picker import WithRules
from venables.common.widgets.seats import WithSeats

FIRST_OPPONENT = "beginner"
_HOW_TO = "Click an arm of the white cross, or use the arrow keys. For a preview, point at one or hold it."
_LEFT_SEAT, _RIGHT_SEAT = 0, 1


class PlayController(BoardController, WithSeats[Game], WithRules):
    """Players keep their seats and their shields when they swap sides."""

    label = "Venables game"
    file_name = "game.json"
    roster = ROSTER
    read_game = staticmethod(load)
    people_for = staticmethod(lambda game: two_people())
    game: Game
    next_rules: Rules

    def __init__(self, game: Game, style: Style, seed: int, players: Iterable[Player] = ()) -> None:
        """`seed` serves a game that brings none."""
        super().__init__(style)
        self.coach, self._thinker, self._own_seed = Coach(), Thinker(), seed
        self.open_table(game, players)

    @property
    def seed(self) -> int:
        return self._own_seed if self.match.seed is None else self.match.seed

    def _counted_seating(self) -> Seating:
        """With the points of this game, once it is won."""
        outcome = self.game.outcome
        if outcome is None or outcome.result == "draw":
            return self.seating
        return self.seating.credited(outcome.result, outcome.points, len(self.game.history))

    def arranged(self, answer: Seating) -> Seating:
        return replace(with_person_on_left(answer), match=Match(self.match.number, self.seed))

    def game_changed(self, game: Game) -> None:
        self.game, self.next_rules = game, game.rules
        self.next_side: Side | None = None
        self.coach.hint_step = DISTANCE
        self._thinker.forget()
        self._prepare_levels()

    def reseat(self, seating: Seating) -> None:
        super().reseat(seating)
        self._prepare_levels()

    def _prepare_levels(self) -> None:
        for who in self.computers.values():
            if isinstance(who, Level):
                who.prepare()

    def _computer_to_move(self) -> Player | None:
        return None if self.game.outcome or self.asking else self.computers.get(self.game.position.to_move)

    def playable(self) -> bool:
        return super().playable() and not self.asking and not self._computer_to_move()

    def play(self, move: Move) -> None:
        self.paused = False
        if self.game.play(move).ends_turn:
            self.coach.hint_step = DISTANCE

    def tick_delay(self) -> int | None:
        if self.paused or not self._computer_to_move():
            return self.coach.gauge.delay(self.game) if self.coach.shows_chances else None
        return self._thinker.thinking.delay or self.pace_milliseconds

    def on_tick(self, _: str) -> None:
        if not self.paused and (computer := self._computer_to_move()):
            self.paused = True  # stays so if the player fails
            stream = seeds.Stream(self.seed, self.match.number - 1, seeds.PLAY)
            self._thinker.move(computer, self.game, stream)
            self.paused = False
        # Within a computer's turn the chances are already those of its plan.
        is_between_turns = not self.game.history or self.game.history[-1].ends_turn
        if self.coach.shows_chances and (is_between_turns or self.paused or not self._computer_to_move()):
            self.coach.gauge.update(self.game)

    def steps_in(self, game: Game) -> int:
        return len(game.history)

    def undo_stop(self, floor: int) -> int | None:
        history, watched = self.game.history, not self.seating.has_person
        latest_first = reversed(range(floor, len(history)))
        return next((n for n in latest_first if watched or history[n].side not in self.computers), None)

    def rewind(self, steps: int) -> None:
        self._thinker.forget()
        for _ in self.game.history[steps:]:
            self.game.undo()

    def _next_left_side(self) -> Side:
        return self.next_side or sides_of(self.seating)[_RIGHT_SEAT]

    def on_new(self, _: str) -> None:
        """Deal the seed's next opening. Unless told otherwise, the seats swap sides."""
        if self.asking:
            return
        counted, rules, number = self._counted_seating(), self.next_rules, self.match.number
        seats, waiting = counted.seats, counted.waiting
        if self._next_left_side() != seats[_LEFT_SEAT].side:
            seats, waiting = opposite(seats), opposite(waiting)
        game = Game(deal(self.seed, number, rules), rules=rules)
        self.begin(set_seating(game, Seating(seats, Match(number + 1, self.seed), waiting=waiting)))

    def on_shield(self, place: str) -> None:
        seat = self.seating.seats[int(place)]
        free = [name for name in SHIELD_NAMES if name != self.seating.at(Side(seat.side).other).shield]
        following = free[(free.index(seat.shield) + 1) % len(free)]
        self.reseat(self.seating.having(replace(seat, shield=following)))

    def on_side(self, value: str) -> None:
        self.next_side = Side(value)

    def on_aid(self, aid: str) -> None:
        self.coach.aids ^= {aid}
        self.coach.hint_step = DISTANCE

    def on_hint(self, _: str) -> None:
        self.coach.hint_step = min(self.coach.hint_step + 1, WHOLE_ROUTE)

    def render(self) -> Markup:
        game, seating = self.game, self.seating
        score, moves = [seat.score for seat in self._counted_seating().seats], len(game.history)
        sides, names = sides_of(seating), short_names(seating)
        style, latest = seated_style(self.look, seating), captions(self.look, seating, moves - 1)
        called = latest if game.outcome else captions(self.look, seating, moves)
        computer, activity = self._computer_to_move(), "to move"
        if computer:
            activity = "paused" if self.paused else "computer's turn"
        notes = {
            side: f"{names[side]}: {points}" if names[side] else f"score {points}"
            for side, points in zip(sides, score, strict=True)
        }
        stage = self.stage(sides, style, notes=notes, activity=activity)
        for seat, side in enumerate(sides):
            label = f"Change the shield of {style.shields.of(side)}"
            stage.on_panel(side, target(Rect(*INDICATOR_BOX, 8), label, "shield", str(seat)))
        if self.asking:
            standing = f"{status(game, style)}. {seating.at(Side.FIRST).shield} has the first side."
            return join(self.seat_question(standing), stage.board(), move_list(game, seating))
        hint = self.coach.advise(stage, game) if self.playable() else None

        top = box(
            "bar",
            tag("b", status(game, called), class_="vn-status", role="status"),
            box("grow muted score", f"Game {self.match.number} · Match {score[0]}–{score[1]}"),
            self.seat_select("Opponent", self._opponents_seat()),
            self.match_buttons(),
        )
        pacing = (self.pace_select(), self.pause_button())
        aids = box(
            "bar",
            self.trails_switch(),
            self.coach.switches(),
            box("grow", hint),
            *(pacing if computer or (self.computers and not hint) else ()),
        )
        if computer and self._thinker.thinking.is_under_way and loader.compiling_note():
            note = stage.note(loader.compiling_note(), tone="task")
        elif game.history:
            note = stage.note(told(game.history[-1], latest))
        else:
            note = stage.note("" if computer else _HOW_TO)
        setup = drawer(self.drawer_is_open, "Setup", *self._setup_rows())
        chances = self.coach.gauge.bar(game, style.shields, sides[0]) if self.coach.shows_chances else None
        return join(top, setup, aids, chances, stage.board(), box("below", note, move_list(game, seating)))

    def _opponents_seat(self) -> int:
        """The right one, unless a person sits there against a computer."""
        return _RIGHT_SEAT if with_person_on_left(self.seating) == self.seating else _LEFT_SEAT

    def _setup_rows(self) -> list[tuple[str, Markup]]:
        left = self.seating.seats[_LEFT_SEAT].shield
        next_game = (
            select(f"{left} goes", "side", {side: side for side in Side}, self._next_left_side()),
            button("Start", "new", primary=True),
        )
        return [
            ("Seats", self.seat_controls()),
            ("Rules", self.rule_controls()),
            ("Next game", join(*next_game)),
            ("Look", self.look_switches()),
            ("This game", self.game_file_controls()),
        ]


def first_match(name: str, style: Style) -> PlayController:
    """The named person against a gentle opponent."""
    seed = seeds.resolve(None)
    seating = against(FIRST_OPPONENT, name, two_people(), seed)
    return PlayController(set_seating(Game.new(seed=seed), seating), style, seed)


def play_from(game: Game, style: Style, players: Iterable[Player] = ()) -> PlayController:
    """A match that another widget begins from its own game. Two people play one that has no seats."""
    seed = seeds.resolve(None)
    if seating_of(game) is None:
        seats = tuple(Seat(side.value, shield=style.shields.of(side)) for side in Side)
        set_seating(game, Seating(seats, Match(seed=seed)))
    table = PlayController(game, style, seed, players)
    table.offer_seat(game.position.to_move)
    return table
