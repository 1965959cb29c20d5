"""What the strategy lesson says of its positions is so."""

import html
import re

import pytest
from pypdf import PdfReader

import venables as vn
from tests.support import ROOT, act, click_moves, played
from venables.classic.coach.comments import SlipKind
from venables.classic.coach.exchanges import captures
from venables.classic.coach.judging import judge
from venables.classic.coach.sight import FIVE_MOVES
from venables.classic.engine.board import coordinates
from venables.classic.kernel.levels import LEVELS
from venables.classic.lessons.lesson import load_lesson
from venables.classic.lessons.puzzles import DIFFICULTIES

FILE = ROOT / "data/strategy.toml"
LESSON = load_lesson(FILE)
STEPS = {step.title: step for step in LESSON.steps}
SLIPS = [slip for slip in SlipKind if slip is not SlipKind.MISSED_DRAW]


def start(title):
    return vn.Game(STEPS[title].game.start)


def last_of(title, moves):
    return played(start(title), moves).history[-1]


def beside(one, other):
    return sum(abs(a - b) for a, b in zip(coordinates(one), coordinates(other), strict=True)) == 1


def neighbors(team, others):
    return [(one, other) for one in team for other in others if beside(one, other)]


@pytest.mark.parametrize("slip", SLIPS)
def test_a_page_shows_each_slip_under_the_coachs_name_for_it(slip):
    (page,) = [page for page in LESSON.pages if page.title.endswith(slip)]
    judgement = judge(page.game.history, page.game.rules, FIVE_MOVES, "Red Stripe")
    assert (judgement.reason, len(judgement.better) <= 3, len(judgement.reply) <= 2) == (slip, True, True)
    widget = vn.tutorial(FILE, page=LESSON.pages.index(page) + 1)
    assert "Red Stripe's ICC" in html.unescape("".join(re.findall("<svg[^>]*>", widget._html)))
    assert judgement.comment in click_moves(widget, page.game.moves)
    assert ('class="vn-line"' in widget._html) == bool(judgement.reply)
    assert " ".join(judgement.better) in act(widget, "better")
    assert "a good turn" in click_moves(widget, judgement.better)


def test_the_missed_win_and_the_missed_capture():
    own, enemies = start("A missed win").position.pieces
    assert (enemies, neighbors(own, enemies)) == (("f1",), [("e1", "f1")])
    position = start("A missed capture").position
    assert (neighbors(*position.pieces), position.board["c2"], position.board["c3"]) == (
        [("c2", "c3")],
        "B",
        "G",
    )
    assert (position.cursor, last_of("A missed capture", "GG BG").captured) == ("GR", ("c3",))
    assert last_of("A missed capture", "BR").reason == "one_piece"


@pytest.mark.slow
def test_the_double_captures():
    game = STEPS["Take two at once"].game
    assert (len(game.moves), len(game.history[-1].captured), len(vn.shortest_capture(game.start))) == (
        4,
        2,
        3,
    )
    assert len(last_of("Take two at once", vn.shortest_capture(game.start)).captured) == 1
    for title in ("Look at the colors first", "Three on red"):
        position = start(title).position
        assert [position.board[square] for square in position.pieces.second] == ["R"] * 3
    assert len(vn.shortest_capture(start("Three on red"))) == 3
    both_ends = STEPS["Both ends of the board"]
    position, last = both_ends.game.position, last_of(both_ends.title, both_ends.exercise.solution)
    assert [position.board[square] for square in position.pieces.second] == ["Y"] * 3
    assert not beside(*last.captured)


def test_what_is_given_away():
    last = last_of("A piece left open", "AA")
    assert (last.steps, neighbors(*last.after.pieces)) == ((("d6", "c6"),), [("c6", "c7")])
    game = STEPS["A bad trade"].game
    reply = judge(game.history, game.rules, FIVE_MOVES, "").reply
    assert (game.history[-1].captured, played(game.copy(), reply).history[-1].captured) == (("c5",), ("c6",))
    last = last_of("A needless sacrifice", "GY")
    assert (("d3", "d2") in last.steps, last.sacrificed) == (True, ("d2",))


def test_what_the_exercises_say():
    assert len(start("Do not let it go").position.pieces.second) == 1
    assert last_of("Do not let it go", STEPS["Do not let it go"].exercise.solution).reason == "win"
    assert not neighbors(*start("A free piece").position.pieces)
    assert last_of("A free piece", STEPS["A free piece"].exercise.solution).captured == ("a7",)
    quiet = start("Mind where you stop")
    assert not any(captures(quiet.position, quiet.rules, FIVE_MOVES.turn))
    assert last_of("Which capture?", "BY").captured == ("b5",)
    own = start("Keep your team").position.pieces.first
    assert (len(own), ("d6", "e6") in neighbors(own, own)) == (3, True)
    assert re.search("“(.+)”", STEPS["Keep your team"].afterward)[1] in DIFFICULTIES


@pytest.mark.parametrize(
    ("title", "trap", "slip"),
    [
        ("Do not let it go", "RY", SlipKind.MISSED_WIN),
        ("A free piece", "BA", SlipKind.MISSED_CAPTURE),
        ("Mind where you stop", "RG", SlipKind.PIECE_LEFT_OPEN),
        ("Which capture?", "BY", SlipKind.BAD_TRADE),
        ("Keep your team", "RY", SlipKind.NEEDLESS_SACRIFICE),
    ],
)
def test_each_slip_has_an_exercise_that_invites_it_and_shows_why_it_is_wrong(title, trap, slip):
    exercise, game = STEPS[title].exercise, played(start(title), trap)
    judgement, verdict = judge(game.history, game.rules, FIVE_MOVES, ""), exercise.grade(game.history)
    assert (judgement.reason, verdict.state) == (slip, "failed")
    assert verdict.squares or verdict.reply
    assert all(square in verdict.reason for square in verdict.squares)
    solved = played(start(title), exercise.solution)
    assert not any(captures(solved.position, solved.rules, FIVE_MOVES.reply))


def test_everything_is_within_a_persons_sight():
    assert max(step.exercise.par for step in LESSON.exercises) <= 5


@pytest.mark.slow
def test_in_print_the_opponents_cursor_and_the_coachs_words_are_given(tmp_path):
    vn.handout(FILE, tmp_path / "strategy.pdf")
    text = " ".join(
        " ".join(sheet.extract_text() for sheet in PdfReader(tmp_path / "strategy.pdf").pages).split()
    )
    for title in ("A piece left open", "Which capture?"):
        assert f"Red Stripe's cursor is on {start(title).position.cursors.second.words}." in text
    assert text.count("The coach calls it") == len(SLIPS)


def test_the_opponents_that_it_names_are_the_levels_in_order():
    named = re.findall(r"`(\w+)`", STEPS["Three questions"].text)
    assert named == list(LEVELS)[1:5]
