"""`master`'s review: each turn is judged by the chances that it gave away against the best play."""

from collections.abc import Sequence
from functools import lru_cache

from venables.classic.engine.game import Game, replayed
from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rules import Rules
from venables.classic.master.evaluation import USUAL_NODES, Evaluation, evaluate, score_of
from venables.common.judgement import BLUNDER, GOOD, INACCURACY, MISTAKE, UNFINISHED, Judgement
from venables.common.words import percent

# The least that each gives away, from the worst down.
_VERDICTS = {BLUNDER: 0.3, MISTAKE: 0.2, INACCURACY: 0.1, GOOD: 0.0}
_HASTY_SHARES, _AS_GOOD = (1_000, 200, 20), 0.03


@lru_cache(maxsize=256)
def evaluation_of(position: Position, rules: Rules, nodes: int = USUAL_NODES) -> Evaluation:
    return evaluate(Game(position, rules=rules), nodes=nodes)


def judge(turn: Sequence[MoveResult], rules: Rules, nodes: int = USUAL_NODES) -> Judgement:
    side, start = turn[0].side, turn[0].before

    def chances_after(line: tuple[Move, ...]) -> float:
        return score_of(evaluation_of(replayed(Game(start, rules=rules), line).position, rules, nodes), side)

    best = evaluation_of(start, rules, nodes)
    before, after = score_of(best, side), score_of(evaluation_of(turn[-1].after, rules, nodes), side)
    if not turn[-1].ends_turn:
        return UNFINISHED._replace(before=before, after=after)
    # The search sees further once a turn is played. The best line must stand the same closer look.
    kept = min(before, chances_after(best.moves)) if before > after else before
    lost = max(kept - after, 0.0)
    verdict = next(word for word, least in _VERDICTS.items() if lost >= least)
    if verdict == INACCURACY and best.proven and kept == 1:
        verdict = MISTAKE  # it gave a proven win away
    comment = f"Between masters, the chances were {percent(before)} before it, and {percent(after)} after."
    judged = Judgement(verdict, comment, lost=lost, before=before, after=after)
    if verdict == GOOD:
        return judged
    # The best line may have a hundred moves. A smaller search often finds a shorter one as good.
    hasty = (evaluation_of(start, rules, max(nodes // share, 1)).moves for share in _HASTY_SHARES)
    shorter = (
        line for line in hasty if len(line) < len(best.moves) and chances_after(line) > kept - _AS_GOOD
    )
    return judged._replace(better=next(shorter, best.moves), fault=comment)
