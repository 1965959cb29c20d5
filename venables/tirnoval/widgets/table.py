"""The clickable Tirnoval board that its widgets share. It shows a turn one phase at a time."""

from fractions import Fraction

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.drawing.scene import OUTLINE, Group, Polygon, Text
from venables.common.seats import seating_of
from venables.common.widgets.controller import Observed
from venables.common.widgets.controls import WithLook, WithPace
from venables.common.widgets.html import box, button, note, picture, select, switch, tag, target
from venables.common.words import counted
from venables.tirnoval.drawing.board import board_scene, key, middle, outline, token_spot
from venables.tirnoval.engine.board import parse_tile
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
# Their defaults nearly always serve, so they are asked only on request.
_MINOR_CHOICES = ("remove", "trade", "token")
_MOST_BUTTONS = 9
_STEPS_TOLD = 12


class TableController(WithLook, WithPace):
    def __init__(self, look: Look, pace: float) -> None:
        self.look, self.pace = look, pace
        self.computers: dict[str, Player] = {}
        self.asks_all = self.zoomed = False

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

    def question(self) -> Decision | None:
        """The decision that is waiting for a person."""
        decision = self._game.decision if self.is_live() and self.shown == len(self.course.steps) else None
        if decision is None or (decision.kind == "roll" and self.course.by_hand):
            return decision
        automatic = decision.kind == "roll" or (decision.kind in _MINOR_CHOICES and not self.asks_all)
        return None if automatic or decision.color in self.computers else decision

    def tick_delay(self) -> int | None:
        due = self.shown < len(self.course.steps) or (self.is_live() and not self.question())
        return self.pace_milliseconds if due and not self.paused else None

    def on_tick(self, _: str) -> None:
        if self.tick_delay() is None:
            return
        if self.shown == len(self.course.steps) and (decision := self._game.decision):
            self.paused = True  # stays so if a player fails
            self.decide_unasked(decision)
            self.paused = False
        self.shown += 1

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

    def board(self) -> Markup:
        state, marks, tiles = self._state(), [], []
        if state.phase not in ("supply", "target", "pass") and not state.outcome:
            marks.append(Group((Polygon(outline(state.target), stroke="#ff8a00", stroke_width=4),)))
        for option, name in enumerate(self._targets()):
            tile, odds = parse_tile(name), _fraction(self._game.odds(name))
            area = Polygon(outline(tile), stroke="#a100c2", stroke_width=2.6)
            large_name = Group((Text(0, 0, name, 20, OUTLINE, bold=True),), *middle(tile), role="large-name")
            label, value = f"{name}: chance {odds}", f"{self.shown} {option}"
            tiles.append(target(area, label, "choose", value, large_name, previews=name, choice=""))
        scene = board_scene(state, self.look, [key(self.look), Group(tuple(tiles)), Group(tuple(marks))])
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
            who = tag("b", f"{self._addressed(decision.color)}: ")
            return note("task", who, _QUESTIONS[decision.kind], self._answers(decision), previews=previews)
        if state.outcome:
            return note("good", tag("b", str(state.outcome)))
        return note("task", otherwise or f"Round {state.round}: {state.name(state.seat)}'s turn.")

    def _addressed(self, color: str) -> str:
        seating = seating_of(self._game)
        return seating.at(color).titled(color.capitalize()) if seating else color.capitalize()

    def _forecast(self, name: str) -> str:
        state = self.course.state
        recruits, resistance = state.prospects(parse_tile(name))
        army = state.army(state.seat) + recruits
        shortfall, needed = resistance - army, ""
        if 1 < shortfall <= FACES and not state.rules.diceless:
            needed = f" You need a {shortfall} or more."
        return (
            f"{name}: {counted(recruits, 'recruit')}, for an army of {army} against {resistance}."
            f"{needed} Chance: {_fraction(self._game.odds(name))}."
        )

    def _answers(self, decision: Decision) -> Markup:
        if decision.kind == "target":
            chances = (f"{name} · {_fraction(self._game.odds(name))}" for name in self._targets())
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
        steps = [step for step in self.course.steps[since : self.shown] if step.told][-_STEPS_TOLD:]
        lines = (
            tag("p", step.told, class_="vn-turn" if step.before.phase == "target" else None) for step in steps
        )
        told = tag("div", *lines) if steps else box("muted", "Each step of a turn is told here.")
        return box("moves story", told, role="log", aria_label="What happened", tabindex="0")


def _fraction(odds: Fraction) -> str:
    return "sure" if odds == 1 else f"{odds * FACES}/{FACES}"
