import subprocess
import sys

import pytest

import venables as vn
from tests.support import ROOT, act, shown_text
from venables.classic.widgets.play import PlayController
from venables.common.widgets.controller import UnknownActionError


@pytest.mark.parametrize("method", ["_undo", "render"])
def test_an_exception_shows_in_the_widget_and_fails_a_test(monkeypatch, method):
    widget = vn.play(seed=1)
    monkeypatch.setattr(PlayController, method, lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        act(widget, "undo")
    monkeypatch.undo()
    assert shown_text(widget).startswith("ZeroDivisionError")
    assert "ZeroDivisionError" not in act(widget, "trails")


@pytest.mark.parametrize("action", ["unod", "leave"])
def test_an_unknown_action_fails_a_test_but_users_see_nothing(action):
    widget = vn.play(seed=1)
    before = shown_text(widget)
    with pytest.raises(UnknownActionError):
        act(widget, action)
    assert shown_text(widget) == before


@pytest.mark.slow
def test_controllers_import_no_widget_or_plotting_library():
    files = [path for path in ROOT.glob("venables/*/widgets/*.py") if path.stem not in ("panel", "panels")]
    modules = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in files]
    code = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert "venables.tirnoval.widgets.play" in loaded
    assert not {"anywidget", "traitlets", "matplotlib", "numpy"} & set(loaded)
