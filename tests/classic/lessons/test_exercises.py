from unittest.mock import ANY

import pytest

import venables as vn
from tests.support import played
from venables.classic.engine.rulebook import resolve
from venables.classic.lessons.exercise import Exercise, Goal, Verdict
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
@pytest.mark.slow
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


@pytest.mark.slow
def test_each_trap_is_real_and_is_explained():
    def after_the_quick_capture(title):
        return verdict(title, vn.shortest_capture(BY_TITLE[title].game))

    assert after_the_quick_capture("Two at once") == Verdict("failed", ANY, squares=(ANY,))
    assert "The goal is two pieces at once" in after_the_quick_capture("Two at once").reason
    assert "sacrifices" in after_the_quick_capture("A clean capture").reason
    game = BY_TITLE["Do not throw it away"].game
    (sacrifice,) = [move for move in game.legal_moves() if game.preview(move).reason == "draw"]
    assert "one against one, a draw" in verdict("Do not throw it away", [sacrifice]).reason
    for title, move, rule in (
        ("Around Same Square", "GB", "same_square"),
        ("Around Same Color", "YY", "same_color"),
    ):
        assert BY_TITLE[title].game.preview(move).blocked[0].rule == rule
        assert str(BY_TITLE[title].game.preview(move).blocked[0]) in verdict(title, move).reason
    assert verdict("Keep the turn alive", "GB GY").state == "failed"
    assert verdict("Step off, step on", "AG AB").state == "failed"


def test_a_wrong_line_says_what_it_lacks():
    assert "The turn must go on after GY." in verdict("Keep the turn alive", "GB GY").reason
    game = BY_TITLE["Spot the capture"].game
    board, team, kinds = game.position.board, game.position.pieces.first, set()
    for move in vn.Move:
        result = resolve(game.position, move, game.rules)
        if not result.ends_turn and not result.blocked:
            wrong = BY_TITLE["Spot the capture"].grade([result])
            on_color = tuple(square for square in team if board[square] == move.from_color)
            kind = "none lands" if result.steps else "neighbor" if on_color else "no piece on"
            assert (kind in wrong.reason, "used your one move" in wrong.reason) == (True, True)
            assert wrong.squares == (tuple(step.target for step in result.steps) or on_color)
            kinds.add(kind)
    assert len(kinds) > 1


def test_a_capture_that_does_not_end_the_game_says_what_is_left():
    game = vn.scenario("grnblue").game()
    last = game.undo()
    left = last.after.pieces.second
    won = Exercise(game, Goal("win"), ()).grade([last])
    assert (won.squares, all(square in won.reason for square in left)) == (left, True)
    drawn = Exercise(game, Goal("draw"), ()).grade([last])
    assert f"It is {len(last.after.pieces.first)} against {len(left)}" in drawn.reason


def test_a_wrong_prediction_gives_a_reason_for_each_fault():
    wrong = BY_TITLE["Friendly fire"].grade_prediction({"d5", "g5", "b8"}, True)
    assert wrong.squares == ("b8", "g5", "g6")
    assert wrong.reason.splitlines() == [
        "The piece on g6 moves: it stands on red, and g5 beside it is green.",
        "The piece on g5 does not move: it is sacrificed when g6 lands on it.",
        "The piece on b8 stays: it is not on red.",
        "The turn goes on, because two pieces move and none captures.",
    ]


@pytest.mark.parametrize("title", [title for title in BY_TITLE if BY_TITLE[title].goal.kind == "predict"])
def test_the_reason_for_each_piece_is_true(title):
    exercise = BY_TITLE[title]
    move, board = exercise.goal.cell, exercise.game.position.board
    result = exercise.game.preview(move)
    movers = {step.origin for step in result.steps}
    for square in exercise.game.position.pieces.first:
        reason = exercise.grade_prediction(movers ^ {square}, result.ends_turn).reason
        file, rank = ord(square[0]), int(square[1])
        around = [f"{chr(file + x)}{rank + y}" for x, y in ((0, 1), (0, -1), (1, 0), (-1, 0))]
        colors = {board[other] for other in around if other[0] in "abcdefgh" and other[1] in "12345678"}
        if square in movers:
            expected = f"{square} moves"
        elif square in result.sacrificed:
            expected = "is sacrificed"
        elif board[square] != move.from_color:
            expected = f"is not on {move.from_color.word}"
        else:
            expected = f"stops {square}" if move.to_color in colors else f"no {move.to_color.word} neighbor"
        assert (expected in reason, len(reason.splitlines())) == (True, 1), reason
