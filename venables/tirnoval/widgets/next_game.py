"""Setting up the next game of a match: first with whom, and then its colors, rules and dice."""

from markupsafe import Markup

from venables.common.seats import Match, Seating, set_seating
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import box, button, row, select, switch
from venables.common.widgets.rule_picker import RulePicker
from venables.common.widgets.seats import PERSON, Seats
from venables.errors import VenablesError
from venables.tirnoval.engine.board import COLORS, parse_color
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.rules import clockwise, listed_colors
from venables.tirnoval.widgets.match import who_sits_where

FIRST_OPPONENT = "rush"
# In the list for a color. No player's name begins with a dash.
_NOBODY = "-"
_COMPANIES = {"alone": "Alone", "computers": "Against computers", "friends": "With friends"}


class NextGame(Part):
    """Unless it is told otherwise, it has the players, the rules and the dice of the game on the board."""

    def __init__(self, seats: Seats[Game]) -> None:
        self._seats, self._game = seats, seats.history.current.game
        self.rule_picker = RulePicker(self._game.rules)
        self._by_hand, self.opener = course_of(self._game).by_hand, self._game.colors[0]
        self._planned: dict[str, str] = {}

    def actions(self) -> Actions:
        return {
            **self.rule_picker.actions(),
            "company": self._choose_company,
            "people": lambda count: self._line_up(int(count), len(self._computers())),
            "computers": lambda count: self._line_up(len(self._people()), int(count)),
            "level": self._choose_level,
            "opener": self._choose_opener,
            "next_seat *": self._choose_player,
            "real_die": self._toggle_real_die,
        }

    def _players(self) -> dict[str, str]:
        """Who has each color, in the order of play."""
        players = {seat.side: seat.player or PERSON for seat in self._seats.seating.seats} | self._planned
        in_order = clockwise([self.opener, *COLORS])
        return {color: players[color] for color in in_order if players.get(color, _NOBODY) != _NOBODY}

    def _people(self) -> list[str]:
        return [color for color, player in self._players().items() if player == PERSON]

    def _computers(self) -> dict[str, str]:
        return {color: player for color, player in self._players().items() if player != PERSON}

    def _company(self) -> str | None:
        """None if only computers would play."""
        if len(self._people()) == 1:
            return "computers" if self._computers() else "alone"
        return "friends" if self._people() else None

    def _choose_company(self, company: str) -> None:
        table = max(len(self._players()), 2)
        self._line_up(*{"alone": (1, 0), "computers": (1, table - 1), "friends": (table, 0)}[company])

    def _line_up(self, people: int, computers: int) -> None:
        """Those who play now keep their colors as far as they can. The people come first if seats run out."""
        levels = list(self._computers().values()) or [FIRST_OPPONENT]
        colors = dict.fromkeys([*self._people(), *self._computers(), *clockwise([self.opener, *COLORS])])
        players = [PERSON] * people + (levels + levels[-1:] * computers)[:computers]
        self._planned = dict.fromkeys(COLORS, _NOBODY) | dict(zip(colors, players, strict=False))

    def _choose_level(self, level: str) -> None:
        self._planned |= dict.fromkeys(self._computers() if level else (), level)

    def _choose_opener(self, color: str) -> None:
        self.opener = parse_color(color)

    def _choose_player(self, color: str, choice: str) -> None:
        self._planned[color] = choice

    def _toggle_real_die(self, _: str) -> None:
        self._by_hand = not self._by_hand

    def _seated(self, seating: Seating) -> Seating:
        return seating.lined_up({color: player or None for color, player in self._players().items()})

    def deal(self, scored: Seating, *, replaces: bool) -> Game:
        """The game after the one on the board, or one that `replaces` it and has its number and its dice."""
        old, colors, onward = course_of(self._game), list(self._players()), 0 if replaces else 1
        if not colors:
            raise VenablesError("Nobody would play. In the menu, give at least one color a player.")
        dice = "hand" if self._by_hand else "seeded"
        game = Game(
            colors, rules=self.rule_picker.confirmed(), board=self._game.board, seed=old.seed, dice=dice
        )
        course_of(game).number = old.number + onward
        match = Match(self._seats.match.number + onward)
        seating = self._seated(scored)
        return set_seating(game, Seating(seating.seats, match, waiting=seating.waiting))

    def company_rows(self) -> list[Markup]:
        company, people, computers = self._company(), len(self._people()), self._computers()
        switches = (switch(label, "company", name == company, name) for name, label in _COMPANIES.items())
        numbers = []
        if company == "friends":
            numbers.append(_count("People", "people", range(2, len(COLORS) + 1), people))
        if company in ("computers", "friends"):
            free = range(0 if company == "friends" else 1, len(COLORS) - people + 1)
            numbers.append(_count("Computers", "computers", free, len(computers)))
        if computers:
            chosen = set(computers.values())
            levels = {name: name for name in self._seats.players}
            level = chosen.pop() if len(chosen) == 1 else ""
            numbers.append(select("Level", "level", levels if level else {"": "mixed", **levels}, level))
        line_up = box("grow muted", who_sits_where(self._seated(self._seats.seating).seats, None))
        return [row("New game", *switches, *numbers), row("", button("Start", "new", primary=True), line_up)]

    def detail_rows(self) -> list[Markup]:
        options, players = {_NOBODY: "nobody", **self._seats.options()}, self._players()
        next_seats = (
            select(color.capitalize(), f"next_seat {color}", options, players.get(color, _NOBODY))
            for color in listed_colors(len(COLORS))
        )
        colors = {color: color.capitalize() for color in players}
        first = select("First to move", "opener", colors, next(iter(players), ""))
        return [
            row("Colors", box("rules", *next_seats, first)),
            row("Rules", self.rule_picker.render(self._game.rules)),
            row("Dice", switch("I roll a real die", "real_die", self._by_hand)),
        ]


def _count(label: str, action: str, counts: range, chosen: int) -> Markup:
    return select(label, action, {str(count): str(count) for count in counts}, str(chosen))
