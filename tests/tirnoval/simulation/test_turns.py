import pandas as pd
import pytest

import venables as vn
from venables import analysis, tirnoval


@pytest.mark.slow
@pytest.mark.parametrize("rules", [None, tirnoval.Rules(duels="send_home", defense=True, supply=True)])
def test_each_row_says_what_the_public_game_says_of_that_turn(rules):
    games = tirnoval.simulate(6, players=("builder", "builder", "rush"), rules=rules, seed=3, swap_sides=True)
    turns = tirnoval.turns(games[::-1])
    assert len(turns) == games.turns.sum()
    for place, own in turns.groupby("row"):
        game = tirnoval.recreate(games.iloc[-1 - place])
        for row in own[::-1].itertuples():
            center = 0 if "6" in game.position.tokens.values() else len(game.position.marbles["6"])
            made = game.undo()
            assert (row.color, row.target, row.captured, row.center_left) == (
                made.color,
                made.choices["target"],
                made.captured,
                center,
            )
            assert made.choices.get("roll") == (None if pd.isna(row.roll) else row.roll)
            if not rules:
                assert (row.army, row.odds) == (game.position.armies[row.color], float(game.odds(row.target)))
    assert (turns.captured == (turns.army + turns.recruits + turns.roll.fillna(0) >= turns.resistance)).all()
    assert len(analysis.means(turns, "captured", by="player")) == 2


def test_the_games_of_the_other_game_are_refused():
    with pytest.raises(vn.VenablesError, match="Tirnoval's games"):
        tirnoval.turns(pd.DataFrame({"seed": [1], "game": [0], "opening": [0], "result": ["first"]}))
