"""The built-in players. Each answers any decision, given the state and a random draw.

Stored results are rebuilt by playing again, so a released strategy's numbers must never change.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from venables.common.runs.seeds import below
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.board import CENTER, NAMES, contacts, tiles_in
from venables.tirnoval.engine.state import HOME, ROLLS, State

Draw = Callable[[], int]
Strategy = Callable[[State, Draw], Any]

STRATEGIES: dict[str, Strategy] = {}

_NEVER = 99  # turns: more than any route takes
_SAFE_ROLL = 2  # the marbles that a player counts on the die to remove

_WORTHWHILE_CHANCE = 0.6  # the builder gathers marbles only at better odds
_BEARABLE_ROLLS = 2  # it defends only if no more of the die's faces would beat it

_BEAM = 14  # the routes that the planner keeps at each length
_HORIZON = 11  # the turns in its longest route
_WAY_IN = 6  # the turns from home to the center
_TURNS_PER_MISSING_MARBLE = 0.8
_LONGEST_DELAY = 1.5 * _WAY_IN  # the most turns that too small an army can cost
_LOST_IN_FAILURE = 2  # the marbles that a failed attack costs the next army
_CENTER_DAMAGE = 4  # what the die and the token remove from the center in a failed attack
_RIVAL_PENALTY = 3  # turns, because a rival may finish off a weakened center
_COST_DIGITS = 6  # costs that agree so far are a tie


def strategy(function: Strategy) -> Strategy:
    """Makes a function a built-in player, under its own name."""
    STRATEGIES[function.__name__] = function
    return function


@strategy
def random(state: State, draw: Draw) -> Any:
    options = turn.options(state)
    return options[below(draw(), len(options))]


@strategy
def rush(state: State, draw: Draw) -> Any:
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


@strategy
def builder(state: State, draw: Draw) -> Any:
    """Takes neighbors that add to its army until it could take the center, and otherwise rushes.

    Where supply or defense gives claims a use, it leaves a marble on each tile, as the designer advises.
    """
    rules, army = state.rules, state.army(turn.decider(state))
    if state.phase == "carry" and (rules.supply or rules.defense) and state.tokens[state.seat] != HOME:
        return army - 1 if army > 1 else army
    if state.phase == "defense":
        resistance = len(state.marbles[state.target]) + army + 1  # the token resists too
        return army if state.winning_rolls(resistance, state.army(state.seat)) <= _BEARABLE_ROLLS else None
    if state.phase == "target" and army + _SAFE_ROLL < len(state.marbles[CENTER]):
        gains = []
        for tile in tiles_in(state.targets() & ~state.claims[state.seat]):
            recruits, resistance = state.prospects(tile)
            chance, left = _attack(resistance, army + recruits, rules.diceless)
            if chance > _WORTHWHILE_CHANCE and left > army:
                gains.append((chance * left, tile))
        if gains:
            return _best(gains, draw)
    return rush(state, draw)


@strategy
def planner(state: State, draw: Draw) -> Any:
    """Follows the route with the fewest expected turns, and does not weaken the center for a rival."""
    if state.phase == "target":
        scored = _RouteSearch(state, state.touching(state.seat)).first_tiles()
        return _best(scored, draw) if scored else rush(state, draw)
    if state.target == CENTER and _rival_is_on_the_board(state):
        if state.phase == "token":
            return None
        if state.phase == "remove" and state.roll + state.army(state.seat) < len(state.defenders()):
            return ""
    return turn.default(state)


def turns_to_win(state: State, tile: int) -> float:
    """The turns that the planner expects the mover to need, if the next attack is on this tile."""
    routes = _RouteSearch(state, 1 << tile).first_tiles()
    return -max(routes)[0] if routes else _NEVER


class _Route(NamedTuple):
    """Attacks in a row. Routes sort by the turns that they are expected to take in all."""

    estimate: float
    first_tile: int
    last_tile: int
    visited: int
    army: float
    recruited: int
    survival: float  # the chance that every attack so far has captured
    cost: float  # the expected turns so far, failures and fresh starts included


class _RouteSearch:
    """A beam search for the mover's way to the center, by one of the tiles in the set `openings`."""

    def __init__(self, state: State, openings: int) -> None:
        self.state, self.openings, seat = state, openings, state.seat
        self.distance = _distances(state.rules.sides_only, state.barred(seat))
        self.closed = state.closed(seat)
        self.prospects = [state.prospects(tile) for tile in range(len(NAMES))]
        self.center = len(state.marbles[CENTER])
        self.safe_roll = 0 if state.rules.diceless else _SAFE_ROLL
        here, army = state.tokens[seat], state.army(seat)
        self.stock = state.homes[state.letters[seat]] + (0 if here == HOME else army)
        self.start = _Route(0, here, here, 0 if here == HOME else 1 << here, army, 0, 1.0, 0.0)
        self.scored: list[tuple[float, int]] = []

    def first_tiles(self) -> list[tuple[float, int]]:
        """The score and the first tile of each route that ended or reached the horizon."""
        routes = [self.start]
        for _ in range(_HORIZON):
            routes = sorted([longer for route in routes for longer in self.extend(route)])[:_BEAM]
        return self.scored + [(-route.estimate, route.first_tile) for route in routes]

    def extend(self, route: _Route) -> list[_Route]:
        """The routes that go on after one more attack. Those that end with it are scored."""
        state, is_start, longer = self.state, route is self.start, []
        ahead = self.openings if is_start else state.contacts[route.last_tile]
        for tile in tiles_in(ahead & ~self.closed & ~route.visited):
            recruits, resistance = self.prospects[tile]
            army, recruited = route.army + recruits, route.recruited + recruits
            whole_army = round(army)
            chance, left = _attack(resistance, whole_army, state.rules.diceless)
            lost_turns = 0 if chance == 1 else (1 - chance) * self.restart(tile, chance, army, recruited)
            cost, survival = route.cost + route.survival * (1 + lost_turns), route.survival * chance
            first = tile if is_start else route.first_tile
            if tile == CENTER or not survival:
                self.scored.append((-round(cost, _COST_DIGITS), first))
                continue
            left += army - whole_army
            estimate = cost + survival * (self.distance[tile] + self.delay(left, self.center))
            visited = route.visited | 1 << tile
            longer.append(_Route(estimate, first, tile, visited, left, recruited, survival, cost))
        return longer

    def restart(self, tile: int, chance: float, army: float, recruited: int) -> float:
        """The turns that winning would still take, if the attack on this tile failed."""
        if _risks_the_game(self.state, tile, chance):
            return _NEVER
        next_army = self.stock + recruited - _LOST_IN_FAILURE
        if tile != CENTER:
            return _WAY_IN + self.delay(next_army, self.center)
        turns = _WAY_IN + self.delay(next_army, self.center - army - _CENTER_DAMAGE)
        return turns + _RIVAL_PENALTY if len(self.state.colors) > 1 else turns

    def delay(self, army: float, center: float) -> float:
        """Roughly, the extra turns that an army too small for the center will cost."""
        return min(_LONGEST_DELAY, _TURNS_PER_MISSING_MARBLE * max(0.0, center - army - self.safe_roll))


@lru_cache(maxsize=4096)
def _distances(sides_only: bool, barred: int) -> tuple[int, ...]:
    """The turns from each tile to the center, around the barred tiles."""
    distance, edge, near = [_NEVER] * len(NAMES), [CENTER], contacts(sides_only)
    distance[CENTER] = 0
    for tile in edge:
        for other in tiles_in(near[tile] & ~barred):
            if distance[other] == _NEVER:
                distance[other] = distance[tile] + 1
                edge.append(other)
    return tuple(distance)


@lru_cache(maxsize=4096)
def _attack(resistance: int, army: int, diceless: bool) -> tuple[float, float]:
    """The chance of a capture, and the army that is left on average after one."""
    rolls = [0] if diceless else ROLLS
    left = [army - max(resistance - roll, 0) for roll in rolls if army + roll >= resistance]
    return len(left) / len(rolls), sum(left) / max(len(left), 1)


def _best(scored: list[tuple[Any, int]], draw: Draw) -> int:
    """The tile with the highest score. The draw breaks a tie."""
    top = max(scored)[0]
    ties = [tile for score, tile in scored if score == top]
    return ties[below(draw(), len(ties))] if len(ties) > 1 else ties[0]


def _risks_the_game(state: State, tile: int, chance: float) -> bool:
    return state.rules.duels == "eliminate" and tile in state.tokens and chance < 1


def _rival_is_on_the_board(state: State) -> bool:
    return any(tile >= 0 for seat, tile in enumerate(state.tokens) if seat != state.seat)
