"""Measures random play under each house rule, beside the standard game: python benchmarks/house_rules.py"""

import statistics
import time

import venables as vn

ROUNDS, MOVES = 7, 15_000_000
HOUSE_RULES = {
    "turn_limit": (6, 1),
    "quiet_opening": (True,),
    "min_pieces": (4, 8),
    "same_square": (False,),
    "same_color": (False,),
    "sacrifices": (False,),
}


def moves_a_second(rules):
    """Over about as many moves under every rule, since their games differ in length."""
    count = min(round(MOVES / vn.simulate(1_000, rules=rules, seed=1).moves.mean()), 500_000)
    began = time.process_time()
    games = vn.simulate(count, rules=rules, seed=1, workers=1, progress=False)
    return games.moves.sum() / (time.process_time() - began)


if __name__ == "__main__":
    vn.simulate(10)
    for name, values in HOUSE_RULES.items():
        for value in values:
            rules = vn.Rules(**{name: value})
            ratio = statistics.median(moves_a_second(rules) / moves_a_second(None) for _ in range(ROUNDS))
            print(
                f"{name}={value}: {ratio:.2f} times the standard game's moves a second; target: 0.5",
                flush=True,
            )
