"""A game move by move, with a review of its turns."""

from bisect import bisect_right
from collections.abc import Sequence
from concurrent.futures import Future
from itertools import accumulate

from markupsafe import Markup

from venables.classic.drawing.icc import route
from venables.classic.drawing.material import material_chart
from venables.classic.drawing.seated import captions, seated_style, short_names
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import BOTH
from venables.classic.engine.coaching import missed_capture
from venables.classic.engine.game import Game, first_moves, split_turns
from venables.classic.engine.search import Turn
from venables.classic.engine.seats import sides_of
from venables.classic.players.lookup import Player
from venables.classic.widgets.play import play_from
from venables.classic.widgets.stage import BoardController, Stage, told
from venables.common.background import in_background
from venables.common.seats import seating_of
from venables.common.widgets.controls import WithDrawer, WithFile, WithPace
from venables.common.widgets.html import box, button, drawer, join, picture, slider, switch, tag
from venables.common.widgets.seats import WithMatch
from venables.common.words import counted

_TURNS_REVIEWED_A_TICK = 2
_POLL_MILLISECONDS = 300


class ReplayController(BoardController, WithDrawer, WithFile, WithMatch, WithPace):
    label = "Venables replay"
    file_name = "game.gif"

    def __init__(self, game: Game, style: Style, heading: str = "", players: Sequence[Player] = ()) -> None:
        """`heading` says which game it is, and `players` are offered to whoever plays on."""
        self._seating, self._heading, self._players = seating_of(game), heading, players
        super().__init__(seated_style(style, self._seating))
        self._whole, self._history = game.copy(), game.history
        self._turns = split_turns(self._history)
        # How many moves have been made after each turn, from turn 0.
        self._turn_ends = [0, *accumulate(map(len, self._turns))]
        positions = (game.start, *(result.after for result in self._history))
        self._material = [(len(position.pieces.first), len(position.pieces.second)) for position in positions]
        self._review: list[Turn | None] = []
        self._export: Future[None] | None = None
        self.shown = 0
        self.running = self.reviewing = False

    @property
    def game(self) -> Game:
        return first_moves(self._whole, self.shown)

    @property
    def whole_game(self) -> Game:
        return self._whole

    def playable(self) -> bool:
        return False

    def _seek(self, move: int) -> None:
        self.shown, self.running = max(0, min(move, len(self._history))), False

    def on_seek(self, value: str) -> None:
        self._seek(int(value))

    def on_seek_turn(self, value: str) -> None:
        self._seek(self._turn_ends[int(value)])

    def on_step(self, value: str) -> None:
        """Left and right go by move, up and down by turn."""
        earlier = [end for end in self._turn_ends if end < self.shown] or [0]
        later = [end for end in self._turn_ends if end > self.shown] or [self.shown]
        stops = {"left": self.shown - 1, "right": self.shown + 1, "up": earlier[-1], "down": later[0]}
        self._seek(stops[value.split()[-1]])

    def on_autoplay(self, _: str) -> None:
        if self.shown == len(self._history):
            self.shown = 0
        self.running = not self.running and bool(self._history)

    def on_review(self, _: str) -> None:
        self.reviewing = not self.reviewing

    def on_next_miss(self, _: str) -> None:
        if misses := list(self._misses()):
            self._seek(next((start for start in misses if start > self.shown), misses[0]))

    def on_play_on(self, _: str) -> str | None:
        self.running = False
        return self.open_match(play_from(self.game, self.look, self._players))

    def on_save(self, _: str) -> None:
        from venables.classic.drawing.animation import save_gif  # matplotlib, which replaying does without

        if not self._export:
            path, style = self.path_to_write(), self.look
            self._export = in_background(
                lambda: save_gif(self._whole, path, palette=style.palette, letters=style.letters)
            )

    def _review_is_due(self) -> bool:
        return self.reviewing and len(self._review) < len(self._turns)

    def tick_delay(self) -> int | None:
        if self.running:
            return self.pace_milliseconds
        if self._review_is_due():
            return 0
        return _POLL_MILLISECONDS if self._export else None

    def on_tick(self, _: str) -> str | None:
        if self.running:
            self.shown += 1
            self.running = self.shown < len(self._history)
        # A little at a time, so that clicks get their turn.
        if self.reviewing:
            for turn in self._turns[len(self._review) :][:_TURNS_REVIEWED_A_TICK]:
                self._review.append(missed_capture(turn, self._whole.rules))
        if self._export and self._export.done():
            export, self._export = self._export, None
            export.result()
            return "The animation is saved."
        return None

    def _misses(self) -> dict[int, Turn]:
        """The better line, by the number of moves made when its turn begins."""
        found = zip(self._turn_ends, self._review if self.reviewing else (), strict=False)
        return {start: better for start, better in found if better}

    def render(self) -> Markup:
        game, misses = self.game, self._misses()
        better = misses.get(self.shown)
        sides, names = sides_of(self._seating) if self._seating else BOTH, short_names(self._seating)
        stage = self.stage(sides, self.look, arrows=not better, notes=names)
        if better:
            stage.on_icc(game.position.to_move, route(game.position.cursor, better.moves))
        top = box(
            "bar",
            button("◀", "step", "left", aria_label="Previous move", enabled=self.shown > 0),
            button("Pause" if self.running else "Autoplay", "autoplay"),
            button("▶", "step", "right", aria_label="Next move", enabled=self.shown < len(self._history)),
            self.pace_select(),
            switch("Review", "review", self.reviewing),
            button("Next miss", "next_miss", enabled=bool(misses)),
            box("grow muted summary", self._review_summary(len(misses))),
            self.drawer_button("Options"),
            self.return_button(),
            button("Play on from here", "play_on", enabled=not game.outcome),
        )
        gif = button("Saving…" if self._export else "Save GIF", "save", enabled=not self._export)
        rows = [("Look", join((self.trails_switch(), self.look_switches())))]
        if not self.exchange or self.exchange.can_paint:
            rows.append(("Animation", join((self.file_field(), gif))))
        options = drawer(self.drawer_is_open, "Options", *rows)
        turn = bisect_right(self._turn_ends, self.shown - 1)
        sliders = box(
            "bar",
            slider("Move", "seek", self.shown, len(self._history)),
            slider("Turn", "seek_turn", turn, len(self._turns)),
        )
        chart = box("chart", picture(material_chart(self._material, self.look.shields, self.shown, misses)))
        board = stage.board(steers="replay")
        heading = box("bar heading", self._heading) if self._heading else None
        return join(
            (heading, top, options, sliders, board, box("below", self._note(stage, game, better), chart))
        )

    def _review_summary(self, misses: int) -> str:
        if self._review_is_due():
            return f"{len(self._review)} of {len(self._turns)}…"
        return f"{misses} missed" if self.reviewing else ""

    def _note(self, stage: Stage, game: Game, better: Turn | None) -> Markup:
        called = captions(self.look, self._seating)
        if better:
            turn = self._turns[self._turn_ends.index(self.shown)]
            played = _gain(len(turn[-1].captured), sum(len(result.sacrificed) for result in turn))
            return stage.note(
                tag("b", f"{called.shields.of(turn[0].side)} missed something better. "),
                f"The line {' '.join(better.moves)}, numbered on the ICC, makes "
                f"{_gain(better.captures, better.sacrifices)}. The turn as played made {played}.",
                tone="astray",
            )
        if game.history:
            return stage.note(told(game.history[-1], called))
        return stage.note(
            "The start. Drag a slider, or use the arrow keys: left and right by move, up and down by turn."
        )


def _gain(captures: int, sacrifices: int) -> str:
    taken = counted(captures, "capture") if captures else "no capture"
    return f"{taken} and {counted(sacrifices, 'sacrifice')}" if sacrifices else taken
