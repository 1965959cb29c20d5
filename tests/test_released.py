"""Programs and seeds of the release keep working. The two samples are only ever added to."""

import hashlib
import inspect
import re
from contextlib import suppress

import pytest

import venables as vn
from tests.support import ROOT
from venables import aec, analysis, tirnoval
from venables.cli import main

MODULES = {"vn": vn, "tirnoval": tirnoval, "analysis": analysis, "aec": aec}
RULES = {
    "vn": {
        "standard": {},
        "variant": {"icc_wraps": True, "diagonals": True, "coloring": "free", "pieces": 5},
    },
    "tirnoval": {
        "standard": {},
        "variant": {"supply": True, "duels": "eliminate", "defense": True},
        "diceless": {"diceless": True, "sides_only": True, "duels": "send_home", "center": 12},
    },
}


def sample(name):
    lines = (ROOT / "tests/samples" / name).read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


NAMES = [line for line in sample("released-names.txt") if not line.startswith("venables ")]
COMMANDS = [line for line in sample("released-names.txt") if line.startswith("venables ")]


def look_up(name):
    first, *rest = name.split(".")
    thing = MODULES[first]
    for part in rest:
        # A record's field without a default is no attribute of its class.
        thing = getattr(thing, "__dataclass_fields__", {}).get(part) or getattr(thing, part)
    return thing


def signature_of(line):
    """The signature that a line of the sample spells out."""
    names = {}
    exec(f"def released({line.partition('(')[2]}: pass", names)
    return inspect.signature(names["released"])


@pytest.mark.parametrize("line", NAMES, ids=lambda line: line.partition("(")[0])
def test_a_released_name_keeps_its_arguments_and_defaults(line):
    thing = look_up(line.partition("(")[0])
    if "(" not in line:
        return
    then, now = signature_of(line).parameters, inspect.signature(thing).parameters
    for place, (name, old) in enumerate(then.items()):
        assert name in now
        if old.kind is not old.KEYWORD_ONLY:
            assert now[name].kind == old.kind
        if old.kind is old.POSITIONAL_OR_KEYWORD:
            assert list(now).index(name) == place
        if old.default is ...:
            assert now[name].default is not old.empty
        elif old.default is not old.empty:
            assert repr(now[name].default) == repr(old.default)
    added = [new for name, new in now.items() if name not in then]
    assert [new for new in added if new.default is new.empty and not str(new).startswith("*")] == []


@pytest.mark.parametrize("line", COMMANDS, ids=lambda line: line.split()[1])
def test_a_released_command_keeps_its_flags(line, capsys):
    _, command, *flags = line.split()
    with suppress(SystemExit):
        main([command, "--help"])
    assert set(flags) <= set(re.findall(r"--[a-z-]+", capsys.readouterr().out))


def fingerprint(game, player, variant):
    """A digest of every move of two games, one from each seat, and of their rows."""
    module = MODULES[game]
    rules, rival = module.Rules(**RULES[game][variant]), "greedy" if module is vn else "builder"
    table = module.simulate(2, players=(player, rival), rules=rules, seed=11, swap_sides=True, progress=False)
    played = []
    for _, row in table.iterrows():
        again = module.recreate(row)
        moves = [str(again.start), *again.moves] if module is vn else [turn.choices for turn in again.history]
        played.append((str(row["result"]), int(row["turns"]), moves))
    return hashlib.sha256(repr(played).encode()).hexdigest()[:16]


@pytest.mark.slow
@pytest.mark.parametrize("line", sample("released-play.txt"), ids=lambda line: "-".join(line.split()[:-1]))
def test_a_released_player_plays_move_for_move(line):
    *match, released = line.split()
    assert fingerprint(*match) == released
