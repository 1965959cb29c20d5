"""Plays the games of the study of the questions of Tirnoval's author: python data/tirnoval_questions.py"""

import random
from functools import cache
from pathlib import Path

import pandas as pd

from venables import analysis, tirnoval

HERE = Path(__file__).parent
SEED, CENTER = 15, "6"
RIVALS = ("red", "yellow", "blue", "aqua")  # clockwise from Green
OPTIONS = {
    "none": tirnoval.Rules(),
    "sides only": tirnoval.Rules(sides_only=True),
    "supply": tirnoval.Rules(supply=True),
    "diceless": tirnoval.Rules(diceless=True),
    "duels, loser out": tirnoval.Rules(duels="eliminate"),
    "duels, loser home": tirnoval.Rules(duels="send_home"),
    "duels, defender out": tirnoval.Rules(duels="defender_out"),
    "defense, loser home": tirnoval.Rules(duels="send_home", defense=True),
}
KEPT = ["seed", "opening", "first_player", "second_player", "result", "reason", "rounds"]
BOARD, BUILDER = tirnoval.Board.default(), tirnoval.player("builder")


def wall_around(color: str) -> set[str]:
    """The tiles that shut a color in: those around the one tile by its start that has its notch."""
    (gate,) = (tile for tile in BOARD.gates(color) if color in BOARD.notches(tile))
    return set(BOARD.neighbors(gate))


@cache
def steps_to(goals: frozenset[str]) -> dict[str, int]:
    steps, reached = dict.fromkeys(goals, 0), sorted(goals)
    for tile in reached:
        for other in set(BOARD.neighbors(tile)) - steps.keys():
            steps[other] = steps[tile] + 1
            reached.append(other)
    return steps


def blocker(game, rng):
    """Claims the wall around its rival's start, by sure attacks where it can. Then it plays as builder."""
    decision, position = game.decision, game.position
    here, army = position.tokens[decision.color], position.armies[decision.color]
    wall = wall_around(next(color for color in game.colors if color != decision.color))
    if decision.kind == "carry":
        return max(army - 1, 0) if here in wall else army
    missing = frozenset(tile for tile in wall if position.claims.get(tile) != decision.color and tile != here)
    if decision.kind != "target" or not missing:
        return BUILDER(game, rng)

    def promise(tile):
        recruits = position.marbles[tile].count(decision.color[0].upper()) * (tile not in position.claims)
        wanted = recruits if army < len(missing) else 0
        is_undoing = tile in wall - missing
        return 3 * game.odds(tile) + wanted - 2 * steps_to(missing)[tile] - is_undoing + rng.random()

    return max(decision.options, key=promise)


def shuffled_board(seed: int) -> tirnoval.Board:
    """The same tiles, in other places within rings 2 to 5. It is still alike from each corner."""
    rng, notches = random.Random(seed), {}
    for ring in "12345":
        tiles = [tile for tile in BOARD.tiles if tile[0] == ring]
        side = len(tiles) // 5
        starts = (
            [place + side * rng.randrange(5) for place in rng.sample(range(side), side)]
            if ring > "1"
            else [0]
        )
        for place, tile in enumerate(tiles):
            source = tiles[(starts[place % side] + side * (place // side)) % len(tiles)]
            notches[tile] = "".join(color[0] for color in BOARD.notches(source))
    return tirnoval.Board(notches)


def with_attacks(games: pd.DataFrame) -> pd.DataFrame:
    """Adds what the study asks of the turns: each side's recruits, and the attacks on the center."""
    games, turns = games.reset_index(drop=True), tirnoval.turns(games)
    attacks = turns[turns.target == CENTER].astype({"side": str})
    first = attacks.drop_duplicates("row").set_index("row")
    answer = attacks[attacks.side != attacks.row.map(first.side)].drop_duplicates("row").set_index("row")
    # The faces of the die that would have taken a center which nobody had touched.
    faces_if_whole = (7 - games.center + answer.army).clip(0, 6)
    recruits = turns.groupby(["row", "side"], observed=True).recruits.sum().unstack()
    return games[KEPT].assign(
        attempts=(attacks.side == attacks.result.astype(str)).groupby(attacks.row).sum(),
        first_attacker=first.side,
        first_attack_won=first.captured,
        rivals_faces=(6 * answer.odds).round(),
        rivals_faces_if_whole=faces_if_whole,
        first_recruits=recruits["first"],
        second_recruits=recruits["second"],
    )


def at_each_corner(play, count: int) -> pd.DataFrame:
    """Green begins, against a rival at each corner in turn. Each corner has dice of its own."""
    runs = [
        play(count, ("green", rival), SEED + place).assign(rival=rival) for place, rival in enumerate(RIVALS)
    ]
    return pd.concat(runs, ignore_index=True)


def self_play(level: str, **options):
    def play(count, colors, seed):
        return with_attacks(
            tirnoval.simulate(
                count, players=(level, level), colors=colors, seed=seed, progress=False, **options
            )
        )

    return play


def under_options(count, colors, seed):
    games = analysis.sweep(OPTIONS, count, players=["builder"], colors=colors, seed=seed, progress=False)
    return games[KEPT].assign(setting=games.variant.astype(str))


def blockades(opponent: str):
    def play(count, colors, seed):
        options = {"colors": colors, "seed": seed, "max_rounds": 100, "progress": False}
        return tirnoval.simulate(count, players=(blocker, opponent), **options)[KEPT]

    return play


def study_games(most: int = 1_000) -> pd.DataFrame:
    """`most` limits the games of each run."""
    runs = [
        at_each_corner(self_play(level, rules=tirnoval.Rules(center=size)), min(most, 100)).assign(
            study="center", setting=str(size)
        )
        for size in (10, 12, 15, 18, 20)
        for level in ("rush", "builder", "planner")
    ]
    runs.append(
        at_each_corner(self_play("builder"), min(most, 600)).assign(study="seats", setting="our layout")
    )
    runs += [
        at_each_corner(self_play("builder", board=shuffled_board(seed)), min(most, 150)).assign(
            study="seats", setting=f"shuffle {seed}"
        )
        for seed in range(1, 5)
    ]
    runs.append(at_each_corner(under_options, min(most, 150)).assign(study="options"))
    runs += [
        at_each_corner(blockades(level), min(most, 50)).assign(study="blockade", setting=level)
        for level in ("random", "rush", "builder", "planner")
    ]
    games = pd.concat([run.astype(object) for run in runs], ignore_index=True).convert_dtypes()
    return games.assign(format_version=1)


if __name__ == "__main__":
    study_games().to_parquet(HERE / "tirnoval-questions.parquet", compression="zstd", compression_level=19)
