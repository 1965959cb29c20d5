"""Decisions as users see and answer them: tiles by name, and marbles as letters."""

from dataclasses import dataclass
from typing import Any

from venables.common import checks
from venables.common.words import listed
from venables.errors import IllegalMoveError
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.board import LETTERS, NAMES, parse_tile
from venables.tirnoval.engine.state import HOME, TOKEN, State

Choice = str | int | None


@dataclass(frozen=True)
class Decision:
    """A choice that a game is waiting for. Each kind has its own answers:

    supply: "home", a tile of the chain, or None.
    target: a tile.
    defense: how many marbles come with the token, or None not to defend.
    roll: 1 to 6.
    remove, trade: the marbles to take, such as "BRR". N is a neutral one, and T a defending token.
    token: the letter of one more marble to remove, or None.
    carry: how many marbles advance.

    Args:
        kind: One of the kinds above.
        color: The player who must choose.
        options: Every answer that is allowed.
        default: What is chosen if you do not say. A target and a roll have none.

    Example:
        >>> tirnoval.Game(2).decision
        Decision(kind='target', color='green', options=('1D', '1E'), default=None)
    """

    kind: str
    color: str
    options: tuple[Choice, ...]
    default: Choice


def outward(state: State, choice: Any) -> Choice:
    if state.phase in ("supply", "target") and choice is not None:
        return "home" if choice == HOME else NAMES[choice]
    return choice  # type: ignore[no-any-return]


def word_for(choice: Choice) -> str:
    """An answer as a button and a row of results spell it. Stored rows depend on these words."""
    if choice is None:
        return "no"
    return str(choice) or "none"


def decision_of(state: State) -> Decision:
    options = tuple(outward(state, option) for option in turn.options(state))
    color = state.colors[turn.decider(state)]
    return Decision(state.phase, color, options, outward(state, turn.default(state)))


def inward(state: State, choice: object) -> Any:
    """The option that a user's answer names."""
    phase, meant = state.phase, choice
    text = choice.strip() if isinstance(choice, str) else None
    if choice is None:
        pass
    elif phase in ("supply", "target"):
        meant = HOME if text and text.lower() == "home" else parse_tile(choice)
    elif phase in ("remove", "trade") and text is not None:
        meant = "".join(sorted("".join(text.upper().split()), key=lambda letter: (letter == TOKEN, letter)))
    elif phase == "token" and text:
        meant = LETTERS.get(text.lower(), text.upper())
    else:
        meant = checks.integer(phase, choice, 0)
        if phase == "remove":
            meant = turn.default(state)[:meant] if meant <= state.roll else meant
    if meant not in turn.options(state):
        decision = decision_of(state)
        raise IllegalMoveError(
            f"{decision.color.capitalize()} cannot choose {checks.shown(choice)} as the {phase}. "
            f"The options are {listed(map(repr, decision.options), 'or')}."
        )
    return meant
