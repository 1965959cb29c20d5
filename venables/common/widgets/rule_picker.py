"""Controls for the `Rules` options. Each sends the action "rule"."""

from dataclasses import replace

from markupsafe import Markup

from venables.classic.engine.rules import Rules
from venables.common.widgets.html import join, select, switch


def rule_controls(rules: Rules) -> Markup:
    return join(
        (
            select("Pieces", "rule", {str(n): str(n) for n in range(2, 17)}, str(rules.pieces)),
            switch("Diagonals", "rule", rules.diagonals, "diagonals"),
            switch("ICC wraps", "rule", rules.icc_wraps, "icc_wraps"),
            switch("Free colors", "rule", rules.coloring == "free", "coloring"),
        )
    )


def changed_rules(rules: Rules, value: str) -> Rules:
    match value:
        case "diagonals":
            return replace(rules, diagonals=not rules.diagonals)
        case "icc_wraps":
            return replace(rules, icc_wraps=not rules.icc_wraps)
        case "coloring":
            return replace(rules, coloring="free" if rules.coloring == "distinct" else "distinct")
    return replace(rules, pieces=int(value))
