"""Plays the games of the study of what each rule is for: python data/house_rules.py"""

from pathlib import Path

import pandas as pd

import venables as vn

HERE = Path(__file__).parent
SEED = 12
VARIANTS = {
    "standard": vn.Rules(),
    "no Same Square": vn.Rules(same_square=False),
    "no Same Color": vn.Rules(same_color=False),
    "no sacrifices": vn.Rules(sacrifices=False),
    "turn limit 1": vn.Rules(turn_limit=1),
    "turn limit 6": vn.Rules(turn_limit=6),
    "minimum team 4": vn.Rules(min_pieces=4),
    "quiet opening": vn.Rules(quiet_opening=True),
    "all three": vn.Rules(turn_limit=6, min_pieces=4, quiet_opening=True),
}
# Each level's opponents, and the games against each.
OPPONENTS = {"casual": {"casual": 6_000, "beginner": 3_000}, "expert": {"expert": 1_000, "planner": 500}}
# Under a turn limit the expert's games take far longer, so it plays fewer.
SLOW_GAMES = {"expert": 400, "planner": 200}
MAX_TURNS = 300
KEPT = ["seed", "game", "opening", "first_player", "second_player", "result", "winner", "turns", "moves"]


def variant_games(name: str, most: int = 10_000) -> pd.DataFrame:
    """With sides swapped, every deal is played twice. That also holds for a level against itself."""
    rules, opponents = VARIANTS[name], OPPONENTS
    if rules.turn_limit:
        opponents = {**OPPONENTS, "expert": SLOW_GAMES}
    options = {"rules": rules, "seed": SEED, "swap_sides": True, "max_turns": MAX_TURNS, "progress": False}
    runs = [
        vn.simulate(min(count, most), players=(level, opponent), **options)[KEPT].assign(level=level)
        for level, counts in opponents.items()
        for opponent, count in counts.items()
    ]
    return pd.concat(runs).assign(variant=name, format_version=1)


if __name__ == "__main__":
    games = pd.concat(map(variant_games, VARIANTS), ignore_index=True)
    small = {"compression": "zstd", "compression_level": 19, "use_dictionary": False}
    games.to_parquet(HERE / "house-rules.parquet", **small)
