"""A mark depends on the files, and never on their names or on the order in which they came."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import venables as vn
from tests.tournament.bots import doing, folder_of
from tests.tournament.handmade import ERROR, TIMEOUT, event_of, file_of, record_of, results_of
from venables.common.runs.pools import pool_of
from venables.tournament.journal import Journal
from venables.tournament.marks import marks_table
from venables.tournament.scheduler import Scheduler

NAMES = ["al", "Bo", "cy", "sam", "zed"]


def marks_by_student(sources, names, seats, arrivals, journal):
    """Each game goes by its stream and by who sits where. The students enter one by one."""

    def play(players, fixtures):
        records = []
        for fixture in fixtures:
            seated = event.settings.series(players).seated(fixture[0], fixture[1])
            files = [event.twins[name] for name in seated]
            luck = random.Random(f"{event.settings.stream(fixture[1]).next()} {files}")
            culprit = luck.choices(seated, [{slow: 9, "rush": 0}.get(file, 1) for file in files])[0]
            records.append(record_of(event, fixture, culprit, luck.choice([TIMEOUT, TIMEOUT, ERROR])))
        return records

    slow = file_of("slow", sources[0]).fingerprint
    for count in range(seats, len(arrivals) + 1):
        files = {names[student]: file_of(names[student], sources[student]) for student in arrivals[:count]}
        event = replace(event_of(names, 4 * seats, seats), entrants={"rush": "rush", **files})
        Journal(journal).begin(event.settings)
        event = replace(event, begun=Journal(journal).line_ups(event))
        with ThreadPoolExecutor(1) as thread:
            scheduler = Scheduler(event, Journal(journal), pool_of(thread, 1), play, seats)
            scheduler.play_all(False)
    marks = marks_table(results_of(event, scheduler.records.values())).set_index("player")
    return marks.loc[names].filter(regex="^(place|score|rating)").reset_index(drop=True)


@pytest.mark.slow
@settings(max_examples=12, deadline=None, derandomize=True)
@given(
    sources=st.lists(st.sampled_from(["# one", "# two", "# three"]), min_size=3, max_size=3),
    names=st.permutations(NAMES),
    arrivals=st.permutations(range(3)),
    seats=st.integers(2, 3),
)
def test_renaming_and_reordering_change_no_mark(tmp_path_factory, sources, names, arrivals, seats):
    folder = tmp_path_factory.mktemp("marks")
    usual = marks_by_student(sources, NAMES[:3], seats, range(3), folder / "usual.jsonl")
    other = marks_by_student(sources, names[:3], seats, arrivals, folder / "other.jsonl")
    pd.testing.assert_frame_equal(usual, other)
    assert (usual.groupby(sources).nunique() == 1).all(axis=None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "level", "options"),
    [("venables", "greedy", "game.legal_moves()"), ("tirnoval", "builder", "game.decision.options")],
)
def test_copies_of_a_file_play_the_same_games_wherever_they_draw_from(tmp_path, game, level, options):
    source = doing(
        "import random, numpy as np",
        "luck = random.getrandbits(9) + int(np.random.default_rng().integers(99) + rng.integers(99))",
        f"return {options}[luck % len({options})]",
    )
    folder = folder_of(tmp_path, adams=source, young=source)
    games = vn.tournament.run(
        folder, game=game, yardsticks=[level], gauntlet=True, games=2, seed=1, seconds=9
    )
    script = games.iloc[:, -1]
    for seat in ("first_player", "second_player"):
        assert list(script[games[seat] == "adams"]) == list(script[games[seat] == "young"]) != [""]
