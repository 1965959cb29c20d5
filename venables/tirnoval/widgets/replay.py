"""A game phase by phase, with a review of its attacks."""

from pathlib import Path

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.runs import seeds
from venables.common.seats import seating_of
from venables.common.widgets.controls import WithDrawer
from venables.common.widgets.exporting import WithGif
from venables.common.widgets.html import box, button, drawer, join, slider, switch, tag
from venables.common.widgets.seats import WithMatch
from venables.common.words import counted
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.players.review import Attack, attack_steps, review_attack
from venables.tirnoval.widgets.play import play_from, who_sits_where
from venables.tirnoval.widgets.table import TableController

_ATTACKS_REVIEWED_A_TICK = 4


class ReplayController(TableController, WithDrawer, WithGif, WithMatch):
    label = "Tirnoval replay"

    def __init__(self, game: Game, look: Look, pace: float) -> None:
        super().__init__(look, pace)
        self.put_on_table(game)
        self.shown, self.paused, self.reviewing = 0, True, False
        self._attack_steps = attack_steps(self.course)
        self._review: list[Attack] = []

    @property
    def game(self) -> Game:
        earlier = self._game.copy()
        course_of(earlier).rewind(self.shown)
        return earlier

    @property
    def whole_game(self) -> Game:
        return self._game

    def is_live(self) -> bool:
        return False

    def on_seek(self, value: str) -> None:
        self.shown, self.paused = max(0, min(int(value), len(self.course.steps))), True

    def on_step(self, value: str) -> None:
        self.on_seek(str(self.shown + (1 if value.split()[-1] in ("right", "down") else -1)))

    def on_autoplay(self, _: str) -> None:
        if self.shown == len(self.course.steps):
            self.shown, self.paused = 0, True
        self.paused = not self.paused

    def on_play_on(self, _: str) -> str | None:
        game = self.game.copy(seed=seeds.resolve(None))
        course_of(game).skip_forced()
        self.paused = True
        return self.open_match(play_from(game, self.look, self.pace))

    def save_gif(self, path: Path) -> None:
        from venables.tirnoval.drawing.animation import save_gif  # matplotlib, which replaying does without

        save_gif(self._game, path, palette=self.look.palette, letters=self.look.letters)

    def on_review(self, _: str) -> None:
        self.reviewing = not self.reviewing

    def on_next_detour(self, _: str) -> None:
        if detours := self._detours():
            self.on_seek(str(next((step for step in detours if step > self.shown), min(detours))))

    def _is_running(self) -> bool:
        return super().tick_delay() is not None

    def _unreviewed(self) -> list[int]:
        return self._attack_steps[len(self._review) :] if self.reviewing else []

    def tick_delay(self) -> int | None:
        if self._is_running():
            return self.pace_milliseconds
        return 0 if self._unreviewed() else self.export_delay()

    def on_tick(self, _: str) -> str | None:
        if self._is_running():
            self.shown += 1
        # A little at a time, so that clicks get their turn.
        for step in self._unreviewed()[:_ATTACKS_REVIEWED_A_TICK]:
            self._review.append(review_attack(self.course, step))
        return self.export_notice()

    def _detours(self) -> dict[int, Attack]:
        return {attack.step: attack for attack in self._review if self.reviewing and attack.is_detour}

    def _verdict(self) -> Markup | None:
        """What the review says of the attack about to be made, and of the whole game."""
        if not self.reviewing:
            return None
        parts = list(map(self._summary, self._game.colors))
        if self._unreviewed():
            parts = [tag("div", f"Reviewing attack {len(self._review) + 1} of {len(self._attack_steps)}…")]
        attack = self._detours().get(self.shown)
        if attack:
            detour = tag("b", f"{attack.color.capitalize()} takes a detour by {attack.tile}. ")
            better = f"By way of {attack.best_tile}, a win is expected {attack.turns_lost:.1f} turns sooner."
            parts.insert(0, tag("div", detour, better))
        return box("note astray" if attack else "note", *parts)

    def _summary(self, color: str) -> Markup:
        attacks = [attack for attack in self._review if attack.color == color and attack.captured is not None]
        captures = [attack for attack in attacks if attack.captured]
        detours = [attack for attack in self._detours().values() if attack.color == color]
        return tag(
            "div",
            tag("b", f"{color.capitalize()}: "),
            f"{counted(len(detours), 'detour')}. Won {len(captures)} of {counted(len(attacks), 'attack')}, "
            f"where the odds gave {sum(attack.chance for attack in attacks):.1f}.",
        )

    def render(self) -> Markup:
        bar = box(
            "bar",
            button("Pause" if self._is_running() else "Autoplay", "autoplay"),
            switch("Review", "review", self.reviewing),
            button("Next detour", "next_detour", enabled=bool(self._detours())),
            slider("Step", "seek", self.shown, len(self.course.steps)),
            self.drawer_button("Options"),
            self.return_button(),
            button("Play on from here", "play_on"),
        )
        seating = seating_of(self._game)
        aside = box("aside", self.solitaire_score(), self.prompt(), self._verdict(), self.story())
        return join(
            (
                box("bar heading", who_sits_where(seating.seats, seating.match)) if seating else None,
                bar,
                drawer(self.drawer_is_open, "Options", ("Look", self.look_switches()), *self.gif_rows()),
                box("tirnoval", self.board(), aside, data_steers="replay"),
            )
        )
