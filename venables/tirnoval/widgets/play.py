"""A game for any mix of people and computers."""

from collections.abc import Iterable
from dataclasses import replace

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.seats import Match, Seat, Seating, against, seating_of, set_seating
from venables.common.widgets.html import box, button, drawer, join, select, switch
from venables.common.widgets.rule_picker import WithRules
from venables.common.widgets.seats import PERSON, WithSeats
from venables.common.words import counted
from venables.errors import VenablesError
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.board import COLORS, parse_color
from venables.tirnoval.engine.game import Game, course_of, load, rewind
from venables.tirnoval.engine.rules import Rules, clockwise, listed_colors
from venables.tirnoval.players.lookup import ROSTER, Player
from venables.tirnoval.widgets.table import TableController

# In the list for a color of the next game. No player's name begins with a dash.
_NOBODY = "-"
FIRST_OPPONENT = "rush"


def people_at(game: Game) -> Seating:
    return Seating(tuple(map(Seat, game.colors)), Match())


class PlayController(WithSeats[Game], TableController, WithRules):
    """A seat's score is the number of games that it has won."""

    label = "Tirnoval game"
    file_name = "tirnoval.json"
    roster = ROSTER
    read_game = staticmethod(load)
    people_for = staticmethod(people_at)
    next_rules: Rules

    def __init__(self, game: Game, look: Look, players: Iterable[Player] = ()) -> None:
        super().__init__(look)
        self.open_table(game, players)

    def game_changed(self, game: Game) -> None:
        self.put_on_table(game)
        self.next_rules, self.next_by_hand = game.rules, self.course.by_hand
        self._planned: dict[str, str] = {}
        self._opener = game.colors[0]

    def is_live(self) -> bool:
        return super().is_live() and not self.asking

    def _seats_now(self) -> list[Seat]:
        """The seats in the order of play, with this game counted once its end has been shown."""
        seating = self._counted_seating() if self.shown == len(self.course.steps) else self.seating
        return list(map(seating.at, self.game.colors))

    def _counted_seating(self) -> Seating:
        """With this game's win, if it has one. Solitaire has no rival to win against."""
        outcome = self.game.outcome
        if outcome is None or outcome.winner is None or len(self.game.colors) == 1:
            return self.seating
        return self.seating.credited(outcome.winner, 1, len(self.course.steps))

    def _next_players(self) -> dict[str, str]:
        """Who has each color in the next game: those of this one, unless Setup says otherwise."""
        players = {seat.side: seat.player or PERSON for seat in self._seats_now()} | self._planned
        in_order = clockwise([self._opener, *COLORS])
        return {color: players[color] for color in in_order if players.get(color, _NOBODY) != _NOBODY}

    def on_opener(self, color: str) -> None:
        self._opener = parse_color(color)

    def on_next_seat(self, color: str, choice: str) -> None:
        self._planned[color] = choice

    def on_new(self, _: str) -> None:
        if self.asking:
            return
        old, players, dice = self.course, self._next_players(), "hand" if self.next_by_hand else "seeded"
        if not players:
            raise VenablesError(
                "Nobody would play. Under Setup, give at least one color of the next game a player."
            )
        opener = self._opener
        game = Game(list(players), rules=self.next_rules, board=self.game.board, seed=old.seed, dice=dice)
        course_of(game).number = old.number + 1
        seating = self._counted_seating().lined_up({color: players[color] or None for color in game.colors})
        self.begin(set_seating(game, replace(seating, match=Match(self.match.number + 1), earlier=())))
        self._opener = opener  # a color that sits out a game keeps its place in the order

    def steps_in(self, game: Game) -> int:
        return len(course_of(game).steps)

    def undo_stop(self, floor: int) -> int | None:
        """The start of the latest turn in which a person chose, or with computers alone, of the latest.

        A real die that was rolled for a computer is taken back by itself.
        """
        watched, steps = not self.seating.has_person, self.course.steps
        for number in reversed(range(floor, len(steps))):
            state = steps[number].before
            is_computers = state.colors[turn.decider(state)] in self.computers
            if is_computers and state.phase == "roll" and self.course.by_hand:
                return number
            if steps[number].asked and (watched or not is_computers):
                return self.course.steps_before_turn(state.turns)
        return None

    def rewind(self, steps: int) -> None:
        rewind(self.game, steps)
        self.put_on_table(self.game)

    def on_ask_all(self, _: str) -> None:
        self.asks_all = not self.asks_all

    def on_real_die(self, _: str) -> None:
        self.next_by_hand = not self.next_by_hand

    def render(self) -> Markup:
        if self.asking:
            state = self.course.state
            standing = str(state.outcome or f"It is {state.name(state.seat)}'s turn.")
            aside = box("aside", self.seat_question(standing), self.story())
            return box("tirnoval", self.board(), aside)
        bar = box(
            "bar",
            box("grow muted score", who_sits_where(self._seats_now(), self.match)),
            self.pace_select(),
            self.pause_button(),
            self.match_buttons(),
        )
        table = box("tirnoval", self.board(), self.aside())
        return join(bar, self._setup(), table)

    def _setup(self) -> Markup:
        options, players = {_NOBODY: "nobody", **self.player_options()}, self._next_players()
        next_seats = (
            select(color.capitalize(), f"next_seat {color}", options, players.get(color, _NOBODY))
            for color in listed_colors(len(COLORS))
        )
        colors = {color: color.capitalize() for color in players}
        first = select("First to move", "opener", colors, next(iter(players), ""))
        real_die = switch("I roll a real die", "real_die", self.next_by_hand)
        now = join(switch("Ask every choice", "ask_all", self.asks_all), self.game_file_controls())
        rows = (
            ("Seats", self.seat_controls()),
            ("This game", now),
            ("Look", self.look_switches()),
            ("Next game", box("rules", *next_seats, first)),
            ("Its rules", self.rule_controls()),
            ("Its dice", join(real_die, button("Start", "new", primary=True))),
        )
        return drawer(self.drawer_is_open, "Setup", *rows)


def who_sits_where(seats: Iterable[Seat], match: Match | None) -> str:
    parts = [f"Game {match.number}"] if match and match.number > 1 else []
    for seat in seats:
        wins = f", {counted(seat.score, 'win')}" if seat.score else ""
        parts.append(f"{seat.side.capitalize()}: {seat.occupant or 'a person'}{wins}")
    return " · ".join(parts)


def first_match(name: str, look: Look) -> PlayController:
    """The named person against a gentle opponent."""
    game = Game()
    return PlayController(set_seating(game, against(FIRST_OPPONENT, name, people_at(game))), look)


def play_from(game: Game, look: Look) -> PlayController:
    """A match that a replay begins. People play a game that has no seats."""
    table = PlayController(set_seating(game, seating_of(game) or people_at(game)), look)
    table.offer_seat(game.position.to_move)
    return table
