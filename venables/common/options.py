"""A game's options. Each is declared once; its check, flag, switch, column and stored key follow."""

from dataclasses import Field, dataclass, field, fields
from inspect import getattr_static
from typing import Any, TypeVar

from venables.common import checks
from venables.errors import VenablesError

Value = bool | int | str | None
T = TypeVar("T", bound=Value)
R = TypeVar("R", bound="RuleSet")

_INSTEAD = (
    "Choose a variant with the options of Rules(...), which help(Rules) lists. "
    "To keep only your own play to a rule, write it into a player."
)


@dataclass(frozen=True)
class Option:
    """`values` are its whole numbers or its words; a plain switch has none.

    An option with words may be off by default: False then stands for its first word, and True for its second.
    One with numbers may be None by default. `needs` names an option that must be on for this one to be.
    A house rule is the project's own, and an option that `only_deals` has no part in a game once it is dealt.
    """

    default: Value
    label: str
    help: str
    values: range | tuple[str, ...] = ()
    needs: str | None = None
    is_house_rule: bool = False
    only_deals: bool = False

    def checked(self, name: str, value: object) -> Value:
        if value is None and self.default is None:
            return None
        if isinstance(self.values, range):
            return checks.integer(name, value, self.values[0], self.values[-1])
        if not self.values:
            return checks.flag(name, value)
        if self.default is not False:
            return checks.choice(name, value, self.values)
        off, usual, *_ = self.values
        if not isinstance(value, str):
            value = usual if value is not None and checks.flag(name, value) else off
        word = checks.choice(f"kind of {name}", value, self.values)
        return False if word == off else word

    def stored(self, value: Value) -> Value:
        """The value as a column or a list of choices has it, where all must be of one type."""
        return self.values[0] if value is False and self.values else value

    @property
    def labeled_help(self) -> str:
        return f"{self.help} This is a house rule." if self.is_house_rule else self.help

    def in_words(self, value: Value) -> str:
        if isinstance(value, bool):
            return self.label if value else f"{self.label} off"
        return f"{self.label} {str(value).replace('_', ' ')}"


def option(default: T, label: str, help: str, values: range | tuple[str, ...] = (), **traits: Any) -> T:
    """A field of a `RuleSet`. The `traits` are the further fields of `Option`."""
    return field(default=default, metadata={"option": Option(default, label, help, values, **traits)})


@dataclass(frozen=True)
class RuleSet:
    """The base of a game's `Rules`. In its docstring, `{options}` stands for their descriptions."""

    def __init_subclass__(cls) -> None:
        parts = {name: part for name, part in vars(cls).items() if isinstance(part, Field)}
        lines = [f"{name}: {part.metadata['option'].labeled_help}" for name, part in parts.items()]
        cls.__doc__ = (cls.__doc__ or "").replace("{options}", "\n        ".join(lines))

    def __post_init__(self) -> None:
        _refuse_rules_subclass(type(self))
        options = options_of(type(self))
        for name, declared in options.items():
            object.__setattr__(self, name, declared.checked(name, getattr(self, name)))
        for name, declared in options.items():
            if declared.needs and getattr(self, name) and not getattr(self, declared.needs):
                raise VenablesError(f"{name} needs {declared.needs}. Switch that on too.")


def options_of(kind: type[RuleSet]) -> dict[str, Option]:
    return {part.name: part.metadata["option"] for part in fields(kind)}


def stored_options(rules: RuleSet) -> dict[str, Value]:
    """Each option as its column has it."""
    return {name: how.stored(getattr(rules, name)) for name, how in options_of(type(rules)).items()}


def resolve_rules(kind: type[R], rules: object) -> R:
    """The given rules, or the default ones for None."""
    if rules is None:
        return kind()
    checked = checks.instance("rules", rules, kind, "Make one with Rules(...).")
    _refuse_rules_subclass(type(checked))  # a subclass may have skipped `__post_init__`
    return checked


def rules_from_table(kind: type[R], table: object) -> R:
    """The rules that a file gives as names and values. An option that it leaves out has its default."""
    return kind(**checks.options("rules", table, tuple(options_of(kind))))


def _refuse_rules_subclass(kind: type[RuleSet]) -> None:
    if kind.__bases__ != (RuleSet,):
        raise VenablesError(
            f"{kind.__name__} is a subclass of Rules, and the game would ignore whatever it adds. {_INSTEAD}"
        )


def refuse_overrides(kind: type, game: type) -> None:
    """A subclass of a game may add methods, but not replace any: no player, copy or record would obey it."""
    if kind is game:
        return
    for name, member in vars(game).items():
        if not name.startswith(("__", "_repr_")) and getattr_static(kind, name) is not member:
            raise VenablesError(
                f"{kind.__name__} replaces Game.{name}, but a subclass cannot change the rules: players, "
                f"simulations and saved games would ignore it. {_INSTEAD}"
            )


def changed_options(rules: RuleSet) -> dict[str, Value]:
    """The options that differ from their defaults, so that a new option changes nothing here."""
    options = options_of(type(rules))
    return {name: getattr(rules, name) for name in options if getattr(rules, name) != options[name].default}


def differences(rules: RuleSet, *, with_deal: bool = True) -> str:
    """How the rules differ from the standard game, as in "Rules: Diagonals. House rules: Turn limit 6."."""
    options, changed = options_of(type(rules)), changed_options(rules)
    shown = [name for name in changed if with_deal or not options[name].only_deals]
    sentences = []
    for heading, is_house_rule in (("Rules", False), ("House rules", True)):
        names = [name for name in shown if options[name].is_house_rule == is_house_rule]
        if names:
            sentences.append(f"{heading}: {', '.join(options[n].in_words(changed[n]) for n in names)}.")
    return " ".join(sentences)
