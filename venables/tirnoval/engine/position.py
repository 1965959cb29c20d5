"""A readable snapshot of the table, and constructed start positions."""

from collections.abc import Mapping
from dataclasses import dataclass

from venables.common import checks
from venables.errors import VenablesError
from venables.tirnoval.engine.board import (
    CENTER,
    COLOR_OF,
    MARBLES_OF_A_COLOR,
    NAMES,
    parse_color,
    parse_tile,
    tiles_in,
)
from venables.tirnoval.engine.state import HOME, NEUTRAL, OUT, State


@dataclass(frozen=True)
class Position:
    """A snapshot of the table. Changing its dicts does not change the game.

    Args:
        marbles: Each tile's marbles, as letters.
        homes: The number of marbles in each color's start area.
        tokens: For each player a tile, "home" or "out".
        claims: The color that claims each claimed tile.
        armies: The size of each player's army.
        to_move: The player whose turn it is.

    Example:
        >>> tirnoval.Game(2).position.tokens
        {'green': 'home', 'red': 'home'}
    """

    marbles: dict[str, str]
    homes: dict[str, int]
    tokens: dict[str, str]
    claims: dict[str, str]
    armies: dict[str, int]
    to_move: str

    def __hash__(self) -> int:
        return hash((frozenset(self.marbles.items()), frozenset(self.tokens.items()), self.to_move))


def position_of(state: State) -> Position:
    seats = list(enumerate(state.colors))
    places = {HOME: "home", OUT: "out", **dict(enumerate(NAMES))}
    return Position(
        marbles=dict(zip(NAMES, state.marbles, strict=True)),
        homes={COLOR_OF[letter]: count for letter, count in state.homes.items()},
        tokens={color: places[state.tokens[seat]] for seat, color in seats},
        claims={NAMES[tile]: color for seat, color in seats for tile in tiles_in(state.claims[seat])},
        armies={color: state.army(seat) for seat, color in seats},
        to_move=state.colors[state.seat],
    )


def construct(state: State, marbles: Mapping[str, str], tokens: Mapping[str, str]) -> None:
    """Set tiles and tokens. A player's marbles on a set tile claim it; those off the board are home."""
    for color, name in tokens.items():
        if parse_color(color) not in state.colors:
            raise VenablesError(f"{color} has a token in this position, but is not playing.")
        seat, tile = state.colors.index(parse_color(color)), parse_tile(name)
        if tile == CENTER or tile in state.tokens:
            raise VenablesError(f"A token cannot start on {NAMES[tile]}: it is the center, or is taken.")
        state.tokens[seat], state.marbles[tile] = tile, ""
    for name, text in marbles.items():
        tile, letters = parse_tile(name), checks.instance(f"The marbles on {name}", text, str).upper()
        allowed = NEUTRAL if tile == CENTER else "".join(COLOR_OF)
        if tile in state.tokens:
            allowed = state.letters[state.tokens.index(tile)]
        if len(set(letters)) > 1 or not set(letters) <= set(allowed) or len(letters) > MARBLES_OF_A_COLOR:
            raise VenablesError(
                f"{name} takes marbles of one letter from {allowed}, not {checks.shown(text)}."
            )
        state.marbles[tile] = letters
        if letters[:1] in state.letters and tile not in state.tokens:
            state.claims[state.letters.index(letters[0])] |= 1 << tile
    for letter, color in COLOR_OF.items():
        state.homes[letter] = MARBLES_OF_A_COLOR - "".join(state.marbles).count(letter)
        if state.homes[letter] < 0:
            raise VenablesError(
                f"This puts {-state.homes[letter]} too many {color} marbles on the board. Empty other tiles."
            )
