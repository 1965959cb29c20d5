"""What `help` shows for each public name is complete, readable and true."""

import doctest
import inspect
import re
from enum import Enum

import pytest

import venables as vn
from venables import aec, analysis, tirnoval, tournament

MODULES = {"vn": vn, "tirnoval": tirnoval, "analysis": analysis, "aec": aec, "tournament": tournament}
LONGEST_SIGNATURE = 240


def public_things():
    for prefix, module in MODULES.items():
        for name in module.__all__:
            thing = getattr(module, name)
            if callable(thing):
                yield f"{prefix}.{name}", thing
            if inspect.isclass(thing):
                for member, value in vars(thing).items():
                    if not member.startswith("_") and isinstance(
                        value, property | classmethod | staticmethod
                    ):
                        yield f"{prefix}.{name}.{member}", getattr(thing, member)
                    elif not member.startswith("_") and inspect.isfunction(value):
                        yield f"{prefix}.{name}.{member}", value


PUBLIC = dict(public_things())


def arguments(thing):
    if isinstance(thing, property) or (inspect.isclass(thing) and issubclass(thing, Enum | Exception)):
        return []
    return [name for name in inspect.signature(thing).parameters if name != "self"]


def described(thing):
    """The names under `Args:`, where several may share a line."""
    section = re.search(r"^Args:\n((?: .*\n?)+)", inspect.cleandoc(thing.__doc__), re.MULTILINE)
    entries = re.findall(r"^    ([\w*, ]+):\s+\S", section[1], re.MULTILINE) if section else []
    return [name for entry in entries if not entry.startswith(" ") for name in re.findall(r"\w+", entry)]


@pytest.mark.parametrize("name", PUBLIC)
def test_each_argument_is_described(name):
    assert PUBLIC[name].__doc__
    assert sorted(described(PUBLIC[name])) == sorted(arguments(PUBLIC[name]))


@pytest.mark.parametrize("name", [name for name in PUBLIC if name.count(".") == 1 or arguments(PUBLIC[name])])
def test_there_is_an_example(name):
    """A property, or a method without arguments, may lean on the example of its class."""
    assert re.search(r"Example:\s+>>> ", PUBLIC[name].__doc__)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in PUBLIC if ">>>" in (PUBLIC[name].__doc__ or "")])
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"vn": vn, "tirnoval": tirnoval, "analysis": analysis}
    example = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__, names, name, None, None)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    report = []
    assert not runner.run(example, out=report.append).failed, "".join(report)


@pytest.mark.parametrize("name", [name for name in PUBLIC if inspect.isfunction(PUBLIC[name])])
def test_a_signature_is_short_and_names_no_module(name):
    signature = str(inspect.signature(PUBLIC[name]))
    assert len(signature) <= LONGEST_SIGNATURE
    assert not re.search(r"[A-Za-z_]\.[A-Za-z_]", re.sub(r"=('.*?')", "", signature)), signature
