"""House rules in the widgets: choosing them, seeing them, and playing, saving and reviewing under them."""

import pytest

import venables as vn
from tests.support import HOUSE_RULES, OPENING, act, click_moves, random_game, refusal, run_ticks, shown_text
from venables.classic.drawing.style import Style
from venables.classic.drawing.turn import turn_marks
from venables.common.drawing.scene import Polyline

SHORT_TURNS = vn.Rules(turn_limit=6)
WAITS = "This applies from the next game on"


def test_named_variants_come_first_and_a_change_says_that_it_waits():
    widget = vn.play(seed=1)
    menu = act(widget, "drawer")
    assert ("Short turns" in menu, "Fair deal" in menu, WAITS in menu) == (True, False, False)
    assert "A turn has at most this many moves" in act(widget, "variant", "Short turns")
    act(widget, "all_rules")
    assert WAITS in act(widget, "rule fair_deal")
    assert "House rules: Fair deal" not in shown_text(widget)
    text = act(widget, "start")
    assert widget.game.rules == vn.Rules(turn_limit=6, fair_deal=True)
    assert "House rules: Fair deal, Turn limit 6. 6 moves left in this turn." in text
    assert WAITS not in act(widget, "drawer")


def test_a_limit_is_typed_and_taken_away_and_a_bad_value_changes_nothing():
    widget = vn.play(seed=1, rules=vn.Rules(turn_limit=4, min_pieces=5))
    assert "from 1 to 99" in refusal(widget, "rule turn_limit", "0")
    assert "a team has only 4 pieces" in refusal(widget, "rule pieces", "4")
    act(widget, "rule turn_limit", " None ")
    act(widget, "start")
    assert widget.game.rules == vn.Rules(min_pieces=5)


def test_a_game_saved_in_mid_turn_goes_on_with_the_moves_that_are_left(tmp_path):
    widget = vn.play(game=f"{OPENING} 0q", rules=vn.Rules(turn_limit=3, quiet_opening=True))
    move = next(move for move in widget.game.legal_moves() if not widget.game.preview(move).ends_turn)
    click_moves(widget, [move])
    widget.game.save(tmp_path / "game.json")
    again = vn.play(game=vn.load(tmp_path / "game.json"))
    assert "2 moves left in this turn. This turn may not capture." in shown_text(again)


def test_every_widget_names_the_rules(tmp_path):
    rules = vn.Rules(diagonals=True, same_color=False)
    game = random_game(1, rules, moves=5)
    lesson = tmp_path / "lesson.toml"
    lesson.write_text(
        f'version = 1\ntitle = "T"\n[[page]]\ntitle = "P"\ntext = "t"\n'
        f'position = "{OPENING}"\nrules = {{ diagonals = true, same_color = false }}\n'
    )
    shown = [*map(shown_text, (vn.play(game=game), vn.replay(game), vn.sandbox(game), vn.tutorial(lesson)))]
    for text in (*shown, game._repr_mimebundle_()["image/svg+xml"]):
        assert "Rules: Diagonals. House rules: Same Color off." in text
    assert "ules:" not in shown_text(vn.play(seed=1))


def test_the_sandbox_builds_for_the_rules_that_are_chosen_in_it():
    widget = vn.sandbox(OPENING)
    act(widget, "variant", "Quiet opening")
    assert "This turn may not capture." in act(widget, "square", "a1")
    assert (widget.game.rules.quiet_opening, widget.game.position.turn.is_quiet) == (True, True)
    act(widget, "variant", "Short turns")
    assert "turn limit of 6" in refusal(widget, "line", f"{OPENING} 7")


def test_master_is_not_offered_and_starts_no_game_under_rules_that_it_refuses():
    game = random_game(1, SHORT_TURNS, moves=5)
    assert "Ask master" not in act(vn.replay(game, review=True), "drawer")
    widget = vn.play(opponent="master", seed=1)
    assert "master cannot play under" in refusal(widget, "variant", "Short turns")
    act(widget, "start")
    assert widget.game.rules == vn.Rules()


def handicap(rng):
    position = vn.Game.new(seed=int(rng.integers(2**32))).position
    return position.replace(pieces={"first": position.pieces.first[:6]})


@pytest.mark.slow
def test_a_match_takes_its_deals_from_start_as_a_simulation_does():
    options = {"start": handicap, "seed": 3, "rules": vn.Rules(quiet_opening=True)}
    widget = vn.play(**options)
    starts = [str(widget.game.start)]
    act(widget, "new")
    assert [*starts, str(widget.game.start)] == list(vn.simulate(2, max_turns=1, **options).start)
    assert (len(widget.game.start.pieces.first), widget.game.start.turn.is_quiet) == (6, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": handicap, "game": OPENING}, "not both"),
        ({"start": lambda _: 3}, "not 3"),
        ({"start": []}, "one"),
    ],
)
def test_a_bad_start_is_refused(options, cause):
    with pytest.raises(vn.VenablesError, match=cause):
        vn.play(**options)


@pytest.mark.slow
def test_a_game_under_every_house_rule_is_watched_and_reviewed():
    widget = vn.play(players=("casual", "sharp"), rules=vn.Rules(pieces=4, **HOUSE_RULES), seed=1, pace=0)
    assert "below the minimum team" in run_ticks(widget)
    replay = vn.replay(widget.game, review=True)
    run_ticks(replay)
    assert len(vn.review(widget.game)) > 2
    assert "Turn limit 3" in act(replay, "next_miss")


def test_a_line_shows_its_pieces_ways_without_trails():
    game = vn.scenario("details2").game()
    loose = vn.Game(game.start, rules=vn.Rules(same_square=False))
    ways = [
        [shape for shape in turn_marks(history, Style()).shapes if isinstance(shape, Polyline)]
        for history in (game.history, [loose.play(move) for move in game.moves])
    ]
    assert ways[0] == ways[1] != []
