"""Positions and strategies that several test modules share."""

import html
import io
import itertools
import random
import re
import time
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from hypothesis import strategies as st

import venables as vn
from venables.common.drawing.scene import Group
from venables.common.options import options_of

ROOT = Path(__file__).parent.parent

OPENING = (
    "BYAARGGR/ARBYRAYB/YRGGBBYA/BAARYGRA/GGYBAARG/ABRGGBBG/ABRAYRAY/YGGAYGAB "
    "b1,d1,a3,g3,h6,g7,e8,h8 h3,a4,b4,c4,d5,f5,c7,d8 AG BG 1"
)
STUCK_BOARD = "YARYYRAB/RGGABGAY/AYBRRYBR/GRBYAABG/BRAGGRYA/YYABBRGA/ABRRAABY/RBGYYGBY"
MID_TURN = f"{STUCK_BOARD} e1-e2,g4-h4 c4,h8 YA BB 1"
STUCK_START = f"{STUCK_BOARD} e1,g4 c4,h8 RB BB 1"
STUCK_TURN = "RY RA GA BA YA AA YA YY YB YG AG YG BG GG GB GY BY"

VARIANTS = [
    vn.Rules(icc_wraps=wraps, diagonals=diagonals, coloring=coloring)
    for wraps, diagonals, coloring in itertools.product((False, True), (False, True), ("distinct", "free"))
]


def unusual(option):
    """A value other than the default, and a small one."""
    if isinstance(option.values, range):
        return option.values[2 if option.default is None else 1]
    return option.values[1] if option.values else not option.default


OPTIONS = options_of(vn.Rules)
HOUSE_RULES = {name: unusual(it) for name, it in OPTIONS.items() if it.is_house_rule and not it.only_deals}


def mixed_rules(seed):
    """A random mix of all the options. A fair deal is left out, since it takes long in the engine."""
    rng = random.Random(seed)

    def drawn(option):
        if rng.random() < 0.55:
            return option.default
        if isinstance(option.values, range):
            return rng.choice(option.values[: rng.choice((3, 16))])
        return unusual(option)

    while True:
        with suppress(vn.VenablesError):  # such as a minimum above the size of a team
            return vn.Rules(**{name: drawn(it) for name, it in OPTIONS.items() if name != "fair_deal"})


seeds = st.integers(0, 2**32 - 1)
any_rules = seeds.map(mixed_rules)


def constructed(first, second, *, cursor="GG", rules=None, **colors):
    """A game on an aqua board, with the named squares painted: `G="a1 c1"` makes two squares green."""
    painted = {square: color for color, squares in colors.items() for square in squares.split()}
    board = "/".join("".join(painted.get(f"{f}{r}", "A") for f in "abcdefgh") for r in range(8, 0, -1))
    return vn.Game(f"{board} {first} {second} {cursor} RR 1", rules=rules)


def random_game(seed, rules=None, moves=10**6):
    game, rng = vn.Game.new(seed=seed, rules=rules), random.Random(seed)
    for _ in range(moves):
        if game.outcome:
            break
        game.play(rng.choice(game.legal_moves()))
    return game


def played(game, moves):
    """The game, after these moves."""
    for move in moves.split() if isinstance(moves, str) else moves:
        game.play(move)
    return game


def shields_of(game):
    """The accessible names of a game's pieces, sorted."""
    teams = zip(("Black Tree", "Red Stripe"), game.position.pieces, strict=True)
    return sorted(f"{name} on {square}" for name, team in teams for square in team)


def act(widget, action, value=""):
    """Send a widget what its page would, and return the text that it then shows. Any error is raised."""
    widget._receive(widget, {"action": action, "value": value}, [])
    if error := widget._screen.error:
        raise error
    return shown_text(widget)


def refusal(widget, action, value=""):
    """The message that a widget shows for an action which it must refuse."""
    with pytest.raises(vn.VenablesError) as raised:
        act(widget, action, value)
    assert " ".join(str(raised.value).split()) in shown_text(widget)
    return str(raised.value)


def tick(widget):
    return act(widget, "tick", widget._screen.revision)


def shown_text(widget):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", widget._html)).split())


def click_moves(widget, moves):
    for move in moves.split() if isinstance(moves, str) else moves:
        act(widget, "move", f"{widget.game.position.to_move} {move}")
    return shown_text(widget)


def wanderer(game, rng):
    return rng.choice(game.legal_moves())


def run_ticks(widget):
    """Be the page's timer, fifty times as fast, until the widget asks for no more ticks."""
    while due := re.search(r'data-tick="(\d+)"', widget._html):
        time.sleep(int(due[1]) / 50_000)  # ticks with no pause would starve a background thread
        tick(widget)
    return shown_text(widget)


def make_a_choice(widget):
    """Be the person whom either game's play widget is waiting for, and take the first option."""
    action, value = re.search(r'data-action="(move|choose)" data-value="([^"]+)"', widget._html).groups()
    return act(widget, action, value)


def groups(whole, role):
    """The groups with this role, at any depth of a scene."""
    found = []
    for shape in whole.shapes:
        if isinstance(shape, Group):
            if shape.role == role:
                found.append(shape)
            found += groups(shape, role)
    return found


@contextmanager
def full_disk(room=300):
    """No file can grow past `room` bytes."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def zipped(files):
    """A zip of these names and contents, as bytes."""
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()
