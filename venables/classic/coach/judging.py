"""The verdict on a turn. It follows from what was given away, whoever leads."""

from collections.abc import Sequence

from venables.classic.coach import comments
from venables.classic.coach.advice import threats
from venables.classic.coach.chances import chances, expected_score
from venables.classic.coach.comments import Played, SlipKind
from venables.classic.coach.exchanges import Exchange, best_exchange, weigh
from venables.classic.coach.sight import Sight
from venables.classic.engine.lines import Line
from venables.classic.engine.position import Position
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rulebook import Effect
from venables.classic.engine.rules import Rules
from venables.common.judgement import BLUNDER, GOOD, INACCURACY, MISTAKE, Judgement

# Even a slip in a game that is as good as decided has cost something.
_LEAST_LOST = 0.001


def judge(turn: Sequence[MoveResult], rules: Rules, sight: Sight, opponent: str) -> Judgement:
    """`opponent` is what the comment calls the other side."""
    if not turn[-1].ends_turn:
        return Judgement(GOOD, "The turn is not over yet.")
    start = turn[0].before
    exchange, best = weigh(start, _line_of(turn), rules, sight), best_exchange(start, rules, sight)
    played = Played(exchange, tuple(square for result in turn for square in result.sacrificed))
    if best is None or exchange.value >= best.value:
        return Judgement(
            GOOD, comments.on_good_turn(played, best, threats(start, rules, sight), sight, opponent)
        )

    slip = _kind_of_slip(exchange, best)
    verdict = BLUNDER if _is_grave(exchange, best) else MISTAKE
    if not _shows_nearer(start, exchange, rules, sight):
        verdict = INACCURACY
    lost = max(expected_score(best.in_the_end) - expected_score(exchange.in_the_end), _LEAST_LOST)
    reply = exchange.reply.moves if exchange.reply and comments.blames_reply(exchange, best) else ()
    comment = comments.on_slip(slip, played, best, len(start.trails), opponent)
    fault = comments.fault(slip, played, best, len(start.trails), opponent)
    return Judgement(verdict, comment, slip.value, lost, best.line.moves, reply, fault=fault)


def with_chances(judgement: Judgement, turn: Sequence[MoveResult], rules: Rules) -> Judgement:
    """With the mover's chances between people, before the turn and after it."""
    before, after = (chances(position, rules).score for position in (turn[0].before, turn[-1].after))
    return judgement._replace(before=before, after=1 - after if turn[-1].ends_turn else after)


def _line_of(turn: Sequence[MoveResult]) -> Line:
    last = turn[-1]
    trails = tuple(zip(last.after.pieces.of(last.side)))
    effect = Effect(last.steps, last.captured, last.sacrificed, last.blocked, last.reason, trails)
    return Line(tuple(result.move for result in turn), effect)


def _kind_of_slip(played: Exchange, best: Exchange) -> SlipKind:
    if best.at_once.end == "win":
        return SlipKind.MISSED_WIN
    if best.at_once.end == "draw":
        return SlipKind.MISSED_DRAW
    has_captured = bool(played.line.effect.captured)
    if played.at_once.own < best.at_once.own:
        is_trade = has_captured and played.at_once.enemies < best.at_once.enemies
        return SlipKind.BAD_TRADE if is_trade else SlipKind.NEEDLESS_SACRIFICE
    if comments.blames_reply(played, best):
        return SlipKind.BAD_TRADE if has_captured else SlipKind.PIECE_LEFT_OPEN
    return SlipKind.MISSED_CAPTURE


def _is_grave(played: Exchange, best: Exchange) -> bool:
    """Two pieces, a win or a draw."""
    return best.value - played.value >= 2 or best.in_the_end.end != played.in_the_end.end


def _shows_nearer(start: Position, played: Exchange, rules: Rules, sight: Sight) -> bool:
    """Whether the slip still shows without the longest lines and the longest replies in sight."""
    nearer = best_exchange(start, rules, sight._replace(turn=sight.turn - 1))
    seen = weigh(start, played.line, rules, sight._replace(reply=sight.reply - 1))
    return nearer is not None and nearer.value > seen.value
