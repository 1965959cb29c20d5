"""Times each reader at an eighth of its limit, at the limit, and past it. Linear growth is a factor of 8.

python benchmarks/loading.py
"""

import json
import tempfile
import time
from pathlib import Path

import venables as vn
from venables import tirnoval
from venables.classic.engine.game import MAX_STORED_MOVES
from venables.classic.lessons.lesson import load_lesson
from venables.common.files.reading import MAX_TEXT_BYTES
from venables.common.lessons.lesson import MAX_PAGES
from venables.common.tables.reading import MAX_BYTES
from venables.tirnoval.engine.record import MAX_STORED_TURNS

# Nothing stands on red, so the cursor can step to and fro for ever.
ENDLESS = "/".join(["AAAAAAAA"] * 8) + " a1,c1 f8,h8 RR RR 1"


def record(path, share):
    vn.Game(ENDLESS).save(path)
    turns = ["RG RR " * int(share * MAX_STORED_MOVES / 2)]
    path.write_text(json.dumps(json.loads(path.read_text()) | {"turns": turns}))


def tirnoval_record(path, share):
    tirnoval.Game("green", rules=tirnoval.Rules(diceless=True)).save(path)
    turns = [{"target": tile, "carry": 3} for tile in ("1D", "1E")] * int(share * MAX_STORED_TURNS / 2)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"turns": turns}))


def lesson(path, share):
    text = "Some words. " * (MAX_TEXT_BYTES // MAX_PAGES // 13)
    page = f'[[page]]\ntitle = "A page"\nscenario = "details3"\ntext = "{text}"\n'
    path.write_text('version = 1\ntitle = "A lesson"\n' + page * int(share * MAX_PAGES))


def progress(path, share):
    entry = {"lesson": "A lesson", "title": "A page", "done": False, "hinted": False}
    entry |= {"attempts": 0, "moves": 0, "par": 0}
    entries = [entry | {"item": f"Page {n}"} for n in range(int(share * MAX_TEXT_BYTES / 140))]
    path.write_text(
        json.dumps({"format": "venables progress", "version": 1, "learner": "", "entries": entries})
    )


def results(path, share):
    """The limit of 4 GB is only tried from above. A million games stand in for it."""
    if share > 1:
        with path.open("wb") as sparse:
            sparse.truncate(MAX_BYTES + 1)
    else:
        vn.simulate(int(share * 1_000_000), seed=1, max_turns=2, progress=False).to_csv(path, index=False)


def timed(read, path):
    began = time.perf_counter()
    try:
        read(path)
    except vn.VenablesError:
        return time.perf_counter() - began, "refused"
    return time.perf_counter() - began, "read"


READERS = {
    record: vn.load,
    tirnoval_record: tirnoval.load,
    lesson: load_lesson,
    progress: vn.read_progress,
    results: vn.read_results,
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "file.json")
        for write, read in READERS.items():
            measured = []
            for share in (1 / 64, 1 / 8, 1, 1.1):  # the first only warms up
                write(file, share)
                measured.append(timed(read, file))
            times = ", ".join(f"{verdict} in {seconds:.3f} s" for seconds, verdict in measured[1:])
            print(f"{write.__name__}: {times}; a factor of {measured[2][0] / measured[1][0]:.1f}")
