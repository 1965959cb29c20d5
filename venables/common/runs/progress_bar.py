"""What a long run shows while it lasts."""

import sys
import time
from typing import Any

from tqdm.auto import tqdm

WAITING = "Waiting for workers: the executor has none free. Start some, or interrupt the run."

_BAR_DELAY_SECONDS = 2.0
_PATIENCE_SECONDS = 3.0
_MOST_SPELLED_OUT = 99_999


class ProgressBar:
    """The bar is made only when it is due, because in a notebook it is a handful of widgets."""

    def __init__(self, total: int, with_bar: bool) -> None:
        self._total, self._with_bar = total, with_bar
        self._began = self._last_active = time.monotonic()
        self._bar: Any = None
        self._said_waiting = False

    def show(self, finished: int, at_work: bool) -> None:
        now = time.monotonic()
        if at_work:
            self._last_active = now
        elif now - self._last_active > _PATIENCE_SECONDS and not self._said_waiting:
            tqdm.write(WAITING, file=sys.stderr)
            sys.stderr.flush()
            self._said_waiting = True

        if self._bar is not None:
            self._bar.update(finished - self._bar.n)
        elif self._with_bar and now - self._began >= _BAR_DELAY_SECONDS:
            self._bar = tqdm(
                total=self._total,
                initial=finished,
                unit=" games",
                unit_scale=self._total > _MOST_SPELLED_OUT,
                leave=False,
            )

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            _close_widget(getattr(self._bar, "container", None))


def _close_widget(widget: Any) -> None:
    """tqdm closes only the outer box, and not even that if the run stopped early."""
    if widget is None:
        return
    layout, style = getattr(widget, "layout", None), getattr(widget, "style", None)
    widget.close()
    for part in (*getattr(widget, "children", ()), layout, style):
        _close_widget(part)
