"""A second search for the coach's tests. It uses only `Game`."""

import random
from functools import cache, lru_cache

import venables as vn
from tests.support import VARIANTS, played
from venables.classic.coach.judging import judge
from venables.classic.engine.game import split_turns
from venables.classic.players import plain

HOUSE_MIXES = [
    vn.Rules(pieces=6, turn_limit=3, quiet_opening=True),
    vn.Rules(pieces=8, min_pieces=6, same_square=False, same_color=False),
    vn.Rules(pieces=5, min_pieces=3, turn_limit=2, sacrifices=False),
    vn.Rules(pieces=3, turn_limit=10),
]


def ends(game, reach):
    """A new game for each way to end the turn within reach."""
    return _ends(game.position, game.rules, reach)


@lru_cache(maxsize=256)
def _ends(position, rules, reach):
    found, seen, open_games = [], set(), [(vn.Game(position, rules=rules), 0)]
    for game, so_far in open_games:
        for move in game.legal_moves():
            result = game.play(move)
            used = so_far + length([result], reach.unit)
            if used <= reach.number and (key := (result.after, result.captured, used)) not in seen:
                seen.add(key)
                if result.ends_turn:
                    found.append(game.copy())
                else:
                    open_games.append((game.copy(), used))
            game.undo()
    return found


def length(turn, unit):
    return sum(unit == "move" or bool(result.steps) for result in turn)


def capturing(game, reach):
    return [after for after in ends(game, reach) if after.history[-1].captured]


def count(game, side):
    if game.outcome:
        return {side: 100, "draw": 0}.get(game.outcome.result, -100)
    return len(game.position.pieces.of(side)) - len(game.position.pieces.of(side.other))


def after_taking_back(reply, side, sight):
    return max(count(last, side) for last in (reply, *capturing(reply, sight.recapture)))


def prospects(game, side, sight):
    """The count as it stands, and then after each reply that captures."""
    yield count(game, side)
    for reply in capturing(game, sight.reply):
        yield after_taking_back(reply, side, sight)


def worth(game, side, sight):
    return min(prospects(game, side, sight))


def passed(game):
    position = game.position.replace(to_move=game.position.to_move.other)
    return vn.Game(str(position).removesuffix(" 0q"), rules=game.rules)


@cache
def judged_turns(seed, sight, rules=None):
    """The turns of a small game between careless players, each with its verdict."""
    variant, rng = VARIANTS[seed % len(VARIANTS)], random.Random(seed)
    game = vn.Game.new(seed=seed, rules=rules or vn.Rules(**vars(variant) | {"pieces": 3 + seed % 4}))
    for _ in range(20):
        if not game.outcome:
            played(game, rng.choice(plain.endings(game, 60)).moves)
    turns = [turn for turn in split_turns(game.history) if turn[-1].ends_turn]
    return [(turn, game.rules, judge(turn, game.rules, sight, "Rival")) for turn in turns]
