"""`tirnoval.play`: a game for any mix of people and computers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from venables.classic.drawing.style import Style, checked_style
from venables.common import checks
from venables.common.options import options_of, rules_from_table
from venables.common.widgets.controls import DEFAULT_PACE, WithDrawer, WithGameFile, checked_pace
from venables.common.widgets.html import box, button, drawer, join, select, switch
from venables.common.widgets.panel import Panel
from venables.errors import VenablesError
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.board import COLORS, Board, parse_color
from venables.tirnoval.engine.game import Game, course_of, load
from venables.tirnoval.engine.rules import Rules, listed_colors
from venables.tirnoval.players.lookup import Player, PlayerLike, player
from venables.tirnoval.players.strategies import STRATEGIES
from venables.tirnoval.widgets.table import TableController

_SWITCHES = {"sides_only": "Sides only", "supply": "Supply", "defense": "Defense", "diceless": "Diceless"}


def play(
    *,
    players: Sequence[PlayerLike | None] | Mapping[str, PlayerLike | None] | None = None,
    game: Game | None = None,
    rules: Rules | None = None,
    board: Board | None = None,
    seed: int | None = None,
    dice: str = "seeded",
    pace: float = DEFAULT_PACE,
    palette: str = "standard",
    letters: bool = True,
) -> Panel:
    """A widget for any mix of people and computers. Its `.game` is the game on the board.

    players: for each seat a player's name, a function, or None for a person; or a dict of them by color.
        By default you play green against "rush".
    game: where to begin, with its own colors, rules, board and dice. It is copied, not changed.
    pace: seconds between the phases of a turn.
    """
    if players is None:
        players = [None] * len(game.colors) if isinstance(game, Game) else [None, "rush"]
    if not isinstance(players, Mapping | tuple | list):
        raise VenablesError(f'players must be a list such as [None, "rush"], not {checks.shown(players)}.')
    colors = listed_colors(list(players) if isinstance(players, Mapping) else len(players))
    seated = list(players.values() if isinstance(players, Mapping) else players)
    if game is None:
        game = Game(colors, rules=rules, board=board, seed=seed, dice=dice)
    else:
        game = checks.instance("game", game, Game).copy(seed=seed)
        colors = colors if isinstance(players, Mapping) else list(game.colors)
        if (
            rules
            or board
            or dice != "seeded"
            or sorted(colors) != sorted(game.colors)
            or len(seated) != len(colors)
        ):
            raise VenablesError(
                f"This game has its own rules, board and dice, and the players {', '.join(game.colors)}."
            )
    computers = {color: player(who) for color, who in zip(colors, seated, strict=True) if who is not None}
    return Panel(PlayController(game, computers, checked_style(palette, letters), checked_pace(pace)))


class PlayController(TableController, WithDrawer, WithGameFile):
    label = "Tirnoval game"
    file_name = "tirnoval.json"

    def __init__(self, game: Game, computers: dict[str, Player], style: Style, pace: float) -> None:
        super().__init__(style, pace)
        self.computers = computers
        self._players = {name: player(name) for name in STRATEGIES} | {
            who.name: who for who in computers.values()
        }
        self._earlier: list[tuple[Game, dict[str, Player]]] = []
        self.lay(game)
        self._plan_like_this_game()

    def _plan_like_this_game(self) -> None:
        self.next_rules, self.next_by_hand = self.game.rules, self.course.by_hand
        self.next_seats = {color: self.computers.get(color) for color in self.game.colors}

    def _begin(self, game: Game, computers: dict[str, Player]) -> None:
        self._earlier.append((self.game, self.computers))
        self.computers, self.paused, self.drawer_is_open = computers, False, False
        self.lay(game)
        self._plan_like_this_game()

    def on_new(self, _: str) -> None:
        old, dice = self.course, "hand" if self.next_by_hand else "seeded"
        game = Game(
            list(self.next_seats), rules=self.next_rules, board=self.game.board, seed=old.seed, dice=dice
        )
        course_of(game).number = old.number + 1
        self._begin(game, {color: who for color, who in self.next_seats.items() if who})

    def _last_own_turn(self) -> int | None:
        """The latest turn in which a person chose, or with computers alone, the latest of all."""
        watched = set(self.computers) >= set(self.game.colors)
        for step in reversed(self.course.steps):
            if step.asked and (
                watched or step.before.colors[turn.decider(step.before)] not in self.computers
            ):
                return step.before.turns
        return None

    def on_undo(self, _: str) -> None:
        game, number = self.game, self._last_own_turn()
        if number is not None:
            self.course.rewind_to_turn(number)
        elif self._earlier:
            game, self.computers = self._earlier.pop()
        self.lay(game)
        self.paused = set(self.computers) >= set(game.colors)

    def on_seat(self, value: str) -> None:
        color, _, who = value.partition(" ")
        if who == "-":
            self.next_seats.pop(color, None)
        else:
            self.next_seats[parse_color(color)] = self._players[who] if who else None

    def on_rule(self, value: str) -> None:
        rules = self.next_rules
        if value in _SWITCHES:
            self.next_rules = rules_from_table(Rules, vars(rules) | {value: not getattr(rules, value)})
        elif value.isdecimal():
            self.next_rules = replace(rules, center=int(value))
        else:
            self.next_rules = rules_from_table(
                Rules, vars(rules) | {"duels": value, "defense": rules.defense and value != "off"}
            )

    def on_pause(self, _: str) -> None:
        self.paused = not self.paused

    def on_ask_all(self, _: str) -> None:
        self.asks_all = not self.asks_all

    def on_real_die(self, _: str) -> None:
        self.next_by_hand = not self.next_by_hand

    def on_load(self, _: str) -> str:
        game = load(self.path)
        self._begin(game, {color: who for color, who in self.computers.items() if color in game.colors})
        return f"Opened {self.path}."

    def render(self) -> Markup:
        seats = (
            f"{color.capitalize()}: {self.computers[color].name if color in self.computers else 'a person'}"
            for color in self.game.colors
        )
        bar = box(
            "bar",
            box("grow muted", " · ".join(seats)),
            self.pace_select(),
            button("Resume" if self.paused else "Pause", "pause"),
            self.drawer_button("Setup"),
            button("Undo", "undo", enabled=self._last_own_turn() is not None or bool(self._earlier)),
            button("New game", "new", primary=bool(self.game.outcome)),
        )
        return join(
            (bar, self._setup(), box("tirnoval", self.board(), box("aside", self.prompt(), self.story())))
        )

    def _setup(self) -> Markup:
        rules, seats = self.next_rules, []
        for color in (*COLORS[4:], *COLORS[:4]):
            options = {
                f"{color} -": "nobody",
                f"{color} ": "a person",
                **{f"{color} {name}": name for name in self._players},
            }
            who = self.next_seats.get(color)
            chosen = who.name if who else "" if color in self.next_seats else "-"
            seats.append(select(color.capitalize(), "seat", options, f"{color} {chosen}"))
        duels = {kind: kind.replace("_", " ") for kind in map(str, options_of(Rules)["duels"].values)}
        options_row = (
            select("Center", "rule", {str(n): str(n) for n in range(10, 21)}, str(rules.center)),
            select("Duels", "rule", duels, str(rules.duels or "off")),
            *(switch(label, "rule", getattr(rules, name), name) for name, label in _SWITCHES.items()),
        )
        start = (
            switch("I roll a real die", "real_die", self.next_by_hand),
            button("Start", "new", primary=True),
        )
        now = (switch("Ask every choice", "ask_all", self.asks_all), self.game_file_controls())
        rows = (
            ("", join(seats)),
            ("Rules", join(options_row)),
            ("Next game", join(start)),
            ("Look", self.look_switches()),
            ("This game", join(now)),
        )
        return drawer(self.drawer_is_open, "Setup", *rows)
