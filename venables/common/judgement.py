"""What a review says of one turn, in either game and whoever judges it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from venables.common.words import counted

GOOD, INACCURACY, MISTAKE, BLUNDER = VERDICTS = ("good", "inaccuracy", "mistake", "blunder")


class Judgement(NamedTuple):
    """A turn is marked if its verdict is worse than "good". One that is not over has no verdict.

    comment: the verdict's grounds, in a sentence or two.
    reason: the kind of slip, in a few words that fit after "the commonest slip:".
    lost: what the slip cost, in the judge's own unit.
    better, reply: a line that does better, and the opponent's line that punishes the slip.
    before, after: the mover's chances, with a draw as half, from a judge that knows them.
    fault: what was wrong, without the better line, for someone who is to try again.
    """

    verdict: str | None
    comment: str
    reason: str | None = None
    lost: float = 0.0
    better: tuple[Any, ...] = ()
    reply: tuple[Any, ...] = ()
    before: float | None = None
    after: float | None = None
    fault: str = ""

    @property
    def is_marked(self) -> bool:
        return self.verdict not in (GOOD, None)

    @property
    def named(self) -> str:
        """The verdict as it stands in a sentence."""
        names = {None: "no verdict", GOOD: "a good turn", INACCURACY: "an inaccuracy"}
        return names.get(self.verdict, f"a {self.verdict}")


UNFINISHED = Judgement(None, "The turn is not over yet.")


def tally(judgements: Iterable[Judgement]) -> str:
    """Such as "1 blunder, 2 inaccuracies"."""
    counts = Counter(judgement.verdict for judgement in judgements)
    words = [
        counted(counts[verdict], verdict) for verdict in (BLUNDER, MISTAKE, INACCURACY) if counts[verdict]
    ]
    return ", ".join(words).replace("inaccuracys", "inaccuracies") or "no slips"
