import contextlib
import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

import venables as vn
from tests.support import MID_TURN, ROOT, STUCK_TURN, any_rules, played, random_game, seeds
from venables.classic.engine.game import FORMAT
from venables.cli import main

SAMPLE = ROOT / "tests/samples/game-v1.json"
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["pieces", "coloring", "x"]), inner)
    ),
    max_leaves=5,
)


@given(seed=seeds, rules=any_rules, moves=st.integers(0, 80))
def test_a_game_comes_back_whole(tmp_path_factory, seed, rules, moves):
    game, path = random_game(seed, rules, moves), tmp_path_factory.getbasetemp() / "game.json"
    game.save(str(path))
    loaded = vn.load(path)
    assert (loaded.rules, loaded.start, loaded.history) == (rules, game.start, game.history)


def test_a_game_that_starts_and_stops_in_mid_turn(tmp_path):
    game = played(vn.Game(MID_TURN), "AA")
    game.save(tmp_path / "game.json")
    assert vn.load(tmp_path / "game.json").position == game.position


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_kept_sample_of_format_1_opens_however_it_was_saved_again(tmp_path, encoding):
    (tmp_path / "game.json").write_text(SAMPLE.read_text(), encoding=encoding, newline="\r\n")
    game = vn.load(tmp_path / "game.json")
    assert (game.moves, game.rules) == ((*STUCK_TURN.split(), "BY"), vn.Rules(icc_wraps=True, pieces=2))


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "game.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(vn.VenablesError, match="No space left"):
        vn.Game(MID_TURN).save(tmp_path / "game.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text.replace("RY RA GA", "RY RA AY"), "Move 3: AY is not one step"),
        (lambda text: text[:100], "cut off"),
        (lambda text: text.replace('"version": 1', f'"version": {FORMAT.version + 1}'), "Upgrade venables"),
        (lambda text: text.replace("diagonals", "diagonal"), "Did you mean 'diagonals'"),
        (lambda text: "{}", "not a venables game file"),
        (lambda text: "[" * 100_000, "nested deeper than the limit of 50"),
        (lambda text: " " * 9_000_000, "larger than the limit"),
        (lambda text: text.replace("RY RA", "RY " * 500_000), "at most 500,000 moves"),
    ],
)
def test_a_bad_record_names_its_fault(tmp_path, damage, message):
    (tmp_path / "game.json").write_text(damage(SAMPLE.read_text()))
    with pytest.raises(vn.VenablesError, match=rf"game\.json.*{message}"):
        vn.load(tmp_path / "game.json")


@given(key=st.sampled_from(["version", "rules", "start", "turns"]), value=json_values)
def test_any_json_is_loaded_or_refused(tmp_path_factory, key, value):
    path = tmp_path_factory.getbasetemp() / "odd.json"
    path.write_text(json.dumps(json.loads(SAMPLE.read_text()) | {key: value}))
    with contextlib.suppress(vn.VenablesError):
        assert isinstance(vn.load(path), vn.Game)


@pytest.mark.slow
def test_the_replay_command_prints_turns_and_result(tmp_path, capsys):
    vn.scenario("win").game().save(tmp_path / "game.json")
    assert main(["replay", str(tmp_path / "game.json"), "--gif", str(tmp_path / "game.gif")]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "   1. first  GB, captures c5 (3 v 0)",
        "The first side wins 3 points.",
    ]
    assert (tmp_path / "game.gif").read_bytes().startswith(b"GIF")
    assert main(["replay", str(tmp_path / "none.json")]) == 1
    record = str(tmp_path / "game.json")
    assert main(["replay", record, "--gif", record, "--overwrite"]) == 1
    assert vn.load(record).outcome


def test_the_kept_sample_under_house_rules_goes_on_in_its_quiet_first_turn():
    game = vn.load(SAMPLE.with_name("game-house-rules-v3.json"))
    stored = json.loads(SAMPLE.with_name("game-house-rules-v3.json").read_bytes())["rules"]
    assert (game.rules, game.position.turn) == (vn.Rules(**stored), (2, True))
    assert not game.rules.sacrifices
