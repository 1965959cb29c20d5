"""Hands a tournament's missing games to its workers, and notes each as it comes back."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from itertools import chain

from venables.common.runs import interrupts
from venables.common.runs.pools import Pool
from venables.common.runs.progress import Progress
from venables.tournament.event import Event
from venables.tournament.files import PlayerFile
from venables.tournament.journal import Journal
from venables.tournament.records import Fixture, Record

Play = Callable[[list[PlayerFile | str], list[Fixture]], list[Record]]

_POLL_SECONDS = 0.1


class Scheduler:
    """A worker gets up to `batch` games of one line-up at a time."""

    def __init__(self, event: Event, journal: Journal, pool: Pool, play: Play, batch: int) -> None:
        self._event, self._journal, self._pool, self._play, self._batch = event, journal, pool, play, batch
        self.records = journal.records(event)
        self.newly_played = 0
        self._waiting: dict[tuple[str, ...], deque[Fixture]] = {}
        self._running: dict[Future[list[Record]], list[Fixture]] = {}
        self._left = 0

    def play_all(self, with_bar: bool) -> None:
        self._line_up()
        total = len(self._event.fixtures)
        with closing(Progress(total, with_bar)) as progress:
            while self._waiting or self._running:
                while self._waiting and len(self._running) < self._pool.size(0):
                    self._hand_out()
                with interrupts.allowed():
                    done, _ = wait(self._running, _POLL_SECONDS, FIRST_COMPLETED)
                records = [record for future in done for record in self._take(future)]
                if any(record.is_overtime for record in records) or not (self._waiting or self._running):
                    self._line_up()
                progress.show(total - self._left, bool(done) or self._pool.is_at_work(self._running))

    def salvage(self) -> None:
        """After a stop: keep what has been finished, and call off what has not begun."""
        for future in list(self._running):
            if not future.done():
                self._pool.withdraw(future)
            elif not future.cancelled() and not future.exception():
                self._take(future)

    def _line_up(self) -> None:
        """Who is withdrawn, and so what is missing, can change with each game that runs out of time."""
        missing, under_way = self._event.standing(self.records).missing, set(chain(*self._running.values()))
        self._waiting, self._left = {}, len(missing)
        for fixture in missing:
            if fixture not in under_way:
                self._waiting.setdefault(fixture[0], deque()).append(fixture)

    def _hand_out(self) -> None:
        """A line-up whose players are all free comes first, since a busy one would need another process."""
        busy = {name for batch in self._running.values() for name in batch[0][0] if name in self._event.files}
        line_up = next(filter(busy.isdisjoint, self._waiting), next(iter(self._waiting)))
        queue = self._waiting[line_up]
        batch = [queue.popleft() for _ in range(min(self._batch, len(queue)))]
        if not queue:
            del self._waiting[line_up]
        self._running[self._pool.submit(self._play, self._event.players(line_up), batch)] = batch

    def _take(self, future: Future[list[Record]]) -> list[Record]:
        del self._running[future]
        records = future.result()
        self.records |= {record.fixture: record for record in records}
        self._left -= len(records)
        self.newly_played += len(records)
        for record in records:
            self._journal.keep(self._event, record)
        return records
