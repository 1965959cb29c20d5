"""Writes a run to CSV or Parquet as it goes, so that its size is not bound by memory."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from venables.common.files.saving import replacing
from venables.common.runs.runner import Run
from venables.common.runs.series import Games
from venables.common.words import counted
from venables.errors import VenablesError

_BATCH = 100_000
_WRITERS = {".csv": pyarrow.csv.CSVWriter, ".parquet": pyarrow.parquet.ParquetWriter}


def stream_run(run: Run, path: Path | None, count: Callable[[pd.DataFrame], None]) -> None:
    """Play the run, into a file if one is named. Each batch also goes to `count`.

    The file gets its name only when it is whole. An interrupt leaves the finished games as `.partial`.
    """
    if path is None:
        return _Batcher(run, count).drain()
    if path.suffix.lower() not in _WRITERS:
        raise VenablesError(f"The name {path} must end in .csv or .parquet.")

    schema = pa.Schema.from_pandas(run.series.frame(0, []), preserve_index=False)
    batcher = _Batcher(
        run, lambda batch: writer.write_table(pa.Table.from_pandas(batch, schema, False)), count
    )
    with replacing(path) as scratch:
        try:
            with _WRITERS[path.suffix.lower()](str(scratch), schema) as writer:
                return batcher.drain()
        except KeyboardInterrupt:
            kept = scratch.replace(scratch.with_suffix(f".{batcher.written}-games.partial"))
            finished = counted(batcher.written, "game")
            raise KeyboardInterrupt(f"Stopped. The {finished} finished so far are in {kept}.") from None


class _Batcher:
    def __init__(self, run: Run, *takers: Callable[[pd.DataFrame], object]) -> None:
        self._run, self._takers = run, takers
        self._held: list[Games] = []
        self.written = 0

    def drain(self) -> None:
        played = 0
        try:
            with closing(self._run.chunks()) as chunks:
                for chunk in chunks:
                    self._held.append(chunk)
                    played += len(chunk.tallies)
                    if played - self.written >= _BATCH:
                        self._flush()
        except KeyboardInterrupt:
            self._flush()
            raise
        self._flush()

    def _flush(self) -> None:
        with _interrupts_deferred():
            batch = self._run.series.frame(self.written, self._held)
            for take in self._takers:
                take(batch)
            self.written, self._held = self.written + len(batch), []


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """So that no batch is half written, or written and not counted."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if received:
        signal.raise_signal(signal.SIGINT)
