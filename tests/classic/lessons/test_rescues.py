import pytest

import venables as vn
from tests.support import click_moves, played, shown_text
from venables.classic.lessons.puzzles import puzzle

KIND = "save your piece"


def turns(game, depth):
    """The game after each way to end the turn in so many moves, by brute force."""
    for move in game.legal_moves():
        if game.play(move).ends_turn:
            yield game
        elif depth > 1:
            yield from turns(game, depth - 1)
        game.undo()


def open_squares(game, depth=4):
    return {square for after in turns(game.copy(), depth) for square in after.history[-1].captured}


@pytest.mark.parametrize("number", range(1, 5))
def test_the_threat_is_real_and_just_the_safe_turns_solve_it(number):
    exercise = puzzle(1, number, KIND)
    (square,) = exercise.grade(()).squares
    passed = vn.Game(f"{str(exercise.game.position)[:-1]}2")
    assert open_squares(passed, 3) == {square}
    assert square in str(exercise.goal)
    solving, team = [], len(exercise.game.position.pieces.first)
    for game in turns(exercise.game.copy(), exercise.par):
        verdict = exercise.grade(game.history)
        is_safe = len(game.position.pieces.first) == team and not open_squares(game)
        assert (verdict.state == "solved") == is_safe
        if is_safe:
            solving.append(game.moves)
        else:
            assert verdict.reply or verdict.squares
    assert exercise.solution in solving
    assert {len(moves) for moves in solving} == {exercise.par}


def test_a_seed_keeps_its_puzzles():
    assert [str(puzzle(1, number, KIND).game.position).split(" ", 1)[1] for number in (1, 2)] == [
        "e2,b5,d5 g2,h5,b8 RG RB 1",
        "a2,b7,e8 g2,a6,b8 AB BR 1",
    ]


def test_a_wrong_turn_is_punished_on_the_board_and_a_right_one_leads_on():
    widget, exercise = vn.puzzles(seed=1, difficulty=KIND), puzzle(1, 1, KIND)
    wrong = next(game.moves for game in turns(exercise.game.copy(), 3) if exercise.grade(game.history).reply)
    assert "Next puzzle" not in shown_text(widget)
    assert exercise.grade(played(exercise.game.copy(), wrong).history).reason in click_moves(widget, wrong)
    assert ('class="vn-route"' in widget._html, 'class="vn-line"' in widget._html) == (True, True)
    assert "Next puzzle" in click_moves(vn.puzzles(seed=1, difficulty=KIND), exercise.solution)
