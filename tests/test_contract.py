"""What every game promises. Each test runs over both."""

import copy
import multiprocessing
import pickle
import random
import re
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from types import ModuleType

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import venables as vn
from tests.support import act, run_ticks
from venables import analysis, tirnoval
from venables.analysis.games import GAMES, schema_of
from venables.classic.engine.game import split_turns
from venables.cli import main
from venables.common.options import options_of
from venables.tirnoval.engine.game import course_of


def options(game):
    """What the player who must now choose may answer."""
    return game.legal_moves() if isinstance(game, vn.Game) else game.decision.options


def any_option(game, rng):
    return options(game)[rng.integers(len(options(game)))]


@dataclass
class Weighted:
    weights: np.ndarray

    def __call__(self, game, rng):
        return any_option(game, rng)


@dataclass
class Subject:
    name: str
    api: ModuleType
    advance: Callable  # by as much as one undo takes back
    steps: Callable  # as a replay counts them
    turns: Callable
    stronger: str
    limit: dict
    samples: str

    def game(self, length=6):
        game, rng = self.api.Game.new(seed=3), random.Random(1)
        for _ in range(length):
            self.advance(game, rng)
        return game

    def simulate(self, count, players, **more):
        return self.api.simulate(count, players=players, seed=5, swap_sides=True, **self.limit, **more)


SUBJECTS = [
    Subject(
        "venables",
        vn,
        lambda game, rng: game.play(rng.choice(game.legal_moves())),
        lambda game: len(game.history),
        lambda game: len(split_turns(game.history)),
        "greedy",
        {"max_turns": 40},
        "game",
    ),
    Subject(
        "tirnoval",
        tirnoval,
        lambda game, rng: game.play(rng.choice(game.targets())),
        lambda game: len(course_of(game).steps),
        lambda game: len(game.history),
        "rush",
        {"max_rounds": 40},
        "tirnoval-game",
    ),
]


@pytest.fixture(params=SUBJECTS, ids=lambda subject: subject.name)
def subject(request):
    return request.param


def test_every_game_is_held_to_the_contract():
    assert [subject.name for subject in SUBJECTS] == list(GAMES)


@pytest.mark.parametrize(
    "duplicate",
    [lambda game: game.copy(), copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
)
def test_a_copy_is_the_same_game_and_goes_its_own_way(subject, duplicate):
    game = subject.game()
    twin = duplicate(game)
    assert (twin.position, twin.history, twin.rules) == (game.position, game.history, game.rules)
    subject.advance(twin, random.Random(2))
    assert game.history == subject.game().history != twin.history
    subject.advance(game, random.Random(2))
    assert game.position == twin.position


def test_equal_positions_are_one_key(subject):
    position = subject.game().position
    same = [position, subject.game().position, copy.deepcopy(position), pickle.loads(pickle.dumps(position))]
    assert len({*same, subject.game(5).position}) == 2


def test_undo_goes_back_step_by_step_to_the_start(subject):
    game = subject.game()
    for length in reversed(range(6)):
        game.undo()
        assert (game.position, game.history) == (subject.game(length).position, subject.game(length).history)
    with pytest.raises(vn.VenablesError, match="at its start"):
        game.undo()


def test_a_saved_game_loads_and_plays_on_as_it_would_have(subject, tmp_path):
    game = subject.game()
    game.save(tmp_path / "game.json")
    loaded = subject.api.load(tmp_path / "game.json")
    for either in (game, loaded):
        subject.advance(either, random.Random(2))
    assert (loaded.position, loaded.history) == (game.position, game.history)


@pytest.mark.parametrize("who", ["random", any_option])
@pytest.mark.slow
def test_any_number_of_workers_plays_the_same_games(subject, who):
    players = (who, subject.stronger)
    games = subject.simulate(12, players, workers=1)
    assert_frame_equal(subject.simulate(12, players, workers=3), games)
    with ThreadPoolExecutor(5) as threads:
        assert_frame_equal(subject.simulate(12, players, executor=threads), games)
    assert_frame_equal(subject.simulate(5, players), games.head(5))


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.mark.slow
def test_other_processes_play_the_same_games(subject, processes):
    for who in ("random", any_option):
        players = (who, subject.stronger)
        assert_frame_equal(subject.simulate(6, players, executor=processes), subject.simulate(6, players))


@pytest.mark.parametrize("who", ["random", any_option])
@pytest.mark.parametrize("write", [pd.DataFrame.to_csv, pd.DataFrame.to_parquet])
@pytest.mark.slow
def test_a_stored_row_is_recreated_without_its_player(subject, who, write, tmp_path):
    games = subject.simulate(4, (who, subject.stronger))
    write(games, tmp_path / "games")
    stored = vn.read_results(tmp_path / "games")
    assert schema_of(stored) is GAMES[subject.name].series.schema
    series = GAMES[subject.name].series((who, subject.stronger), 5, None, True, **subject.limit)
    for row in stored.itertuples():
        assert subject.api.recreate(row).history == series.in_engine(row.game).history
    with pytest.raises(vn.VenablesError, match="does not come out as its row says"):
        subject.api.recreate(stored.iloc[0].to_dict() | {"turns": 9_999})


@pytest.mark.slow
def test_players_may_be_objects_and_are_told_apart(subject):
    old, new = Weighted(np.zeros(3)), Weighted(np.ones(3))

    def names(*players):
        return list(subject.simulate(2, players).first_player)

    assert names(old, new) == ["Weighted", "Weighted (2)"]
    assert names(old, old) == ["Weighted", "Weighted"]
    assert names(old.__call__, old.__call__) == ["__call__", "__call__"]
    assert names(subject.api.player(old, name="Random"), "random") == ["Random (own)", "random"]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda game, rng: 1 / 0, "raised ZeroDivisionError"),
        (lambda game, rng: sys.exit(0), "raised SystemExit"),
        (lambda game, rng: "nonsense", "returned 'nonsense'"),
    ],
)
def test_a_players_fault_is_named(subject, fault, message):
    with pytest.raises(vn.PlayerError, match=f"'mine' {message}"):
        subject.simulate(1, (subject.api.player(fault, name="mine"), "random"))


@pytest.mark.slow
def test_what_belongs_to_the_other_game_is_refused(subject):
    (other,) = (each for each in SUBJECTS if each is not subject)
    for mistake in (
        lambda: subject.api.player(other.api.player("random")),
        lambda: subject.api.simulate(1, rules=other.api.Rules()),
        lambda: subject.api.recreate(other.simulate(1, ("random", "random")).iloc[0]),
    ):
        with pytest.raises(vn.VenablesError, match="other game"):
            mistake()


@pytest.mark.slow
def test_a_tournament_of_two_is_rated(subject):
    games = analysis.tournament(["random", subject.stronger], 20, seed=1)
    assert schema_of(games) is GAMES[subject.name].series.schema
    assert list(analysis.ratings(games).player) == [subject.stronger, "random"]
    assert subject.api.recreate(games.iloc[-1]).outcome


@pytest.mark.slow
def test_a_tournament_of_names_that_both_games_know_can_be_told_its_game(subject):
    for hint in ({"game": subject.name}, {"rules": subject.api.Rules()}):
        assert (
            schema_of(analysis.tournament(["random", "planner"], 2, **hint))
            is GAMES[subject.name].series.schema
        )


def test_a_replays_game_is_the_position_on_its_board(subject):
    widget = subject.api.replay(subject.game())
    for length in (0, 4, 2, 6):
        earlier = subject.game(length)
        act(widget, "seek", str(subject.steps(earlier)))
        assert (widget.game.position, widget.game.history) == (earlier.position, earlier.history)


@pytest.mark.slow
def test_a_replay_steps_by_buttons_keys_and_sliders(subject):
    widget, ends = subject.api.replay(subject.game(20)), []
    while widget.step < subject.steps(subject.game(20)):
        act(widget, "step", "replay down")
        ends.append(widget.step)
    turns = subject.turns(subject.game(20))
    assert f"Turn {turns} of {turns}" in act(widget, "step", "right")
    act(widget, "step", "left")
    assert widget.step == ends[-1] - 1
    act(widget, "seek_turn", "2")
    assert widget.step == ends[1]
    act(widget, "step", "replay up")
    assert widget.step == ends[0]


@pytest.mark.slow
def test_autoplay_runs_a_replay_to_its_end_at_its_pace(subject):
    widget = subject.api.replay(subject.game(), pace=0.25)
    assert "Pause" in act(widget, "autoplay")
    assert 'data-tick="250"' in widget._html
    assert "Autoplay" in run_ticks(widget)
    assert widget.game.history == subject.game().history


def test_a_replay_can_open_with_its_review(subject):
    switch = r'data-action="review" data-value="" aria-pressed="(\w+)"'
    pressed = [
        re.findall(switch, subject.api.replay(subject.game(), review=on)._html) for on in (True, False)
    ]
    assert pressed == [["true"], ["false"]]
    with pytest.raises(vn.VenablesError, match="review must be True or False"):
        subject.api.replay(subject.game(), review="yes")


def test_a_tutorial_that_is_refused_writes_no_progress(subject, tmp_path):
    mistakes = [{"palette": "pink"}, {"pace": -1}] if subject.api is tirnoval else [{"palette": "pink"}]
    for mistake in mistakes:
        with pytest.raises(vn.VenablesError, match=next(iter(mistake))):
            subject.api.tutorial(progress=tmp_path / "ada.json", **mistake)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_each_rule_option_has_its_flag_switch_column_and_stored_key(subject, tmp_path):
    declared = options_of(subject.api.Rules)
    changed = {name: o.values[-1] if o.values else not o.default for name, o in declared.items()}
    flags = []
    for name, value in changed.items():
        flag = name.replace("_", "-")
        flags.append(
            f"--{flag}" if value is True else f"--no-{flag}" if value is False else f"--{flag}={value}"
        )
    assert main(["simulate", "1", "--game", subject.name, *flags, "-o", str(tmp_path / "games.csv")]) == 0
    subject.api.recreate(vn.read_results(tmp_path / "games.csv")).save(tmp_path / "game.json")
    assert subject.api.load(tmp_path / "game.json").rules == subject.api.Rules(**changed)
    widget = subject.api.play(seed=1)
    act(widget, "drawer")
    way_in = ["all_rules"] if subject.api is vn else ["section", "Colors, rules and dice of the new game"]
    setup = act(widget, *way_in)
    assert [option.label for option in declared.values() if option.label not in setup] == []
    assert all(f"{name}: {option.help}" in subject.api.Rules.__doc__ for name, option in declared.items())
