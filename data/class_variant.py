"""Searches the rules for the variant that is called "For a class": python data/class_variant.py

The search narrows in three rounds, since the slowest level cannot play every variant. The choice is then
played again on fresh seeds, beside its rivals.
"""

from pathlib import Path

import pandas as pd

import venables as vn
from venables import analysis

HERE = Path(__file__).parent
SEED, FRESH_SEEDS = 12, (1201, 1202, 1203, 1204, 1205)
GRID = {
    "pieces": [5, 6, 8],
    "min_pieces": [2, 3, 4],
    "fair_deal": [False, True],
    "quiet_opening": [False, True],
    "turn_limit": [None, 6],
}
GAMES = {"casual": 1_000, "careful": 1_000, "sharp": 1_000, "greedy": 1_000, "planner": 1_000, "expert": 300}
SKILL_PAIR, SKILL_GAMES = ("sharp", "casual"), 400
# The criterion. Of the variants that pass, the one wins whose worst level is nearest to even.
MOST_MOVES, MOST_UNDECIDED, LEAST_SKILL = 60, 0.05, 2 / 3
# A variant this far from even at another level is not worth the expert's time.
HOPELESS_GAP = 0.06
RIVALS = {
    "standard": vn.Rules(),
    "minimum team 4, quiet opening, turn limit 6": vn.Rules(min_pieces=4, quiet_opening=True, turn_limit=6),
    "pieces 6, minimum team 3, fair deal": vn.Rules(pieces=6, min_pieces=3, fair_deal=True),
}
COUNTED = ["variant", *GRID, "seed", "level", "result"]


def counts(variants: dict, levels: list[str], seed: int, most: int = 10_000) -> pd.DataFrame:
    """How many games had each result, and their moves. In the level "skill", first means that sharp won."""
    options, runs = {"seed": seed, "max_turns": 300, "progress": False}, []
    for level in levels:
        if level == "skill":
            games = analysis.sweep(
                variants, min(SKILL_GAMES, most), players=[SKILL_PAIR], swap_sides=True, **options
            )
            sides = games.winner.map(dict(zip(SKILL_PAIR, ("first", "second"), strict=True))).astype(object)
            games["result"] = sides.fillna(games.result.astype(object))
        else:
            games = analysis.sweep(variants, min(GAMES[level], most), players=[level], **options)
        runs.append(games.assign(level=level).astype({"variant": str, "result": str}))
    totals = pd.concat(runs).groupby(COUNTED, sort=False, dropna=False).moves.agg(games="size", moves="sum")
    return totals.reset_index()


def standings(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each variant, with the four parts of the criterion."""
    shares = {
        "score": table.result.map({"first": 1, "second": 0}).fillna(0.5),
        "undecided": ~table.result.isin(["first", "second"]),
    }
    sums = table.assign(**{name: share * table.games for name, share in shares.items()})
    sums = sums.groupby(["variant", "level"])[["games", "moves", *shares]].sum()
    means = sums.div(sums.games, axis=0).unstack("level")
    found = pd.DataFrame(
        {
            "moves": means.moves.casual,
            "undecided": means.undecided.max(axis=1),
            "skill": means.score.skill,
            "gap": (means.score.drop(columns="skill") - 0.5).abs().max(axis=1),
        }
    )
    return found.query("moves <= @MOST_MOVES and undecided <= @MOST_UNDECIDED and skill >= @LEAST_SKILL")


def rules_of(table: pd.DataFrame, names: pd.Index) -> dict[str, vn.Rules]:
    rows = table.drop_duplicates("variant").set_index("variant").loc[names, list(GRID)].astype(object)
    return {name: vn.Rules(**row.dropna()) for name, row in rows.iterrows()}


if __name__ == "__main__":
    search = counts(GRID, ["casual", "skill"], SEED)
    short = rules_of(search, standings(search).index)
    search = pd.concat([search, counts(short, ["careful", "sharp", "greedy", "planner"], SEED)])
    finalists = rules_of(search, standings(search).query("gap <= @HOPELESS_GAP").index)
    search = pd.concat([search, counts(finalists, ["expert"], SEED)])
    best = standings(search[search.variant.isin(finalists)]).gap.nsmallest(2).index
    again = [counts(rules_of(search, best) | RIVALS, [*GAMES, "skill"], seed) for seed in FRESH_SEEDS]
    pd.concat([search, *again]).assign(format_version=1).to_csv(
        HERE / "class-variant.csv.gz", index=False, compression={"method": "gzip", "mtime": 0}
    )
