"""The built-in players. Each answers any decision, given the state and a random draw."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from venables.common.runs.seeds import below
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.board import CENTER, NAMES, contacts, tiles_in
from venables.tirnoval.engine.state import HOME, State

Strategy = Callable[[State, Callable[[], int]], Any]

_FAR = 99
_WAY_IN = 6
_BEAM, _HORIZON = 14, 11


@lru_cache(maxsize=4096)
def _distances(sides_only: bool, barred: int) -> tuple[int, ...]:
    """The turns from each tile to the center, around the barred tiles."""
    distance, edge, near = [_FAR] * len(NAMES), [CENTER], contacts(sides_only)
    distance[CENTER] = 0
    for tile in edge:
        for other in tiles_in(near[tile] & ~barred):
            if distance[other] == _FAR:
                distance[other] = distance[tile] + 1
                edge.append(other)
    return tuple(distance)


@lru_cache(maxsize=4096)
def _attack(resistance: int, army: int, diceless: bool) -> tuple[float, float]:
    """The chance of a capture, and the army that is left on average after one."""
    rolls = [0] if diceless else range(1, 7)
    left = [army - max(resistance - roll, 0) for roll in rolls if army + roll >= resistance]
    return len(left) / len(rolls), sum(left) / max(len(left), 1)


def _best(scored: list[tuple[Any, int]], draw: Callable[[], int]) -> int:
    top = max(scored)[0]
    ties = [tile for score, tile in scored if score == top]
    return ties[below(draw(), len(ties))] if len(ties) > 1 else ties[0]


def _risks_the_game(state: State, tile: int, chance: float) -> bool:
    return state.rules.duels == "eliminate" and tile in state.tokens and chance < 1


def random(state: State, draw: Callable[[], int]) -> Any:
    options = turn.options(state)
    return options[below(draw(), len(options))]


def rush(state: State, draw: Callable[[], int]) -> Any:
    """The shortest way in; among equals, the best odds and then the largest army."""
    if state.phase != "target":
        return turn.default(state)
    distance, army = _distances(state.rules.sides_only, state.barred(state.seat)), state.army(state.seat)
    scored = []
    for tile in tiles_in(state.targets()):
        recruits, resistance = state.prospects(tile)
        chance, left = _attack(resistance, army + recruits, state.rules.diceless)
        scored.append(((not _risks_the_game(state, tile, chance), -distance[tile], chance, left), tile))
    return _best(scored, draw)


def builder(state: State, draw: Callable[[], int]) -> Any:
    """Takes neighbors that add to its army until it could take the center, and otherwise rushes.

    Where supply or defense gives claims a use, it leaves a marble on each tile, as the designer advises.
    """
    rules, army = state.rules, state.army(turn.decider(state))
    if state.phase == "carry" and (rules.supply or rules.defense) and state.tokens[state.seat] != HOME:
        return army - 1 if army > 1 else army
    if state.phase == "defense":
        resistance = len(state.marbles[state.target]) + army + 1
        return army if state.winning_rolls(resistance, state.army(state.seat)) <= 2 else None
    if state.phase != "target":
        return turn.default(state)
    if army + 2 < len(state.marbles[CENTER]):
        gains = []
        for tile in tiles_in(state.targets() & ~state.claims[state.seat]):
            recruits, resistance = state.prospects(tile)
            chance, left = _attack(resistance, army + recruits, rules.diceless)
            if chance > 0.6 and left > army:
                gains.append((chance * left, tile))
        if gains:
            return _best(gains, draw)
    return rush(state, draw)


class _Route(NamedTuple):
    estimate: float
    first: int
    tile: int
    visited: int
    army: float
    recruited: int
    alive: float
    cost: float


def planner(state: State, draw: Callable[[], int]) -> Any:
    """Follows the route with the fewest expected turns, failures and fresh starts included."""
    weakens_center = state.target == CENTER and len(state.colors) > 1
    if state.phase == "token" and weakens_center and _rival_is_nearer(state):
        return None
    if state.phase == "remove" and weakens_center and _rival_is_nearer(state):
        hopeless = state.roll + state.army(state.seat) < len(state.defenders())
        return "" if hopeless else turn.default(state)
    if state.phase != "target":
        return turn.default(state)

    seat, diceless = state.seat, state.rules.diceless
    distance, closed = _distances(state.rules.sides_only, state.barred(seat)), state.closed(seat)
    center, prospects = len(state.marbles[CENTER]), [state.prospects(tile) for tile in range(len(NAMES))]
    here, army = state.tokens[seat], state.army(seat)
    stock = state.homes[state.letters[seat]] + (army if here != HOME else 0)

    def shortfall(army: float, marbles: float) -> float:
        """Roughly, the extra turns that an army too small for the center will cost."""
        return min(1.5 * _WAY_IN, 0.8 * max(0.0, marbles - army - 2 * (not diceless)))

    routes = [_Route(0, -1, here, 0 if here == HOME else 1 << here, army, 0, 1.0, 0.0)]
    finished: list[tuple[float, int]] = []
    for _ in range(_HORIZON):
        longer = []
        for route in routes:
            ahead = state.touching(seat) if route.first < 0 else state.contacts[route.tile]
            for tile in tiles_in(ahead & ~closed & ~route.visited):
                recruits, resistance = prospects[tile]
                strength, recruited = route.army + recruits, route.recruited + recruits
                chance, left = _attack(resistance, round(strength), diceless)
                remaining = center - strength - 4 if tile == CENTER else center
                restart = (
                    _FAR
                    if _risks_the_game(state, tile, chance)
                    else _WAY_IN + shortfall(stock + recruited - 2, remaining)
                )
                restart += 3 * (tile == CENTER and len(state.colors) > 1)  # a rival may finish it off
                cost = route.cost + route.alive * (1 + (1 - chance) * restart)
                first, alive = tile if route.first < 0 else route.first, route.alive * chance
                if tile == CENTER or not alive:
                    finished.append((-round(cost, 6), first))
                else:
                    left += strength - round(strength)
                    estimate = cost + alive * (distance[tile] + shortfall(left, center))
                    longer.append(
                        _Route(estimate, first, tile, route.visited | 1 << tile, left, recruited, alive, cost)
                    )
        routes = sorted(longer)[:_BEAM]
    finished += [(-route.estimate, route.first) for route in routes]
    return _best(finished, draw) if finished else rush(state, draw)


def _rival_is_nearer(state: State) -> bool:
    return any(tile >= 0 for seat, tile in enumerate(state.tokens) if seat != state.seat)


STRATEGIES: dict[str, Strategy] = {"random": random, "rush": rush, "builder": builder, "planner": planner}
