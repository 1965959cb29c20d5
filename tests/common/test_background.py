"""Work that a widget leaves to another thread."""

import threading

import pytest

from venables.common.background import Errand


def outcome_of(errand):
    while not (future := errand.finished()):
        assert errand.delay
    return future.result()


def test_work_under_way_is_not_begun_again_and_is_handed_over_once():
    errand, may_end = Errand(), threading.Event()
    assert (errand.delay, errand.finished()) == (None, None)
    errand.start(lambda: may_end.wait() and "first")
    errand.start(lambda: "second")
    assert errand.finished() is None
    may_end.set()
    assert outcome_of(errand) == "first"
    assert (errand.delay, errand.finished()) == (None, None)


def test_a_failure_is_raised_once_and_leaves_room_for_other_work():
    errand = Errand()
    errand.start(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        outcome_of(errand)
    errand.start(lambda: "next")
    assert outcome_of(errand) == "next"
