"""The verdict on a turn: how many turns its target, or what it carried, is expected to cost."""

from collections.abc import Sequence

from venables.common.judgement import BLUNDER, GOOD, MISTAKE, UNFINISHED, Judgement
from venables.common.words import counted, listed, percent
from venables.tirnoval.coach.playouts import MOST_TURNS, Outlook, outlook
from venables.tirnoval.engine.board import CENTER, NAMES, RINGS, called, parse_tile
from venables.tirnoval.engine.course import PlayedPhase
from venables.tirnoval.engine.state import FACES, HOME, State
from venables.tirnoval.players.strategies import planned_targets

DETOUR, LONG_ODDS, ARMY_LEFT_BEHIND = "detour", "long odds", "army left behind"
# In turns. A sure step to the side costs one, and is let pass.
MISTAKE_TURNS, BLUNDER_TURNS = 1.5, 4.0
_TELLING_ODDS = 0.05

Turn = Sequence[PlayedPhase]


def judge(turn: Turn) -> Judgement:
    """If both the target and the carrying are slips, the verdict is on the worse."""
    phases = {step.before.phase: step for step in turn}
    if "pass" in phases:
        return Judgement(GOOD, "There was no tile to attack.")
    if not phases.keys() & {"carry", "token"}:
        return UNFINISHED
    target = _on_target(phases["target"].before, parse_tile(phases["target"].choice))
    carrying = _on_carrying(phases["carry"]) if "carry" in phases else None
    if not carrying:
        return target
    if not target.is_marked:
        return carrying
    worse = max(target, carrying, key=lambda slip: slip.lost)
    return worse._replace(comment=f"{target.comment} {carrying.comment}")


def chance_of_capture(turn: Turn) -> tuple[float, bool] | None:
    """As the die was rolled, after any defense, and whether it came true. None without a finished attack."""
    phases = {step.before.phase: step.before for step in turn}
    if not phases.keys() & {"carry", "token"}:
        return None
    if rolling := phases.get("roll"):
        rolls = rolling.winning_rolls(len(rolling.defenders()), rolling.army(rolling.seat))
        return rolls / FACES, "carry" in phases
    return float("carry" in phases), "carry" in phases


def _on_target(state: State, tile: int) -> Judgement:
    planned, attack = planned_targets(state), f"The attack on {called(tile)}"
    if tile in planned:
        return Judgement(GOOD, f"{attack} {_prospects(state, tile)}. Planner would choose it too.")
    better = planned[0]
    played, best = outlook(state, tile), outlook(state, better)
    if (lost := played.turns - best.turns) < MISTAKE_TURNS:
        return Judgement(GOOD, f"{attack} {_prospects(state, tile)}. {_comparison(lost, better)}")
    if (rolls := _winning_rolls(state, tile)) < _winning_rolls(state, better):
        reason, fault = (
            LONG_ODDS,
            f"{attack} {_odds(rolls)}, and {called(better)} {_odds(_winning_rolls(state, better))}.",
        )
    else:
        reason, fault = DETOUR, f"{attack} is a detour{_forgone(state, tile, better)}."
    way = "By attacking the center now" if better == CENTER else f"By way of {NAMES[better]}"
    return _slip(reason, fault, way, played, best, NAMES[better])


def _on_carrying(step: PlayedPhase) -> Judgement | None:
    state, carried = step.before, int(str(step.choice))
    army, origin = state.army(state.seat), state.tokens[state.seat]
    if carried == army or state.target == CENTER:
        return None
    played, best = outlook(state, carried), outlook(state, army)
    if played.turns - best.turns < MISTAKE_TURNS:
        return None
    place = "at home" if origin == HOME else f"on {NAMES[origin]}"
    fault = f"This leaves {counted(army - carried, 'marble')} behind {place}, and carries {carried}."
    return _slip(ARMY_LEFT_BEHIND, fault, "With the whole army", played, best, army)


def _slip(reason: str, fault: str, way: str, played: Outlook, best: Outlook, better: str | int) -> Judgement:
    lost = played.turns - best.turns
    told = f"{way}, a win is expected in {best.turns:.1f} turns, not {played.turns:.1f}"
    if played.turns == MOST_TURNS:
        told = f"No playout wins after that. {way}, a win is expected in {best.turns:.1f} turns"
    ours, theirs = played.odds_at_center, best.odds_at_center
    if ours is not None and theirs is not None and theirs - ours >= _TELLING_ODDS:
        told += f", and the first attack on the center has odds of {percent(theirs)}, not {percent(ours)}"
    return Judgement(
        BLUNDER if lost >= BLUNDER_TURNS else MISTAKE, f"{fault} {told}.", reason, lost, (better,)
    )


def _winning_rolls(state: State, tile: int) -> int:
    recruits, resistance = state.prospects(tile)
    return state.winning_rolls(resistance, state.army(state.seat) + recruits)


def _odds(rolls: int) -> str:
    return {0: "cannot capture", FACES: "is sure"}.get(rolls, f"captures with {rolls} of {FACES} rolls")


def _prospects(state: State, tile: int) -> str:
    recruits, _ = state.prospects(tile)
    odds = _odds(_winning_rolls(state, tile))
    return listed([odds, f"recruits {counted(recruits, 'marble')}"]) if recruits else odds


def _comparison(lost: float, planned: int) -> str:
    if lost < MISTAKE_TURNS / 3:
        return f"It does as well as {called(planned)}, which planner would choose."
    return f"Planner would choose {called(planned)}, which is {lost:.1f} turns quicker."


def _forgone(state: State, tile: int, better: int) -> str:
    (ours, our_foes), (theirs, their_foes) = state.prospects(tile), state.prospects(better)
    if theirs > ours:
        return f": it recruits {counted(ours, 'marble')}, where {called(better)} has {theirs}"
    if better != CENTER and RINGS[tile] < RINGS[better]:
        return f": it is further from the center than {NAMES[better]}"
    if our_foes > their_foes:
        return f": it has {counted(our_foes, 'marble')} to remove, where {called(better)} has {their_foes}"
    return ""
