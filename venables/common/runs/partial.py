"""The finished games of a run that stopped early."""

import warnings

import pandas as pd

from venables.errors import VenablesError

_games: pd.DataFrame | None = None
_is_of_latest_run = False


def keep(games: pd.DataFrame) -> None:
    global _games, _is_of_latest_run
    _games, _is_of_latest_run = games, True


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
