from itertools import islice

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


def refutations(kind, number):
    puzzle = duels.duel(1, number, kind)
    for moves, _ in islice(duels.endings(puzzle.game.position), 8):
        tried = duels.after(puzzle.game.position, moves).history
        game = duels.after(puzzle.game.position, (*moves, *puzzle.reply(tried)))
        if (verdict := puzzle.grade(game.history)).state == "failed" and not game.outcome:
            yield moves, game, verdict


@pytest.mark.parametrize("kind", duels.KINDS)
@pytest.mark.slow
def test_a_refutation_says_truly_why_no_second_turn_will_do(kind):
    found = [refutation for number in (1, 2, 3) for refutation in refutations(kind, number)]
    assert found
    for _, game, verdict in found:
        position = game.position
        enemies = position.pieces.of(position.to_move.other)
        assert verdict.squares == enemies
        if "every way" in verdict.reason:
            assert vn.shortest_capture(game) is None
        else:
            assert (len(enemies) - duels.KINDS[kind], "two pieces at once" in verdict.reason) == (2, True)
        if "only one color" in verdict.reason:
            assert len({position.board[square] for square in enemies}) == len(enemies)
            assert all(
                f"{square} is on {position.board[square].word}" in verdict.reason for square in enemies
            )


def test_the_whole_defense_is_drawn():
    moves, game, verdict = next(refutations("win in two turns", 3))
    widget, defense = vn.puzzles(seed=1, difficulty="win in two turns"), game.history[len(moves) :]
    act(widget, "turn_page", "2")
    assert verdict.reason in click_moves(widget, moves)
    assert len(defense) > 1
    route = widget._html.split('class="vn-route"')[1].split("</svg>")[0]
    assert route.count("<polygon") == len(defense)
    assert 'class="vn-frames"' in widget._html
