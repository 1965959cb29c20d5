"""The clickable Tirnoval board that its widgets share. It shows a turn one phase at a time."""

from collections.abc import Sequence
from fractions import Fraction

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.drawing.scene import OUTLINE, Group, Polygon, Text
from venables.common.seats import seating_of
from venables.common.widgets.controller import Observed
from venables.common.widgets.controls import WithLook, WithPace
from venables.common.widgets.html import box, button, join, note, picture, select, switch, tag, target
from venables.common.words import counted
from venables.tirnoval.drawing.board import (
    board_scene,
    key,
    large_name_spot,
    outline,
    target_mark,
    token_spot,
)
from venables.tirnoval.engine.board import CENTER, NAMES, parse_tile, tiles_in
from venables.tirnoval.engine.choices import Decision, word_for
from venables.tirnoval.engine.course import Course
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.state import FACES, State
from venables.tirnoval.players.lookup import Player

_QUESTIONS = {
    "supply": "draw a marble from where?",
    "target": "attack a tile outlined in purple. Your chances:",
    "defense": "your claim is under attack. Defend it with how many marbles?",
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
# Their defaults nearly always serve, so they are asked only on request.
_MINOR_CHOICES = ("remove", "trade", "token")
_MOST_BUTTONS = 9
_PURPLE = "#a100c2"


class TableController(WithLook, WithPace):
    asks_all = zoomed = False
    dims = True

    def __init__(self, look: Look) -> None:
        self.look = look

    @property
    def computers(self) -> dict[str, Player]:
        return {}

    def put_on_table(self, game: Game) -> None:
        self._game, self.shown = game, len(course_of(game).steps)

    @property
    def game(self) -> Game:
        return self._game

    @property
    def course(self) -> Course:
        return course_of(self._game)

    def observed(self) -> Observed:
        game = self.game
        return Observed(game.position, game.history, game.outcome)

    def on_zoom(self, _: str) -> None:
        self.zoomed = not self.zoomed

    def is_live(self) -> bool:
        return not self._game.outcome

    def on_dim(self, _: str) -> None:
        self.dims = not self.dims

    def look_switches(self) -> Markup:
        return join(super().look_switches(), switch("Dim far tiles", "dim", self.dims))

    def question(self) -> Decision | None:
        """The decision that is waiting for a person."""
        decision = self._game.decision if self.is_live() and self.shown == len(self.course.steps) else None
        return decision if decision and self.is_asked(decision) else None

    def is_asked(self, decision: Decision) -> bool:
        if decision.kind == "roll":
            return self.course.by_hand
        if decision.color in self.computers:
            return False
        if decision.kind == "carry":
            return self.course.state.target != CENTER  # the game is won, whatever is carried
        return self.asks_all or decision.kind not in _MINOR_CHOICES

    def tick_delay(self) -> int | None:
        due = self.shown < len(self.course.steps) or (self.is_live() and not self.question())
        return self.pace_milliseconds if due and not self.paused else None

    def on_tick(self, _: str) -> str | None:
        if self.tick_delay() is None:
            return None
        if self.shown == len(self.course.steps) and (decision := self._game.decision):
            self.paused = True  # stays so if a player fails
            self.decide_unasked(decision)
            self.paused = False
        self.shown += 1
        return None

    def decide_unasked(self, decision: Decision) -> None:
        if decision.kind != "roll" and decision.color in self.computers:
            self.computers[decision.color].act(self._game)
        else:
            self._game.decide()

    def on_choose(self, value: str) -> None:
        """A click names the step that it answers, so that a doubled one cannot answer the next."""
        step, _, option = value.partition(" ")
        if option and (decision := self.question()) and int(step) == self.shown:
            self._game.decide(decision.options[int(option)])
            self.shown, self.paused = self.shown + 1, False

    def _state(self) -> State:
        steps = self.course.steps
        return steps[self.shown].before if self.shown < len(steps) else self.course.state

    def _targets(self) -> tuple[str, ...]:
        decision = self.question()
        return self._game.targets() if decision and decision.kind == "target" else ()

    def board(self, routes: Sequence[Sequence[int]] = ()) -> Markup:
        """`routes` are those that an exercise asks about."""
        state, tiles = self._state(), []
        marked = {tile for route in routes for tile in route}
        if state.phase not in ("supply", "target", "pass") and not state.outcome:
            marked.add(state.target)
        marks = map(target_mark, sorted(marked))
        names = map(_large_name, sorted(marked) if routes else ())
        for option, name in enumerate(self._targets()):
            tile = parse_tile(name)
            area = Polygon(outline(tile), fill=f"{_PURPLE}14", stroke=_PURPLE, stroke_width=3)
            label, value = f"{name}: chance {self._chances(name)}", f"{self.shown} {option}"
            tiles.append(target(area, label, "choose", value, _large_name(tile), previews=name, choice=""))
        within_reach = () if routes or state.outcome else tiles_in(state.targets())
        in_focus = {*marked, *within_reach} if self.dims and not state.outcome else None
        above = [key(self.look), Group(tuple(tiles)), Group((*marks, *names))]
        scene = board_scene(state, self.look, above, in_focus)
        x, y = token_spot(state)
        frame = box(
            "frame",
            picture(scene),
            data_centers=f"{x / scene.width:.3f} {y / scene.height:.3f}" if self.zoomed else None,
            tabindex="0" if self.zoomed else None,
        )
        zoom = box("zoom", switch("Zoom", "zoom", self.zoomed))
        return box("pentagon zoomed" if self.zoomed else "pentagon overview", frame, zoom)

    def prompt(self, otherwise: str | None = None) -> Markup:
        state, decision = self._state(), self.question()
        previews = {name: self._forecast(name) for name in self._targets()}
        if decision:
            who, question = f"{self._addressed(decision.color)}: ", _QUESTIONS[decision.kind]
            if decision.color in self.computers:
                who = f"Roll for the computer, which plays {decision.color}. "
                question = "What does the die show?"
            return note("task", tag("b", who), question, self._answers(decision), previews=previews)
        if state.outcome:
            return note("good", tag("b", str(state.outcome)), otherwise)
        return note("task", otherwise or f"Round {state.round}: {state.name(state.seat)}'s turn.")

    def aside(self, remark: Markup | None = None) -> Markup:
        return box("aside", self._solitaire_score(), self.prompt(), remark, self.story())

    def _solitaire_score(self) -> Markup | None:
        state = self._state()
        if len(state.colors) > 1:
            return None
        owned, displaced, turns = state.score_parts(0)
        parts = f"{owned} for marbles owned + {displaced} for marbles displaced − {turns} for turns"
        return box("tally", tag("b", f"Score {state.score(0)}".replace("-", "−")), f" = {parts}")

    def _addressed(self, color: str) -> str:
        seating = seating_of(self._game)
        return seating.at(color).title if seating else color.capitalize()

    def _forecast(self, name: str) -> str:
        state, tile = self.course.state, parse_tile(name)
        recruits, resistance = state.prospects(tile)
        army = state.army(state.seat) + recruits
        shortfall, needed = resistance - army, ""
        if 1 < shortfall <= FACES and not state.rules.diceless:
            needed = f" You need a {shortfall} or more."
        told = (
            f"{name}: {counted(recruits, 'recruit')}, for an army of {army} against {resistance}."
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
        state, plain = self.course.state, _fraction(self._game.odds(name))
        defended = _fraction(self._game.odds(name, defended=True))
        if parse_tile(name) in state.tokens:
            return f"{plain}, a duel"
        return plain if defended == plain else f"{plain.replace('sure', '6/6')}, or {defended} if defended"

    def _answers(self, decision: Decision) -> Markup:
        if decision.kind == "target":
            chances = (f"{name} · {self._chances(name)}" for name in self._targets())
            buttons = (button(text, "choose", f"{self.shown} {n}") for n, text in enumerate(chances))
            return box("bar", *buttons)
        labels = {f"{self.shown} {index}": word_for(option) for index, option in enumerate(decision.options)}
        usual = f"{self.shown} {decision.options.index(decision.default)}" if decision.kind != "roll" else ""
        if len(labels) > _MOST_BUTTONS:
            others = select("or", "choose", {"": "…", **labels}, "")
            return box("bar", button(labels[usual], "choose", usual, primary=True), others)
        buttons = (
            button(text, "choose", value, primary=value == usual, data_choice=True)
            for value, text in labels.items()
        )
        return box("bar", *buttons)

    def story(self, since: int = 0) -> Markup:
        steps = [step for step in self.course.steps[since : self.shown] if step.told]
        lines = (
            tag("p", step.told, class_="vn-turn" if step.before.phase == "target" else None) for step in steps
        )
        told = tag("div", *lines) if steps else box("muted", "Each step of a turn is told here.")
        return box("moves story", told, role="log", aria_label="What happened", tabindex="0")


def _large_name(tile: int) -> Group:
    """For a narrow screen, on which the board's own lettering is too small."""
    name = Text(0, 0, NAMES[tile], 20, OUTLINE, bold=True)
    return Group((name,), *large_name_spot(tile), role="large-name")


def _fraction(odds: Fraction) -> str:
    return "sure" if odds == 1 else f"{odds * FACES}/{FACES}"
