"""The finished games of a run that stopped early."""

import warnings
from typing import NoReturn

import pandas as pd

from venables.common.words import counted
from venables.errors import VenablesError

_games: pd.DataFrame | None = None
_is_of_latest_run = False


def keep_and_raise(games: pd.DataFrame, error: BaseException, advice: str = "") -> NoReturn:
    """End a run that has stopped early. The error says where its finished games are."""
    global _games, _is_of_latest_run
    _games, _is_of_latest_run = games, True
    advice = advice or f"vn.partial_results() has the {counted(len(games), 'game')} finished so far."
    if isinstance(error, KeyboardInterrupt):
        raise type(error)(f"Stopped. {advice}") from None
    if len(games):
        error.add_note(advice)
    raise error


def note_new_run() -> None:
    """Call it before checking any argument. What was kept stays, since it may have taken hours."""
    global _is_of_latest_run
    _is_of_latest_run = False


def partial_results() -> pd.DataFrame:
    """The finished games of the latest simulation or tournament that was interrupted or failed.

    With several workers, their numbers may have gaps. If another run has been asked for since, a warning
    says that these are not its games.

    Example:
        >>> def broken(game, rng):
        ...     raise KeyError("oops")
        >>> try:
        ...     vn.simulate(10, players=(broken, "random"))
        ... except vn.PlayerError:
        ...     print(len(vn.partial_results()))
        0
    """
    if _games is None:
        raise VenablesError("No simulation has stopped early, so there are no partial results.")
    if not _is_of_latest_run:
        warnings.warn(
            "These games are from an earlier run that stopped. The latest run left no partial results.",
            stacklevel=2,
        )
    return _games
