"""The examples that `help` shows are true. ruff checks the docstrings' form and their arguments."""

import doctest
import inspect

import pytest

import venables as vn
from venables import aec, analysis, cli, tirnoval, tournament

MODULES = {"vn": vn, "tirnoval": tirnoval, "analysis": analysis, "aec": aec, "tournament": tournament}
PUBLIC = [(prefix, name) for prefix, module in MODULES.items() for name in module.__all__]


@pytest.mark.slow
@pytest.mark.parametrize(("prefix", "name"), [*PUBLIC, ("cli", "main")])
def test_the_examples_of_a_public_name_and_its_methods_run(prefix, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    thing = getattr({**MODULES, "cli": cli}[prefix], name)
    names = {"vn": vn, "tirnoval": tirnoval, "analysis": analysis}
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    report = []
    if callable(thing):
        for example in doctest.DocTestFinder().find(thing, name, module=False, globs=names):
            runner.run(example, out=report.append)
        assert runner.tries, "It has no example."
    assert not runner.failures, "".join(report)


def test_help_shows_a_signature_without_types():
    assert str(inspect.signature(analysis.ratings)) == "(games, *, anchor=None, confidence=0.95)"
