"""A lesson's step that sends the learner to puzzles or to an opponent, and tells how that went."""

from collections.abc import Callable

from markupsafe import Markup

from venables.classic.kind import CLASSIC_KIND
from venables.classic.lessons.course import PUZZLES_TO_SOLVE, Practice
from venables.classic.lessons.lesson import ClassicPage
from venables.classic.widgets.board import BoardAppearance
from venables.classic.widgets.play import PlayController, first_match
from venables.classic.widgets.puzzles import PuzzleController
from venables.common.lessons.desk import Desk
from venables.common.lessons.own_games import tally_of
from venables.common.lessons.prose import to_html
from venables.common.widgets.controller import Actions, Controller, Part
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, button, note, tag


class PracticeStep(Part):
    """A game that is under way is kept for a learner who looks back at the lesson."""

    def __init__(
        self,
        page: Callable[[], ClassicPage],
        appearance: BoardAppearance,
        desk: Desk,
        files: Files,
        show: Callable[[Controller], None],
    ) -> None:
        self._page, self._appearance, self._desk, self._files, self._show = (
            page,
            appearance,
            desk,
            files,
            show,
        )
        self._matches: dict[str, PlayController] = {}

    def actions(self) -> Actions:
        return {"practice": self._open}

    def forget(self) -> None:
        self._matches = {}

    def is_done(self) -> bool:
        practice = self._page().practice
        return bool(practice and practice.is_done(self._desk.progress.with_results(CLASSIC_KIND)))

    def _open(self, _: str) -> None:
        if not (practice := self._page().practice):
            return
        look = self._appearance.look
        if practice.puzzles:
            puzzles = PuzzleController(None, practice.puzzles, self._desk, look, self._files, practice)
            puzzles.appearance.shows_map = self._appearance.shows_map
            self._show(puzzles)
            return
        if not (match := self._under_way(practice)):
            match = first_match(self._desk, look, self._files, practice.opponent, has_map=True)
            self._matches[practice.opponent] = match
        self._show(match)

    def _under_way(self, practice: Practice) -> PlayController | None:
        match = self._matches.get(practice.opponent)
        return match if match and not match.game.outcome else None

    def render(self, practice: Practice, onward: Markup | None, end_of_topic: Markup | None) -> Markup:
        page, progress = self._page(), self._desk.progress.with_results(CLASSIC_KIND)
        is_done, games = practice.is_done(progress), practice.games(progress) if practice.opponent else []
        if practice.puzzles:
            standing = f"{practice.solved(progress)} solved, of the {PUZZLES_TO_SOLVE} that finish this step."
            text = "More puzzles" if is_done else "Solve puzzles"
        else:
            standing = (
                f"Against {practice.opponent}: {tally_of(games)}." if games else "One win finishes this step."
            )
            text = (
                "Back to the game"
                if self._under_way(practice)
                else f"Play {practice.opponent}{' again' if games else ''}"
            )
        ways = box("bar", button(text, "practice", primary=not is_done), onward if is_done else None)
        told = tag("p", tag("b", f"✓ {standing}" if is_done else standing))
        afterward = to_html(page.afterward) if is_done else None
        prose = box(
            "prose", box("muted", page.topic), tag("h3", page.title), to_html(page.text), end_of_topic
        )
        return box(
            "lesson",
            prose,
            tag("div", note("good" if is_done else "task", told, afterward, ways)),
            data_key="lesson",
        )
