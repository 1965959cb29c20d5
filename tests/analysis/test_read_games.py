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
from venables.cli import main
from venables.common.lessons import own_games
from venables.common.lessons.own_games import WON, OwnGame, packed_like
from venables.common.lessons.progress import Progress
from venables.common.lessons.progress_file import load_progress, save_progress
from venables.common.seats import Match, Stint, seating_of, set_seating
from venables.common.stored_seats import id_of_record
from venables.common.widgets import ownership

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
    for number, game in enumerate(games):
        record, seats = content_of(game), seating_of(game).seats
        side = next((seat.side for seat in seats if progress.has_been_called(seat.name)), "")
        packed = packed_like(progress.games.values(), "venables", json.dumps(record))
        progress.add_game(
            id_of_record(record), OwnGame(NOON + timedelta(number), "venables", side, WON, "", *packed)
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
@pytest.mark.parametrize("version", [1, 2, 3, 4])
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


@pytest.mark.parametrize("version", [3, 4])
def test_the_kept_progress_file_has_its_game(version, capsys):
    file = SAMPLES / f"progress-v{version}.json"
    assert pairs(vn.read_games(file, game="venables")) == [("Zoë", "beginner")]
    assert main(["progress", str(file)]) == 0
    assert re.search(r"games of Venables\n.*\n  Zoë +1 +1 +0 +0 ", capsys.readouterr().out)


def test_a_second_copy_adds_what_it_knows_of_help(tmp_path):
    for name, undo, aid in (("a", False, True), ("b", True, False)):
        won("Ada", "Ben", game_id="0" * 16, used_undo=undo, used_aid=aid).save(tmp_path / f"{name}.json")
    assert vn.read_games(tmp_path)[["used_undo", "used_aid"]].to_numpy().tolist() == [[True, True]]


@pytest.mark.parametrize("game_id", ["", "0" * 16])
def test_a_save_at_half_time_is_the_game_that_was_finished(tmp_path, game_id):
    won("Ada", "casual", "GR", game_id=game_id).save(tmp_path / "half.json")
    won("Ada", "casual", "GR GG GB", game_id="0" * 16).save(tmp_path / "whole.json")
    assert list(vn.read_games(tmp_path).file) == ["whole.json"]


def in_moodle(folder, student, number):
    (own := folder / f"{student}_{number}_assignsubmission_file").mkdir()
    return own


def test_a_platform_names_the_seat_of_whoever_handed_the_game_in(tmp_path):
    handed_out = {"game_id": "0" * 16}
    won("Anna", "casual", **handed_out).save(in_moodle(tmp_path, "Anna Berg", 1) / "game.json")
    won("Anna", "casual", **handed_out).save(in_moodle(tmp_path, "Anna Berg", 2) / "game.json")
    won("Mum", "Dan").save(in_moodle(tmp_path, "Dan Day", 3) / "game.json")
    won("", "", "GR GG GB").save(in_moodle(tmp_path, "Eve Ek", 4) / "game.json")
    devices = in_moodle(tmp_path, "Flo Fox", 5)
    hand_in(devices / "phone.json", "Flo", won("Flo", "sharp"))
    hand_in(devices / "laptop.json", "Foxy", won("greedy", "Foxy"))
    with pytest.warns(UserWarning, match="The name Eve Ek, since .* first or second"):
        assert sorted(pairs(vn.read_games(tmp_path))) == [
            ("Anna Berg (1)", "casual"),
            ("Anna Berg (2)", "casual"),
            ("Flo Fox", "sharp"),
            ("Mum", "Dan Day"),
            ("greedy", "Flo Fox"),
            ("unnamed", "unnamed"),
        ]
    assert set(vn.read_progress(devices).learner) == {"Flo Fox"}


def test_the_learner_is_told_before_the_oldest_game_is_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr(own_games, "MANY_GAMES", 2)
    monkeypatch.setattr(ownership, "MAX_GAMES", 3)
    file, told = tmp_path / "ada.json", []
    hand_in(file, "Ada", won("Ada", "casual"))
    for _ in range(3):
        told.append("pushes out the oldest" in shown_text(widget := playing(file)))
        click_moves(widget, "GB")
    assert (told, pairs(vn.read_games(file))) == ([False, True, True], [("Ada", "random")] * 3)


def playing(progress, **options):
    return vn.play(start=near_win().start, opponent="random", progress=progress, **options)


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
    assert "with your 1 finished game" in shown_text(widget)


def test_a_game_from_an_old_record_stays_unknown_and_one_that_was_only_opened_is_not_kept(tmp_path):
    file = named_learner(tmp_path, "Ada")
    act(vn.play(game=won("Ben", "Cy"), progress=file), "aid", "map")
    assert load_progress(file).games == {}
    click_moves(vn.play(game=won("Ada", "Cy", "GR GG"), progress=file), "GB")
    assert vn.read_games(file)[["used_undo", "used_aid"]].isna().all(axis=None)


def test_a_game_from_before_the_name_takes_it_and_a_result_stands_until_the_next_end(tmp_path):
    widget = playing(tmp_path)
    click_moves(widget, "GB")
    for action in (("ask", "rename"), ("name", "Ada"), ("rename", ""), ("undo", "")):
        act(widget, *action)
    assert (pairs(games := vn.read_games(tmp_path)), list(games.moves)) == ([("Ada", "random")], [1])
    click_moves(widget, "GR GG GB")
    assert vn.read_games(tmp_path)[["moves", "used_undo"]].to_numpy().tolist() == [[3, True]]


def test_a_class_that_shares_a_seed_plays_a_game_each(tmp_path):
    for name in ("Ada", "Ben"):
        hand_in(tmp_path / f"{name}.json", name)
        for _ in range(2):
            click_moves(playing(tmp_path / f"{name}.json", seed=1), "GB")
    assert list(vn.read_games(tmp_path).first_player) == ["Ada", "Ada", "Ben", "Ben"]


def test_undo_never_leads_to_another_learners_game_and_switching_back_does(tmp_path):
    widget = playing(ada := named_learner(tmp_path, "Ada"))
    click_moves(widget, "GR")
    for action in (("ask", "new"), ("name", "Ben"), ("new_learner", ""), ("undo", "")):
        act(widget, *action)
    assert (widget.game.moves, seating_of(widget.game).at("first").name) == ((), "Ben")
    act(widget, "ask", "switch")
    act(widget, "switch", ada.name)
    assert widget.game.moves == ("GR",)


@pytest.mark.parametrize(
    ("typed", "names", "is_kept"),
    [
        ([], ("Ada", "unnamed"), True),
        ([(1, "Ben")], ("Ada", "Ben"), True),
        ([(1, "ada")], ("unnamed", "Ada"), True),
        ([(0, "Ben"), (1, "Cy")], ("Ben", "Cy"), False),
    ],
)
def test_against_a_friend_the_learner_has_the_seat_with_their_name(tmp_path, typed, names, is_kept):
    widget = vn.play(start=near_win().start, progress=(file := named_learner(tmp_path, "Ada")))
    for place, name in typed:
        act(widget, f"name {place}", name)
    assert ("does not count for Ada" in click_moves(widget, "GB")) != is_kept
    widget.game.save(tmp_path / "game.json")
    assert (pairs(vn.read_games(tmp_path / "game.json")), bool(load_progress(file).games)) == (
        [names],
        is_kept,
    )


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
