import pytest

import venables as vn
from tests.support import act, click_moves
from venables.classic.engine.game import split_turns
from venables.classic.lessons import duels

EVERY = [(kind, number) for kind in duels.KINDS for number in range(1, len(duels._stored()[kind]) + 1)]


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "number"), EVERY)
def test_a_stored_puzzle_takes_two_turns_against_every_defense(kind, number):
    puzzle, may_keep = duels.duel(0, number, kind), duels.KINDS[kind]
    solved = duels.after(puzzle.game.position, puzzle.solution)
    first, _, _ = split_turns(solved.history)
    assert puzzle.grade(solved.history).state == "solved"
    assert duels.finish(puzzle.game.position, may_keep) is None
    for reply in duels.endings(first[-1].after):
        assert duels.finish(duels.after(first[-1].after, reply.moves).position, may_keep) is not None


@pytest.mark.parametrize("kind", duels.KINDS)
def test_the_computer_defends_and_the_learner_gets_the_credit(kind):
    widget, puzzle = vn.puzzles(seed=1, difficulty=kind), duels.duel(1, 1, kind)
    first, reply, second = split_turns(duels.after(puzzle.game.position, puzzle.solution).history)
    click_moves(widget, [result.move for result in first])
    assert len(widget.game.moves) == len(first) + len(reply)
    act(widget, "undo")
    assert len(widget.game.moves) == len(first) - 1
    shown = click_moves(widget, [result.move for result in (first[-1], *second)])
    assert ("That is par" in shown, "1 solved" in shown) == (True, True)


@pytest.mark.parametrize("kind", duels.KINDS)
def test_most_first_turns_are_refuted(kind):
    puzzle, verdicts = duels.duel(1, 1, kind), []
    for moves, _ in duels.endings(puzzle.game.position):
        tried = duels.after(puzzle.game.position, moves).history
        answered = duels.after(puzzle.game.position, (*moves, *puzzle.reply(tried)))
        verdicts.append(puzzle.grade(answered.history).state)
    assert 0 < verdicts.count("open") < verdicts.count("failed")
