"""A learner's finished games, which are handed in with their progress."""

import base64
import zlib
from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from venables.common.files.reading import MAX_TEXT_BYTES, decoded, parse_json
from venables.common.game_kind import GameKind
from venables.common.seats import G, seating_of
from venables.errors import VenablesError

# Past the first number, each new game pushes out the oldest. From the second on, the learner is told so.
MAX_GAMES, MANY_GAMES = 1_000, 950
# A game is `PLAYED`, and no more, if it was a solitaire or the learner did not play all of one side.
WON, DRAWN, LOST, PLAYED, UNKNOWN = RESULTS = "won", "drawn", "lost", "played", "unknown"
_RAW_DEFLATE = -zlib.MAX_WBITS


class OwnGame(NamedTuple):
    """One game of the named `kind`, in which the learner had this `side` against these `rivals`.

    Its record is `packed` as what it adds to a `base`, which is the learner's first record of that kind.
    """

    finished: datetime
    kind: str
    side: str
    result: str
    rivals: str
    base: str
    packed: str

    def record(self) -> str:
        """A saved game's JSON."""
        unpacker = zlib.decompressobj(_RAW_DEFLATE, self.base.encode())
        try:
            content = unpacker.decompress(base64.b64decode(self.packed), MAX_TEXT_BYTES + 1)
        except (ValueError, zlib.error):
            raise VenablesError("Its record is damaged.") from None
        return decoded(content, "Its record")


def packed_like(others: Collection[OwnGame], kind: str, record: str) -> tuple[str, str]:
    """The `base` and the `packed` record for a new game."""
    base = next((game.base for game in others if game.kind == kind), record)
    packer = zlib.compressobj(zlib.Z_BEST_COMPRESSION, wbits=_RAW_DEFLATE, zdict=base.encode())
    return base, base64.b64encode(packer.compress(record.encode()) + packer.flush()).decode()


def result_in(kind: GameKind[G], game: G, side: str) -> str:
    """For whoever had this side of a finished game."""
    seating, winner = seating_of(game), kind.winner(game)
    if not seating or side not in kind.sides(game) or len(seating.seats) < 2:
        return PLAYED
    if len(seating.occupants(side)) > 1:
        return PLAYED
    return DRAWN if winner is None else WON if winner == side else LOST


@lru_cache(maxsize=256)
def with_result(own: OwnGame, kind: GameKind[G]) -> OwnGame:
    """The result comes from playing the record again. A damaged one leaves it as it is."""
    try:
        return own._replace(result=result_in(kind, kind.game_from(parse_json(own.record())), own.side))
    except VenablesError:
        return own


def tally_of(games: Iterable[OwnGame]) -> str:
    """Such as "3 won, 1 lost"."""
    counts = Counter(game.result for game in games)
    words = {WON: WON, DRAWN: DRAWN, LOST: LOST, PLAYED: "other", UNKNOWN: "of unknown result"}
    return ", ".join(f"{counts[result]:,} {word}" for result, word in words.items() if counts[result])


def warning_about(count: int) -> str:
    """What a learner with so many games must know before any is dropped."""
    if count < MANY_GAMES:
        return ""
    return (
        f"Your progress holds {count:,} games. Past {MAX_GAMES:,}, each new one pushes out the oldest. "
        "To keep them all, hand in or copy your progress file now."
    )
