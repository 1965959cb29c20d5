"""What every game promises about who sits where. Each test runs over both."""

import importlib
import json
import pickle
from dataclasses import replace

import numpy as np
import pytest

import venables as vn
from tests.support import ROOT, act, make_a_choice, refusal, run_ticks, shown_text, tick
from tests.test_contract import SUBJECTS, Weighted, any_option
from venables.cli import main
from venables.common.seats import MAX_NAME, seating_of

pytestmark = pytest.mark.parametrize("subject", SUBJECTS, ids=lambda subject: subject.name)


def saved(widget, path):
    act(widget, "file", str(path))
    act(widget, "save")
    return path


def loading(widget, path):
    act(widget, "file", str(path))
    act(widget, "load")
    return widget


def occupants(widget):
    return [seat.occupant for seat in seating_of(widget.game).seats]


def waits_for_a_person(widget):
    before = widget.game.history
    tick(widget)
    return "data-tick" not in widget._html and widget.game.history == before


@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.slow
def test_loading_puts_everyone_back_and_the_match_goes_on_as_it_would_have(subject, place, tmp_path):
    players = ["random", "random"]
    players[place] = None
    widget = subject.api.play(players=players, seed=2)
    act(widget, f"name {place}", "Zoë")
    run_ticks(widget)
    make_a_choice(widget)
    act(widget, "new")
    run_ticks(widget)
    make_a_choice(widget)
    run_ticks(widget)
    fresh = loading(subject.api.play(players=players[::-1], seed=9), saved(widget, tmp_path / "game.json"))
    assert waits_for_a_person(fresh)
    assert occupants(fresh)[place] == "Zoë"
    for action in (make_a_choice, lambda either: act(either, "new")):
        for either in (widget, fresh):
            action(either)
            run_ticks(either)
        assert fresh.game.position == widget.game.position
        assert replace(seating_of(fresh.game), game_id="") == replace(seating_of(widget.game), game_id="")
    assert "Game 3" in shown_text(fresh)


def test_two_people_stay_two_people(subject, tmp_path):
    widget = subject.api.play(players=(None, None), game=subject.game(1))
    fresh = loading(subject.api.play(players=(None, "random")), saved(widget, tmp_path / "game.json"))
    assert waits_for_a_person(fresh)
    assert occupants(fresh) == ["", ""]


@pytest.mark.parametrize("how", ["version 1", "from Python"])
def test_a_record_without_seats_asks_before_anything_moves(subject, how, tmp_path):
    path = ROOT / f"tests/samples/{subject.samples}-v1.json"
    if how == "from Python":
        subject.game().save(path := tmp_path / "game.json")
    widget = loading(subject.api.play(players=("random", "random")), path)
    assert "Who plays which side?" in shown_text(widget)
    for place in (0, 1):
        act(widget, f"seat {place}", "random")
    act(widget, "new")
    assert waits_for_a_person(widget)
    assert 'data-action="move"' not in widget._html
    assert widget.game.history == subject.api.load(path).history
    assert "Who plays" not in act(widget, "seated")
    assert occupants(widget)[:2] == ["random", "random"]
    assert "data-tick" in widget._html


def test_a_seat_whose_own_player_is_missing_is_asked_about(subject, tmp_path):
    mine = subject.api.player(any_option, name="<i>mine")
    path = saved(subject.api.play(players=(mine, None), seed=1), tmp_path / "game.json")
    for widget in (loading(subject.api.play(), path), subject.api.play(game=subject.api.load(path))):
        assert "Who plays which side? This widget was not given the player '<i>mine'" in shown_text(widget)
        assert "<i>" not in widget._html
        assert waits_for_a_person(widget)
    equipped = loading(subject.api.play(players=(None, mine)), path)
    assert ("Who plays" in shown_text(equipped), occupants(equipped)) == (False, ["<i>mine", ""])


def test_two_own_players_of_one_long_name_keep_their_own_seats(subject, tmp_path):
    players = [subject.api.player(Weighted(np.zeros(1)), name="x" * 500) for _ in range(2)]
    widget = subject.api.play(players=players)
    names = occupants(widget)
    assert names[0] != names[1]
    assert occupants(loading(widget, saved(widget, tmp_path / "game.json"))) == names
    assert "Who plays" not in shown_text(widget)


@pytest.mark.parametrize("back", ["undo", "cancel"])
def test_loading_loses_nothing(subject, back, tmp_path):
    path = ROOT / f"tests/samples/{subject.samples}-v{1 if back == 'cancel' else 2}.json"
    widget = subject.api.play(players=(None, None), game=subject.game())
    act(widget, "name 1", "Bo")
    act(loading(widget, path), back)
    assert (widget.game.history, occupants(widget)) == (subject.game().history, ["", "Bo"])


def test_a_game_loaded_onto_an_empty_table_can_be_taken_back_move_by_move(subject, tmp_path):
    path = saved(subject.api.play(game=subject.game()), tmp_path / "game.json")
    widget = loading(subject.api.play(), path)
    act(widget, "undo")
    assert widget.game.history == subject.game(5).history


@pytest.mark.slow
def test_loading_a_finished_game_again_adds_nothing_to_the_score(subject, tmp_path):
    widget = subject.api.play(players=(subject.stronger, "random"), seed=1, pace=0)
    run_ticks(widget)
    path = saved(widget, tmp_path / "game.json")
    scores = []
    for loads in range(3):
        for _ in range(loads):
            loading(widget, path)
        act(widget, "new")
        scores.append([seat.score for seat in seating_of(widget.game).seats])
    assert scores[0][0] > 0
    assert scores == [scores[0]] * 3


def scores(widget):
    return {seat.occupant: seat.score for seat in seating_of(widget.game).seats}


def won_by_the_right_seat(subject):
    """A widget on a game that the computer in its second seat has just won, and the points for that."""
    games = subject.simulate(4, ("random", subject.stronger))
    row = games[games.result == "second"].iloc[0]
    widget = subject.api.play(game=subject.api.recreate(row), players=("random", subject.stronger))
    return widget, row.get("points", 1)


@pytest.mark.slow
@pytest.mark.parametrize("actions", [("new", "seat 1"), ("seat 1", "new")], ids=["next game", "same game"])
def test_a_score_leaves_and_returns_with_whoever_earned_it(subject, actions, tmp_path):
    widget, points = won_by_the_right_seat(subject)
    for action in actions:
        act(widget, action)
    act(widget, "name 1", "Ada")
    assert scores(widget)["Ada"] == 0
    fresh = loading(subject.api.play(), saved(widget, tmp_path / "game.json"))
    assert scores(fresh)["Ada"] == 0
    act(fresh, "seat 1", subject.stronger)
    assert scores(fresh)[subject.stronger] == points
    act(fresh, "seat 1", "")
    assert occupants(fresh)[1] == "Ada"


def test_moves_stay_with_whoever_made_them(subject, tmp_path, capsys):
    widget = subject.api.play(players=(None, None), game=subject.game(), seed=1)
    act(widget, "name 1", "Bo")
    act(widget, "seat 1", "random")
    path = saved(widget, tmp_path / "game.json")
    replay = subject.api.replay(path)
    text = act(replay, "seek", str(subject.steps(subject.game())))
    assert ("Bo" in text.replace("Board", ""), "random" in text) == (True, False)
    assert main(["replay", str(path)]) == 0
    assert ": Bo, then random" in capsys.readouterr().out


def test_moves_that_are_taken_back_are_no_longer_the_earlier_players(subject):
    widget = subject.api.play(players=(None, None), game=subject.game(), seed=1)
    act(widget, "name 1", "Bo")
    act(widget, "seat 1", "random")
    act(widget, "undo")
    (stint,) = seating_of(widget.game).earlier
    assert (stint.name, stint.until) == ("Bo", subject.steps(widget.game))


def test_a_running_game_can_be_reseated(subject):
    widget = subject.api.play(players=(None, None), game=subject.game(), seed=1)
    for place in (0, 1):
        act(widget, f"seat {place}", "random")
    while widget.game.history == subject.game().history:
        tick(widget)
    for place in (0, 1):
        act(widget, f"seat {place}", "")
    run_ticks(widget)
    assert waits_for_a_person(widget)
    assert not widget.game.outcome


def test_the_seats_go_wherever_the_game_goes(subject, tmp_path, capsys):
    sample = ROOT / f"tests/samples/{subject.samples}-v2.json"
    game = subject.api.load(sample)
    assert "Zoë" in [seat.name for seat in seating_of(game).seats]
    pickle.loads(pickle.dumps(game.copy())).save(tmp_path / "again.json")
    old, again = json.loads(sample.read_bytes()), json.loads((tmp_path / "again.json").read_bytes())
    assert again == old | {"version": again["version"], "rules": again["rules"] | old["rules"]}
    assert subject.api.load(tmp_path / "again.json").rules == subject.api.Rules(**old["rules"])
    assert replace(seating_of(subject.api.play(game=game).game), game_id="") == seating_of(game)
    assert (
        occupants(subject.api.play(game=game, players=["random"] * len(seating_of(game).seats)))[0]
        == "random"
    )
    for given in (sample, game):
        replay = subject.api.replay(given)
        assert "Zoë" in shown_text(replay)
        act(replay, "play_on")
        # To play on from an earlier move takes the later ones back.
        assert replace(seating_of(replay.game), game_id="") == replace(seating_of(game), used_undo=True)
    assert main(["replay", str(sample)]) == 0
    assert ": Zoë" in capsys.readouterr().out


@pytest.mark.slow
def test_a_recreated_game_names_its_players_but_lets_none_of_them_move_unasked(subject):
    game = subject.api.recreate(subject.simulate(2, ("random", subject.stronger)).iloc[1])
    assert [seat.player for seat in seating_of(game).seats] == [subject.stronger, "random"]
    assert occupants(subject.api.play(game=game)) == ["", ""]
    replay = subject.api.replay(game)
    assert "Who plays which side?" in act(replay, "play_on")
    act(replay, "seated")
    assert waits_for_a_person(replay)
    assert occupants(replay) == ["", "random"]


def test_going_back_to_a_replay_keeps_the_match(subject):
    replay = subject.api.replay(subject.game())
    act(replay, "play_on")
    make_a_choice(replay)
    played = replay.game.history
    assert "Return to the match" in act(replay, "leave")
    act(replay, "return")
    assert replay.game.history == played != ()
    act(replay, "leave")
    act(replay, "seek", str(subject.steps(subject.game(4))))
    assert "Undo returns to the match that you left" in act(replay, "play_on")
    act(replay, "undo")
    assert replay.game.history == played


def test_a_name_stays_text_and_has_a_limit(subject, tmp_path):
    widget, name = subject.api.play(players=(None, None)), '<b x="1">&amp;'
    assert name in act(widget, "name 0", f" {name}\x1b\n")
    assert f"at most {MAX_NAME} characters" in refusal(widget, "name 0", "x" * (MAX_NAME + 1))
    act(widget, "drawer")
    replay = subject.api.replay(saved(widget, tmp_path / "game.json"))
    assert occupants(replay) == [name, ""]
    assert "<b x" not in widget._html + replay._html


def plain_data(subject):
    engine = importlib.import_module(subject.api.Game.__module__)
    version = engine.content_of(subject.api.Game.new(seed=1))["version"]
    return engine, json.loads((ROOT / f"tests/samples/{subject.samples}-v{version}.json").read_bytes())


def test_a_record_is_plain_data_without_a_file(subject):
    engine, content = plain_data(subject)
    assert engine.content_of(engine.game_from(content)) == content


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda record: record.update(version=record["version"] + 1), "Upgrade venables"),
        (lambda record: record.update(id="7"), "id must be 16 hexadecimal digits"),
        (lambda record: record.update(seats="me"), "seats must be a list"),
        (lambda record: record.pop("seats"), '"seats" is missing'),
        (lambda record: record["seats"].pop(), "one seat for each"),
        (lambda record: record["seats"][0].update(side=record["seats"][1]["side"]), "one seat for each"),
        (lambda record: record["seats"][1].update(side="left"), "Seat 2: Unknown side"),
        (lambda record: record["seats"][0].update(name="x" * 41), "at most 40 characters"),
        (lambda record: record["seats"][0].update(name="\ud800"), "half of a character"),
        (lambda record: record["seats"][0].update(player=" "), "null for a person"),
        (lambda record: record["seats"][0].update(player=7), "must be a str"),
        (lambda record: record["seats"][0].update(score=-1), "score must be"),
        (lambda record: record["seats"][0].update(shield="Plaid"), "Unknown"),
        (lambda record: record.update(earlier={}), "earlier: It must be a list"),
        (lambda record: record["earlier"][0].update(until=0), "until must be"),
        (lambda record: record["waiting"][0].update(side="left"), "waiting: Unknown side"),
        (lambda record: record["match"].update(number=0), "number must be"),
        (lambda record: record["match"].update(seed="x"), "seed must be"),
        (lambda record: record.update(match=json.loads("[" * 60 + "]" * 60)), "limit of 50 levels"),
    ],
)
def test_damaged_seats_are_refused_with_their_cause(subject, damage, message):
    engine, content = plain_data(subject)
    damage(content)
    with pytest.raises(vn.VenablesError, match=message):
        engine.game_from(content)
