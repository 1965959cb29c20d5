import pytest

import venables as vn
from tests.support import played
from venables.classic.coach.exchanges import endings
from venables.classic.coach.judging import judge
from venables.classic.coach.sight import sight_of
from venables.classic.lessons.coached import coached_turn
from venables.errors import VenablesError

SIGHT = sight_of()


def test_a_turn_is_right_unless_the_coach_marks_it_and_the_answer_stays_hidden():
    states, punished = set(), 0
    for seed in range(4):
        game = vn.Game.new(seed=seed, rules=vn.Rules(pieces=4))
        exercise = coached_turn(game, SIGHT, "Do better.")
        assert str(exercise.goal) == "Do better."
        assert exercise.grade(played(game.copy(), exercise.solution).history).state == "solved"
        for line in endings(game.position, game.rules, 3):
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
