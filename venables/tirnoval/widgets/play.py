"""A game for any mix of people and computers."""

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.widgets.controls import WithDrawer, WithGameFile
from venables.common.widgets.html import box, button, drawer, join, select, switch
from venables.common.widgets.rule_picker import WithRules
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.board import COLORS
from venables.tirnoval.engine.game import Game, course_of, load
from venables.tirnoval.engine.rules import Rules, listed_colors
from venables.tirnoval.players.lookup import Player, player
from venables.tirnoval.players.strategies import STRATEGIES
from venables.tirnoval.widgets.table import TableController

# Keys in a seat's list. No player's name is empty or begins with a dash.
_NOBODY, _PERSON = "-", ""


class PlayController(TableController, WithDrawer, WithGameFile, WithRules):
    label = "Tirnoval game"
    file_name = "tirnoval.json"
    next_rules: Rules

    def __init__(self, game: Game, computers: dict[str, Player], look: Look, pace: float) -> None:
        super().__init__(look, pace)
        self.computers = computers
        self._players = {name: player(name) for name in STRATEGIES} | {
            who.name: who for who in computers.values()
        }
        self._earlier: list[tuple[Game, dict[str, Player]]] = []
        self.put_on_table(game)
        self._plan_like_this_game()

    def _plan_like_this_game(self) -> None:
        self.next_rules, self.next_by_hand = self.game.rules, self.course.by_hand
        self.next_seats = {color: self.computers.get(color) for color in self.game.colors}

    def _begin(self, game: Game, computers: dict[str, Player]) -> None:
        self._earlier.append((self.game, self.computers))
        self.computers, self.paused, self.drawer_is_open = computers, False, False
        self.put_on_table(game)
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
        self.put_on_table(game)
        self.paused = set(self.computers) >= set(game.colors)

    def on_seat(self, color: str, choice: str) -> None:
        if choice == _NOBODY:
            self.next_seats.pop(color, None)
        else:
            self.next_seats[color] = self._players.get(choice)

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
            self.pause_button(),
            self.drawer_button("Setup"),
            button("Undo", "undo", enabled=self._last_own_turn() is not None or bool(self._earlier)),
            button("New game", "new", primary=bool(self.game.outcome)),
        )
        return join(
            (bar, self._setup(), box("tirnoval", self.board(), box("aside", self.prompt(), self.story())))
        )

    def _seat_select(self, color: str) -> Markup:
        options = {_NOBODY: "nobody", _PERSON: "a person", **{name: name for name in self._players}}
        chosen = _NOBODY
        if color in self.next_seats:
            who = self.next_seats[color]
            chosen = who.name if who else _PERSON
        return select(color.capitalize(), f"seat {color}", options, chosen)

    def _setup(self) -> Markup:
        seats = map(self._seat_select, listed_colors(len(COLORS)))
        start = (
            switch("I roll a real die", "real_die", self.next_by_hand),
            button("Start", "new", primary=True),
        )
        now = (switch("Ask every choice", "ask_all", self.asks_all), self.game_file_controls())
        rows = (
            ("", join(seats)),
            ("Rules", self.rule_controls()),
            ("Next game", join(start)),
            ("Look", self.look_switches()),
            ("This game", join(now)),
        )
        return drawer(self.drawer_is_open, "Setup", *rows)
