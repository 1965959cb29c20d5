"""The aids that can be switched on in a match: the ICC map, threats, hints, slips and the chances."""

from markupsafe import Markup

from venables.classic.coach.advice import hint
from venables.classic.coach.sight import Sight
from venables.classic.drawing.icc import route
from venables.classic.engine.game import Game
from venables.classic.widgets.stage import Stage
from venables.common.widgets.controller import Actions, Part, Preferences
from venables.common.widgets.html import box, button, join, switch, tag
from venables.common.words import abridged

AIDS = {"map": "ICC map", "threats": "Threats", "hints": "Hints", "slips": "Slips", "chances": "Chances"}
# How much a hint gives away.
_PROSPECT, _NEXT_MOVE, _WHOLE_ROUTE = range(3)


class Aids(Part):
    def __init__(self) -> None:
        self.chosen: set[str] = set()
        self._hint_step = _PROSPECT

    def actions(self) -> Actions:
        return {"aid": self._toggle, "hint": self._tell_more}

    def preferences(self) -> Preferences:
        return {f"aid {aid}": aid in self.chosen for aid in AIDS}

    def _toggle(self, aid: str) -> None:
        self.chosen ^= {aid}
        self.hide_route()

    def _tell_more(self, _: str) -> None:
        self._hint_step = min(self._hint_step + 1, _WHOLE_ROUTE)

    def hide_route(self) -> None:
        self._hint_step = _PROSPECT

    def switches(self) -> Markup:
        return join(*(switch(label, "aid", aid in self.chosen, aid) for aid, label in AIDS.items()))

    def advise(self, stage: Stage, game: Game, sight: Sight) -> Markup | None:
        """Draw the advice for the side to move, and return the hint in words."""
        if "map" in self.chosen:
            stage.show_map()
        if "threats" in self.chosen:
            stage.show_threats(sight.reply)
        return self._hint(stage, game, sight) if "hints" in self.chosen else None

    def _hint(self, stage: Stage, game: Game, sight: Sight) -> Markup:
        position, found = game.position, hint(game, sight)
        if found is None:
            return box("hint", "No way to end this turn is in sight.")
        if found.is_too_late:
            return box("hint", "This turn could have begun better. ", button("Start it again", "take_back"))
        moves = found.moves
        if self._hint_step == _PROSPECT:
            return box(
                "hint",
                f"{found.prospect} ",
                tag("span", f"{sight} ", class_="vn-muted"),
                button("Show the next move", "hint"),
            )
        if self._hint_step == _NEXT_MOVE:
            stage.on_icc(position.to_move, route(position.cursor, moves[:1]))
            return box("hint", f"Play {moves[0].words}. ", button("Show the route", "hint"))
        stage.on_icc(position.to_move, route(position.cursor, moves))
        return box("hint", f"Route: {abridged(moves)}")
