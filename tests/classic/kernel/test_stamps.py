"""A thread that has searched for hours plays as a fresh one does."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import venables as vn
from venables.classic.kernel import calls, layout
from venables.classic.kernel.master.calls import own_mind

pytestmark = pytest.mark.slow

GAMES = [vn.Game.new(seed=seed, rules=vn.Rules(pieces=8)) for seed in range(6)]
EXPERT = vn.player("expert(nodes=4000)")


def levels_counter():
    return calls._own_memory().workspace(EXPERT.nodes, 8).counters


def lines_counter():
    return calls._own_memory().line_memory(calls._FIRST_ROOM, 8).scratches


def masters_counter():
    return own_mind().turns.tallies


SEARCHES = {
    "levels": (levels_counter, lambda game: vn.rollouts(game, 4, players=(EXPERT, EXPERT), seed=1)),
    "lines": (lines_counter, lambda game: vn.best_turns(game, count=20, nodes=3_000)),
    "master": (masters_counter, lambda game: vn.evaluate(game, nodes=3_000)),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_answers_stay_the_same_when_the_stamps_run_out(name):
    counter, search = SEARCHES[name]

    def answers():
        fresh = list(map(search, GAMES))  # which leaves the first stamps in the table
        counter()["searches"] = layout.LAST_STAMP - 1
        late = list(map(search, GAMES))
        return fresh, late, counter()["searches"][0]

    with ThreadPoolExecutor(1) as new_thread:
        fresh, late, stamp = new_thread.submit(answers).result()
    assert late == fresh
    assert 0 < stamp < 10**6
