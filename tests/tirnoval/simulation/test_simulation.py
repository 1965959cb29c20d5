from random import Random

import pandas as pd
import pytest

import venables as vn
from tests.support import ROOT
from tests.tirnoval.engine.test_rules import COMBINATIONS
from venables import analysis, tirnoval
from venables.cli import main

SAMPLES = ROOT / "tests/samples"


def cautious(game, rng):
    decision = game.decision
    return (
        max(decision.options, key=lambda tile: (tile, rng.random()))
        if decision.kind == "target"
        else decision.default
    )


@pytest.mark.slow
@pytest.mark.parametrize(("rival", "count", "least"), [("rush", 30, 0.8), ("builder", 60, 0.6)])
def test_the_planner_beats_the_others(rival, count, least):
    games = tirnoval.simulate(count, players=("planner", rival), seed=1, swap_sides=True)
    assert (games.winner == "planner").mean() >= least


@pytest.mark.slow
@pytest.mark.parametrize("rules", COMBINATIONS)
def test_the_quick_loop_plays_the_games_of_the_checked_engine(rules):
    seed = COMBINATIONS.index(rules)
    players = Random(seed).sample(["builder", "random", "rush", "planner"], 4)
    games = tirnoval.simulate(1, players=players, rules=rules, seed=seed, max_rounds=16)
    assert [len(tirnoval.recreate(row).history) for row in games.itertuples()] == list(games.turns)


def test_seats_rotate_and_feed_the_same_rates():
    games = tirnoval.simulate(
        30, players=("rush", "builder", "random"), colors=("blue", "red", "aqua"), seed=1, swap_sides=True
    )
    assert (games.colors[0], list(games.first_player[:3])) == ("blue aqua red", ["rush", "random", "builder"])
    assert all(row[f"{row.result}_player"] == row.winner for _, row in games.iterrows())
    assert list(vn.rates(games).result) == ["first", "second", "third", "unfinished"]
    with pytest.raises(vn.VenablesError, match="two players"):
        analysis.compare(games)


def test_a_game_cut_off_is_unfinished():
    games = tirnoval.simulate(3, max_rounds=4, seed=1)
    assert (set(games.result), set(games.turns), games.winner.isna().all()) == ({"unfinished"}, {8}, True)


def test_a_row_from_before_decisions_were_kept_needs_its_player_back():
    row = vn.read_results(SAMPLES / "tirnoval-results-v2.csv").iloc[1]
    older = row.drop("decision_path").to_dict() | {"format_version": 1}
    assert tirnoval.recreate(older, players=[cautious]).history == tirnoval.recreate(row).history
    with pytest.raises(vn.VenablesError, match="'cautious' is a player of your own"):
        tirnoval.recreate(older)
    with pytest.raises(vn.VenablesError, match=r"decision_path .* cut off"):
        tirnoval.recreate(row.to_dict() | {"decision_path": row.decision_path[:20]})


def test_a_users_player_is_blamed():
    with pytest.raises(vn.PlayerError, match=r"'lambda' returned '6'.*turn 1"):
        tirnoval.simulate(1, players=[lambda game, rng: "6"])


def test_the_kept_samples_of_format_1_still_open(capsys):
    assert vn.rates(pd.read_csv(SAMPLES / "tirnoval-results-v1.csv")).games.sum() == 4
    game = tirnoval.load(SAMPLES / "tirnoval-game-v1.json")
    assert (game.position.tokens, game.decision.kind) == ({"green": "home", "red": "4F"}, "roll")
    assert main(["replay", str(SAMPLES / "tirnoval-game-v1.json")]) == 0
    assert "Red defends it" in capsys.readouterr().out


def test_a_record_with_an_illegal_turn_names_it(tmp_path):
    (tmp_path / "game.json").write_text(
        (SAMPLES / "tirnoval-game-v1.json").read_text().replace('"target": "5C"', '"target": "1A"')
    )
    with pytest.raises(vn.VenablesError, match="Turn 2: Red cannot choose '1A'"):
        tirnoval.load(tmp_path / "game.json")


@pytest.mark.slow
def test_the_command_plays_the_same_games_in_processes(tmp_path, capsys):
    options = "--game tirnoval --players rush builder rush --duels send_home --seed 3 --workers 2"
    assert main(["simulate", "40", *options.split(), "--out", str(tmp_path / "games.csv")]) == 0
    games = tirnoval.simulate(
        40, players=("rush", "builder", "rush"), rules=tirnoval.Rules(duels="send_home"), seed=3
    )
    stored = pd.read_csv(tmp_path / "games.csv")
    assert stored.to_csv() == games.to_csv()
    assert tirnoval.recreate(stored.iloc[7]).outcome.reason == games.reason[7]
    assert "third" in capsys.readouterr().out
    assert main(["simulate", "4", "--diceless"]) == 1


def test_two_players_whose_names_differ_only_in_case_are_kept_apart():
    own = [
        tirnoval.player(tirnoval.player(who), name=name)
        for who, name in (("rush", "Bot"), ("builder", "bot"))
    ]
    games = tirnoval.simulate(3, players=own, seed=1).drop(columns="decision_path")
    assert [len(tirnoval.recreate(row, players=own).history) for row in games.itertuples()] == list(
        games.turns
    )
