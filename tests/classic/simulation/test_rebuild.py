import pandas as pd
import pytest

import venables as vn
from tests.support import HOUSE_RULES, MID_TURN, ROOT, wanderer
from venables.classic.simulation.schema import SCHEMA

pytestmark = pytest.mark.slow  # they need the compiled kernel


@pytest.fixture(scope="module")
def mixed():
    return pd.concat(
        [
            vn.simulate(3, players=("greedy", "expert(nodes=900)"), seed=2**62 + 1, swap_sides=True),
            vn.simulate(2, rules=vn.Rules(diagonals=True, icc_wraps=True, coloring="free", pieces=3), seed=1),
            vn.simulate(
                2,
                players=("planner", "beginner"),
                start=MID_TURN[:-1].replace("e1-e2,g4-h4", "e2") + "2",
                seed=1,
            ),
            vn.simulate(2, players=(wanderer, "greedy"), seed=1, max_moves=30),
        ]
    )


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_rows_of_mixed_runs_are_recreated_from_a_file(mixed, tmp_path, kind):
    getattr(mixed, f"to_{kind}")(tmp_path / "games")
    stored = getattr(pd, f"read_{kind}")(tmp_path / "games")
    for place in range(len(mixed)):
        assert vn.recreate(stored.iloc[place]).history == vn.recreate(mixed.iloc[[place]]).history


@pytest.mark.parametrize("name", ["results-v1.csv", "results-v1.parquet", "results-v2.csv", "results-v3.csv"])
def test_the_kept_samples_still_open(name):
    stored = getattr(pd, f"read_{name.split('.')[1]}")(ROOT / "tests/samples" / name)
    assert [len(vn.recreate(row).moves) for row in stored.itertuples()] == list(stored.moves)
    assert vn.rates(stored.reset_index(), by="index").games.sum() == 4


def test_a_users_column_in_an_older_table_is_not_taken_for_a_newer_rule(tmp_path):
    older = pd.read_csv(ROOT / "tests/samples/results-v2.csv")
    older = older.assign(sacrifices=older.first_sacrifices + older.second_sacrifices, turn_limit=2)
    older.to_csv(tmp_path / "games.csv", index=False)
    stored = vn.read_results(tmp_path / "games.csv")
    assert list(stored.sacrifices) == list(older.sacrifices)
    assert [len(vn.recreate(row).moves) for row in stored.itertuples()] == list(older.moves)


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_house_rules_come_back_from_a_file_and_the_standard_game_keeps_its_group(kind, tmp_path):
    variants = [vn.Rules(), vn.Rules(**HOUSE_RULES)]
    games = pd.concat(
        [vn.simulate(2, players=("greedy", "greedy"), rules=rules, seed=1) for rules in variants]
    )
    getattr(games, f"to_{kind}")(tmp_path / "games", index=False)
    stored = vn.read_results(tmp_path / "games")
    assert [vn.recreate(row).rules for row in stored.itertuples()][1:3] == variants
    assert list(vn.rates(stored, by="turn_limit").groupby("turn_limit", dropna=False).games.sum()) == [2, 2]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"second_player": "planner"}, "does not come out as its row says"),
        ({"seed": 5}, "does not come out as its row says"),
        ({"checksum": 0}, "checksum is"),
        ({"second_sacrifices": 99}, "second_sacrifices is"),
        ({"opening": 7}, "cannot have opening 7"),
        ({"format_version": SCHEMA.version + 1}, "Upgrade venables"),
        ({"cursor_path": "UUUUUU"}, "cursor_path does not fit"),
    ],
)
def test_a_row_that_does_not_match_raises(mixed, change, message):
    with pytest.raises(vn.VenablesError, match=message):
        vn.recreate(mixed.iloc[0].to_dict() | change)


def test_a_missing_column_is_named(mixed):
    for column in ("pieces", "max_turns"):
        with pytest.raises(vn.VenablesError, match=f"no column '{column}'"):
            vn.recreate(mixed.drop(columns=column).iloc[3])
    with pytest.raises(vn.VenablesError, match="Expected one row"):
        vn.recreate(mixed)
