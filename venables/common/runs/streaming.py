"""Writes a run to CSV or Parquet as it goes, so that its size is not bound by memory."""

import os
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import NoReturn

import pandas as pd
import pyarrow as pa

from venables.common.files.saving import new_scratch, put_in_place, write_errors
from venables.common.runs import interrupts
from venables.common.runs.rows import rows_of
from venables.common.runs.runner import Run
from venables.common.runs.series import Games
from venables.common.seats import G
from venables.common.tables.writers import WRITERS, ParquetWriter, Writer
from venables.common.words import counted
from venables.errors import VenablesError

_BATCH = 100_000
# So that a slow run loses little even to a power cut, where the format allows that.
_BATCH_SECONDS = 5.0


def stream_run(run: Run[G], path: Path | None, watch: Callable[[pd.DataFrame], object]) -> None:
    """Play a run of one series, into a file if one is named, and show each batch of rows to `watch`.

    The file gets its name only when it is whole. Otherwise the error says where the finished games are.
    """
    if path is not None and path.suffix.lower() not in WRITERS:
        raise VenablesError(f"The name {path} must end in .csv or .parquet.")
    batches = _BatchWriter(run, watch)
    with interrupts.deferred():
        try:
            if path is None:
                batches.play()
            else:
                batches.play_into(path)
        except BaseException as error:
            _raise_with_advice(error, batches.salvage())


def _raise_with_advice(error: BaseException, advice: str) -> NoReturn:
    if isinstance(error, KeyboardInterrupt):
        raise type(error)(f"Stopped. {advice}".strip()) from None
    if isinstance(error, BrokenExecutor):
        reason = "A worker process was killed, perhaps for lack of memory."
        raise VenablesError(f"{reason} {advice}".strip()) from error
    if isinstance(error, VenablesError):
        raise type(error)(f"{error} {advice}".strip()) from error.__cause__
    error.add_note(advice)
    raise error


class _BatchWriter:
    def __init__(self, run: Run[G], watch: Callable[[pd.DataFrame], object]) -> None:
        self._run, self._watch = run, watch
        (self._series,) = run.series
        self._schema = pa.Schema.from_pandas(rows_of(self._series, []), preserve_index=False)
        self._writer: Writer | None = None
        self._batch: list[Games] = []
        self._batch_games, self._flushed_at = 0, time.monotonic()
        self._unwritten: list[pa.Table] = []

    def play_into(self, path: Path) -> None:
        with write_errors(path):
            self._writer = WRITERS[path.suffix.lower()](new_scratch(path), self._schema)
            with closing(self._writer):
                self.play()
            interrupts.deliver()
            put_in_place(self._writer.path, path)

    def play(self) -> None:
        try:
            self._run.play(self._take)
        except BaseException:
            with suppress(OSError):  # the first fault is the one to report, and `salvage` has the rows
                self._flush()
            raise
        self._flush()

    def _take(self, _: int, games: Games) -> None:
        self._batch.append(games)
        self._batch_games += len(games.tallies)
        is_due = time.monotonic() - self._flushed_at > _BATCH_SECONDS
        if self._batch_games >= _BATCH or (is_due and self._writer and self._writer.readable_while_open):
            self._flush()

    def _flush(self) -> None:
        batch = rows_of(self._series, self._batch)
        self._batch, self._batch_games, self._flushed_at = [], 0, time.monotonic()
        # An empty batch is written only to give an empty file its columns.
        if self._writer and (len(batch) or not self._writer.rows):
            self._write(self._writer, pa.Table.from_pandas(batch, self._schema, preserve_index=False))
        if len(batch):
            self._watch(batch)

    def _write(self, writer: Writer, table: pa.Table) -> None:
        if self._unwritten:
            self._unwritten.append(table)
            return
        before = writer.rows
        try:
            writer.write(table)
        except OSError:
            self._unwritten.append(table.slice(writer.rows - before))
            raise

    def salvage(self) -> str:
        """Keep the finished games, and say where. Those that found no room go to the temporary folder."""
        if self._writer is None:
            return ""
        writers, unwritten = [self._writer], sum(map(len, self._unwritten))
        finished = self._writer.rows + unwritten
        if unwritten:
            with suppress(OSError):
                handle, name = tempfile.mkstemp(prefix="venables-", suffix=".parquet.partial")
                os.close(handle)
                writers.append(ParquetWriter(Path(name), self._schema))
                with closing(writers[-1]) as spare:
                    spare.write(pa.concat_tables(self._unwritten))
        files = {path: writer.rows for writer in writers if (path := _set_aside(writer))}
        return _where_the_games_are(finished, files)


def _set_aside(writer: Writer) -> Path | None:
    if not writer.rows:
        writer.path.unlink(missing_ok=True)
        return None
    try:
        return writer.path.replace(writer.path.with_suffix(f".{writer.rows}-games.partial"))
    except OSError:
        return writer.path


def _where_the_games_are(finished: int, files: dict[Path, int]) -> str:
    if not finished:
        return "No game was finished."
    games = f"{counted(finished, 'game')} finished so far"
    if list(files.values()) == [finished]:
        return f"The {games} {'is' if finished == 1 else 'are'} in {next(iter(files))}."
    places = [f"{rows:,} are in {path}" for path, rows in files.items()]
    if lost := finished - sum(files.values()):
        places.append(f"{lost:,} found no room")
    return f"Of the {games}, {' and '.join(places)}."
