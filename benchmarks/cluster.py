"""Measures how well a run fills a Dask cluster. The player sleeps, so workers may outnumber the cores.

python benchmarks/cluster.py
"""

import time

from dask.distributed import Client, LocalCluster

import venables as vn

WORKERS = 16
GAMES = 640
SECONDS_A_GAME = 0.1
TARGET = 12


def sleeper(game, rng):
    if not game.history:
        time.sleep(SECONDS_A_GAME)
    return rng.choice(game.legal_moves())


def seconds_on(workers):
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1, "memory_limit": 0}
    with LocalCluster(n_workers=workers, **local) as cluster, Client(cluster) as client:
        client.wait_for_workers(workers)
        client.run(lambda: len(vn.simulate(1, players=(sleeper, "random"), max_moves=1)))  # the imports
        began = time.perf_counter()
        options = {"players": (sleeper, "random"), "seed": 1, "max_moves": 1, "progress": False}
        games = vn.simulate(GAMES, executor=client.get_executor(), **options)
        return games, time.perf_counter() - began


if __name__ == "__main__":
    (few, slow), (many, fast) = seconds_on(1), seconds_on(WORKERS)
    assert few.equals(many)
    print(f"1 worker: {slow:.1f} s. {WORKERS} workers: {fast:.1f} s. {slow / fast:.1f}x   target: {TARGET}x")
