import pytest

import venables as vn
from tests.support import played
from venables.classic.lessons.exercise import Verdict
from venables.classic.lessons.lesson import load_lesson
from venables.classic.lessons.puzzles import CAPTURES, puzzle

LESSON = load_lesson()
BY_TITLE = {page.title: page.exercise for page in LESSON.exercises}


def solutions(exercise, game, depth):
    """Every solving line of up to `depth` moves, by brute force through the engine and the grader."""
    for move in game.legal_moves():
        game.play(move)
        state = exercise.grade(game.history).state
        if state == "solved":
            yield game.moves
        elif state == "open" and depth > 1:
            yield from solutions(exercise, game, depth - 1)
        game.undo()


def prove(exercise):
    found = list(solutions(exercise, exercise.game.copy(), exercise.par))
    assert exercise.solution in found
    assert {len(line) for line in found} == {exercise.par}


def test_there_are_18_pages_and_each_topic_ends_with_exercises():
    assert (len(LESSON.pages), len(LESSON.exercises) >= 16) == (18, True)
    for topic in {page.topic for page in LESSON.pages}:
        kinds = [bool(step.exercise) for step in LESSON.steps if step.topic == topic]
        assert kinds == sorted(kinds)
        assert kinds[-1]


@pytest.mark.parametrize("title", BY_TITLE)
def test_each_exercise_is_solvable_and_par_is_the_minimum(title):
    prove(BY_TITLE[title])


@pytest.mark.parametrize("difficulty", CAPTURES)
def test_puzzles_are_new_repeatable_and_proven(difficulty):
    made = [puzzle(1, number, difficulty) for number in range(6)]
    assert len({exercise.game.start for exercise in made}) == 6
    assert puzzle(1, 5, difficulty).game.start == made[5].game.start
    for exercise in made:
        assert any(
            goal == exercise.goal and low <= exercise.par <= high
            for goal, low, high in CAPTURES[difficulty][0]
        )
        prove(exercise)


def verdict(title, moves):
    exercise = BY_TITLE[title]
    return exercise.grade(played(exercise.game.copy(), moves).history)


def test_a_longer_line_counts_too():
    assert verdict("The last piece", "YR YG YR YG YB YY AY") == Verdict(
        "solved", "Solved in 7 moves. Par is 5."
    )


def test_each_trap_is_real_and_is_explained():
    def after_the_quick_capture(title):
        return verdict(title, vn.shortest_capture(BY_TITLE[title].game))

    assert after_the_quick_capture("Two at once") == Verdict(
        "failed", "That took 1, and the goal is 2 at once."
    )
    assert "cost you a piece" in after_the_quick_capture("A clean capture").reason
    game = BY_TITLE["Do not throw it away"].game
    (sacrifice,) = [move for move in game.legal_moves() if game.preview(move).reason == "draw"]
    assert "ended in a draw" in verdict("Do not throw it away", [sacrifice]).reason
    for title, move, rule in (
        ("Around Same Square", "GB", "same_square"),
        ("Around Same Color", "YY", "same_color"),
    ):
        assert BY_TITLE[title].game.preview(move).blocked[0].rule == rule
        assert verdict(title, move).state == "failed"
    assert verdict("Keep the turn alive", "GB GY").state == "failed"
    assert verdict("Step off, step on", "AG AB").state == "failed"


def test_a_wrong_prediction_names_each_fault():
    assert BY_TITLE["Friendly fire"].grade_prediction({"d5", "g5"}, True) == Verdict(
        "failed",
        "You missed g6. g5 stayed put. You expected the turn to end.",
    )
