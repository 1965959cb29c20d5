"""`analysis.sweep`: the same deals under many variants of the rules."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from typing import Any

import pandas as pd

from venables.analysis.games import GAMES
from venables.analysis.round_robin import series_class_for
from venables.common import checks
from venables.common.options import RuleSet, Value, options_of
from venables.common.runs import seeds
from venables.common.runs.partial import note_new_run
from venables.common.runs.players import PlayerLike
from venables.common.runs.rows import joined
from venables.common.runs.runner import Run
from venables.common.words import counted
from venables.errors import VenablesError

# A run is one variant, played by one line-up.
MAX_RUNS = 2_000
STANDARD = "standard"

Grid = Mapping[str, Iterable[Value]]


def sweep(
    variants: Grid | Mapping[str, RuleSet],
    count: int,
    *,
    players: Sequence[PlayerLike | Sequence[PlayerLike]] | None = None,
    seed: int | None = None,
    game: str | None = None,
    **options: Any,
) -> pd.DataFrame:
    """The games of `simulate` under each variant, all from one seed, with a column `variant` that names it.

    A mix of options that cannot be played is left out, and a warning names it. A sweep has at most 2,000
    runs, which are its variants times its line-ups. If it stops early, `vn.partial_results()` has its games.

    Args:
        variants: Rule options with a list of values for each, of which every mix is played. The mix that
            changes nothing is called "standard". Or else a dict of your own names and `Rules`.
        count: How many games each line-up plays under each variant.
        players: A list of line-ups. A level alone plays itself, and a tuple such as `("sharp", "casual")`
            is a pair. By default, the players of `simulate`.
        seed: Decides the deals and the play. Without one, a fresh seed is picked and stored in the rows.
        game: "venables" or "tirnoval". By default, the one that the options, rules or players belong to.
        options: Any others of `simulate`, such as `swap_sides`, `executor` or `progress`.

    Example:
        >>> games = analysis.sweep({"turn_limit": [None, 6]}, 10, players=["casual", "greedy"], seed=1)
        >>> len(games), list(games.variant.unique())
        (40, ['standard', 'turn limit 6'])
    """
    note_new_run()
    if not isinstance(variants, Mapping) or not variants or "rules" in options:
        raise VenablesError(
            'Give the rules as the first argument: a grid such as {"turn_limit": [None, 6]}, '
            "or a dict of names and Rules."
        )
    wanted = [] if players is None else _line_ups(players)
    named = [rules for rules in variants.values() if isinstance(rules, RuleSet)]
    hints = [*(who for line_up in wanted for who in line_up), *named]
    series_class = series_class_for(game or _game_with_options(variants, named), hints, None)
    line_ups = [series_class.roster.seated(it) for it in wanted or [series_class.default_players]]
    how = {name: options.pop(name) for name in ("workers", "executor", "progress") if name in options}
    seed = seeds.resolve(seed)

    runs, names, left_out = [], [], dict[str, VenablesError]()
    for name, make_rules in _mixes(variants, series_class.schema.rules, len(line_ups)):
        for line_up in line_ups:
            try:
                runs.append(series_class(line_up, seed, make_rules(), count=count, **options))
                names.append(name)
            except VenablesError as error:
                left_out.setdefault(name, error)
    if not runs:
        raise next(iter(left_out.values()))
    if left_out:
        reasons = (f"\n- {name}: {error}" for name, error in left_out.items())
        warnings.warn(f"Left out of {counted(len(left_out), 'variant')}:{''.join(reasons)}", stacklevel=2)

    def join(tables: list[pd.DataFrame]) -> pd.DataFrame:
        labeled = [table.assign(variant=name) for table, name in zip(tables, names, strict=True)]
        games = joined(labeled, list(dict.fromkeys(who.name for line_up in line_ups for who in line_up)))
        return games.astype({"variant": pd.CategoricalDtype(list(dict.fromkeys(names)))})

    return Run(runs, count, **how).collect(join)


def _line_ups(players: object) -> list[tuple[object, ...]]:
    if (
        isinstance(players, tuple)
        and len(players) > 1
        and not any(isinstance(it, tuple | list) for it in players)
    ):
        raise VenablesError(
            f"players={checks.shown(players)} can be read in two ways. For each against itself, give a list. "
            "For one against the other, put the tuple in a list."
        )
    given = players if isinstance(players, tuple | list) else [players]
    return list(dict.fromkeys(tuple(it) if isinstance(it, tuple | list) else (it, it) for it in given))


def _game_with_options(variants: Mapping[str, object], named: Sequence[RuleSet]) -> str | None:
    games = (
        name for name, game in GAMES.items() if variants.keys() & options_of(game.series.schema.rules).keys()
    )
    return None if named else next(games, None)


def _mixes(
    variants: Mapping[str, object], kind: type[RuleSet], line_ups: int
) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each variant's name, and what makes its rules. A wrong value is an error here, but not a wrong mix."""
    if any(isinstance(rules, RuleSet) for rules in variants.values()):
        _check_size(len(variants), line_ups)
        for name, rules in variants.items():
            yield str(name), partial(replace, checks.instance(f"The variant {name!r}", rules, kind))
        return
    options, grid = options_of(kind), {}
    checks.keys(variants, tuple(options))
    for name, values in variants.items():
        several = values if isinstance(values, Iterable) and not isinstance(values, str) else [values]
        grid[name] = list(dict.fromkeys(options[name].checked(name, value) for value in several))
        if not grid[name]:
            raise VenablesError(f"{name} has no values to try.")
    _check_size(prod(map(len, grid.values())), line_ups)
    for values in product(*grid.values()):
        changed = {
            name: value for name, value in zip(grid, values, strict=True) if value != options[name].default
        }
        words = ", ".join(options[name].in_words(value) for name, value in changed.items())
        yield words.lower() or STANDARD, partial(kind, **changed)


def _check_size(variants: int, line_ups: int) -> None:
    if variants * line_ups > MAX_RUNS:
        raise VenablesError(
            f"{variants:,} variants for {counted(line_ups, 'line-up')} make {variants * line_ups:,} runs, "
            f"and the limit is {MAX_RUNS:,}. Try fewer values, or sweep in parts."
        )
