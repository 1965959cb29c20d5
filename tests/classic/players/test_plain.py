import ast
import re
import subprocess
import sys
from dataclasses import replace
from functools import partial
from random import Random

import pytest

import venables as vn
from tests.support import ROOT, VARIANTS, constructed
from venables.classic.engine.game import replayed, split_turns
from venables.classic.engine.search import TurnSearch
from venables.classic.kernel.levels import (
    DEEP,
    GRABS,
    LEVELS,
    LOOKS_AHEAD,
    SEARCHES,
    SIGHT_AT,
    Recipe,
    lapses_of,
)
from venables.classic.players import levels, plain
from venables.common.runs.seeds import PLAY, Stream

NAMESAKES = {name: getattr(plain, name) for name in ("beginner", "greedy", "planner", "expert")}
PLAYERS = NAMESAKES | {"casual": partial(plain.fallible, **lapses_of(LEVELS["casual"].traits))}

PLAY_AS_IN_A_BROWSER = """
import sys
from dataclasses import replace
from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game
from venables.classic.engine.seats import two_people
from venables.classic.widgets.play import PlayController
from venables.common.widgets.controls import Pace
from venables.common.widgets.files import DiskFiles
from venables.common.seats import set_seating

sys.platform = "emscripten"
for name in sys.argv[1:]:
    people = two_people()
    seating = replace(people, seats=tuple(replace(seat, player=name) for seat in people.seats))
    table = PlayController(set_seating(Game.new(seed=3), seating), Style(), 1, Pace(), DiskFiles())
    table.handle("seated", "")
    table.handle("tick", "")
    assert len(table.game.moves) == 1 and table.render(), name
print(*sys.modules)
"""


@pytest.fixture
def in_browser(monkeypatch):
    monkeypatch.setattr(levels.loader, "is_available", lambda: False)


@pytest.fixture
def searched(monkeypatch):
    """Every line that the plain players look at."""
    lines = []

    def noting(game, nodes):
        for line in TurnSearch(game, nodes):
            lines.append(line)
            yield line

    monkeypatch.setattr(plain, "TurnSearch", noting)
    return lines


def test_every_trait_but_the_deep_search_has_a_plain_player():
    covered = sum(levels.PLAIN_PLAYERS) | DEEP | -1 << SIGHT_AT
    assert [name for name, recipe in LEVELS.items() if recipe.traits & ~covered] == []


@pytest.mark.parametrize("name", NAMESAKES)
def test_a_browser_plays_a_level_by_its_namesake(name, monkeypatch):
    for trait, player in levels.PLAIN_PLAYERS.items():
        monkeypatch.setitem(levels.PLAIN_PLAYERS, trait, lambda *_, player=player: [player.__name__])
    assert vn.player(name).plain_plan(vn.Game.new(seed=1), 0) == [name]


@pytest.mark.parametrize("traits", [SEARCHES, SEARCHES | GRABS | LOOKS_AHEAD])
def test_a_level_that_is_added_as_one_line_plays_in_a_browser(traits, in_browser, monkeypatch):
    monkeypatch.setitem(LEVELS, "novice", Recipe(traits, nodes=100))
    game = vn.Game.new(seed=1)
    replayed(game, vn.player("novice").plan(game, Stream(1, 0, PLAY)))
    assert game.history[-1].ends_turn


@pytest.mark.parametrize("name", PLAYERS)
@pytest.mark.parametrize("rules", VARIANTS)
@pytest.mark.slow
def test_it_plays_whole_legal_turns_in_every_variant(name, rules):
    for pieces, nodes in ((2, 200), (8, 1), (16, 100)):
        game = vn.Game.new(seed=pieces, rules=replace(rules, pieces=pieces))
        for turns in (1, 2):
            if not game.outcome:
                replayed(game, PLAYERS[name](game, Random(1), nodes))
                assert game.history[-1].ends_turn
                assert len(split_turns(game.history)) == turns


@pytest.mark.parametrize("name", PLAYERS)
def test_it_takes_up_a_turn_that_is_under_way(name):
    game = vn.Game.new(seed=1)
    start = next(line for line in TurnSearch(game, 500) if line.effect.reason == "several_pieces")
    replayed(game, start.moves)
    replayed(game, PLAYERS[name](game, Random(1), 200))
    assert game.history[-1].ends_turn
    assert len(split_turns(game.history)) == 1


@pytest.mark.parametrize("name", PLAYERS)
def test_with_no_end_in_sight_it_still_moves(name, monkeypatch):
    monkeypatch.setattr(plain, "GRACE", 1)
    game = constructed("a1,c1", "g8,h8", cursor="RR")
    replayed(game, PLAYERS[name](game, Random(1), 1))
    assert game.history
    assert game.position.to_move == "first"


@pytest.mark.parametrize("name", PLAYERS)
def test_the_seed_decides_its_play(name, in_browser):
    def turns(seed):
        games = [vn.Game.new(seed=opening, rules=vn.Rules(pieces=3)) for opening in range(12)]
        return [vn.player(name, nodes=100).plan(game, Stream(seed, 0, PLAY)) for game in games]

    assert turns(1) == turns(1) != turns(2)


@pytest.mark.parametrize("name", ["greedy", "planner", "expert"])
def test_a_browser_caps_a_tuned_budget(name, in_browser, searched, monkeypatch):
    monkeypatch.setattr(levels, "MAX_BROWSER_NODES", 1_000)
    vn.player(f"{name}(nodes=20000)").plan(vn.Game.new(seed=1), Stream(1, 0, PLAY))
    assert 200 < len(searched) <= 1_001  # a search draws one more line to find that it must stop


@pytest.mark.parametrize("name", NAMESAKES)
def test_a_browser_gives_each_player_its_default_budget(name):
    assert PLAYERS[name].__defaults__ == (min(vn.player(name).nodes, levels.MAX_BROWSER_NODES),)


@pytest.mark.slow
def test_in_a_browser_the_play_widget_needs_nothing_compiled():
    command = [sys.executable, "-c", PLAY_AS_IN_A_BROWSER, "random", *PLAYERS, "expert(nodes=500)"]
    modules = set(subprocess.check_output(command, cwd=ROOT, text=True).split())
    assert plain.__name__ in modules
    assert not modules & {"numpy", "numba", "venables.classic.kernel.calls"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        ("beginner", "random"),
        ("greedy(nodes=500)", "beginner"),
        ("planner(nodes=500)", "greedy(nodes=500)"),
        ("expert(nodes=2500)", "planner(nodes=500)"),
    ],
)
def test_each_beats_the_one_below(stronger, weaker, in_browser):
    winners = []
    for seed in range(5):
        for first, second in ((stronger, weaker), (weaker, stronger)):
            game, names = vn.Game.new(seed=seed), {"first": first, "second": second}
            while not game.outcome:
                replayed(game, vn.player(names[game.position.to_move]).plan(game, Stream(seed, 0, PLAY)))
            winners.append(names.get(game.outcome.result))
    assert winners.count(stronger) >= 2 * winners.count(weaker)
    assert stronger in winners


def test_the_manual_includes_every_function():
    included = re.findall(
        r"^:pyobject: (\w+)", (ROOT / "docs/plain-players.md").read_text("utf-8"), re.MULTILINE
    )
    source = ast.parse((ROOT / "venables/classic/players/plain.py").read_text("utf-8"))
    assert sorted(included) == sorted(node.name for node in source.body if isinstance(node, ast.FunctionDef))
