"""A learner's finished games, which are handed in with their progress."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

# Only the latest are kept, so that a browser's storage has room for a class.
MAX_GAMES, MAX_CHARACTERS = 50, 120_000


class OwnGame(NamedTuple):
    """Its `record` is a saved game's JSON. It stays text, since the progress is read at every click."""

    finished: datetime
    record: str


def own_game(record: object) -> OwnGame:
    """One that has just ended, from its record as plain data."""
    return OwnGame(datetime.now(UTC), json.dumps(record, separators=(",", ":"), ensure_ascii=False))


def latest(games: Iterable[OwnGame]) -> list[OwnGame]:
    """Those that there is room for, each once, the oldest first."""
    kept: dict[str, OwnGame] = {}
    room = MAX_CHARACTERS
    for game in sorted(games, reverse=True):
        if game.record not in kept and len(game.record) <= room and len(kept) < MAX_GAMES:
            kept[game.record] = game
            room -= len(game.record)
    return sorted(kept.values())
