"""A control for each of a game's options, made from its field in `Rules`."""

from typing import Any, Generic

from markupsafe import Markup

from venables.common.options import Option, R, options_of
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import box, field, select, switch, tag, typed_number

_LONGEST_LIST = 20


class RulePicker(Part, Generic[R]):
    def __init__(self, rules: R) -> None:
        self.rules = rules

    def actions(self) -> Actions:
        return {"rule *": self._change}

    def _change(self, name: str, text: str) -> None:
        kind, values = type(self.rules), dict(vars(self.rules))
        options = options_of(kind)
        option = options[name]
        wanted = typed_number(text) if option.values else not values[name]
        _set(values, options, name, option.checked(option.label, wanted))
        self.rules = kind(**values)

    def render(self) -> Markup:
        controls = (
            tag("span", _control(f"rule {name}", option, getattr(self.rules, name)), title=option.help)
            for name, option in options_of(type(self.rules)).items()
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
