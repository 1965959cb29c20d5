"""The rules that `master` and the solver can play. They refuse any other by name, and ignore none."""

from venables.classic.engine.rules import Rules
from venables.common.options import Value, changed_options
from venables.common.words import listed
from venables.errors import VenablesError

# Any other option is refused. Their search does not count a turn's moves, takes it that a lone piece cannot
# win, and needs trails to grow.
_KNOWN = (
    "icc_wraps",
    "diagonals",
    "coloring",
    "pieces",
    "fair_deal",
    "quiet_opening",
    "same_color",
    "sacrifices",
)


def master_plays(rules: Rules) -> bool:
    return not refused_by_master(rules)


def check_master_plays(
    rules: Rules, who: str = "master", instead: str = "Choose expert or another level."
) -> None:
    if refused := [f"{name}={value}" for name, value in refused_by_master(rules).items()]:
        raise VenablesError(f"{who} cannot handle the house rule {listed(refused, 'or')}. {instead}")


def refused_by_master(rules: Rules) -> dict[str, Value]:
    return {name: value for name, value in changed_options(rules).items() if name not in _KNOWN}
