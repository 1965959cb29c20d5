"""A thread that has searched for hours plays as a fresh one does."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import venables as vn
from venables.classic.kernel import calls, layout
from venables.classic.kernel.master.calls import best_turn, thread_searcher

pytestmark = pytest.mark.slow

GAMES = [vn.Game.new(seed=seed) for seed in range(6)]
EXPERT = vn.player("expert(nodes=4000)")


def levels_stamps():
    return [calls._own_memory().workspace(EXPERT.nodes, 8).table.searches]


def lines_stamps():
    return [calls._own_memory().line_memory(calls._FIRST_ROOM, 8).table.searches]


def masters_stamps():
    return [thread_searcher().turns.table.searches, thread_searcher().turns.tallies]


SEARCHES = {
    "levels": (levels_stamps, lambda game: vn.rollouts(game, 4, players=(EXPERT, EXPERT), seed=1)),
    "lines": (lines_stamps, lambda game: vn.best_turns(game, count=20, nodes=3_000)),
    "master": (masters_stamps, lambda game: best_turn(game, 3_000, 0)),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_answers_stay_the_same_when_the_stamps_run_out(name):
    stamped, search = SEARCHES[name]

    def answers():
        fresh = list(map(search, GAMES))  # which leaves the first stamps in the table
        for record in stamped():
            record["stamp"] = layout.LAST_STAMP - 1
        late = list(map(search, GAMES))
        return fresh, late, [record["stamp"][0] for record in stamped()]

    with ThreadPoolExecutor(1) as new_thread:
        fresh, late, stamps = new_thread.submit(answers).result()
    assert late == fresh
    assert all(0 < stamp < 10**6 for stamp in stamps)
