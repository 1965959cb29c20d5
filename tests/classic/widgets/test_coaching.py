"""The coach in the match, the replay and the puzzles."""

import re

import pytest

import venables as vn
from tests.classic.coach.test_coach import LEAVES_A_PIECE, MISSES_A_WIN
from tests.common.lessons.test_progress import SAMPLES, named
from tests.support import act, click_moves, constructed, played, run_ticks, shown_text
from venables.classic.drawing.chances import chances_chart
from venables.classic.drawing.material import material_chart
from venables.classic.drawing.shields import TEAM_COLORS
from venables.classic.drawing.style import DEFAULT_SHIELDS
from venables.classic.engine.sides import BySide
from venables.classic.kernel import loader
from venables.cli import main
from venables.common.drawing.svg import to_svg

SWAPPED = BySide("Red Stripe", "Gold Star")


def against_random(position, **options):
    return vn.play(game=position, players=("random", None), seed=1, **options)


def test_a_slip_holds_the_computer_until_it_is_taken_back_or_kept():
    widget = against_random(LEAVES_A_PIECE)
    act(widget, "aid", "slips")
    text = click_moves(widget, "AB")
    assert "That was a mistake. Black Tree can now take f2 in one shift, with BB." in text
    assert ("YY" in re.sub("<svg.*?</svg>", "", widget._html), "data-tick" in widget._html) == (False, False)
    act(widget, "take_back")
    assert widget.game.moves == ()
    click_moves(widget, "AB")
    assert "That was" not in act(widget, "keep_turn")
    assert "data-tick" in widget._html


def test_a_hint_names_a_win_and_says_when_the_turn_has_gone_astray():
    assert "A win is one shift away" in act(against_random(MISSES_A_WIN), "aid", "hints")
    widget = vn.play(game=constructed("a1,c1,d1", "a2,g8,h8", G="a1 c1", R="b1 d1", B="a2"))
    act(widget, "aid", "hints")
    assert "This turn could have begun better" in click_moves(widget, "GR")
    act(widget, "take_back")
    assert widget.game.moves == ()


def test_the_review_opens_on_the_persons_turns_and_each_line_can_be_stepped_through():
    widget = against_random(LEAVES_A_PIECE)
    click_moves(widget, "AB")
    run_ticks(widget)
    act(widget, "review")
    assert (
        "Your 1 turn: 1 mistake. Commonest slip: piece left open (one turn). "
        "The coach sees two shifts. Costliest: Turn 1" in run_ticks(widget)
    )
    assert "All 2 turns" in act(widget, "all_turns")
    assert "Turn 1, Red Stripe: a mistake. Black Tree can now take f2" in act(widget, "seek", "1")
    assert "Better is" not in widget._html
    for which, side, moves in (("reply", "Black Tree", ("BB",)), ("better", "Red Stripe", ("YY",))):
        assert f"for {side}" in act(widget, "show_line", which)
        assert ("Better is YY" in widget._html) == (which == "better")
        act(widget, "step", "line right")
        assert widget.game.moves == moves
        assert (
            re.search(r'vn-control vn-\w+ vn-front"><svg[^>]*aria-label="([\w ]+)', widget._html)[1] == side
        )
        act(widget, "leave")


def test_trying_again_has_the_same_judge_and_needs_nothing_compiled(monkeypatch):
    monkeypatch.setattr(loader, "is_available", lambda: False)
    widget = vn.replay(played(vn.Game(MISSES_A_WIN), "GG GR RR"), review=True)
    assert "1 blunder" in run_ticks(widget)
    assert "Ask master" not in act(widget, "drawer")
    act(widget, "next_miss")
    act(widget, "retry")
    click_moves(widget, "GG GR RR")
    assert "This time: a blunder. This misses a win in one shift." in run_ticks(widget)
    assert "RB RG" not in shown_text(widget)
    act(widget, "reset")
    click_moves(widget, "RB RG")
    assert "This time: a good turn" in run_ticks(widget)


@pytest.mark.parametrize("api", [vn, vn.tirnoval])
@pytest.mark.slow
def test_only_a_finished_game_has_a_review_button(api):
    if api is vn:
        finished = vn.scenario("win").game()
    else:
        finished = api.load(SAMPLES.parent.parent / "data/tirnoval-quick-win.json")
    assert 'data-action="review"' not in api.play(seed=1)._html
    widget = api.play(game=finished)
    assert 'data-action="review"' in widget._html
    act(widget, "review")
    assert re.search(r"Back to the game .* All \d+ turns?: ", run_ticks(widget))


def test_a_good_turn_says_so_if_the_capture_that_follows_was_out_of_sight():
    game = played(constructed("a1,c1", "a2,g8,h8", cursor="RG", B="a1", Y="a2", G="c1", R="c2"), "GG GR")
    widget = vn.replay(played(game, "GR BR YR YG YB"), review=True)
    act(widget, "sight", "3")
    run_ticks(widget)
    assert "a good turn" in (text := act(widget, "seek", "2"))
    assert "The capture that follows takes five moves, which is beyond the coach's sight" in text


def test_a_long_turn_is_abridged_in_the_move_list():
    widget = vn.play(seed=1)
    assert "BR BG BR BG … BR BG BR BG (14 moves)" in click_moves(widget, "BR BG " * 7)


def slips_due(folder):
    return "Your own turn, 1 of 1" in shown_text(vn.puzzles(progress=folder))


def test_a_slip_comes_back_until_it_is_solved_unaided(tmp_path):
    click_moves(against_random(LEAVES_A_PIECE, progress=tmp_path), "AB")
    assert "Your own turn" not in shown_text(vn.puzzles(seed=1, progress=tmp_path))

    widget = vn.puzzles(progress=tmp_path)
    assert (str(widget.position), "piece left open" in shown_text(widget)) == (LEAVES_A_PIECE, True)
    assert "can now take f2" in click_moves(widget, "AB")
    act(widget, "reset")
    assert "Solved" in click_moves(widget, "YY")
    assert "Puzzle 1" in act(widget, "turn_page", 1)
    assert slips_due(tmp_path)

    act(widget := vn.puzzles(progress=tmp_path), "solution")
    click_moves(widget, "YY")
    assert slips_due(tmp_path)
    click_moves(vn.puzzles(progress=tmp_path), "YY")
    assert not slips_due(tmp_path)


def test_a_slip_goes_only_to_the_learner_who_made_it(tmp_path):
    widget = against_random(LEAVES_A_PIECE, progress=tmp_path)
    named(widget, "Ada")
    click_moves(widget, "AB")
    assert "Game 1 · Match 0–0" in named(widget, "Bob", "new")
    assert not slips_due(tmp_path)
    click_moves(vn.play(game=LEAVES_A_PIECE, progress=tmp_path), "AB")  # either of two people may be Bob
    assert not slips_due(tmp_path)


def test_my_progress_works_out_the_results_that_an_older_file_lacks(tmp_path):
    (tmp_path / "old.json").write_bytes((SAMPLES / "progress-v3.json").read_bytes())
    shown = act(vn.tutorial(progress=tmp_path / "old.json"), "my_progress")
    assert re.search(r"Games of Venables ?1 won", shown), shown


def test_a_win_in_an_older_file_finishes_a_step_that_asks_for_it(tmp_path):
    (tmp_path / "old.json").write_bytes((SAMPLES / "progress-v3.json").read_bytes())
    lesson = tmp_path / "lesson.toml"
    lesson.write_text(
        'version = 1\ntitle = "Ladder"\n[[exercise]]\ntitle = "Win"\ntext = "Go."\nopponent = "beginner"\n'
    )
    widget = vn.tutorial(lesson, progress=tmp_path / "old.json")
    assert "✓ Against beginner: 1 won." in shown_text(widget)


def test_the_class_report_shows_the_commonest_slips(tmp_path, capsys):
    for name, position, moves in (("a", MISSES_A_WIN, "GG GR RR"), ("b", LEAVES_A_PIECE, "AB")):
        click_moves(against_random(position, progress=tmp_path / f"{name}.json"), moves)
    (tmp_path / "c.json").write_bytes((SAMPLES / "progress-v3.json").read_bytes())
    for name in ("class.html", "class.csv"):
        assert main(["progress", str(tmp_path), "--out", str(tmp_path / name)]) == 0
    lines = "piece left open: 2 times, by 2 learners", "missed win: 1 time, by 1 learner"
    assert "\n  ".join(lines) in capsys.readouterr().out
    assert "".join(f"<li>{line}</li>" for line in lines) in (tmp_path / "class.html").read_text("utf-8")
    assert "slips: piece left open,slips: missed win" in (tmp_path / "class.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("winners", "suggested"), [("me me", "careful"), ("it it", "beginner"), ("me it", None), ("me", None)]
)
def test_two_wins_or_losses_in_a_row_suggest_the_next_level(winners, suggested, tmp_path, monkeypatch):
    monkeypatch.setattr(loader, "is_available", lambda: False)
    widget = vn.play()
    act(widget, "file", str(path := tmp_path / "won.json"))
    for winner in winners.split():
        game = vn.play(
            game=vn.scenario("win").start, players=(None, "casual")[:: 1 if winner == "me" else -1]
        ).game
        played(game, "GB").save(path)
        act(widget, "load")
    found = re.search(r"last two games against \w+\. Play (\w+) next", shown_text(widget))
    assert (found and found[1]) == suggested
    if suggested:
        act(widget, "next_level", suggested)
        assert (f'value="{suggested}" selected' in widget._html, widget.game.moves) == (True, ())


def test_the_sight_follows_the_opponent_until_the_learner_sets_it(monkeypatch):
    monkeypatch.setattr(loader, "is_available", lambda: False)
    for level, sight in (("sharp", "two"), ("greedy", "three"), ("planner", "four")):
        widget = vn.play(opponent=level, seed=1, coaching=True)
        assert f"The coach sees {sight} shifts" in shown_text(widget)
    assert "The coach sees one shift." in act(widget, "sight", "1 shifts")


def test_colors_follow_the_shield_and_not_the_side(tmp_path):
    def bar(widget):
        return re.findall(r"background:(#\w+)", widget._html)[::2]

    widget = vn.play(opponent="random", start=LEAVES_A_PIECE, side="second", progress=tmp_path, coaching=True)
    assert (
        bar(widget) == bar(vn.play(seed=1, coaching=True)) == [TEAM_COLORS[it][0] for it in DEFAULT_SHIELDS]
    )
    pieces = re.findall(r'aria-label="(Black Tree on \w+)"', widget._html)
    click_moves(widget, "AB")
    assert "Black Tree on f1" in pieces
    assert re.findall(r'aria-label="(Black Tree on \w+)"', vn.puzzles(progress=tmp_path)._html) == pieces
    for chart in (chances_chart([0.5, 0.6], 1, {}, SWAPPED, 0), material_chart([(2, 2)], SWAPPED, 0)):
        colors = re.findall("|".join(TEAM_COLORS["Red Stripe"] + TEAM_COLORS["Gold Star"]), to_svg(chart))
        assert colors[0] in TEAM_COLORS["Red Stripe"]
        assert colors[-1] in TEAM_COLORS["Gold Star"]


def test_a_slips_puzzle_says_whether_it_is_retired(tmp_path):
    click_moves(against_random(LEAVES_A_PIECE, progress=tmp_path), "AB")
    act(widget := vn.puzzles(progress=tmp_path), "solution")
    assert "It will come back" in click_moves(widget, "YY")
    assert "This slip is retired" in click_moves(vn.puzzles(progress=tmp_path), "YY")


def test_the_class_report_shows_the_stage_that_each_learner_has_reached(tmp_path, capsys):
    for name, page in (("ada", 8), ("ben", 15)):
        widget = vn.tutorial(
            SAMPLES.parent.parent / "data/strategy.toml", page=page, progress=tmp_path / f"{name}.json"
        )
        act(widget, "turn_page", 1)
        click_moves(widget, widget._screen.controller.page.page.game.moves)
    for name in ("class.html", "class.csv"):
        main(["progress", str(tmp_path), "--out", str(tmp_path / name)])
    assert re.search(r"ada .* Keeping the turn\n.*ben .* The last piece", capsys.readouterr().out)
    assert (tmp_path / "class.csv").read_text("utf-8").rstrip().endswith("The last piece")
    assert '<td class="when">The last piece' in (tmp_path / "class.html").read_text("utf-8")
