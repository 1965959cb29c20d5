"""Work that a widget leaves to another thread."""

import threading

import pytest

from venables.common.background import BackgroundTask


def outcome_of(task):
    while not (future := task.finished()):
        assert task.delay
    return future.result()


def test_work_under_way_is_not_begun_again_and_is_handed_over_once():
    task, may_end = BackgroundTask(), threading.Event()
    assert (task.delay, task.finished()) == (None, None)
    task.start(lambda: may_end.wait() and "first")
    task.start(lambda: "second")
    assert task.finished() is None
    may_end.set()
    assert outcome_of(task) == "first"
    assert (task.delay, task.finished()) == (None, None)


def test_a_failure_is_raised_once_and_leaves_room_for_other_work():
    task = BackgroundTask()
    task.start(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        outcome_of(task)
    task.start(lambda: "next")
    assert outcome_of(task) == "next"
