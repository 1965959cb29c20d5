"""The steps of a turn. Each phase has options, a default, and an effect that it tells in a sentence.

Tiles are indices here, and marbles are strings of letters. `apply` trusts that its choice is an option.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Any

from venables.common.words import counted
from venables.tirnoval.engine.board import CENTER, NAMES, called, tiles_in
from venables.tirnoval.engine.state import HOME, NEUTRAL, OUT, ROLLS, TOKEN, Outcome, State


def decider(state: State) -> int:
    claimant = state.claimant(state.target) if state.phase == "defense" else None
    return state.seat if claimant is None else claimant


def options(state: State) -> list[Any]:
    match state.phase:
        case "target":
            return list(tiles_in(state.open_tiles))
        case "carry":
            return list(range(state.army(state.seat) + 1))
        case "supply":
            return [None, *state.supply_sources()]
        case "defense":
            return [None, *range(state.army(decider(state)) + 1)]
        case "roll":
            return list(ROLLS)
        case "remove":
            return [pick for pick in _picks(state) if len(pick) <= state.roll]
        case "trade":
            most = len(default(state))
            return [pick for pick in _picks(state) if len(pick) == most]
        case "token":
            return [None, *sorted(set(state.marbles[state.target]))]
    return [None]


def is_forced(state: State) -> bool:
    """Whether the default is the only option. A lone target is still the player's to name."""
    return state.phase != "target" and len(options(state)) == 1


def default(state: State) -> Any:
    """Use all that there is; draw supply from home alone; do not defend. A target and a roll have none."""
    match state.phase:
        case "supply":
            return HOME if state.homes[state.letters[state.seat]] else None
        case "remove":
            return _first_defenders(state, state.roll)
        case "trade":
            return _first_defenders(state, state.army(state.seat))
        case "token":
            return _first_defenders(state, 1).replace(TOKEN, "") or None
        case "carry":
            return state.army(state.seat)
    return None


def _first_defenders(state: State, count: int) -> str:
    marbles = "".join(sorted(state.marbles[state.target]))
    return (marbles if state.defender is None else marbles + TOKEN)[:count]


def _picks(state: State) -> Sequence[str]:
    """What may be taken from the target. A token comes only with all of its marbles."""
    picks = _handfuls(state.marbles[state.target])
    return picks if state.defender is None else [*picks, picks[-1] + TOKEN]


@lru_cache(maxsize=4096)
def _handfuls(marbles: str) -> tuple[str, ...]:
    """Every distinct one, smallest first."""
    counts = sorted(Counter(marbles).items())
    choices = product(*([letter * n for n in range(count + 1)] for letter, count in counts))
    return tuple(sorted(map("".join, choices), key=len))


def apply(state: State, choice: Any) -> str:
    return _EFFECTS[state.phase](state, choice)


def begin_turn(state: State) -> None:
    state.traded, state.defender, state.in_duel = 0, None, False
    state.open_tiles = state.targets()
    if not state.open_tiles:
        state.phase = "pass"
    else:
        state.phase = "supply" if state.rules.supply and state.supply_sources() else "target"


def _supply(state: State, source: int | None) -> str:
    state.phase = "target"
    if source is None:
        return ""
    if source == HOME:
        state.homes[state.letters[state.seat]] -= 1
    else:
        state.marbles[source] = state.marbles[source][1:]
        _drop_empty_claim(state, source)
    state.add_to_army(state.seat, 1)
    return f"{state.names[state.seat]} draws a marble from {'home' if source == HOME else NAMES[source]}."


def _target(state: State, tile: int) -> str:
    seat, letter = state.seat, state.letters[state.seat]
    state.target, state.passes = tile, 0
    recruits = state.marbles[tile].count(letter)
    told = f"{state.names[seat]} attacks {called(tile)}"
    if recruits:
        state.marbles[tile] = state.marbles[tile].replace(letter, "")
        state.add_to_army(seat, recruits)
        state.claims[seat] &= ~(1 << tile)
        told += f" and recruits {_marbles(recruits)}"
    if tile in state.tokens:
        state.defender, state.in_duel = state.tokens.index(tile), True
        told += f", in a duel with {state.name(state.defender)}"
    if state.rules.defense and state.possible_defender(tile) is not None:
        state.phase = "defense"
    else:
        _open_attack(state)
    return f"{told}."


def _defense(state: State, brought: int | None) -> str:
    defender = decider(state)
    told = f"{state.name(defender)} does not defend it."
    if brought is not None:
        _move(state, defender, brought)
        state.defender, state.in_duel = defender, True
        told = f"{state.name(defender)} defends it, bringing the token and {_marbles(brought)}."
    _open_attack(state)
    return told


def _open_attack(state: State) -> None:
    if not state.defenders():
        state.phase = "carry"
    elif state.rules.diceless:
        _after_step(state, may_trade=True)
    else:
        state.phase = "roll"


def _roll(state: State, roll: int) -> str:
    state.roll, state.phase = roll, "remove"
    state.rolls += 1
    return f"The die shows {roll}."


def _remove(state: State, pick: str) -> str:
    beaten = _take(state, pick)
    _after_step(state, may_trade=True)
    return f"The roll removes {_words(pick)}.{beaten}"


def _trade(state: State, pick: str) -> str:
    state.add_to_army(state.seat, -len(pick))
    state.homes[state.letters[state.seat]] += len(pick)
    state.traded = len(pick)
    beaten = _take(state, pick)
    _after_step(state, may_trade=False)
    return f"{state.names[state.seat]} trades {len(pick)} of the army for {_words(pick)}.{beaten}"


def _after_step(state: State, may_trade: bool) -> None:
    if not state.defenders():
        state.phase = "carry"
    else:
        state.phase = "trade" if may_trade and state.army(state.seat) else "token"


def _token(state: State, letter: str | None) -> str:
    seat = state.seat
    _take(state, letter or "")
    told = "The attack fails, though the token removes one more marble" if letter else "The attack fails"
    fate = _lose(state, seat, is_out=state.in_duel and state.rules.duels == "eliminate")
    return f"{told}.{fate}{_end_turn(state)}"


def _carry(state: State, carried: int) -> str:
    seat, origin, left = state.seat, state.tokens[state.seat], state.army(state.seat) - carried
    _move(state, seat, carried)
    told = f"{state.names[seat]} advances with {_marbles(carried)}"
    if left and origin != HOME:
        told += f", leaving {left} to claim {NAMES[origin]}"
    return f"{told}.{_end_turn(state)}"


def _pass(state: State, _: None) -> str:
    state.passes += 1
    return f"{state.names[state.seat]} has no tile to attack, and passes.{_end_turn(state)}"


def _move(state: State, seat: int, carried: int) -> None:
    """Bring a token and some of its army to the target. What stays on a tile claims it."""
    origin = state.tokens[seat]
    if carried:
        state.add_to_army(seat, -carried)
    if origin != HOME and state.marbles[origin]:
        state.claims[seat] |= 1 << origin
    state.tokens[seat] = state.target
    state.claims[seat] &= ~(1 << state.target)
    if carried:
        state.add_to_army(seat, carried)


def _take(state: State, pick: str) -> str:
    tile, told = state.target, ""
    for letter in pick:
        if letter == TOKEN:
            assert state.defender is not None
            told = _lose(state, state.defender, is_out=state.rules.duels != "send_home")
            state.defender = None
            continue
        state.marbles[tile] = state.marbles[tile].replace(letter, "", 1)
        state.displaced[state.seat] += 1
        if letter != NEUTRAL:
            state.homes[letter] += 1
    _drop_empty_claim(state, tile)
    return told


def _drop_empty_claim(state: State, tile: int) -> None:
    if not state.marbles[tile] and any(state.claims):
        state.claims = [claims & ~(1 << tile) for claims in state.claims]


def _lose(state: State, seat: int, is_out: bool) -> str:
    state.tokens[seat] = OUT if is_out else HOME
    if is_out:
        state.claims[seat] = 0
    return f" {state.names[seat]} {'is out' if is_out else 'goes home'}."


def _end_turn(state: State) -> str:
    state.turns += 1
    state.traded = 0
    state.outcome = _outcome(state)
    if state.outcome:
        return f" {state.outcome}"
    while True:
        state.seat = (state.seat + 1) % len(state.colors)
        if state.seat == 0:
            state.round += 1
        if state.tokens[state.seat] != OUT:
            begin_turn(state)
            return ""


def _outcome(state: State) -> Outcome | None:
    solitaire = len(state.colors) == 1
    if state.tokens[state.seat] == CENTER:
        return Outcome(state.colors[state.seat], "center", state.score(0) if solitaire else None)
    playing = len(state.tokens) - state.tokens.count(OUT)
    if playing == 1 and not solitaire:
        return Outcome(
            state.colors[next(seat for seat, tile in enumerate(state.tokens) if tile != OUT)], "outlast"
        )
    if any(state.claims) and not solitaire and len(with_route := state.players_with_route()) == 1:
        return Outcome(state.colors[with_route[0]], "blockade")
    return Outcome(None, "unfinished") if state.passes >= playing else None


@cache
def _marbles(count: int) -> str:
    return counted(count, "marble")


def _words(pick: str) -> str:
    if TOKEN not in pick:
        return _marbles(len(pick))
    return f"{_marbles(len(pick) - 1)} and the token" if len(pick) > 1 else "the token"


_EFFECTS: dict[str, Callable[[State, Any], str]] = {
    "supply": _supply,
    "target": _target,
    "defense": _defense,
    "roll": _roll,
    "remove": _remove,
    "trade": _trade,
    "token": _token,
    "carry": _carry,
    "pass": _pass,
}
