"""From games that people played, by way of their files, to a table."""

import json
import re
import zipfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pandas as pd
import pytest

import venables as vn
from tests.support import ROOT, act, click_moves, constructed, played, shown_text
from venables import analysis, tirnoval
from venables.classic.engine.game import content_of
from venables.classic.engine.seats import two_people
from venables.common.lessons.own_games import MAX_CHARACTERS, MAX_GAMES, OwnGame, latest
from venables.common.lessons.progress import Progress
from venables.common.lessons.progress_file import load_progress, save_progress
from venables.common.seats import Match, Stint, set_seating

SAMPLES, NOON = ROOT / "tests/samples", datetime(2026, 3, 1, 12, tzinfo=UTC)


def near_win(enemy="a2"):
    """The first side wins by GB, also after GR GG."""
    return constructed("a1,h8", enemy, G="a1", B=enemy)


def won(first, second, moves="GB", **seating):
    """A name in small letters is a computer's."""
    people = two_people()
    seats = (
        replace(seat, player=name) if name.islower() and name != "ada" else replace(seat, name=name)
        for seat, name in zip(people.seats, (first, second), strict=True)
    )
    return set_seating(
        played(near_win(), moves), replace(people, seats=tuple(seats), match=Match(), **seating)
    )


def hand_in(file, names, *games, ids=None):
    progress = Progress(ids or Progress().ids, tuple(names.split(" > ")))
    progress.add_games(
        [OwnGame(NOON + timedelta(n), json.dumps(content_of(game))) for n, game in enumerate(games)]
    )
    file.parent.mkdir(exist_ok=True)
    save_progress(progress, file)
    return progress


def pairs(games):
    return list(zip(games.first_player, games.second_player, strict=True))


@pytest.mark.slow
def test_a_game_counts_once_whoever_hands_it_in(tmp_path):
    shared = won("Ada", "Ben", used_undo=False, used_aid=True)
    hand_in(tmp_path / "ada.json", "Ada", shared, won("Ada", "casual"))
    hand_in(
        tmp_path / "ben/progress.json",
        "Ben",
        won("ada", "Ben"),
        won("Ben", "Ada"),
        won("Ada", "Ben", "GR GG GB"),
    )
    shared.save(tmp_path / "ben/game.json")
    games = vn.read_games(tmp_path)

    assert sorted(zip(pairs(games), games.moves, strict=True)) == [
        (("Ada", "Ben"), 1),
        (("Ada", "Ben"), 3),
        (("Ada", "casual"), 1),
        (("Ben", "Ada"), 1),
    ]
    assert games.groupby(["used_undo", "used_aid"], dropna=False).size().tolist() == [1, 3]
    assert games.used_aid.sum() == 1
    assert list(games.winner) == list(games.first_player)
    assert list(games)[:-4] == list(vn.simulate(0))
    assert (games.game.is_unique, len(games[["seed", "opening"]].drop_duplicates())) == (True, 1)
    assert vn.rates(games).set_index("result").games.to_dict() == {
        "first": 4,
        "second": 0,
        "draw": 0,
        "unfinished": 0,
    }
    assert [len(vn.recreate(row).moves) for row in games.itertuples()] == list(games.moves)

    with zipfile.ZipFile(archive := tmp_path / "class.zip", "w") as packed:
        for file in sorted(tmp_path.rglob("*.json")):
            packed.write(file, file.relative_to(tmp_path))
    pd.testing.assert_frame_equal(vn.read_games(archive), games)
    games.to_csv(tmp_path / "games.csv")
    stored = vn.read_results(tmp_path / "games.csv")
    assert (pairs(stored), vn.recreate(stored.iloc[0]).outcome.points) == (pairs(games), 2)


def test_each_person_has_one_name_that_is_no_one_elses(tmp_path):
    hand_in(tmp_path / "a.json", "Adda > Ada", won("Adda", "greedy"), won("greedy", "Ada"))
    hand_in(tmp_path / "b.json", "Sam", won("Sam", "casual"))
    hand_in(tmp_path / "c.json", "Sam", won("Sam", "sharp"))
    relieved = won("greedy", "", "GR GG GB", earlier=(Stint("first", None, "Ada", 1),))
    hand_in(tmp_path / "d.json", "=1+1", won("=1+1", "Greedy"), relieved)
    assert pairs(vn.read_games(tmp_path)) == [
        ("Ada", "greedy"),
        ("greedy", "Ada"),
        ("Sam (b.json)", "casual"),
        ("Sam (c.json)", "sharp"),
        ("'=1+1", "Greedy (person)"),
        ("Ada, then greedy", "unnamed"),
    ]


def test_an_earlier_hand_in_keeps_the_games_that_a_later_one_has_dropped(tmp_path):
    earlier = hand_in(tmp_path / "ada.json", "Ada", won("Ada", "casual"))
    hand_in(tmp_path / "ada (1).json", "Ada", won("Ada", "sharp"), ids=earlier.ids)
    assert sorted(pairs(vn.read_games(tmp_path))) == [("Ada", "casual"), ("Ada", "sharp")]


def test_whatever_is_left_out_is_named(tmp_path):
    hand_in(tmp_path / "ada.json", "Ada", won("Ada", "casual"))
    hand_in(tmp_path / "cy.json", "Cy")
    (tmp_path / "cut.json").write_text((tmp_path / "ada.json").read_text()[:200])
    (tmp_path / "notes.txt").write_text("Hello")
    (tmp_path / "cheat.json").write_text(json.dumps(content_of(near_win()) | {"turns": ["AA"]}))
    tirnoval.Game(seed=1).save(tmp_path / "other.json")
    with pytest.warns(UserWarning, match="Left out") as caught:
        assert len(vn.read_games(tmp_path)) == 1
    told = "\n".join(str(warning.message) for warning in caught)
    for cause in (
        "cut.json: .*cut off",
        "notes.txt is neither",
        "cheat.json: Move 1",
        "Cy has no",
        'game="tirnoval"',
    ):
        assert re.search(cause, told)
    with pytest.raises(vn.VenablesError, match=r"no games of Tirnoval in"):
        vn.read_games(tmp_path / "ada.json", game="tirnoval")


@pytest.mark.parametrize(("api", "name"), [(vn, "game"), (tirnoval, "tirnoval-game")])
@pytest.mark.parametrize("version", [1, 2, 3])
def test_every_kept_record_is_a_row_and_an_old_one_does_not_know_about_help(api, name, version):
    games = vn.read_games(file := SAMPLES / f"{name}-v{version}.json")
    assert api.recreate(games).history == api.load(file).history
    assert games[["used_undo", "used_aid"]].isna().all(axis=None) == (version < 3)


@pytest.mark.slow
def test_tirnoval_with_a_real_die_a_constructed_start_and_a_turn_half_played(tmp_path):
    games = [
        tirnoval.Game(2, dice="hand", tokens={"green": "5C"}, marbles={"5C": "GG", "6": "NNNN"}),
        tirnoval.Game(3, seed=1),
    ]
    games[0].play("6", roll=6)
    games[1].decide("1E")
    for number, game in enumerate(games):
        game.save(tmp_path / f"{number}.json")
    vn.read_games(tmp_path).to_csv(tmp_path / "games.csv")
    table = vn.read_results(tmp_path / "games.csv")
    assert list(table.result) == ["first", "unfinished"]
    assert [tirnoval.recreate(row).history for row in table.itertuples()] == [game.history for game in games]


def test_the_kept_progress_file_has_its_game():
    assert pairs(vn.read_games(SAMPLES / "progress-v3.json")) == [("Zoë", "beginner")]


def test_only_the_latest_games_are_kept_and_a_long_one_takes_no_ones_place():
    games = [OwnGame(NOON + timedelta(n), str(n)) for n in range(MAX_GAMES + 2)]
    too_long = OwnGame(NOON + timedelta(99), "x" * (MAX_CHARACTERS + 1))
    assert latest([*games, too_long, *games]) == games[2:]


def named_learner(folder, name):
    hand_in(folder / "learner.json", name)
    return folder / "learner.json"


@pytest.mark.parametrize(
    ("actions", "used"),
    [
        ([], [False, False]),
        ([("move", "first GR"), ("undo", "")], [True, False]),
        ([("aid", "hints"), ("aid", "hints")], [False, True]),
    ],
)
def test_the_record_says_whether_help_was_used(tmp_path, actions, used):
    widget = vn.play(game=near_win(), opponent="random", progress=named_learner(tmp_path, "Ada"))
    for action in (*actions, ("move", "first GB")):
        act(widget, *action)
    games = vn.read_games(tmp_path)
    assert (pairs(games), games[["used_undo", "used_aid"]].iloc[0].tolist()) == ([("Ada", "random")], used)
    act(widget, "new")
    assert "used" not in content_of(widget.game)
    assert "includes your 1 finished game" in shown_text(widget)


def test_a_game_from_an_old_record_stays_unknown_and_one_that_was_only_opened_is_not_kept(tmp_path):
    file = named_learner(tmp_path, "Ada")
    act(vn.play(game=won("Ben", "Cy"), progress=file), "aid", "map")
    assert load_progress(file).games == []
    click_moves(vn.play(game=won("Ada", "Cy", "GR GG"), progress=file), "GB")
    assert vn.read_games(file)[["used_undo", "used_aid"]].isna().all(axis=None)


def test_an_unnamed_learners_games_are_not_kept(tmp_path):
    click_moves(vn.play(game=near_win(), opponent="random", progress=tmp_path / "a.json"), "GB")
    assert load_progress(tmp_path / "a.json").games == []


@pytest.mark.slow
def test_two_learners_share_a_tirnoval_widget_and_get_their_ratings(tmp_path):
    widget = tirnoval.play(players=[None, "builder"], progress=tmp_path)
    for name in ("Ada", "Ben"):
        for action in (("ask", "new"), ("name", name), ("new_learner", "")):
            act(widget, *action)
        match = widget._screen.controller  # past the screen, since drawing takes most of the time
        while not match.game.outcome:
            if match.phases.question():
                match.handle("choose", f"{match.phases.shown} -1")
            else:
                match.handle("tick", "")
    games = vn.read_games(tmp_path)
    assert pairs(games) == [("Ada", "builder"), ("Ben", "builder")]
    assert not games[["used_undo", "used_aid"]].any(axis=None, skipna=False)
    assert tirnoval.recreate(games.iloc[1]).history == widget.game.history
    assert set(analysis.ratings(games).player) == {"Ada", "Ben", "builder"}
