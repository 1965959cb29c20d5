"""A rule in a subclass would be ignored, so both games refuse one."""

from dataclasses import dataclass

import pytest

import venables as vn
from venables import analysis, tirnoval

pytestmark = pytest.mark.parametrize("module", [vn, tirnoval], ids=["venables", "tirnoval"])


def test_a_subclass_of_rules_cannot_be_made(module):
    class Plain(module.Rules):
        no_aqua = True

    @dataclass(frozen=True)
    class WithField(module.Rules):
        no_aqua: bool = True

    for kind in (Plain, WithField):
        with pytest.raises(vn.VenablesError, match=rf"{kind.__name__} is a subclass.*options of Rules"):
            kind()


def test_one_that_skips_its_own_check_is_refused_wherever_it_is_used(module):
    class Unchecked(module.Rules):
        def __post_init__(self):
            pass

    uses = [module.Game.new, module.play, lambda rules: module.simulate(1, rules=rules)]
    if module is vn:
        uses += [lambda rules: analysis.tournament(["random", "greedy"], 2, rules=rules)]
    for use in uses:
        with pytest.raises(vn.VenablesError, match="Unchecked is a subclass of Rules"):
            use(rules=Unchecked())


@pytest.mark.parametrize("name", ["play", "outcome"])
def test_a_game_that_replaces_a_method_cannot_be_made(module, name):
    mixin = type("Mixin", (), {name: lambda self: None})
    with pytest.raises(vn.VenablesError, match=rf"Mine replaces Game\.{name}.*options of Rules"):
        type("Mine", (mixin, module.Game), {}).new(seed=1)


def test_a_game_may_add_methods_of_its_own(module):
    class Mine(module.Game):
        def length(self):
            return len(self.history)

    game = Mine.new(seed=1)
    assert (game.length(), game.position) == (0, module.Game.new(seed=1).position)
