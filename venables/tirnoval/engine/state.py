"""The table between decisions: where everything is, and what that allows. `turn.py` changes it."""

from __future__ import annotations

import copy
from dataclasses import dataclass
from typing import Literal

from venables.tirnoval.engine.board import (
    CENTER,
    GATES,
    LETTERS,
    RING_SIZES,
    RINGS,
    Board,
    contacts,
    layout_of,
    notched_tiles,
    spread,
    tiles_in,
)
from venables.tirnoval.engine.rules import Rules

# Where a token is, when it is on no tile.
HOME, OUT = -1, -2
# Beside the colors' letters: a marble of the center, and a defending token.
NEUTRAL, TOKEN = "N", "T"
FACES = 6  # of the die
ROLLS = range(1, FACES + 1)

Phase = Literal["supply", "target", "defense", "roll", "remove", "trade", "token", "carry", "pass"]


@dataclass(frozen=True)
class Outcome:
    """The end of a game.

    Args:
        winner: A color, or None if the game is unfinished.
        reason: "center", "blockade", "outlast" or "unfinished".
        score: The points of a game of solitaire, and otherwise None.

    Example:
        >>> print(tirnoval.Outcome("green", "center"))
        Green wins by capturing the center.
    """

    winner: str | None
    reason: Literal["center", "blockade", "outlast", "unfinished"]
    score: int | None = None

    def __str__(self) -> str:
        if self.winner is None:
            return "Nobody can move, so the game ends unfinished."
        how = {"center": "capturing the center", "blockade": "blockade", "outlast": "outlasting every rival"}
        score = "" if self.score is None else f", with a score of {self.score}"
        return f"{self.winner.capitalize()} wins by {how[self.reason]}{score}."


class State:
    """Mutable, for the speed of simulation. Players are seats, in the order of play."""

    def __init__(self, colors: tuple[str, ...], rules: Rules, board: Board) -> None:
        self.colors, self.rules, self.board = colors, rules, board
        self.letters = [LETTERS[color] for color in colors]
        self.names = [color.capitalize() for color in colors]
        self.contacts = contacts(rules.sides_only)
        self._notched = notched_tiles(board)
        self.marbles = [*layout_of(board), NEUTRAL * rules.center]
        self.homes = dict.fromkeys(LETTERS.values(), 0)
        self.tokens = [HOME] * len(colors)
        self.claims = [0] * len(colors)
        self.displaced = [0] * len(colors)
        self.seat = self.turns = self.passes = self.rolls = 0
        self.round = 1
        self.outcome: Outcome | None = None
        # The turn in progress. Marbles `traded` from home are back there, but not for use.
        self.phase: Phase = "target"
        self.open_tiles = 0  # the `targets`, as the turn began
        self.target = self.roll = self.traded = 0
        self.defender: int | None = None
        self.in_duel = False
        if rules.diceless:
            for tile in range(RING_SIZES[1]):
                for letter in self.marbles[tile]:
                    self.homes[letter] += 1
                self.marbles[tile] = ""

    def copy(self) -> State:
        twin = copy.copy(self)
        for name in ("marbles", "homes", "tokens", "claims", "displaced"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def name(self, seat: int) -> str:
        return self.names[seat]

    def army(self, seat: int) -> int:
        tile = self.tokens[seat]
        if tile == HOME:
            return self.homes[self.letters[seat]] - (self.traded if seat == self.seat else 0)
        return 0 if tile == OUT else len(self.marbles[tile])

    def add_to_army(self, seat: int, count: int) -> None:
        tile, letter = self.tokens[seat], self.letters[seat]
        if tile == HOME:
            self.homes[letter] += count
        else:
            self.marbles[tile] = letter * (len(self.marbles[tile]) + count)

    def claimant(self, tile: int) -> int | None:
        return next((seat for seat, claims in enumerate(self.claims) if claims >> tile & 1), None)

    def barred(self, seat: int) -> int:
        """The tiles that rivals' claims close to a player: those without a notch of its color."""
        return (sum(self.claims) - self.claims[seat]) & ~self._notched[self.colors[seat]]

    def closed(self, seat: int) -> int:
        """The tiles that a player may not attack, for claims or for tokens."""
        closed = self.barred(seat)
        for rival, tile in enumerate(self.tokens):
            if rival != seat and tile >= 0 and not (self.rules.duels and self._allows_duel(seat, tile)):
                closed |= 1 << tile
        return closed

    def _allows_duel(self, seat: int, tile: int) -> bool:
        is_notched = self._notched[self.colors[seat]] >> tile & 1
        return RINGS[tile] > 1 and bool(is_notched or not self.marbles[tile])

    def touching(self, seat: int) -> int:
        tile = self.tokens[seat]
        return GATES[self.colors[seat]] if tile == HOME else self.contacts[tile]

    def targets(self) -> int:
        return self.touching(self.seat) & ~self.closed(self.seat)

    def players_with_route(self) -> list[int]:
        """The seats still in the game that could reach the center, from their start area or their token."""
        seats = []
        for seat, tile in enumerate(self.tokens):
            if tile != OUT:
                leading_in = spread(1 << CENTER, ~self.barred(seat), self.rules.sides_only)
                if GATES[self.colors[seat]] & leading_in or self.touching(seat) & leading_in:
                    seats.append(seat)
        return seats

    def supply_sources(self) -> list[int]:
        """HOME and the claims of the chain, if a chain joins the mover's tile to its start area."""
        seat, tile = self.seat, self.tokens[self.seat]
        if not self.rules.supply or tile == HOME:
            return []
        chain = spread(1 << tile, self.claims[seat] | 1 << tile, self.rules.sides_only)
        if not chain & GATES[self.colors[seat]]:
            return []
        claims = list(tiles_in(chain & ~(1 << tile)))
        return [HOME, *claims] if self.homes[self.letters[seat]] else claims

    def defenders(self) -> str:
        """What is left to remove from the target. A defending token goes last."""
        marbles = self.marbles[self.target]
        return marbles if self.defender is None else marbles + TOKEN

    def prospects(self, tile: int) -> tuple[int, int]:
        """For the mover's attack on a tile: the marbles that would join, and the pieces to remove."""
        marbles = self.marbles[tile]
        recruits = marbles.count(self.letters[self.seat])
        resistance = len(marbles) - recruits
        return recruits, resistance + 1 if tile in self.tokens else resistance

    def winning_rolls(self, resistance: int, army: int) -> int:
        """How many of the die's six faces capture. Without a die it is all or none."""
        if self.rules.diceless:
            return FACES if army >= resistance else 0
        lowest_roll = resistance - army
        return min(FACES, max(0, FACES - lowest_roll + 1))

    def winning_rolls_against(self, brought: int | None) -> int:
        """In the attack under way, if the claimant brings the token and so many marbles, or stays away."""
        defense = 0 if brought is None else brought + 1
        return self.winning_rolls(len(self.marbles[self.target]) + defense, self.army(self.seat))

    def possible_defender(self, tile: int) -> int | None:
        """The rival who may come to defend this tile if the mover attacks it."""
        claimant = self.claimant(tile) if self.rules.defense and RINGS[tile] > 1 else None
        return None if claimant == self.seat else claimant

    def score_parts(self, seat: int) -> tuple[int, int, int]:
        """Solitaire's points for marbles owned and for marbles displaced, and the cost of the turns."""
        held = self.claims[seat] | (1 << self.tokens[seat] if self.tokens[seat] >= 0 else 0)
        owned, rules = sum(len(self.marbles[tile]) for tile in tiles_in(held)), self.rules
        return (
            rules.owned_weight * owned,
            rules.displaced_weight * self.displaced[seat],
            rules.turn_cost * self.turns,
        )

    def score(self, seat: int) -> int:
        owned, displaced, turns = self.score_parts(seat)
        return owned + displaced - turns
