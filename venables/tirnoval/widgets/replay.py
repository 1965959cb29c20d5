"""A game phase by phase, with a review of its attacks."""

from functools import partial
from pathlib import Path

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.runs import seeds
from venables.common.seats import seating_of
from venables.common.widgets.html import box, join, tag
from venables.common.widgets.replay import Replay, Review
from venables.common.words import counted
from venables.tirnoval.engine.game import Game, course_of, rewind
from venables.tirnoval.players.review import Attack, attack_steps, review_attack
from venables.tirnoval.widgets.play import PlayController, play_from, who_sits_where
from venables.tirnoval.widgets.table import TableController

_GIF_PACE = 1.5


class ReplayController(Replay, TableController):
    label = "Tirnoval replay"
    step_noun = "step"
    review: Review[Attack]

    def __init__(self, game: Game, look: Look) -> None:
        super().__init__(look)
        self.put_on_table(game.copy())
        attacks = Review(attack_steps(self.course), partial(review_attack, self.course), batch=4)
        self.open_replay(self._game, self.course.turn_ends(), attacks)

    @property
    def game(self) -> Game:
        earlier = self._game.copy()
        rewind(earlier, self.shown)
        return earlier

    def is_live(self) -> bool:
        return False

    def misses(self) -> dict[int, Attack]:
        return {attack.step: attack for attack in self.review.found if self.reviewing and attack.is_detour}

    def match_from_here(self) -> PlayController:
        game = self.game.copy(seed=seeds.resolve(None))
        course_of(game).skip_forced()
        return play_from(game, self.look).paced(self.pace)

    def save_gif(self, path: Path) -> None:
        from venables.tirnoval.drawing.animation import save_gif  # matplotlib, which replaying does without

        save_gif(self._game, path, self.look, _GIF_PACE)

    def _verdict(self) -> Markup | None:
        """What the review says of the attack about to be made, and of the whole game."""
        if not self.reviewing:
            return None
        parts = list(map(self._summary, self._game.colors))
        if self.review.delay() is not None:
            reached, total = len(self.review.found) + 1, len(self.review.parts)
            parts = [tag("div", f"Reviewing attack {reached} of {total}…")]
        attack = self.misses().get(self.shown)
        if attack:
            detour = tag("b", f"{attack.color.capitalize()} takes a detour by {attack.tile}. ")
            better = f"By way of {attack.best_tile}, a win is expected {attack.turns_lost:.1f} turns sooner."
            parts.insert(0, tag("div", detour, better))
        return box("note astray" if attack else "note", *parts)

    def _summary(self, color: str) -> Markup:
        attacks = [one for one in self.review.found if one.color == color and one.captured is not None]
        captures = [attack for attack in attacks if attack.captured]
        detours = [attack for attack in self.misses().values() if attack.color == color]
        return tag(
            "div",
            tag("b", f"{color.capitalize()}: "),
            f"{counted(len(detours), 'detour')}. Won {len(captures)} of {counted(len(attacks), 'attack')}, "
            f"where the odds gave {sum(attack.chance for attack in attacks):.1f}.",
        )

    def render(self) -> Markup:
        seating = seating_of(self._game)
        seating = seating and seating.during(max(self.shown - 1, 0))
        heading = box("bar heading", who_sits_where(seating.seats, seating.match)) if seating else None
        bar = self.replay_bar("Next detour")
        aside = self.aside(self._verdict())
        return join(heading, bar, box("tirnoval", self.board(), aside, data_steers="replay"))
