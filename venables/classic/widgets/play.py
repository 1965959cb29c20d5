"""A match between people, computers, or one of each."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from venables.classic.coach.walk import undo_walk
from venables.classic.drawing.seated import captions, seated_style, short_names
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import INDICATOR_BOX
from venables.classic.engine.game import Game, split_turns
from venables.classic.engine.icc import Move
from venables.classic.engine.opening import deal
from venables.classic.engine.rules import Rules
from venables.classic.engine.seats import SHIELD_NAMES, opposite, sides_of, two_people, with_person_on_left
from venables.classic.engine.sides import Side
from venables.classic.kernel import loader
from venables.classic.kind import CLASSIC_KIND
from venables.classic.players.levels import Level
from venables.classic.players.lookup import Player
from venables.classic.players.refusals import refused_by_master
from venables.classic.widgets.aids import Aids
from venables.classic.widgets.board import BoardAppearance, MoveInput
from venables.classic.widgets.chances_bar import ChancesBar
from venables.classic.widgets.computer import Thinker
from venables.classic.widgets.judge import JudgeChoice
from venables.classic.widgets.match import (
    LEFT_SEAT,
    RIGHT_SEAT,
    Dealer,
    NextGame,
    counted_seating,
    suggested_level,
)
from venables.classic.widgets.replay import ReplayController
from venables.classic.widgets.slip_watch import SlipWatch, alert
from venables.classic.widgets.slips import LineController
from venables.classic.widgets.stage import Stage, how_to_move, move_list, observed, status, told
from venables.common.drawing.scene import Rect
from venables.common.lessons.desk import Desk
from venables.common.options import options_of
from venables.common.runs import seeds
from venables.common.seats import Match, Seat, Seating, against, seating_of, set_seating
from venables.common.widgets.controller import Actions, Observed, Part, Preferences
from venables.common.widgets.controls import Pace
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, button, join, narrow_only, row, tag, target, wide_only
from venables.common.widgets.match import MatchController
from venables.common.widgets.ownership import identified
from venables.common.widgets.stepper import way_on
from venables.common.words import listed
from venables.errors import VenablesError

FIRST_OPPONENT = "beginner"


class PlayController(MatchController[Game]):
    label = "Venables game"

    def __init__(
        self,
        game: Game,
        style: Style,
        seed: int,
        pace: Pace,
        files: Files,
        players: Iterable[Player] = (),
        *,
        desk: Desk | None = None,
        shows_learner: bool = False,
        dealer: Dealer = deal,
    ) -> None:
        """`seed` serves a game that brings none. The learner's slips and games are kept at the `desk`."""
        super().__init__(CLASSIC_KIND, game, players, pace, files, desk, shows_learner, seed)
        self._appearance, self._input = BoardAppearance(style), MoveInput(self._open_game, self._play)
        self.aids, self._chances = Aids(), ChancesBar()
        self._judge = JudgeChoice(lambda: [seat.player for seat in self.seats.seating.seats])
        self._watch = SlipWatch(desk)
        self._thinker, self._next_game, self._dealer = (
            Thinker(),
            NextGame(game.rules, self._check_levels_play),
            dealer,
        )
        # Whether a lesson waits behind it.
        self.leads_on = False
        self._prepare_levels()

    def parts(self) -> Sequence[Part]:
        coaching = self.aids, self._chances, self._judge, self._watch
        return *super().parts(), self._appearance, self._input, self._next_game, *coaching

    def actions(self) -> Actions:
        return {
            **super().actions(),
            "tick": self._tick,
            "start": self._start_as_set_up,
            "shield": self._change_shield,
            "take_back": self._take_back_turn,
            "show_line": self._show_reply,
            "next_level": self._play_level,
        }

    def aids_in_use(self) -> Preferences:
        return {name: is_on for name, is_on in self.aids.preferences().items() if is_on}

    def observed(self) -> Observed:
        return observed(self.game)

    def next_rules(self) -> Rules:
        return self._next_game.rule_picker.confirmed()

    def _deal(self) -> None:
        self._deal_after(counted_seating(self.game, self.seats.seating), self.seats.match.number)

    def _deal_after(self, counted: Seating, number: int) -> None:
        self._check_levels_play(self._next_game.rule_picker.rules)
        self._start(self._next_game.deal(counted, number, self.seats.match.seed or 0, self._dealer))

    def _check_levels_play(self, rules: Rules) -> None:
        for level in self._levels():
            _check_plays(level, rules)

    def _check_player(self, player: object) -> None:
        if isinstance(player, Level):
            for rules in (self.game.rules, self._next_game.rule_picker.rules):
                _check_plays(player, rules)

    def _start_as_set_up(self, _: str) -> None:
        if not self.seats.asking:
            self._deal_after(*self._last_played())

    def _last_played(self) -> tuple[Seating, int]:
        """The seats and the number of the game that the next follows. An untouched one does not count."""
        seating, number = counted_seating(self.game, self.seats.seating), self.seats.match.number
        if not self._is_untouched():
            return seating, number
        return replace(seating, seats=opposite(seating.seats), waiting=opposite(seating.waiting)), number - 1

    def _game_changed(self) -> None:
        self._next_game = NextGame(self.game.rules, self._check_levels_play)
        self.aids.hide_route()
        self._thinker.forget()
        self._prepare_levels()

    def _game_rewound(self) -> None:
        if "map" in self.aids.chosen and self.seats.seating.has_person:
            undo_walk(self.game, self.seats.history.current.floor)
        self._thinker.forget()

    def _replay_with_review(self) -> ReplayController:
        play_on = partial(play_from, players=self.seats.players.values(), desk=self._desk)
        look, sight = self._appearance.look, self._judge.chosen
        return ReplayController(self.game, look, Pace(), self._files, play_on, reviewing=True, sight=sight)

    def _first_game(self, seating: Seating) -> Game:
        seed = seeds.resolve(None)
        game = Game(self._dealer(seed, 0, self.game.rules), rules=self.game.rules)
        return set_seating(game, replace(seating, match=Match(seed=seed)))

    def _play_level(self, level: str) -> None:
        """The finished game stays with the level that played it."""
        if self.game.outcome:
            self._deal()
            computer = next(seat.side for seat in self.seats.seating.seats if seat.player)
            self.seats.reseat(self.seats.seating.given_to({computer: level}))
            self._prepare_levels()

    def _take_back_turn(self, _: str) -> None:
        history = self.game.history
        if self._watch.slip_in(self.game) or (history and not history[-1].ends_turn and self._open_game()):
            kept = len(history) - len(split_turns(history)[-1])
            self._kind.rewind(self.game, kept)
            self.seats.history.current.floor = min(self.seats.history.current.floor, kept)

    def _show_reply(self, _: str) -> None:
        if (slip := self._watch.slip_in(self.game)) and slip.judgement.reply:
            style, sides = (
                seated_style(self._appearance.look, self.seats.seating),
                sides_of(self.seats.seating),
            )
            self.guest = LineController(slip, "reply", style, sides)

    def _shows_aid(self) -> bool:
        return bool(self.aids.chosen)

    def _player_chosen(self) -> None:
        super()._player_chosen()
        self._prepare_levels()

    def _prepare_levels(self) -> None:
        for level in self._levels():
            level.prepare()

    def _levels(self) -> list[Level]:
        return [who for who in self.seats.computers.values() if isinstance(who, Level)]

    def _is_waiting(self) -> bool:
        """Whether nobody may move: the game is over, or a question is open."""
        return bool(self.game.outcome or self.seats.asking or self._watch.slip_in(self.game))

    def _computer_to_move(self) -> Player | None:
        if self._is_waiting():
            return None
        return self.seats.computers.get(self.game.position.to_move)

    def _open_game(self) -> Game | None:
        return None if self._is_waiting() or self._computer_to_move() else self.game

    def _play(self, move: Move) -> None:
        self._pace.paused = False
        if self.game.play(move).ends_turn:
            self.aids.hide_route()
            seating, speaks_up = self.seats.seating, "slips" in self.aids.chosen
            style = seated_style(self._appearance.look, seating)
            is_learners = self.scorekeeper.is_learners(self.game.history[-1].side)
            self._watch.note_turn(self.game, self._judge.sight, style, speaks_up=speaks_up, keeps=is_learners)

    def tick_delay(self) -> int | None:
        if self._pace.paused or not self._computer_to_move():
            return self._chances.delay(self.game) if "chances" in self.aids.chosen else None
        return self._thinker.thinking.delay or self._pace.milliseconds

    def _tick(self, _: str) -> None:
        pace, match = self._pace, self.seats.match
        if not pace.paused and (computer := self._computer_to_move()):
            pace.paused = True  # stays so if the player fails
            stream = seeds.Stream(match.seed or 0, match.number - 1, seeds.PLAY)
            self._thinker.move(computer, self.game, stream)
            pace.paused = False
        # Within a computer's turn the chances are already those of its plan.
        is_between_turns = not self.game.history or self.game.history[-1].ends_turn
        if "chances" in self.aids.chosen and (
            is_between_turns or pace.paused or not self._computer_to_move()
        ):
            self._chances.update(self.game)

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
        hint = self.aids.advise(stage, game, self._judge.sight) if self._open_game() else None
        chances = None
        if "chances" in self.aids.chosen:
            chances = self._chances.render(game, style.shields, sides_of(seating)[LEFT_SEAT])
        below = box("below", box("messages", hint, self._note(stage)), move_list(game, seating))
        return box(
            "match hinting" if "hints" in self.aids.chosen else "match",
            self._learner_bar(),
            self._top_bar(),
            self._menu.render(*self._menu_rows()),
            wide_only(box("bar", self._aid_switches(), box("grow"), self._opponent_select())),
            chances,
            stage.board(),
            below,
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
        slip = self._watch.slip_in(self.game)
        options = {"notes": notes, "activity": activity, "arrows": not (slip and slip.judgement.reply)}
        stage = self._appearance.stage(
            self.game, sides, playable=bool(self._open_game()), style=style, **options
        )
        if slip:
            slip.draw(stage)
        for seat, side in enumerate(sides):
            label = f"Change the shield of {style.shields.of(side)}"
            stage.on_panel(side, target(Rect(*INDICATOR_BOX, 8), label, "shield", str(seat)))
        return stage

    def _top_bar(self) -> Markup:
        game, seating, (left, right) = self.game, self.seats.seating, self._score()
        step = len(game.history) - 1 if game.outcome else len(game.history)
        called = captions(self._appearance.look, seating, step)
        computers = [seat.player for seat in seating.seats if seat.player]
        standing = box(
            "state",
            tag("b", status(game, called), class_="vn-status", role="status"),
            box("muted score", f"Game {self.seats.match.number} · Match {left}–{right}"),
            narrow_only(box("muted", f"against {computers[0]}")) if len(computers) == 1 else None,
        )
        return box("bar", standing, self._buttons(is_over=bool(game.outcome), leads_on=self.leads_on))

    def _aid_switches(self) -> Markup:
        return join(self._appearance.trails_switch(), self.aids.switches())

    def _opponent_select(self) -> Markup:
        """The opponent's seat is the right one, unless a person sits there against a computer."""
        seating = self.seats.seating
        return self.seats.select(
            "Opponent", RIGHT_SEAT if with_person_on_left(seating) == seating else LEFT_SEAT
        )

    def _note(self, stage: Stage) -> Markup:
        computer, history = self._computer_to_move(), self.game.history
        if computer and self._thinker.thinking.is_under_way and loader.compiling_note():
            return stage.note(loader.compiling_note(), tone="task")
        if slip := self._watch.slip_in(self.game):
            return stage.note(alert(slip), tone="comment astray")
        if history:
            called = captions(self._appearance.look, self.seats.seating, len(history) - 1)
            onward = (
                button("Go on learning", "leave", primary=True)
                if self.leads_on and self.game.outcome
                else None
            )
            return stage.note(way_on(onward), told(history[-1], called), self._suggestion())
        return stage.note("" if computer else how_to_move("map" in self.aids.chosen))

    def _suggestion(self) -> Markup | None:
        if not (suggested := suggested_level(self.seats.history, self.seats.players)):
            return None
        words, level = suggested
        return tag("p", tag("b", f"{words} "), button(f"Play {level} next", "next_level", level))

    def _menu_rows(self) -> list[Markup | None]:
        masters = self._chances.masters_switch(self.game.rules) if "chances" in self.aids.chosen else None
        return [
            narrow_only(row("Aids", self._aid_switches())),
            row("Seats", self.seats.render()),
            row("Rules", self._next_game.rule_picker.render(self.game.rules)),
            row("New game", self._next_game.render(self._last_played()[0])),
            row("This game", self._file_controls()),
            row("Computer", self._pace_controls(), self._judge.sight_select(), masters),
            row("Look", self._appearance.switches()),
            self._learner_row(),
        ]


def _check_plays(level: Level, rules: Rules) -> None:
    """In the menu's words."""
    if not level.plays(rules):
        options = options_of(Rules)
        named = listed(
            f"“{options[name].in_words(value)}”" for name, value in refused_by_master(rules).items()
        )
        raise VenablesError(f"{level.name} cannot play under {named}. Choose expert, or other rules.")


def first_match(
    desk: Desk, style: Style, files: Files, opponent: str = FIRST_OPPONENT, *, has_map: bool = False
) -> PlayController:
    """The learner against an opponent of the course, with the way back to it."""
    seed = seeds.resolve(None)
    seating = against(opponent, two_people(), seed)
    match = PlayController(set_seating(Game.new(seed=seed), seating), style, seed, Pace(), files, desk=desk)
    match.leads_on = True
    if has_map:
        match.aids.chosen.add("map")
    return match


def play_from(
    game: Game, style: Style, files: Files, players: Iterable[Player] = (), desk: Desk | None = None
) -> PlayController:
    """A match that another widget begins from its own game. Two people play one that has no seats."""
    seed = seeds.resolve(None)
    if seating_of(identified(CLASSIC_KIND, game)) is None:
        seats = tuple(Seat(side.value, shield=style.shields.of(side)) for side in Side)
        set_seating(game, Seating(seats, Match(seed=seed)))
    match = PlayController(game, style, seed, Pace(), files, players, desk=desk)
    match.seats.offer(game.position.to_move)
    return match
