"""The clickable Tirnoval board that its widgets share."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.drawing.scene import OUTLINE, Group, Polygon, Text
from venables.common.seats import seating_of
from venables.common.widgets.controller import Actions, Observed, Preferences
from venables.common.widgets.controls import Appearance
from venables.common.widgets.html import box, button, join, note, picture, select, switch, tag, target
from venables.common.words import counted
from venables.tirnoval.drawing.board import (
    board_scene,
    has_room_for_large_name,
    key,
    large_name_spot,
    middle,
    outline,
    target_mark,
    token_spot,
)
from venables.tirnoval.engine.board import CENTER, NAMES, called, parse_tile, tiles_in
from venables.tirnoval.engine.choices import Choice, Decision, word_for
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.state import FACES, State

_QUESTIONS = {
    "supply": "draw a marble from where?",
    "target": "attack a tile outlined in purple. Your chances:",
    "roll": "what does your die show?",
    "remove": "which marbles does the roll remove?",
    "trade": "which marbles does your army trade for?",
    "token": "the attack has failed. Remove one more marble?",
    "carry": "carry how many marbles? Any left on a tile claim it.",
}
_STAKES = {
    "eliminate": "The loser is out.",
    "send_home": "The loser goes home.",
    "defender_out": "If you lose you go home, and if you win the defender is out.",
}
_DEFENDERS_STAKES = {
    "eliminate": "If you lose, you are out of the game. If you win, {attacker} is out.",
    "send_home": "If you lose, you go home. If you win, {attacker} goes home.",
    "defender_out": "If you lose, you are out of the game. If you win, {attacker} goes home.",
}
_MOST_BUTTONS = 9
_OTHERS = {"defense": "Another number", "carry": "Carry fewer"}
_PURPLE = "#a100c2"


class TableAppearance(Appearance[Look]):
    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self.zoomed, self.dims = False, True

    def actions(self) -> Actions:
        return {**super().actions(), "zoom": self._toggle_zoom, "dim": self._toggle_dimming}

    def preferences(self) -> Preferences:
        return {**super().preferences(), "zoom": self.zoomed, "dim": self.dims}

    def _toggle_zoom(self, _: str) -> None:
        self.zoomed = not self.zoomed

    def _toggle_dimming(self, _: str) -> None:
        self.dims = not self.dims

    def switches(self) -> Markup:
        return join(super().switches(), switch("Dim far tiles", "dim", self.dims))


def observed(game: Game) -> Observed:
    return Observed(game.position, game.history, game.outcome)


def ending(finished: Game) -> str:
    """The outcome, with the name of whoever had the winning color."""
    outcome, seating = finished.outcome, seating_of(finished)
    if not (seating and outcome and outcome.winner):
        return str(outcome)
    winner = seating.during(len(course_of(finished).steps) - 1).at(outcome.winner)
    return str(outcome).replace(winner.label, winner.title, 1)


class Table:
    """One repaint of a game, after `shown` steps. `question` is the decision that waits for a person.

    `at_stake` is a tile that they have chosen, and must choose again now that they know the risk.
    """

    def __init__(
        self,
        game: Game,
        shown: int,
        appearance: TableAppearance,
        question: Decision | None = None,
        at_stake: str = "",
    ) -> None:
        self._at_stake = at_stake
        self._game, self._course, self._shown = game, course_of(game), shown
        self._appearance, self._question = appearance, question

    def _state(self) -> State:
        steps = self._course.steps
        return steps[self._shown].before if self._shown < len(steps) else self._course.state

    def _targets(self) -> tuple[str, ...]:
        decision = self._question
        return self._game.targets() if decision and decision.kind == "target" else ()

    def board(self, routes: Sequence[Sequence[int]] = (), on_top: Group | None = None) -> Markup:
        """`routes` are those that an exercise asks about."""
        state, tiles = self._state(), []
        marked = {tile for route in routes for tile in route}
        if state.phase not in ("supply", "target", "pass") and not state.outcome:
            marked.add(state.target)
        marks = map(target_mark, sorted(marked))
        names = (_large_name(tile) for tile in sorted(marked) if routes and has_room_for_large_name(tile))
        for option, name in enumerate(self._targets()):
            tile = parse_tile(name)
            area = Polygon(outline(tile), fill=f"{_PURPLE}14", stroke=_PURPLE, stroke_width=3)
            label, value = f"{called(tile)}: chance {self._chances(name)}", f"{self._shown} {option}"
            tiles.append(target(area, label, "choose", value, _large_name(tile), previews=name, choice=""))
        within_reach = () if routes or state.outcome else tiles_in(state.targets())
        in_focus = {*marked, *within_reach} if self._appearance.dims and not state.outcome else None
        above = [key(self._appearance.look), Group(tuple(tiles)), Group((*marks, *names))]
        above += [on_top] if on_top else []
        scene = board_scene(state, self._appearance.look, above, in_focus)
        xs, ys = zip(token_spot(state), *map(middle, marked if routes else ()), strict=True)
        x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        frame = box(
            "frame",
            picture(scene),
            data_centers=f"{x / scene.width:.3f} {y / scene.height:.3f}" if self._appearance.zoomed else None,
            tabindex="0" if self._appearance.zoomed else None,
        )
        zoom = box("zoom", switch("Zoom", "zoom", self._appearance.zoomed))
        if not self._appearance.zoomed:
            return box("pentagon overview", frame, zoom)
        homes = (f"{state.name(seat)} {state.homes[letter]}" for seat, letter in enumerate(state.letters))
        return box("pentagon zoomed", frame, zoom, box("homes", f"Marbles at home: {', '.join(homes)}"))

    def prompt(self, otherwise: str | None = None) -> Markup:
        state, decision = self._state(), self._question
        previews = {name: self._forecast(name) for name in self._targets()}
        if decision and self._at_stake:
            value = f"{self._shown} {self._targets().index(self._at_stake)}"
            answers = (
                button(f"Attack {self._at_stake} anyway", "choose", value),
                button("Choose again", "reconsider", primary=True),
            )
            warning = tag("b", "If this duel is lost, you are out of the game. ")
            return note("astray", warning, self._forecast(self._at_stake), box("bar", *answers))
        if decision:
            who, question = f"{self._addressed(decision.color)}: ", self._asking(decision)
            if self._is_computer(decision.color):
                who = f"Roll for the computer, which plays {decision.color}. "
                question = "What does the die show?"
            return note("task", tag("b", who), question, self._answers(decision), previews=previews)
        if state.outcome:
            return note("good", tag("b", ending(self._game)), otherwise)
        return note("task", otherwise or f"Round {state.round}: {state.name(state.seat)}'s turn.")

    def _asking(self, decision: Decision) -> str:
        if decision.kind != "defense":
            return _QUESTIONS[decision.kind]
        state = self._state()
        attacker = state.name(state.seat)
        stakes = _DEFENDERS_STAKES[str(state.rules.duels)].format(attacker=attacker)
        return (
            f"{attacker} attacks your claim on {NAMES[state.target]}. If you stay away, only the claim is at "
            f"risk. If you defend it, your token goes there for a duel. {stakes}"
        )

    def aside(self, remark: Markup | None = None) -> Markup:
        return box("aside", self._solitaire_score(), self.prompt(), remark, self.story())

    def _solitaire_score(self) -> Markup | None:
        state = self._state()
        if len(state.colors) > 1:
            return None
        owned, displaced, turns = state.score_parts(0)
        parts = f"{owned} for marbles owned + {displaced} for marbles displaced − {turns} for turns"
        return box("tally", tag("b", f"Score {state.score(0)}".replace("-", "−")), f" = {parts}")

    def _is_computer(self, color: str) -> bool:
        seating = seating_of(self._game)
        return bool(seating and seating.at(color).player)

    def _addressed(self, color: str) -> str:
        seating = seating_of(self._game)
        return seating.at(color).title if seating else color.capitalize()

    def _forecast(self, name: str) -> str:
        state, tile = self._course.state, parse_tile(name)
        recruits, resistance = state.prospects(tile)
        army = state.army(state.seat) + recruits
        shortfall, needed = resistance - army, ""
        if 1 < shortfall <= FACES and not state.rules.diceless:
            needed = f" You need a {shortfall} or more."
        told = (
            f"{'The center' if tile == CENTER else name}: {counted(recruits, 'recruit')}, "
            f"for an army of {army} against {resistance}."
            f"{needed} Chance: {_fraction(self._game.odds(name))}."
        )
        if tile in state.tokens:
            told += f" It is a duel with {state.name(state.tokens.index(tile))}, whose token is counted."
        elif (defender := state.possible_defender(tile)) is not None:
            defended = _fraction(self._game.odds(name, defended=True))
            told += f" If {state.name(defender)} defends it with the whole army, it is a duel at {defended}."
        else:
            return told
        return f"{told} {_STAKES[str(state.rules.duels)]}"

    def _chances(self, name: str) -> str:
        state, plain = self._course.state, _fraction(self._game.odds(name))
        defended = _fraction(self._game.odds(name, defended=True))
        if parse_tile(name) in state.tokens:
            return f"{plain}, a duel"
        return plain if defended == plain else f"{plain.replace('sure', '6/6')}, or {defended} if defended"

    def _answers(self, decision: Decision) -> Markup:
        if decision.kind == "target":
            chances = (f"{called(parse_tile(name))} · {self._chances(name)}" for name in self._targets())
            buttons = (button(text, "choose", f"{self._shown} {n}") for n, text in enumerate(chances))
            return box("bar", *buttons)
        labels = {
            f"{self._shown} {index}": self._worded(decision.kind, option)
            for index, option in enumerate(decision.options)
        }
        usual = f"{self._shown} {decision.options.index(decision.default)}" if decision.kind != "roll" else ""
        others = None
        if len(labels) > _MOST_BUTTONS:
            shown = [f"{self._shown} {index}" for index in self._telling_options(decision)]
            rest = {value: text for value, text in labels.items() if value not in (*shown, usual)}
            others = select(
                _OTHERS.get(decision.kind, "Other choices"), "choose", {"": "choose…", **rest}, ""
            )
            labels = {value: text for value, text in labels.items() if value not in rest}
        buttons = (
            button(text, "choose", value, primary=value == usual, data_choice=True)
            for value, text in labels.items()
        )
        return box("bar answers", *buttons, others)

    def _telling_options(self, decision: Decision) -> list[int]:
        """Those of many that get a button. In a defense: the fewest marbles for each chance, and all."""
        if decision.kind != "defense":
            return []
        fewest: dict[int, int] = {}
        for index, brought in enumerate(decision.options):
            if isinstance(brought, int):
                fewest.setdefault(self._state().winning_rolls_against(brought), index)
        return [*fewest.values(), len(decision.options) - 1]

    def _worded(self, kind: str, option: Choice) -> str:
        if kind == "supply":
            return f"From {option}" if option else "Draw none"
        if kind != "defense":
            return word_for(option)
        assert not isinstance(option, str)
        holding = FACES - self._state().winning_rolls_against(option)
        chance = _fraction(Fraction(holding, FACES)) if holding else "no chance"
        if option is None:
            return f"Stay away: {chance} to keep the claim"
        force = counted(option, "marble") if option else "the token alone"
        return f"Defend with {force}: {chance} to win"

    def story(self, since: int = 0) -> Markup:
        steps = [step for step in self._course.steps[since : self._shown] if step.told]
        lines = []
        for _, (first, *others) in groupby(steps, lambda step: step.before.turns):
            lines += [tag("p", first.told, class_="vn-turn"), *(tag("p", step.told) for step in others)]
        told = tag("div", *lines) if steps else box("muted", "Each step of a turn is told here.")
        return box("moves story", told, role="log", aria_label="What happened", tabindex="0")


def _large_name(tile: int) -> Group:
    """For a narrow screen, on which the board's own lettering is too small."""
    name = Text(0, 0, NAMES[tile], 20, OUTLINE, bold=True)
    return Group((name,), *large_name_spot(tile), role="large-name")


def _fraction(odds: Fraction) -> str:
    return "sure" if odds == 1 else f"{odds * FACES}/{FACES}"
