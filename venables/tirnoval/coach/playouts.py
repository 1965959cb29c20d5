"""How long a player still needs to win, found by playing on as `planner` would, while the rivals rest.

The playouts go side by side. Those that stand alike share one decision, and share the die's faces out evenly,
which is far steadier than rolling for each. All of it is counted in whole numbers, so every machine agrees.
"""

from collections.abc import Hashable, Iterator
from itertools import count
from typing import NamedTuple

from venables.common.runs.seeds import PLAY, Stream, below
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.board import CENTER
from venables.tirnoval.engine.state import FACES, HOME, OUT, ROLLS, State
from venables.tirnoval.players.strategies import planner

PLAYOUTS = 144
# A playout that is lost, or goes on for longer, counts as so many turns.
MOST_TURNS = 40
_SEED = 2007


class Outlook(NamedTuple):
    """The mean `turns` until the win, with this one, and the odds of the first attack on the center."""

    turns: float
    odds_at_center: float | None


class _Crowd(NamedTuple):
    """So many playouts that stand alike, and whether they have attacked the center yet."""

    state: State
    size: int
    has_tried: bool


def outlook(state: State, choice: int) -> Outlook:
    """For the player to move, after this choice of a target or of what to carry."""
    seat, stream = state.seat, Stream(_SEED, 0, PLAY)
    crowds, turns, tries, winning_rolls = [_Crowd(state, PLAYOUTS, False)], 0, 0, 0
    for number in range(1, MOST_TURNS + 1):
        faces, onward = count(below(stream.next(), FACES)), dict[Hashable, _Crowd]()
        for before, size, has_tried in crowds:
            rolling = _until_the_roll(before, choice if number == 1 else None)
            tries_now = not has_tried and rolling.target == CENTER
            if tries_now:
                tries, winning_rolls = tries + size, winning_rolls + size * _winning_rolls(rolling, seat)
            for after, share in _rolled(rolling, size, faces):
                if after.outcome or after.tokens[seat] == OUT:
                    has_won = after.outcome and after.outcome.winner == after.colors[seat]
                    turns += share * (number if has_won else MOST_TURNS)
                    continue
                key = _alike(_back_to(after, seat)), has_tried or tries_now
                onward[key] = _Crowd(after, share + (onward[key].size if key in onward else 0), key[1])
        crowds = list(onward.values())
    turns += MOST_TURNS * sum(crowd.size for crowd in crowds)
    return Outlook(turns / PLAYOUTS, winning_rolls / FACES / tries if tries else None)


def _until_the_roll(state: State, choice: int | None) -> State:
    """Or until the turn is over, if no die has a say in it."""
    state, number = state.copy(), state.turns
    if choice is not None:
        turn.apply(state, choice)
    return _played_on(state, number)


def _played_on(state: State, number: int) -> State:
    while state.turns == number and state.phase != "roll":
        turn.apply(state, planner(state, lambda: 0))
    return state


def _winning_rolls(state: State, seat: int) -> int:
    if state.phase == "roll" and not state.outcome:
        return state.winning_rolls(len(state.defenders()), state.army(seat))
    return FACES if state.tokens[seat] == CENTER else 0


def _rolled(state: State, size: int, faces: Iterator[int]) -> Iterator[tuple[State, int]]:
    """The ends of the turn, each with its share of the playouts. `faces` deals out what does not divide."""
    if state.outcome or state.phase != "roll":
        yield state, size
        return
    extra = [next(faces) % FACES + 1 for _ in range(size % FACES)]
    for roll in ROLLS:
        if share := size // FACES + extra.count(roll):
            after = state.copy()
            turn.apply(after, roll)
            yield _played_on(after, state.turns), share


def _back_to(state: State, seat: int) -> State:
    """The rivals' tokens go home with their armies, since in a real game they would not stay in the way."""
    for rival, tile in enumerate(state.tokens):
        if rival != seat and tile >= 0:
            state.marbles[tile], state.tokens[rival] = "", HOME
    state.seat = seat
    turn.begin_turn(state)
    return state


def _alike(state: State) -> Hashable:
    return (
        tuple(state.marbles),
        tuple(state.tokens),
        tuple(state.claims),
        state.homes[state.letters[state.seat]],
    )
