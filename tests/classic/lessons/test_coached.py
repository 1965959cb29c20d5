import pytest

import venables as vn
from tests.support import played
from venables.classic.coach.exchanges import endings
from venables.classic.coach.judging import judge
from venables.classic.coach.sight import FIVE_MOVES
from venables.classic.lessons.coached import coached_turn
from venables.classic.lessons.lesson import parse_lesson
from venables.errors import VenablesError

SIGHT = FIVE_MOVES
OPEN_TO_A_WALK = (
    "RYBBYGBA/AAGGRABG/BBYYRAYY/GRRBBGGB/YYGGYYRB/RBAARBAA/AGRYGGYY/YGBYAARG f1,d6,e6 g1,a2,f7 RA RR 1"
)


def test_a_turn_is_right_unless_the_coach_marks_it_and_the_answer_stays_hidden():
    states, punished = set(), 0
    for seed in range(4):
        game = vn.Game.new(seed=seed, rules=vn.Rules(pieces=4))
        exercise = coached_turn(game, SIGHT, "Do better.")
        assert str(exercise.goal) == "Do better."
        assert exercise.grade(played(game.copy(), exercise.solution).history).state == "solved"
        for line in endings(game.position, game.rules, SIGHT.recapture):
            tried = played(game.copy(), line.moves)
            verdict, judgement = exercise.grade(tried.history), judge(tried.history, game.rules, SIGHT, "")
            assert exercise.grade(tried.history[:-1]).state == "open"
            assert (verdict.state == "failed") == judgement.is_marked
            assert verdict.reason
            assert " ".join(exercise.solution) not in verdict.reason
            states.add(verdict.state)
            if verdict.reply:
                punished += 1
                taken = played(tried, verdict.reply).history[-1].captured
                assert taken
                assert all(square in verdict.reason for square in taken)
    assert (states, punished > 0) == ({"solved", "failed"}, True)


def test_a_finished_game_has_no_turn_to_set():
    with pytest.raises(VenablesError, match="no turn to play"):
        coached_turn(vn.scenario("win").game(), SIGHT, "Do better.")


def exercise_with(keys):
    text = f'version = 1\ntitle = "T"\n[[exercise]]\ntitle = "E"\nposition = "{OPEN_TO_A_WALK}"\n{keys}'
    return parse_lesson(text).exercises[0]


def test_a_sound_turn_is_judged_at_five_moves_unless_the_lesson_asks_for_shifts():
    by_moves, by_shifts = (exercise_with(f'goal = "sound"\n{key}') for key in ("", "shifts = 2"))
    turn = played(vn.Game(OPEN_TO_A_WALK), by_moves.exercise.solution).history
    assert [page.exercise.grade(turn).state for page in (by_moves, by_shifts)] == ["solved", "failed"]
    assert by_moves.task == ((OPEN_TO_A_WALK, {}), "sound", None, 1, None, False) != by_shifts.task
    with pytest.raises(VenablesError, match="shifts does not go with the goal 'capture'"):
        exercise_with('goal = "capture"\nshifts = 2')
