"""A choice of rules: named variants, and a control for each option, made from its field in `Rules`."""

from collections.abc import Callable, Mapping
from typing import Generic

from markupsafe import Markup

from venables.common.options import Option, R, RuleSet, Value, changed_options, differences, options_of
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import box, button, field, join, select, switch, tag, typed_number

_LONGEST_LIST = 20
_NONE = "none"


class RulePicker(Part, Generic[R]):
    """With named `variants`, those come first, and the single options are behind a button.

    `check` refuses rules that cannot work where they are chosen.
    """

    def __init__(
        self,
        rules: R,
        variants: Mapping[str, R] | None = None,
        on_change: Callable[[], None] = lambda: None,
        check: Callable[[R], None] = lambda _: None,
    ) -> None:
        self._check = check
        self.rules, self._variants, self._on_change = rules, variants or {}, on_change
        self._shows_options = not variants
        self._refused: dict[str, str] = {}  # what was typed for an option, until it is corrected

    def confirmed(self) -> R:
        """The rules to start a game with. A tap on Start comes before the field's message can be read."""
        for name, text in list(self._refused.items()):
            self._change(name, text)
        return self.rules

    def actions(self) -> Actions:
        return {"rule *": self._change, "variant": self._choose_variant, "all_rules": self._toggle_options}

    def _choose_variant(self, name: str) -> None:
        self._check(self._variants[name])
        self.rules, self._refused = self._variants[name], {}
        self._on_change()

    def _toggle_options(self, _: str) -> None:
        self._shows_options = not self._shows_options

    def _change(self, name: str, text: str) -> None:
        kind, values = type(self.rules), dict(vars(self.rules))
        options = options_of(kind)
        option = options[name]
        if _is_typed(option):
            self._refused[name] = text
        wanted: object = typed_number(text) if option.values else not values[name]
        if option.default is None and text.strip().lower() in ("", _NONE):
            wanted = None
        _set(values, options, name, option.checked(option.label, wanted))
        rules = kind(**values)
        self._check(rules)
        self.rules = rules
        self._refused.pop(name, None)
        self._on_change()

    def render(self, in_play: R | None = None) -> Markup:
        """`in_play` are the rules of the game on the board, if a change must wait for the next."""
        named = [switch(name, "variant", rules == self.rules, name) for name, rules in self._variants.items()]
        if named:
            named.append(button("All rules…", "all_rules", aria_expanded=str(self._shows_options).lower()))
        waiting = None
        if in_play is not None and in_play != self.rules:
            waiting = tag("b", "This applies from the next game on, and not to the one on the board. ")
        meaning = join(waiting, self._meaning()) if named or waiting else None
        return box(
            "rules",
            *named,
            *(self._options() if self._shows_options else ()),
            box("meaning", meaning, role="status") if meaning else None,
        )

    def _options(self) -> list[Markup]:
        options, rows = options_of(type(self.rules)), []
        for heading, is_house_rule in (("", False), ("House rules, this project's own:", True)):
            controls = [
                tag("span", self._control(name, option), title=option.help)
                for name, option in options.items()
                if option.is_house_rule == is_house_rule
            ]
            if controls:
                rows.append(box("options", box("muted", heading) if heading else None, *controls))
        return rows

    def _control(self, name: str, option: Option) -> Markup:
        action, value = f"rule {name}", getattr(self.rules, name)
        if not option.values:
            return switch(option.label, action, value)
        if name in self._refused:
            return field(option.label, action, self._refused[name], aria_invalid="true")
        if _is_typed(option):
            return field(option.label, action, _NONE if value is None else str(value))
        choices = {str(choice): str(choice).replace("_", " ") for choice in option.values}
        return select(option.label, action, choices, str(option.stored(value)))

    def _meaning(self) -> str:
        """In words, since a finger cannot point at a control for its help."""
        options = options_of(type(self.rules))
        return " ".join(
            f"{options[name].in_words(value)}: {options[name].help}"
            for name, value in changed_options(self.rules).items()
        )


def rules_line(rules: RuleSet, *more: str | None, with_deal: bool = True) -> Markup | None:
    """Which rules differ from the standard game, if any do."""
    words = differences(rules, with_deal=with_deal)
    return box("in-force", words, " ", *more) if words else None


def _set(values: dict[str, Value], options: dict[str, Option], name: str, value: Value) -> None:
    """An option that comes on brings what it needs. One that goes off takes along what needs it."""
    values[name], needed = value, options[name].needs
    if value and needed and not values[needed]:
        _set(values, options, needed, True)
    for dependent, option in options.items():
        if option.needs == name and not value:
            _set(values, options, dependent, False)


def _is_typed(option: Option) -> bool:
    return len(option.values) > _LONGEST_LIST
