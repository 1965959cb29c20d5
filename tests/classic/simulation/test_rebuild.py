import pandas as pd
import pytest

import venables as vn
from tests.support import MID_TURN, ROOT, wanderer
from venables.classic.engine.game import split_turns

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


@pytest.mark.parametrize("name", ["results-v1.csv", "results-v1.parquet", "results-v2.csv"])
def test_the_kept_samples_still_open(name):
    stored = getattr(pd, f"read_{name.split('.')[1]}")(ROOT / "tests/samples" / name)
    assert [len(vn.recreate(row).moves) for row in stored.itertuples()] == list(stored.moves)
    assert vn.rates(stored).games.sum() == 4


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"second_player": "planner"}, "does not come out as its row says"),
        ({"seed": 5}, "does not come out as its row says"),
        ({"checksum": 0}, "checksum is"),
        ({"second_sacrifices": 99}, "second_sacrifices is"),
        ({"opening": 7}, "cannot have opening 7"),
        ({"format_version": 3}, "Upgrade venables"),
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


def test_turns_agree_with_the_engine(mixed):
    expected = [
        (
            place,
            number,
            turn[0].side,
            getattr(row, f"{turn[0].side}_player"),
            len(turn),
            len(turn[-1].captured),
            sum(len(result.sacrificed) for result in turn),
            *map(len, turn[-1].after.pieces),
            " ".join(result.move for result in turn),
        )
        for place, row in enumerate(mixed.itertuples())
        for number, turn in enumerate(split_turns(vn.recreate(row).history), start=1)
    ]
    assert list(vn.turns(mixed).iloc[:, :10].itertuples(index=False, name=None)) == expected
    assert list(vn.turns(mixed.head(0))) == list(vn.turns(mixed))
