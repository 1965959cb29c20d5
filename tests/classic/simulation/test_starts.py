import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import venables as vn
from tests.support import wanderer
from venables.common.runs import dispatch

STARTS = [vn.Game.new(seed=seed, rules=vn.Rules(pieces=3 + seed)).position for seed in range(3)]


def dealer(rng):
    return vn.Game.new(seed=int(rng.integers(1000))).position


@pytest.mark.parametrize("holder", [tuple, np.array, pd.Index, pd.Categorical, pd.Series])
def test_a_column_of_starts_is_taken_as_a_list(holder):
    lines = [str(start) for start in STARTS]
    assert list(vn.simulate(4, start=holder(lines), seed=1).start) == [*lines, lines[0]]


def test_a_table_of_starts_is_refused():
    for table in (np.array([[str(STARTS[0])]]), pd.DataFrame({"start": [str(STARTS[0])]})):
        with pytest.raises(vn.VenablesError, match="Expected a Game"):
            vn.simulate(2, start=table)


@pytest.mark.slow
def test_a_list_is_taken_in_rotation_by_opening():
    games = vn.simulate(8, players=("greedy", "planner"), start=STARTS, seed=1, swap_sides=True)
    assert list(games.start) == [str(STARTS[number]) for number in (0, 0, 1, 1, 2, 2, 0, 0)]
    assert [vn.recreate(row).start for row in games[::2].itertuples()] == [*STARTS, STARTS[0]]


class CountingExecutor(ThreadPoolExecutor):
    largest_task = 0

    def submit(self, work, *arguments):
        self.largest_task = max(self.largest_task, len(pickle.dumps(arguments)))
        return super().submit(work, *arguments)


@pytest.mark.slow
@pytest.mark.parametrize("player", ["random", wanderer])
def test_a_task_is_sent_only_its_own_starts(player, monkeypatch):
    deals = [vn.Game.new(seed=seed).position for seed in range(11)]
    options = {"players": (player, "greedy"), "seed": 1, "swap_sides": True, "max_turns": 2}
    monkeypatch.setattr(dispatch, "_MAX_CHUNK", 5)
    sizes = []
    for starts in (deals, deals * 50):
        with CountingExecutor(1) as executor:
            games = vn.simulate(40, start=starts, executor=executor, **options)
        sizes.append(executor.largest_task)
        assert [vn.recreate(row).start for row in games.itertuples()] == [
            deals[i // 2 % 11] for i in range(40)
        ]
    assert sizes[1] < 2 * sizes[0]


@pytest.mark.slow
def test_a_function_deals_the_same_whatever_the_count():
    few, many = (vn.simulate(count, start=dealer, seed=1) for count in (3, 20))
    assert list(few.checksum) == list(many.checksum[:3])
    assert many.start.nunique() > 15
    assert len(vn.turns(many.tail(1))) == many.turns.iloc[-1]


@pytest.mark.parametrize(
    ("start", "message"), [([], "takes 1 to"), ([STARTS[0], "oops"], "Start 2"), (lambda rng: 5, "Start 1")]
)
def test_a_bad_start_is_named(start, message):
    with pytest.raises(vn.VenablesError, match=message):
        vn.simulate(2, start=start)


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"icc_wraps": True, "pieces": 5}])
def test_a_fair_deal_offers_no_double_capture_and_the_kernel_deals_the_same(options):
    rules = vn.Rules(fair_deal=True, **options)
    games = vn.simulate(3, players=("greedy", "greedy"), rules=rules, seed=1)
    starts = [vn.recreate(row).start for row in games.itertuples()]  # the engine deals these
    turns = [vn.best_turns(vn.Game(start, rules=rules), count=10**4) for start in starts]
    assert max(turn.captures for of_start in turns for turn in of_start) <= 1


@pytest.mark.slow
def test_a_row_from_before_the_fair_deal_is_rebuilt():
    games = vn.simulate(1, seed=1)
    older = pd.Series(games.iloc[0].drop("fair_deal").to_dict() | {"format_version": 1})
    assert len(vn.recreate(older).moves) == games.moves[0]
