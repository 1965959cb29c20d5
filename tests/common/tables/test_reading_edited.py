"""Tables that users have added to, cut down, joined, or passed through R or a spreadsheet."""

from types import SimpleNamespace

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pandas.testing import assert_frame_equal

import venables as vn
from tests.analysis.tables import sample
from tests.support import wanderer
from venables import tirnoval
from venables.analysis.games import GAMES, schema_of


def runs_of_venables(name):
    own = vn.player(wanderer, name=name)
    options = {"seed": 1, "swap_sides": True, "rules": vn.Rules(pieces=2, diagonals=True)}
    return [vn.simulate(6, **options), vn.simulate(6, players=(own, "random"), **options)]


def runs_of_tirnoval(name):
    own = tirnoval.player(tirnoval.player("rush"), name=name)
    options = {"seed": 1, "swap_sides": True, "rules": tirnoval.Rules(sides_only=True)}
    return [tirnoval.simulate(4, **options), tirnoval.simulate(3, players=(own, "rush", "random"), **options)]


@pytest.fixture(scope="module", params=[pytest.param(name, marks=pytest.mark.slow) for name in GAMES])
def subject(request):
    api, runs = (vn, runs_of_venables) if request.param == "venables" else (tirnoval, runs_of_tirnoval)
    plain, scripted = runs("NA")
    joined = pd.concat([plain, scripted], ignore_index=True)
    return SimpleNamespace(api=api, runs=runs, plain=plain, scripted=scripted, joined=joined)


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "games").write_bytes(content.encode() if isinstance(content, str) else content)
        return vn.read_results(tmp_path / "games")

    return read


def as_csv(games, **options):
    return games.to_csv(index=False, **options)


def as_parquet(games):
    """Unlike pandas, pyarrow writes two columns of one name."""
    columns = [pa.array(games.iloc[:, place]) for place in range(games.shape[1])]
    pq.write_table(pa.table(columns, names=list(games)), sink := pa.BufferOutputStream())
    return sink.getvalue().to_pybytes()


def values(table):
    return table.astype(object).where(table.notna(), None).to_dict("list")


either_format = pytest.mark.parametrize("write", [as_csv, as_parquet])
EVERY_NAME = list(dict.fromkeys(name for game in GAMES.values() for name in game.series.schema.columns))


@either_format
@pytest.mark.parametrize(  # each two settings come together once
    ("value", "in_front", "spell"),
    [("Odd game", False, str), ("Odd game", True, str.title), (7, False, str.title), (7, True, str)],
)
def test_added_columns_change_nothing_whatever_their_names(subject, read, write, value, in_front, spell):
    games = subject.plain
    # Backwards, for a copy in the same order could not be told from the original.
    names = [spell(name) for name in ("turn", "games", "note", "note", *reversed(EVERY_NAME))]
    names = [name for name in names if name not in ("seed", "format_version")]
    added = pd.DataFrame(value, games.index, names)
    stored = read(write(pd.concat([added, games] if in_front else [games, added], axis=1)))
    assert_frame_equal(stored[list(games)], read(write(games)))
    assert stored.drop(columns=list(games)).to_numpy().tolist() == added.to_numpy().tolist()
    assert schema_of(stored) is schema_of(games)
    assert vn.rates(stored).equals(vn.rates(games))
    assert subject.api.recreate(stored.iloc[1]).history == subject.api.recreate(games.iloc[1]).history


def test_an_added_column_gives_up_only_a_name_that_is_taken(subject, read):
    stored = read(as_csv(subject.plain.assign(**{"My Note": 1, "Result": "won", "my_note": 2})))
    assert list(stored)[-3:] == ["my_note", "Result", "my_note.1"]


def test_ours_is_the_column_that_is_spelled_like_our_others(subject, read):
    stored = read(as_csv(subject.plain.rename(columns=str.upper).assign(turns=0)))
    assert list(stored.turns) == list(subject.plain.turns)


@either_format
def test_a_table_that_was_cut_down(subject, read, write):
    flag = "diagonals" if subject.api is vn else "sides_only"
    games = subject.plain[["game", "result", "winner", "turns", flag]].assign(turn=1, games=2)
    stored = read(write(games))
    assert values(stored) == values(games)
    assert [stored[name].dtype.kind for name in ("turns", flag)] == ["i", "b"]
    assert [stored[name].dtype for name in ("result", "winner")] == ["category"] * 2
    assert list(read(write(games[["result", "turns"]])).turns) == list(games.turns)


@pytest.mark.parametrize("mark", ["", "NA", "#N/A", "NaN"])
def test_a_gap_is_missing_and_a_player_named_na_is_not(subject, read, mark):
    games = subject.joined.assign(mark=[None, 1.5, *[2] * (len(subject.joined) - 2)])
    games = games.assign(note=games["mark"].map({1.5: "odd"}))
    assert (games.winner == "NA").any()
    assert games[["winner" if subject.api is vn else "third_player"]].isna().any(axis=None)
    stored = read(as_csv(games, na_rep=mark))
    assert values(stored) == values(games)
    assert all(subject.api.recreate(row).outcome for row in stored.itertuples())


def test_na_in_a_users_text_stays_if_the_file_leaves_its_gaps_empty(subject, read):
    assert set(read(as_csv(subject.joined.assign(region="NA"))).region) == {"NA"}


def test_a_name_is_one_player_however_its_accent_and_space_are_encoded(read):
    stored = read("first_player,result,winner\nZoë B,first,Zoe\N{COMBINING DIAERESIS}\N{NO-BREAK SPACE}B")
    assert list(stored.winner.cat.categories) == ["Zoë B"]


def test_no_break_spaces_between_words(subject, read):
    text = as_csv(subject.scripted)
    assert_frame_equal(read(text.replace(" ", "\N{NO-BREAK SPACE}")), read(text))


def test_a_round_number_as_r_writes_it(read):
    assert read("seed,result\n1e+05,draw").seed[0] == 100_000


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("mark", ["", "\N{BYTE ORDER MARK}"])
def test_each_header_rules_the_rows_below_it(subject, read, order, mark):
    parts = [subject.plain, subject.scripted.iloc[:, ::-1].assign(batch=2), subject.plain][::order][:2]
    parts.append(subject.plain.drop(columns="turns"))
    stored = read(mark.join(as_csv(part, quoting=2) for part in parts))
    assert values(stored) == values(pd.concat(parts))


@pytest.mark.parametrize("filler", ["", "#VALUE!"])
def test_a_column_added_beside_pasted_files_has_one_heading(read, filler):
    stored = read(f"game,result,mark\n0,draw,1\ngame,result,{filler}\n1,first,2")
    assert values(stored) == {"game": [0, 1], "result": ["draw", "first"], "mark": [1, 2]}


def test_a_game_is_never_taken_for_a_header(read):
    assert len(read("first_player,second_player,result\nresult,game,draw")) == 1


def test_headers_have_a_limit(read):
    with pytest.raises(vn.VenablesError, match="limit of 100"):
        read("".join(f"game,result,note{number}\n" for number in range(101)))


@pytest.mark.parametrize(
    "join", [lambda parts: as_csv(pd.concat(parts)), lambda parts: "".join(map(as_csv, parts))]
)
def test_rows_of_both_games_are_refused(read, join):
    with pytest.raises(vn.VenablesError, match="both games"):
        read(join([sample("results"), sample("tirnoval-results")]))


@pytest.mark.parametrize("words", ["WAHR FALSCH", "VERDADERO FALSO", "prawda fałsz", "ИСТИНА ЛОЖЬ"])
def test_a_european_spreadsheet(subject, read, words):
    games = subject.plain.assign(pace=subject.plain.turns / 7, long=True)
    true, false = words.split()
    text = (
        as_csv(games, sep=";", decimal=",", float_format="%.3f").replace("True", true).replace("False", false)
    )
    assert values(read(text)) == values(games.round({"pace": 3}))


@pytest.mark.parametrize(
    ("separator", "cells", "expected"),
    [
        (";", ["1,250", "3"], [1.25, 3]),
        (";", ["1.250", "0.5"], [1.25, 0.5]),
        (";", ["2,5E-05", "-1"], [2.5e-5, -1]),
        ("\t", ["1,250", "0,5"], [1.25, 0.5]),
        ("\t", ["1,250", "3"], None),
        (";", ["1.250", "0,5"], None),
        (",", ["1,250", "3"], None),
    ],
)
def test_a_mark_is_decimal_only_where_it_cannot_mark_thousands(read, separator, cells, expected):
    games = pd.DataFrame({"game": [0, 1], "result": "draw", "mark": cells})
    assert list(read(as_csv(games, sep=separator))["mark"]) == (expected or cells)


def test_joined_tables_get_the_same_categories_from_parquet_as_from_csv(subject, read):
    from_csv, from_parquet = read(as_csv(subject.joined)), read(subject.joined.to_parquet())
    assert list(from_parquet.select_dtypes("category")) == list(from_csv.select_dtypes("category"))
    assert_frame_equal(from_parquet.loc[:, "first_player":"winner"], from_csv.loc[:, "first_player":"winner"])
    assert list(from_parquet.winner == from_parquet.first_player) == list(from_parquet.result == "first")


@pytest.mark.parametrize("in_the_file", ["'-v2", "-v2"])
def test_a_guarded_name_is_the_same_with_or_without_its_apostrophe(subject, read, in_the_file):
    _, games = subject.runs("-v2")
    stored = read(as_csv(games).replace("'-v2", in_the_file))
    assert values(stored) == values(games)


@pytest.mark.parametrize("in_the_row", ["'-v2", "-v2"])
def test_a_row_without_its_script_finds_a_guarded_player(in_the_row):
    own = tirnoval.player(tirnoval.player("rush"), name="-v2")
    row = tirnoval.simulate(1, players=(own, "rush"), seed=1).iloc[0]
    unscripted = row.drop("decision_path").replace("'-v2", in_the_row)
    assert tirnoval.recreate(unscripted, players=[own]).history == tirnoval.recreate(row).history
