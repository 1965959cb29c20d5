"""Tables that were joined from several runs, whose rules may differ."""

import warnings

import pandas as pd

from venables.analysis.clusters import CLUSTER, with_clusters
from venables.analysis.games import schema_of
from venables.common.options import options_of
from venables.common.tables.older import with_newer_rules
from venables.common.words import listed

# Begins the name of a column that numbers the values of a rule, which is not the same in all rows.
_MIXED = "_mixed "


def pooled(table: pd.DataFrame) -> pd.DataFrame:
    """The table `with_clusters`, in which older rows state their rules, and the mixed rules are marked."""
    return with_clusters(with_rules_marked(table))


def with_rules_marked(table: pd.DataFrame) -> pd.DataFrame:
    if not (schema := schema_of(table)):
        return table
    table = with_newer_rules(table, schema)
    rules = [name for name in options_of(schema.rules) if name in table]
    codes = {name: pd.factorize(table[name], use_na_sentinel=False)[0] for name in rules}
    return table.assign(**{_MIXED + name: codes[name] for name in rules if codes[name].any()})


def cut_down(table: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """These columns of a `pooled` table, with those that were added to it."""
    return table[list(dict.fromkeys([*columns, CLUSTER, *_marks_in(table)]))]


def warn_of_mixed_rules(table: pd.DataFrame, keys: list[str]) -> None:
    """For a public function to call, with a table `with_rules_marked` and the columns of its groups."""
    if not (marks := _marks_in(table)):
        return
    if keys:
        values = table.groupby(keys, observed=True, dropna=False)[marks].nunique().max()
    else:
        values = table[marks].nunique()
    if mixed := [mark.removeprefix(_MIXED) for mark in marks if values[mark] > 1]:
        warnings.warn(
            f"Games under different rules are counted together: they differ in {listed(mixed)}. "
            f"To keep them apart, group by {mixed}.",
            stacklevel=3,
        )


def _marks_in(table: pd.DataFrame) -> list[str]:
    return [name for name in table.columns if isinstance(name, str) and name.startswith(_MIXED)]
