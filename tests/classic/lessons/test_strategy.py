"""What the course says of its positions is so, and what it calls safe survives the whole reply."""

import re

import pytest
from pypdf import PdfReader

import venables as vn
from tests.classic.coach.plain_search import capturing, ends, passed
from tests.support import ROOT, played
from venables.classic.coach.judging import judge
from venables.classic.coach.sight import Reach
from venables.classic.kernel.levels import LEVELS
from venables.classic.lessons import course
from venables.classic.lessons.lesson import load_lesson
from venables.common.lessons.marks import Entry, Marks
from venables.common.lessons.progress import Progress

FILE = ROOT / "data/strategy.toml"
LESSON = load_lesson(FILE)
STEPS = {step.title: step for step in LESSON.steps}
COACHED = [page for page in LESSON.pages if page.coach]
DEFENDED = [step for step in LESSON.exercises if step.exercise and step.exercise.is_defended]
TWO_SHIFTS = Reach(2, "shift")


def start(title):
    return vn.Game(STEPS[title].game.start)


@pytest.mark.slow
@pytest.mark.parametrize("page", COACHED, ids=lambda page: page.title)
def test_every_turn_that_a_page_calls_safe_survives_the_whole_reply(page):
    begun, recommended = vn.Game(page.game.start), 0
    for game in ends(begun, TWO_SHIFTS):
        judged = judge(game.history, game.rules, page.coach, "Rival")
        if re.search("[Nn]o piece (is )?open|wins the game|draws", judged.comment):
            turn = played(begun.copy(), judged.better) if judged.is_marked else game
            assert turn.outcome or not vn.shortest_capture(turn, nodes=1_000_000), judged.comment
            recommended += 1
    assert recommended


@pytest.mark.slow
@pytest.mark.parametrize("step", DEFENDED, ids=lambda step: step.title)
def test_every_turn_that_a_defensive_exercise_accepts_survives_the_whole_reply(step):
    turns = ends(step.game, Reach(3, "shift"))
    accepted = [game for game in turns if step.exercise.grade(game.history).state == "solved"]
    assert 0 < len(accepted) < len(turns)
    assert not any(not game.outcome and vn.shortest_capture(game, nodes=1_000_000) for game in accepted)
    assert step.exercise.par == min(len(game.moves) for game in accepted)


@pytest.mark.parametrize("step", [step for step in LESSON.steps if step.game], ids=lambda step: step.title)
def test_the_squares_and_colors_that_a_step_names_are_so(step):
    position, words = step.game.start, " ".join(step.text.split())
    for one, other, color in re.findall(r"([a-h]\d) and ([a-h]\d) both stand on (\w+)", words):
        assert position.board[one].word == position.board[other].word == color
        assert any({one, other} <= set(team) for team in position.pieces)
    for square, color in re.findall(r"on ([a-h]\d),? stands on (\w+)", words):
        assert position.board[square].word == color
    own = re.findall(r"[Yy]our pieces? on ([a-h]\d)", words)
    assert set(own) <= set(position.pieces.first)
    assert set(re.findall(r"enem(?:y|ies) on ([a-h]\d)", words)) <= set(position.pieces.second)


@pytest.mark.parametrize(
    ("title", "moves", "said"),
    [
        ("Idle cells", "BG BB BY BA YA", "takes a2"),
        ("Work back from the target", "GG BG", "c3"),
        ("The enemy walks too", "YA", "walk to yellow-to-blue, and c1 stands on blue"),
        ("Two together", "AB AY YY YB", "e2 and e5 both stand on yellow"),
        ("A shift changes the map", "RY RB GB GY GA BA", "can then cross green-to-aqua"),
        ("Watch your other pieces", "BA", "sacrifices a teammate on g7"),
        ("A bad trade", "YR", "This takes f1. Rival can now take c1"),
        ("Cut their walk", "GB GY", "e2 is beside an enemy, whose cursor cannot walk to red-to-yellow"),
        ("Park your cursor", "BG GG", "parked to take g7 next turn, at green-to-blue"),
        ("Three shifts", "BY BA YA AA AY AB", "takes d3"),
        ("A missed win", "RB", "misses a win"),
        ("Two against one", "BG YG BG GG GB", "takes c4 and wins"),
        ("Keep your distance", "RG", "the game is drawn"),
        ("Saving a draw", "YR BR GR GG GB RB", "draws"),
    ],
)
def test_the_coach_bears_out_what_each_page_teaches(title, moves, said):
    game = played(start(title), moves)
    assert said in judge(game.history, game.rules, STEPS[title].coach, "Rival").comment


def test_the_shift_that_two_together_names_leads_to_good_turns_only():
    game = played(start("Two together"), "AB AY YY")
    turns = [played(game.copy(), end.moves) for end in capturing(game, Reach(1, "shift"))]
    assert {judge(it.history, it.rules, STEPS["Two together"].coach, "Rival").verdict for it in turns} == {
        "good"
    }


def test_the_threats_of_the_defensive_exercises_are_as_long_as_their_titles_say():
    for title, shifts in (("Get out of the way", 1), ("Two shifts away", 2), ("Three shifts away", 3)):
        threats = [
            bool(capturing(passed(start(title)), Reach(number, "shift"))) for number in (shifts - 1, shifts)
        ]
        assert threats == [False, True]


def test_each_stage_ends_in_puzzles_and_an_opponent_who_plays_on_the_site():
    practice = [(step.topic, step.practice) for step in LESSON.steps if step.practice]
    assert [it.opponent for _, it in practice if it.opponent] == ["casual", "sharp", "greedy"]
    assert len({topic for topic, it in practice if it.puzzles}) == 4
    assert tuple(LEVELS)[1:-2] == course.OPPONENTS
    assert (LESSON.title, load_lesson().title) == (course.STRATEGY_TITLE, course.RULES_TITLE)


def test_marks_on_the_tasks_that_stayed_are_kept():
    earlier = load_lesson(ROOT / "tests/samples/strategy-5991541.toml").outline
    progress = Progress()
    progress.add(Marks(earlier, {step: Entry(done=True) for step in earlier.steps}))
    kept = {step.title for step in progress.marks_in(LESSON.outline).done}
    assert kept == {step.title for step in earlier.steps} & set(STEPS) - {"A bad trade"}
    assert len(kept) == 9


@pytest.mark.slow
def test_in_print_the_opponents_cursor_and_the_coachs_words_are_given(tmp_path):
    vn.handout(FILE, tmp_path / "strategy.pdf")
    text = " ".join(
        " ".join(sheet.extract_text() for sheet in PdfReader(tmp_path / "strategy.pdf").pages).split()
    )
    for title in ("A piece left open", "Take the right piece"):
        assert f"Red Stripe's cursor is on {start(title).position.cursors.second.words}." in text
    assert text.count("The coach calls it") == len([page for page in COACHED if page.game.history])
