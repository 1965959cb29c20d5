import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import venables as vn
from tests.support import MID_TURN, ROOT, wanderer
from venables import tirnoval
from venables.classic.simulation.schema import SCHEMA


@pytest.fixture(scope="module")
def games():
    own = vn.player(wanderer, name="Zoë; 名")
    runs = [
        vn.simulate(3, players=("greedy", "expert(nodes=900)"), seed=2**62 + 1, swap_sides=True),
        vn.simulate(2, players=(own, "greedy"), start=MID_TURN, rules=vn.Rules(diagonals=True), seed=1),
    ]
    return pd.concat(runs, ignore_index=True)


SAVED_AGAIN = {
    "plain": lambda games: games.to_csv(index=False).encode(),
    "with its index": lambda games: games.to_csv().encode(),
    "semicolons, a BOM and CRLF": lambda games: games.to_csv(
        index=False, sep=";", lineterminator="\r\n"
    ).encode("utf-8-sig"),
    "tabs in UTF-16": lambda games: games.to_csv(index=False, sep="\t").encode("utf-16"),
    "a title and empty rows": lambda games: (
        "My results,,\n\n" + games.to_csv(index=False).replace("\n", "\n,,,\n\n")
    ).encode(),
    "upper case": lambda games: games.to_csv(index=False).upper().replace("ZOË", "Zoë").encode(),
    "decimals": lambda games: (
        games.astype({"points": float}).to_csv(index=False, sep=";", decimal=",").encode()
    ),
    "parquet": lambda games: games.to_parquet(),
}


@pytest.mark.parametrize("way", SAVED_AGAIN)
@pytest.mark.slow
def test_rates_and_games_are_the_same_however_the_file_was_saved(games, tmp_path, way):
    (tmp_path / "games").write_bytes(SAVED_AGAIN[way](games))
    stored = vn.read_results(tmp_path / "games")
    assert list(stored) == list(games)
    assert [vn.recreate(row).moves for row in stored.itertuples()] == [
        vn.recreate(row).moves for row in games.itertuples()
    ]
    assert vn.rates(stored, by="diagonals").equals(vn.rates(games, by="diagonals"))
    assert list(stored.winner == stored.first_player) == list(games.result == "first")


def test_tirnoval_results_too():
    stored = vn.read_results(ROOT / "tests/samples/tirnoval-results-v1.csv")
    assert list(vn.rates(stored).result) == ["first", "second", "unfinished"]
    assert tirnoval.recreate(stored.iloc[3]).outcome.reason == stored.reason[3]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (
            lambda text: text.replace(",2000,", ',"2,000",'),
            "In row 2, max_turns is '2,000'. Save it as a plain",
        ),
        (lambda text: text.replace(",100000,", ",1E+05,"), r"max_moves is '1E\+05'"),
        (lambda text: text.replace("false", "maybe"), "icc_wraps is 'maybe'"),
        (lambda text: text.replace("distinct", "distinkt"), "coloring is 'distinkt'"),
        (lambda text: text[:-20], "In row 5.*cut off"),
        (lambda text: text.replace(",1\n", f",{SCHEMA.version + 1}\n"), "Upgrade venables"),
        (
            lambda text: text.replace('"moves"', '"turns"').replace('"longest_turn"', '"moves"'),
            "2 columns named 'turns'",
        ),
        (lambda text: text.split("\n", 1)[1], "header"),
        (lambda text: "", "header"),
    ],
)
@pytest.mark.slow
def test_what_is_ambiguous_or_damaged_is_named(tmp_path, damage, message):
    (tmp_path / "games.csv").write_text(damage((ROOT / "tests/samples/results-v1.csv").read_text()))
    with pytest.raises(vn.VenablesError, match=message):
        vn.read_results(tmp_path / "games.csv")


@pytest.mark.slow
def test_a_file_cut_off_within_its_last_cursor_path_says_so(games, tmp_path):
    (tmp_path / "games.csv").write_text(games.to_csv(index=False).rstrip()[:-1], "utf-8")
    with pytest.raises(vn.VenablesError, match=r"row 6, cursor_path.*cut off"):
        vn.read_results(tmp_path / "games.csv")


@pytest.mark.slow
def test_a_file_cut_off_just_before_its_last_cursor_path_says_so(games, tmp_path):
    (tmp_path / "games.csv").write_text(games.to_csv(index=False).rstrip().rstrip("URDL"), "utf-8")
    with pytest.raises(vn.VenablesError, match=r"row 6, cursor_path.*cut off"):
        vn.read_results(tmp_path / "games.csv")


@pytest.mark.parametrize("write", [pd.DataFrame.to_csv, pd.DataFrame.to_parquet])
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (vn.turns, "is a turn, not a game"),
        (lambda games: vn.rates(games, by="first_player"), "a count of games, not a game"),
        (lambda games: games.assign(result="won"), "'won'"),
    ],
)
@pytest.mark.slow
def test_a_table_that_would_give_wrong_rates_is_refused(games, tmp_path, write, make, message):
    write(make(games), tmp_path / "table")
    with pytest.raises(vn.VenablesError, match=message):
        vn.read_results(tmp_path / "table")


@pytest.mark.slow
def test_joined_tirnoval_tables_keep_their_rates_players_and_board(tmp_path):
    default = tirnoval.Board.default()
    notches = {tile: "".join(color[0] for color in default.notches(tile)) for tile in default.tiles}
    board = tirnoval.Board(notches | {"4A": notches["4F"], "4F": notches["4A"]})
    own = tirnoval.player(tirnoval.player("rush"), name="mine")
    runs = [tirnoval.simulate(2, seed=1), tirnoval.simulate(2, seed=1, players=[own] * 4, board=board)]
    joined = pd.concat(runs, ignore_index=True)
    (tmp_path / "games.csv").write_text(joined.to_csv().upper())

    stored = vn.read_results(tmp_path / "games.csv")
    assert vn.rates(stored).equals(vn.rates(joined))
    assert list(vn.rates(joined).result) == ["first", "second", "third", "fourth", "unfinished"]
    assert [tirnoval.recreate(stored.iloc[n]).board for n in (0, 3)] == [default, board]


def test_two_files_pasted_together_below_the_longest_title(tmp_path):
    (tmp_path / "games.csv").write_text(
        "Title\n" * 50 + (ROOT / "tests/samples/results-v1.csv").read_text() * 2
    )
    assert list(vn.read_results(tmp_path / "games.csv").game) == [0, 1, 2, 3] * 2


def test_an_added_column_holds_numbers_only_if_they_can_be_read_one_way(tmp_path):
    (tmp_path / "games.csv").write_text("game;result;mark;pupil;sum\n0;draw;1.5;007;2.000\n1;draw;2;7;3")
    assert vn.read_results(tmp_path / "games.csv").iloc[0, 2:].tolist() == [1.5, "007", "2.000"]


@pytest.mark.slow
def test_damaged_notes_in_a_parquet_file(games, tmp_path):
    table = pa.Table.from_pandas(games).replace_schema_metadata({"pandas": "{}"})
    pq.write_table(table, tmp_path / "games.parquet")
    with pytest.raises(vn.VenablesError, match="damaged"):
        vn.read_results(tmp_path / "games.parquet")
