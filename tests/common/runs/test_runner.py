"""How runs stop, and how they use workers, in both games."""

import _thread
import itertools
import multiprocessing
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import ipywidgets
import loky
import pytest
import tqdm.notebook
from pandas.testing import assert_frame_equal

import venables as vn
from venables import analysis, tirnoval
from venables.common.runs import dispatch, progress_bar
from venables.common.runs.series import Series

LIMITS = {vn: {"max_moves": 1}, tirnoval: {"max_rounds": 1}}


def steady(game, rng):
    options = game.legal_moves() if isinstance(game, vn.Game) else game.decision.options
    return options[rng.integers(len(options))]


class Awkward(Exception):
    """It can be neither pickled nor rebuilt from its arguments."""

    def __init__(self, what, why):
        super().__init__(f"{what} {why}")
        self.lock = threading.Lock()


def unlucky(game, rng):
    if rng.random() < 0.02:
        raise Awkward("out of", "luck")
    return steady(game, rng)


@pytest.fixture(params=LIMITS, ids=["venables", "tirnoval"])
def api(request):
    return request.param


@pytest.fixture
def simulate(api):
    return partial(api.simulate, players=(steady, "random"), seed=1, swap_sides=True, **LIMITS[api])


@pytest.fixture
def before_each_game(monkeypatch):
    """Calls a function with the number of each game that begins. Returns the numbers of those that end."""
    play, ended = Series.play, []

    def install(hook):
        def hooked(series, first, count):
            hook(first)
            games = play(series, first, count)
            ended.extend(range(first, first + count))
            return games

        monkeypatch.setattr(Series, "play", hooked)
        return ended

    return install


def assert_among(part, whole):
    assert_frame_equal(part, whole.iloc[part.game].reset_index(drop=True))


@pytest.mark.parametrize("error", [KeyError, KeyboardInterrupt])
def test_the_chunk_that_stops_keeps_its_finished_games(simulate, before_each_game, error):
    whole = simulate(30)

    def stop(number):
        if number == 30:
            raise error

    before_each_game(stop)
    with pytest.raises(error, match=r"partial_results\(\) has the 30 games"):
        simulate(100)
    assert_frame_equal(vn.partial_results(), whole)


def test_games_behind_a_failed_one_are_kept_with_their_own_numbers(api, simulate, before_each_game):
    whole, overtaken = simulate(60), threading.Event()

    def fail_late(number):
        if number == 59:
            overtaken.set()
        if number == 3:
            assert overtaken.wait(20), "one slow chunk idled the other workers"
            raise KeyError

    ended = before_each_game(fail_late)
    with ThreadPoolExecutor(3) as pool, pytest.raises(KeyError):
        simulate(60, executor=pool)
    kept = vn.partial_results()
    assert list(kept.game) == sorted(ended) == [0, 1, 2, *range(4, 60)]
    assert_among(kept, whole)
    assert api.recreate(kept.iloc[-1]).history == api.recreate(whole.iloc[-1]).history


@pytest.mark.slow
def test_an_interrupt_keeps_what_the_kernel_has_finished(before_each_game):
    calls = itertools.count()
    ended = before_each_game(lambda number: next(calls) == 6 and _thread.interrupt_main())
    with pytest.raises(KeyboardInterrupt, match=r"partial_results\(\) has the [\d,]+ games"):
        vn.simulate(1_000_000, seed=1, workers=2, max_turns=3)
    kept = vn.partial_results()
    assert 6 <= len(kept) < 1_000_000
    assert list(kept.game) == sorted(ended)
    assert_among(kept, vn.simulate(int(kept.game.max()) + 1, seed=1, max_turns=3))


def test_chunks_that_overrun_give_back_their_other_games(simulate, monkeypatch):
    whole = simulate(60)
    monkeypatch.setattr(dispatch, "_OVERRUN", 0)
    with ThreadPoolExecutor(2) as pool:
        assert_frame_equal(simulate(60, executor=pool), whole)


@pytest.mark.slow
def test_few_games_wait_in_memory_for_a_slow_one(simulate, before_each_game, monkeypatch):
    monkeypatch.setattr(dispatch, "_MAX_WAITING_BYTES", 1)
    ahead = []

    def dawdle(number):
        if number == 0:
            time.sleep(0.3)
            ahead.extend(ended)

    ended = before_each_game(dawdle)
    with ThreadPoolExecutor(2) as pool:
        assert len(simulate(50, executor=pool)) == 50
    assert len(ahead) <= 3


@pytest.fixture(scope="module", params=["standard", "loky"])
def processes(request):
    spawn = multiprocessing.get_context("spawn")
    with loky.ProcessPoolExecutor(2) if request.param == "loky" else ProcessPoolExecutor(2, spawn) as pool:
        yield pool


@pytest.mark.slow
def test_an_error_from_another_process_is_the_same_error(simulate, processes):
    with pytest.raises(vn.PlayerError) as here:
        simulate(2000, players=(unlucky, "random"))
    before = vn.partial_results()
    with pytest.raises(vn.PlayerError) as there:
        simulate(2000, players=(unlucky, "random"), executor=processes)
    assert str(there.value) == str(here.value)
    assert isinstance(there.value.__cause__, Awkward)
    assert str(there.value.__cause__) == "out of luck"
    assert "in unlucky" in there.value.__cause__.__notes__[0]
    assert_frame_equal(vn.partial_results().head(len(before)), before)


@pytest.mark.slow
def test_a_tournament_keeps_the_games_of_every_pairing(api):
    def broken(game, rng):
        raise KeyError("oops")

    players = ["random", "greedy" if api is vn else "rush", steady]
    whole = analysis.tournament(players, 6, seed=1, **LIMITS[api])
    with pytest.raises(vn.PlayerError, match="has the 12 games"):
        analysis.tournament([*players, broken], 6, seed=1, **LIMITS[api])
    kept = vn.partial_results()
    assert kept.to_csv() == whole.head(12).to_csv()
    assert list(kept.winner.cat.categories) == [*players[:2], "steady", "broken"]


def test_an_older_runs_games_come_with_a_warning(simulate):
    with pytest.raises(vn.PlayerError):
        simulate(2000, players=(unlucky, "random"))
    kept = vn.partial_results()
    with pytest.raises(vn.VenablesError):
        simulate(5, players=("nobody", "random"))
    with pytest.warns(UserWarning, match="earlier run"):
        assert vn.partial_results() is kept
    with pytest.raises(vn.PlayerError):
        simulate(5, players=(lambda game, rng: 1 / 0, "random"))
    assert vn.partial_results().empty


def test_an_executors_own_size_decides_how_much_is_in_flight(simulate, before_each_game):
    everyone = threading.Barrier(24, timeout=20)
    before_each_game(lambda number: everyone.wait())
    with ThreadPoolExecutor(24) as pool:
        assert len(simulate(24, executor=pool)) == 24


def test_small_pairings_share_a_large_executor(before_each_game):
    everyone = threading.Barrier(20, timeout=20)
    before_each_game(lambda number: everyone.wait())
    players = [vn.player(steady, name=name) for name in "abcde"]
    with ThreadPoolExecutor(20) as pool:
        assert len(analysis.tournament(players, 2, executor=pool, max_moves=1)) == 20


@pytest.mark.slow
def test_an_executor_that_hides_its_size_is_filled_by_degrees(before_each_game):
    class Wrapper(Executor):
        def submit(self, *work):
            return pool.submit(*work)

    threads = set()
    before_each_game(lambda number: (threads.add(threading.get_ident()), time.sleep(0.06)))
    with ThreadPoolExecutor(16) as pool:
        vn.simulate(60, players=(steady, "random"), max_moves=1, executor=Wrapper(), workers=1)
    assert len(threads) > 3


@pytest.mark.slow
def test_a_waiting_run_says_so_once_and_raises_when_cancelled(simulate, monkeypatch, capsys):
    monkeypatch.setattr(progress_bar, "_PATIENCE_SECONDS", 0)
    pool, release, show, looks = (
        ThreadPoolExecutor(1),
        threading.Event(),
        progress_bar.ProgressBar.show,
        itertools.count(),
    )

    def cancel_after_a_while(*arguments):
        show(*arguments)
        if next(looks) == 3:
            pool.shutdown(wait=False, cancel_futures=True)
            release.set()

    monkeypatch.setattr(progress_bar.ProgressBar, "show", cancel_after_a_while)
    pool.submit(release.wait, 20)
    with pytest.raises(CancelledError, match="executor cancelled"):
        simulate(10, executor=pool, progress=False)
    assert capsys.readouterr().err == f"{progress_bar.WAITING}\n"


@pytest.mark.slow
def test_slow_games_are_not_taken_for_waiting(before_each_game, monkeypatch, capsys):
    monkeypatch.setattr(progress_bar, "_PATIENCE_SECONDS", 0.1)
    before_each_game(lambda number: time.sleep(0.3))
    with ThreadPoolExecutor(1) as pool:
        vn.simulate(1, players=(steady, "random"), max_moves=1, executor=pool)
    assert not capsys.readouterr().err


@pytest.mark.slow
def test_a_cluster_that_starts_empty_is_waited_for_and_then_filled(before_each_game, monkeypatch, capsys):
    from dask.distributed import Client, LocalCluster

    monkeypatch.setattr(progress_bar, "_PATIENCE_SECONDS", 0)
    everyone = threading.Barrier(12, timeout=30)
    before_each_game(lambda number: everyone.wait())
    local = {"host": "127.0.0.1", "dashboard_address": None, "processes": False, "protocol": "tcp://"}
    with LocalCluster(n_workers=0, threads_per_worker=12, **local) as cluster, Client(cluster) as client:
        threading.Timer(1, cluster.scale, [1]).start()
        games = vn.simulate(12, players=(steady, "random"), max_moves=1, executor=client.get_executor())
    assert len(games) == 12
    assert capsys.readouterr().err.count(progress_bar.WAITING) == 1


@pytest.mark.parametrize("delay", [0, 60])
def test_a_progress_bar_leaves_no_widget_open(monkeypatch, delay):
    made = []
    monkeypatch.setattr(ipywidgets.Widget, "_widget_construction_callback", made.append)
    monkeypatch.setattr(progress_bar, "tqdm", tqdm.notebook.tqdm)
    monkeypatch.setattr(progress_bar, "_BAR_DELAY_SECONDS", delay)
    vn.simulate(20, players=(steady, "random"), max_moves=1)
    with pytest.raises(vn.PlayerError):
        vn.simulate(2000, players=(unlucky, "random"), max_moves=1, seed=1)
    assert bool(made) == (delay == 0)
    assert [widget for widget in made if widget.comm] == []


@pytest.mark.slow
def test_a_worker_in_another_process_needs_no_pandas():
    series = "venables.classic.simulation.series, venables.tirnoval.simulation.series"
    script = f"import sys, venables.common.runs.chunks, {series}; assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
