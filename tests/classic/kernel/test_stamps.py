"""A thread that has searched for hours plays as a fresh one does."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import venables as vn
from venables.classic.kernel import calls, layout
from venables.classic.kernel.master.calls import best_turn, thread_searcher

pytestmark = pytest.mark.slow

GAMES = [vn.Game.new(seed=seed) for seed in range(6)]
EXPERT = vn.player("expert(nodes=4000)")


def levels_tables():
    table = calls._own_memory().workspace(EXPERT.nodes, 8).table
    return [(table.searches, table.slots)]


def lines_tables():
    table = calls._own_memory().line_memory(calls._FIRST_ROOM, 8).table
    return [(table.searches, table.slots)]


def masters_tables():
    turns = thread_searcher().turns
    return [(turns.table.searches, turns.table.slots), (turns.tallies, turns.ending_slots)]


SEARCHES = {
    "levels": (levels_tables, lambda game: vn.rollouts(game, 4, players=(EXPERT, EXPERT), seed=1)),
    "lines": (lines_tables, lambda game: vn.best_turns(game, count=20, nodes=3_000)),
    "master": (masters_tables, lambda game: best_turn(game, 3_000, 0)),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_answers_stay_the_same_when_the_stamps_run_out(name):
    tables, search = SEARCHES[name]

    def before_and_after():
        fresh = list(map(search, GAMES))
        for record, slots in tables():
            record["stamp"] = slots["stamp"] = layout.LAST_STAMP - 1
        assert list(map(search, GAMES)) == fresh
        for record, slots in tables():
            # A slot that kept an old stamp would seem to be in use when that stamp comes round again.
            assert 0 < slots["stamp"].max() <= record["stamp"][0] < 10**6

    with ThreadPoolExecutor(1) as new_thread:
        new_thread.submit(before_and_after).result()
