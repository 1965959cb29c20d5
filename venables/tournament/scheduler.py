"""Hands a tournament's missing games to its workers, and notes each as it comes back."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from itertools import chain

from venables.common.runs import interrupts
from venables.common.runs.fixtures import LineUp
from venables.common.runs.pools import Pool
from venables.common.runs.progress_bar import ProgressBar
from venables.common.runs.tasks import Tasks
from venables.tournament.event import Event
from venables.tournament.files import PlayerFile
from venables.tournament.journal import Journal
from venables.tournament.records import Fixture, Record

Play = Callable[[list[PlayerFile | str], list[Fixture]], list[Record]]


class Scheduler:
    """A worker gets up to `batch` games of one line-up at a time.

    Unlike a simulation's games, those of a tournament are not known in advance: a withdrawal takes some away.
    """

    def __init__(self, event: Event, journal: Journal, pool: Pool, play: Play, batch: int) -> None:
        self._event, self._journal, self._play, self._batch = event, journal, play, batch
        self.records = journal.records(event)
        self._earlier = set(self.records)
        self._waiting: dict[LineUp, deque[Fixture]] = {}
        self._running = Tasks[list[Fixture], list[Record]](pool)
        self._left = 0

    @property
    def newly_played(self) -> int:
        """Without games that were under way when their player was withdrawn, which do not count."""
        return sum(record.fixture not in self._earlier for record in self._event.status(self.records).played)

    def play_all(self, with_bar: bool) -> None:
        self._queue_missing()
        total = len(self._event.fixtures)
        with closing(ProgressBar(total, with_bar)) as progress:
            while self._waiting or self._running:
                interrupts.deliver()
                while self._waiting and len(self._running) < self._running.pool.size(0):
                    self._hand_out()
                done = self._running.next_done()
                records = self._record(done[1]) if done else []
                if any(record.is_overtime for record in records) or not (self._waiting or self._running):
                    self._queue_missing()
                progress.show(total - self._left, bool(done) or self._running.is_at_work())

    def salvage(self) -> None:
        """After a stop: keep what has been finished, and call off what has not begun."""
        for _, future in self._running.all_done():
            if not future.cancelled() and not future.exception():
                self._record(future)
        self._running.withdraw(lambda batch: True)

    def _queue_missing(self) -> None:
        """Who is withdrawn, and so what is missing, can change with each game that runs out of time."""
        missing, under_way = self._event.status(self.records).missing, set(chain(*self._running))
        self._waiting, self._left = {}, len(missing)
        for fixture in missing:
            if fixture not in under_way:
                self._waiting.setdefault(fixture[0], deque()).append(fixture)

    def _hand_out(self) -> None:
        """A line-up whose players are all free comes first, since a busy one would need another process."""
        busy = {name for batch in self._running for name in batch[0][0] if name in self._event.files}
        line_up = next(filter(busy.isdisjoint, self._waiting), next(iter(self._waiting)))
        queue = self._waiting[line_up]
        batch = [queue.popleft() for _ in range(min(self._batch, len(queue)))]
        if not queue:
            del self._waiting[line_up]
        self._running.submit(batch, self._play, self._event.players(line_up), batch)

    def _record(self, future: Future[list[Record]]) -> list[Record]:
        records = future.result()
        self.records |= {record.fixture: record for record in records}
        self._left -= len(records)
        for record in records:
            self._journal.keep(self._event, record)
        return records
