"""The built-in players. Each answers any decision, given the state and a random draw.

Stored results are rebuilt by playing again, so a released strategy's numbers must never change.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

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
        scored = _RouteSearch(state).first_tiles()
        return _best(scored, draw) if scored else rush(state, draw)
    if state.target == CENTER and _rival_is_on_the_board(state):
        if state.phase == "token":
            return None
        if state.phase == "remove" and state.roll + state.army(state.seat) < len(state.defenders()):
            return ""
    return turn.default(state)


def planned_targets(state: State) -> list[int]:
    """The tiles that the planner might attack now. It finds them equally good."""
    scored = _RouteSearch(state).first_tiles()
    return sorted({tile for score, tile in scored if score == max(scored)[0]}) or [rush(state, lambda: 0)]


# Attacks in a row. It is a plain tuple, for speed, and sorts by the first of its parts:
# - the turns that it is expected to take in all;
# - its first tile, its last, and the set of them all;
# - the army at its end, and the marbles recruited on the way;
# - the chance that every attack so far has captured;
# - the expected turns so far, failures and fresh starts included.
_Route = tuple[float, int, int, int, float, int, float, float]
# A tile and its bit, the marbles that would join there, the turns on to the center, and how an attack goes.
_Target = tuple[int, int, int, int, "_Outlooks"]


class _RouteSearch:
    """A beam search for the mover's way to the center."""

    def __init__(self, state: State) -> None:
        self.state, self.openings, seat = state, state.touching(state.seat), state.seat
        self.distance = _distances(state.rules.sides_only, state.barred(seat))
        self.closed = state.closed(seat)
        self.center, self.diceless = len(state.marbles[CENTER]), state.rules.diceless
        self.here, self.army = state.tokens[seat], state.army(seat)
        self.stock = state.homes[state.letters[seat]] + (0 if self.here == HOME else self.army)
        self.targets: dict[int, _Target] = {}
        self.ahead: dict[int, list[_Target]] = {}
        self.scored: list[tuple[float, int]] = []

    def first_tiles(self) -> list[tuple[float, int]]:
        """The score and the first tile of routes that ended or reached the horizon, the best among them."""
        here = self.here
        routes: list[_Route] = [(0, here, here, 0 if here == HOME else 1 << here, self.army, 0, 1.0, 0.0)]
        for _ in range(_HORIZON):
            routes = self.extend(routes)
            if not self.may_catch_up(routes):
                return self.scored
        return self.scored + [(-estimate, first) for estimate, first, *_ in routes]

    def may_catch_up(self, routes: list[_Route]) -> bool:
        """Whether any may yet tie with the best that has ended. It must walk on, or fail and walk in anew."""
        best = -max(self.scored)[0] + 10 ** (1 - _COST_DIGITS) if self.scored else math.inf
        return any(
            cost + survival * min(self.distance[last], 1 + _WAY_IN) <= best
            for _, _, last, _, _, _, survival, cost in routes
        )

    def extend(self, routes: list[_Route]) -> list[_Route]:
        """The best routes that go on after one more attack. Those that end with it are scored."""
        longer: list[_Route] = []
        worst = math.inf  # a route that is expected to take longer is sure to fall outside the beam
        for _, opening, last, visited, brought, gathered, reached, spent in routes:
            for tile, bit, recruits, distance, outlooks in self.ahead.get(last) or self.look_from(last):
                if visited & bit:
                    continue
                chance, left, delay = outlooks[brought + recruits]
                if chance == 1:
                    cost, survival = spent + reached, reached
                else:
                    lost_turns = (1 - chance) * self.restart(
                        tile, chance, brought + recruits, gathered + recruits
                    )
                    cost, survival = spent + reached * (1 + lost_turns), reached * chance
                if tile == CENTER or not survival:
                    self.scored.append((-round(cost, _COST_DIGITS), tile if last == self.here else opening))
                elif (estimate := cost + survival * (distance + delay)) <= worst:
                    first, recruited = tile if last == self.here else opening, gathered + recruits
                    longer.append((estimate, first, tile, visited | bit, left, recruited, survival, cost))
            if len(longer) > _BEAM + _BEAM // 2:
                longer = sorted(longer)[:_BEAM]
                worst = longer[-1][0]
        return sorted(longer)[:_BEAM]

    def look_from(self, last: int) -> list[_Target]:
        tiles = tiles_in((self.openings if last == self.here else self.state.contacts[last]) & ~self.closed)
        for tile in tiles:
            if tile not in self.targets:
                recruits, resistance = self.state.prospects(tile)
                outlooks = _outlooks(resistance, self.center, self.diceless)
                self.targets[tile] = tile, 1 << tile, recruits, self.distance[tile], outlooks
        self.ahead[last] = [self.targets[tile] for tile in tiles]
        return self.ahead[last]

    def restart(self, tile: int, chance: float, army: float, recruited: int) -> float:
        """The turns that winning would still take, if the attack on this tile failed."""
        if _risks_the_game(self.state, tile, chance):
            return _NEVER
        next_army = self.stock + recruited - _LOST_IN_FAILURE
        if tile != CENTER:
            return _WAY_IN + _delay(next_army, self.center, self.diceless)
        turns = _WAY_IN + _delay(next_army, self.center - army - _CENTER_DAMAGE, self.diceless)
        return turns + _RIVAL_PENALTY if len(self.state.colors) > 1 else turns


class _Outlooks(dict[float, tuple[float, float, float]]):
    """By the attacking army, which is an average: its `_attack`, and the `_delay` with what is left."""

    def __init__(self, resistance: int, center: int, diceless: bool) -> None:
        self._resistance, self._center, self._diceless = resistance, center, diceless

    def __missing__(self, army: float) -> tuple[float, float, float]:
        whole_army = round(army)
        chance, left = _attack(self._resistance, whole_army, self._diceless)
        left += army - whole_army
        self[army] = chance, left, _delay(left, self._center, self._diceless)
        return self[army]


_outlooks = lru_cache(maxsize=128)(_Outlooks)


@lru_cache(maxsize=4096)
def _delay(army: float, center: float, diceless: bool) -> float:
    """Roughly, the extra turns that an army too small for the center will cost."""
    missing = center - army - (0 if diceless else _SAFE_ROLL)
    return min(_LONGEST_DELAY, _TURNS_PER_MISSING_MARBLE * max(0.0, missing))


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
