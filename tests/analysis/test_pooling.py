"""Tables that are joined from several runs, releases, rules or games."""

from functools import partial

import pandas as pd
import pytest

import venables as vn
from tests.analysis.tables import sample
from tests.support import ROOT
from venables import analysis, tirnoval

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]

GROUPED = [
    vn.rates,
    analysis.player_rates,
    analysis.compare,
    analysis.first_side_score,
    analysis.quality,
    partial(analysis.means, column="turns"),
]
FUNCTIONS = [*GROUPED, analysis.ratings, lambda games: analysis.paired_difference(games, games)]
VARIANTS = {
    vn: (vn.Rules(turn_limit=6, min_pieces=4), ["turn_limit", "min_pieces"]),
    tirnoval: (tirnoval.Rules(diceless=True), ["diceless"]),
}


def run(game, players=("planner", "random"), **options):
    return game.simulate(3, players=players, seed=1, **options)


@pytest.mark.parametrize("game", VARIANTS)
def test_a_group_that_mixes_rules_is_warned_of_by_their_columns(game):
    rules, columns = VARIANTS[game]
    games = pd.concat([run(game), run(game, rules=rules)])
    for function in FUNCTIONS:
        with pytest.warns(UserWarning, match=f"they differ in {' and '.join(columns)}\\.") as warned:
            function(games)
        assert warned[0].filename == __file__
    for function in GROUPED:
        assert set(columns) < set(function(games, by=columns))


def test_pairings_may_each_have_rules_of_their_own():
    games = pd.concat([run(vn), run(vn, ("greedy", "random"), rules=vn.Rules(pieces=4))])
    assert len(analysis.compare(games)) == 4


def test_the_two_games_are_refused_together_and_taken_apart_again(tmp_path):
    games = pd.concat([run(vn), run(tirnoval)], ignore_index=True)
    games.to_parquet(tmp_path / "both.parquet")
    for function in (*FUNCTIONS, lambda _: vn.read_results(tmp_path / "both.parquet")):
        with pytest.raises(vn.VenablesError, match="rows of both games"):
            function(games)
    for game, rows in ((vn, games[:3]), (tirnoval, games[3:])):
        assert list(vn.rates(rows).games) == list(vn.rates(run(game)).games)


@pytest.mark.parametrize("read", [vn.read_results, pd.read_csv])
@pytest.mark.parametrize("version", [1, 2])
def test_older_results_pool_as_the_standard_rules_and_open_again(tmp_path, read, version):
    old = read(ROOT / f"tests/samples/results-v{version}.csv")
    rules = vn.recreate(old.iloc[0]).rules
    games = pd.concat([old, run(vn, rules=rules)], ignore_index=True)
    games.to_csv(tmp_path / "all.csv", index=False)
    again = vn.read_results(tmp_path / "all.csv")
    for table in (games, again):
        assert set(vn.rates(table, by=["same_square", "min_pieces"]).total) == {len(games)}
    assert [len(vn.recreate(row).moves) for row in again.itertuples()] == list(games.moves)


def test_an_older_tables_own_column_stays_as_it_is(tmp_path):
    sample("results").assign(sacrifices=7).to_csv(tmp_path / "old.csv", index=False)
    assert set(vn.read_results(tmp_path / "old.csv").sacrifices) == {7}
