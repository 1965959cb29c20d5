"""A control for each of a game's options, made from its field in `Rules`."""

from typing import Any

from markupsafe import Markup

from venables.common.options import Option, RuleSet, options_of
from venables.common.widgets.controller import Controller
from venables.common.widgets.html import box, field, select, switch, tag, typed_number

_LONGEST_LIST = 20


class WithRules(Controller):
    next_rules: RuleSet

    def on_rule(self, name: str, text: str) -> None:
        kind, values = type(self.next_rules), dict(vars(self.next_rules))
        options = options_of(kind)
        option = options[name]
        wanted = typed_number(text) if option.values else not values[name]
        _set(values, options, name, option.checked(option.label, wanted))
        self.next_rules = kind(**values)

    def rule_controls(self) -> Markup:
        controls = (
            tag("span", _control(f"rule {name}", option, getattr(self.next_rules, name)), title=option.help)
            for name, option in options_of(type(self.next_rules)).items()
        )
        return box("rules", *controls)


def _set(values: dict[str, Any], options: dict[str, Option], name: str, value: object) -> None:
    """An option that comes on brings what it needs. One that goes off takes along what needs it."""
    values[name], needed = value, options[name].needs
    if value and needed and not values[needed]:
        _set(values, options, needed, True)
    for dependent, option in options.items():
        if option.needs == name and not value:
            _set(values, options, dependent, False)


def _control(action: str, option: Option, value: Any) -> Markup:
    if not option.values:
        return switch(option.label, action, value)
    if len(option.values) > _LONGEST_LIST:
        return field(option.label, action, str(value))
    choices = {str(choice): str(choice).replace("_", " ") for choice in option.values}
    return select(option.label, action, choices, str(option.stored(value)))
