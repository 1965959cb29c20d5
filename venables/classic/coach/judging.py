"""The verdict on a turn. It follows from what was given away, whoever leads."""

from collections.abc import Sequence

from venables.classic.coach import comments
from venables.classic.coach.chances import chances, expected_score
from venables.classic.coach.comments import Played, SlipKind
from venables.classic.coach.exchanges import Exchange, best_exchange, line_of, weigh
from venables.classic.coach.sight import Sight
from venables.classic.engine.position import Position
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rules import Rules
from venables.common.judgement import BLUNDER, GOOD, INACCURACY, MISTAKE, UNFINISHED, Judgement

# Even a slip in a game that is as good as decided has cost something.
_LEAST_LOST = 0.001


def judge(turn: Sequence[MoveResult], rules: Rules, sight: Sight, opponent: str) -> Judgement:
    """`opponent` is what the comment calls the other side."""
    if not turn[-1].ends_turn:
        return UNFINISHED
    start = turn[0].before
    exchange, best = weigh(start, line_of(turn), rules, sight), best_exchange(start, rules, sight)
    played = Played(turn, exchange, rules, sight, opponent)
    if best is None or exchange.value >= best.value:
        return Judgement(GOOD, comments.on_good_turn(played, best))

    slip = _kind_of_slip(exchange, best)
    verdict = BLUNDER if _is_grave(exchange, best) else MISTAKE
    if not _gives_the_game_away(exchange, best) and not _shows_nearer(start, exchange, rules, sight):
        verdict = INACCURACY
    lost = max(expected_score(best.in_the_end) - expected_score(exchange.in_the_end), _LEAST_LOST)
    reply = exchange.reply.moves if exchange.reply and _blames_reply(exchange, best) else ()
    fault = comments.fault(slip, played, best)
    comment = f"{fault} {comments.advice(played, best)}"
    return Judgement(verdict, comment, slip.value, lost, best.line.moves, reply, fault=fault)


def with_chances(judgement: Judgement, turn: Sequence[MoveResult], rules: Rules) -> Judgement:
    """With the mover's chances between people, before the turn and after it."""
    before, after = (chances(position, rules).score for position in (turn[0].before, turn[-1].after))
    return judgement._replace(before=before, after=1 - after if turn[-1].ends_turn else after)


def _blames_reply(played: Exchange, best: Exchange) -> bool:
    """Whether the reply to the played turn does more harm than it would have had to."""
    return played.at_once.value - played.value > best.at_once.value - best.value


def _kind_of_slip(played: Exchange, best: Exchange) -> SlipKind:
    if best.at_once.end == "win":
        return SlipKind.MISSED_WIN
    if best.at_once.end == "draw":
        return SlipKind.MISSED_DRAW
    has_captured = bool(played.line.effect.captured)
    if played.at_once.own < best.at_once.own:
        is_trade = has_captured and played.at_once.enemies < best.at_once.enemies
        return SlipKind.BAD_TRADE if is_trade else SlipKind.NEEDLESS_SACRIFICE
    if _blames_reply(played, best):
        return SlipKind.BAD_TRADE if has_captured else SlipKind.PIECE_LEFT_OPEN
    return SlipKind.MISSED_CAPTURE


def _is_grave(played: Exchange, best: Exchange) -> bool:
    """Two pieces, a win or a draw."""
    return best.value - played.value >= 2 or best.in_the_end.end != played.in_the_end.end


def _gives_the_game_away(played: Exchange, best: Exchange) -> bool:
    return best.in_the_end.end == "win" or played.in_the_end.end == "loss"


def _shows_nearer(start: Position, played: Exchange, rules: Rules, sight: Sight) -> bool:
    """Whether the slip still shows without the longest lines and the longest replies in sight."""
    nearer = best_exchange(start, rules, sight._replace(turn=sight.turn.nearer()))
    seen = weigh(start, played.line, rules, sight._replace(reply=sight.reply.nearer()))
    return nearer is not None and nearer.value > seen.value
