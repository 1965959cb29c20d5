"""Why the first seat of Tirnoval is good for one player and bad for another: python data/tirnoval_seats.py"""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pandas as pd

from venables import tirnoval
from venables.tirnoval.engine.game import course_of

SEED = 1998
GAMES = {"rush": 1_000, "builder": 1_000, "planner": 300}
ORDERS = [("green", "red"), ("red", "green")]


def row_of(player, colors, seed, gifts):
    """One game, with the army that each color first brought to the center, and who tried there first.

    Without `gifts`, the marbles that the opening attack sends to the rival's start area leave the game.
    """
    game, who = tirnoval.Game(colors, seed=seed), tirnoval.player(player)
    row = {"player": player, "colors": " ".join(colors), "seed": seed, "gifts": gifts}
    while not game.outcome:
        state = course_of(game).state
        if not gifts and state.turns == 1 and state.phase == "target":
            state.homes[state.letters[1]] = 0
        decision, armies = game.decision, game.position.armies
        if decision.kind == "roll":
            game.decide()
            continue
        who.act(game)
        if decision.kind == "target" and game.history[-1].choices["target"] == "6":
            row.setdefault("first_at_center", decision.color)
            row.setdefault(f"{decision.color}_army", armies[decision.color])
    assaults = [turn for turn in game.history if turn.choices.get("target") == "6"]
    return row | {"first_try_won": bool(assaults) and assaults[0].captured, "winner": game.outcome.winner}


if __name__ == "__main__":
    plans = [
        (player, colors, SEED + number, True)
        for player, games in GAMES.items()
        for colors in [*ORDERS, ("green",)]
        for number in range(games if len(colors) == 2 else games // 4)
    ]
    plans += [("planner", ORDERS[0], SEED + number, False) for number in range(GAMES["planner"])]
    with ProcessPoolExecutor() as pool:
        table = pd.DataFrame(pool.map(row_of, *zip(*plans, strict=True), chunksize=20)).assign(
            format_version=1
        )
    path = Path(__file__).with_name("tirnoval-seats.csv.gz")
    table.to_csv(path, index=False, compression={"method": "gzip", "mtime": 0})
