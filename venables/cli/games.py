"""The options of the commands that play games: which game, and under which rules."""

import argparse

from venables.analysis.games import GAMES
from venables.cli.parser import Parser
from venables.common.description import Description, Flag
from venables.common.options import Option, RuleSet, options_of
from venables.common.seats import Seated
from venables.errors import VenablesError
from venables.tournament.records import USUAL_MEMORY, USUAL_SECONDS

BUILT_IN_PLAYERS = "; ".join(
    f"for {name}, {', '.join(game.series.roster.names)}" for name, game in GAMES.items()
)


def add_game_options(parser: Parser, *, only_rules: bool) -> None:
    parser.add_argument("--game", type=str.lower, choices=GAMES, default="venables", help="default: venables")
    for name, game in GAMES.items():
        group = parser.add_argument_group(f"for {name}")
        for option, settings in (_rule_flags(game) if only_rules else _flags_of(game)).items():
            group.add_argument(_flag(option), default=None, **settings)


def add_limits(parser: Parser) -> None:
    """Those that `check` and `tournament` put on a player."""
    usual = "default: %(default)g"
    parser.add_argument("--seconds", type=float, default=USUAL_SECONDS, help=f"CPU time for a turn; {usual}")
    parser.add_argument(
        "--memory", type=int, default=USUAL_MEMORY, metavar="MB", help=f"for a player; {usual}"
    )
    tools = dict.fromkeys(name for game in GAMES.values() for name in game.toolbox.names)
    parser.add_argument(
        "--forbid",
        nargs="+",
        default=(),
        metavar="NAME",
        help=f"a call of one of these forfeits the game: {', '.join(tools)}. "
        "This catches the careless and not the determined",
    )


def game_options(
    arguments: argparse.Namespace,
) -> tuple[Description[Seated], RuleSet, dict[str, str | int | list[str]]]:
    """The game, its rules, and any other options of its own that were given."""
    game = GAMES[arguments.game]
    every_option = [option for any_game in GAMES.values() for option in _flags_of(any_game)]
    given = {
        option: value for option in every_option if (value := getattr(arguments, option, None)) is not None
    }
    if foreign := given.keys() - _flags_of(game).keys():
        raise VenablesError(f"{_flag(min(foreign))} is not an option of {arguments.game}. See --game.")
    rules = {option: given.pop(option) for option in _rule_flags(game) if option in given}
    return game, game.series.schema.rules(**rules), given


def _rule_flags(game: Description[Seated]) -> dict[str, Flag]:
    return {name: _settings(option) for name, option in options_of(game.series.schema.rules).items()}


def _flags_of(game: Description[Seated]) -> dict[str, Flag]:
    return {**_rule_flags(game), **game.flags()}


def _settings(option: Option) -> Flag:
    if isinstance(option.values, range):
        return {"help": option.labeled_help, "type": int, "metavar": "N"}
    if option.values:
        return {"help": option.labeled_help}
    return {
        "help": option.labeled_help,
        "action": argparse.BooleanOptionalAction if option.default else "store_true",
    }


def _flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"
