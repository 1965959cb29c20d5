"""`tirnoval.play` and `tirnoval.replay`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from venables import _checks, _seeds
from venables._files import PathLike
from venables.drawing.style import Style, checked_style
from venables.errors import VenablesError
from venables.tirnoval import turn
from venables.tirnoval.board import COLORS, Board, parse_color
from venables.tirnoval.game import Game
from venables.tirnoval.players import Player, PlayerLike, player
from venables.tirnoval.record import load
from venables.tirnoval.rules import DUELS, Rules, listed_colors, rules_from_table
from venables.tirnoval.strategies import STRATEGIES
from venables.tirnoval.table import TableController
from venables.widgets.files import FileField
from venables.widgets.html import box, button, drawer, join, pace_select, select, slider, switch
from venables.widgets.panel import Panel

_SWITCHES = {"sides_only": "Sides only", "supply": "Supply", "defense": "Defense", "diceless": "Diceless"}


def play(
    *,
    players: Sequence[PlayerLike | None] | Mapping[str, PlayerLike | None] | None = None,
    game: Game | None = None,
    rules: Rules | None = None,
    board: Board | None = None,
    seed: int | None = None,
    dice: str = "seeded",
    pace: float = 0.7,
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
        raise VenablesError(f'players must be a list such as [None, "rush"], not {_checks.shown(players)}.')
    colors = listed_colors(list(players) if isinstance(players, Mapping) else len(players))
    seated = list(players.values() if isinstance(players, Mapping) else players)
    if game is None:
        game = Game(colors, rules=rules, board=board, seed=seed, dice=dice)
    else:
        game = _checks.instance("game", game, Game).copy(seed=seed)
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
    return Panel(
        PlayController(game, computers, checked_style(palette, letters), _checks.number("pace", pace, 0, 60))
    )


def replay(
    game: Game | PathLike, *, pace: float = 0.7, palette: str = "standard", letters: bool = True
) -> Panel:
    """A widget that steps through a game, or a saved game's file, phase by phase."""
    game = game.copy() if isinstance(game, Game) else load(game)
    return Panel(ReplayController(game, checked_style(palette, letters), _checks.number("pace", pace, 0, 60)))


class PlayController(TableController):
    label = "Tirnoval game"

    def __init__(self, game: Game, computers: dict[str, Player], style: Style, pace: float) -> None:
        super().__init__(style, pace)
        self.computers, self.file, self.showing_setup = computers, FileField("tirnoval.json"), False
        self._players = {name: player(name) for name in STRATEGIES} | {
            who.name: who for who in computers.values()
        }
        self._earlier: list[tuple[Game, dict[str, Player]]] = []
        self.lay(game)
        self._plan_like_this_game()

    def _plan_like_this_game(self) -> None:
        self.next_rules, self.next_by_hand = self.game.rules, self.game._by_hand
        self.next_seats = {color: self.computers.get(color) for color in self.game.colors}

    def _begin(self, game: Game, computers: dict[str, Player]) -> None:
        self._earlier.append((self.game, self.computers))
        self.computers, self.paused, self.showing_setup = computers, False, False
        self.lay(game)
        self._plan_like_this_game()

    def on_new(self, _: str) -> None:
        old, dice = self.game, "hand" if self.next_by_hand else "seeded"
        game = Game(list(self.next_seats), rules=self.next_rules, board=old.board, seed=old._seed, dice=dice)
        game._number = old._number + 1
        self._begin(game, {color: who for color, who in self.next_seats.items() if who})

    def _last_own_turn(self) -> int | None:
        """The latest turn in which a person chose, or with computers alone, the latest of all."""
        watched = set(self.computers) >= set(self.game.colors)
        for step in reversed(self.game._steps):
            if step.asked and (
                watched or step.before.colors[turn.decider(step.before)] not in self.computers
            ):
                return step.before.turns
        return None

    def on_undo(self, _: str) -> None:
        game, number = self.game, self._last_own_turn()
        if number is not None:
            game._rewind(next(index for index, step in enumerate(game._steps) if step.before.turns == number))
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
            self.next_rules = rules_from_table(vars(rules) | {value: not getattr(rules, value)})
        elif value.isdecimal():
            self.next_rules = replace(rules, center=int(value))
        else:
            self.next_rules = rules_from_table(
                vars(rules) | {"duels": value, "defense": rules.defense and value != "off"}
            )

    def on_toggle(self, name: str) -> None:
        if name in ("asks_all", "paused", "showing_setup", "next_by_hand"):
            setattr(self, name, not getattr(self, name))

    def on_palette(self, _: str) -> None:
        self.style = replace(
            self.style, palette="colorblind" if self.style.palette == "standard" else "standard"
        )

    def on_pace(self, value: str) -> None:
        self.pace = float(value)

    def on_file(self, name: str) -> None:
        self.file.name = name

    def on_save(self, _: str) -> str:
        self.game.save(path := self.file.path_to_write())
        return f"Saved the game to {path}."

    def on_load(self, _: str) -> str:
        game = load(self.file.path)
        self._begin(game, {color: who for color, who in self.computers.items() if color in game.colors})
        return f"Opened {self.file.path}."

    def render(self) -> Markup:
        seats = (
            f"{color.capitalize()}: {self.computers[color].name if color in self.computers else 'a person'}"
            for color in self.game.colors
        )
        bar = box(
            "bar",
            box("grow muted", " · ".join(seats)),
            pace_select(self.pace),
            button("Resume" if self.paused else "Pause", "toggle", "paused"),
            button("Setup", "toggle", "showing_setup", aria_expanded=str(self.showing_setup).lower()),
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
        duels = {kind: kind.replace("_", " ") for kind in ("off", *DUELS)}
        options_row = (
            select("Center", "rule", {str(n): str(n) for n in range(10, 21)}, str(rules.center)),
            select("Duels", "rule", duels, str(rules.duels or "off")),
            *(switch(label, "rule", getattr(rules, name), name) for name, label in _SWITCHES.items()),
        )
        start = (
            switch("I roll a real die", "toggle", self.next_by_hand, "next_by_hand"),
            button("Start", "new", primary=True),
        )
        now = (
            switch("Ask every choice", "toggle", self.asks_all, "asks_all"),
            switch("Color-blind", "palette", self.style.palette == "colorblind"),
            self.file.render(),
            button("Save", "save"),
            button("Load", "load"),
        )
        rows = (
            ("", join(seats)),
            ("Rules", join(options_row)),
            ("Next game", join(start)),
            ("This game", join(now)),
        )
        return drawer(self.showing_setup, "Setup", *rows)


class ReplayController(TableController):
    label = "Tirnoval replay"

    def __init__(self, game: Game, style: Style, pace: float) -> None:
        super().__init__(style, pace)
        self.lay(game)
        self.shown, self.paused = 0, True

    def is_live(self) -> bool:
        return False

    def on_seek(self, value: str) -> None:
        self.shown, self.paused = max(0, min(int(value), len(self.game._steps))), True

    def on_step(self, value: str) -> None:
        self.on_seek(str(self.shown + (1 if value.split()[-1] in ("right", "down") else -1)))

    def on_autoplay(self, _: str) -> None:
        if self.shown == len(self.game._steps):
            self.shown, self.paused = 0, True
        self.paused = not self.paused

    def on_play_on(self, _: str) -> None:
        game = self.game.copy(seed=_seeds.resolve(None))
        game._rewind(self.shown)
        game._skip_forced()
        self.paused, self.guest = True, PlayController(game, {}, self.style, self.pace)

    def render(self) -> Markup:
        bar = box(
            "bar",
            button("Autoplay" if self.tick_delay() is None else "Pause", "autoplay"),
            slider("Step", "seek", self.shown, len(self.game._steps)),
            button("Play on from here", "play_on"),
        )
        return join(
            (
                bar,
                box(
                    "tirnoval", self.board(), box("aside", self.prompt(), self.story()), data_steers="replay"
                ),
            )
        )
