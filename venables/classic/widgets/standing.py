"""My progress: what to do next, and how a learner's lessons, puzzles and games are going."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from markupsafe import Markup

from venables.classic.kind import CLASSIC_KIND
from venables.classic.lessons import course
from venables.common.lessons.marks import Marks
from venables.common.lessons.own_games import DRAWN, LOST, WON, tally_of, warning_about
from venables.common.lessons.progress import Progress
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import box, button, join, tag
from venables.common.words import counted
from venables.errors import VenablesError

_LATEST_GAMES = 8


class MyProgress(Part):
    """A view that takes the place of a widget's own, until the next action."""

    def __init__(self) -> None:
        self.is_open = False

    def actions(self) -> Actions:
        return {"my_progress": lambda _: None}

    def around(self, action: str, proceed: Callable[[], str | None]) -> str | None:
        self.is_open = action == "my_progress" and not self.is_open
        return proceed()

    def button(self) -> Markup:
        return button("My progress", "my_progress")

    def render(self, progress: Progress, way_on: Markup) -> Markup:
        shown = standing(progress.with_results(CLASSIC_KIND), way_on)
        return box("own-progress", tag("h1", "My progress"), shown, data_key="progress")


def standing(progress: Progress, way_on: Markup) -> Markup:
    rows, warning = [*map(_lesson, progress.lessons), *_games(progress)], warning_about(len(progress.games))
    themes = [
        tag("li", tag("b", kind.capitalize()), words) for kind, words in course.theme_standings(progress)
    ]
    return join(
        box("problem", warning) if warning else None,
        box("bar next", tag("b", course.next_step(progress)), way_on),
        tag("ul", *rows, class_="vn-standing") if rows else tag("p", "No lesson has been begun yet."),
        _section("Puzzles by theme", themes),
        _slips(progress),
    )


def _games(progress: Progress) -> Iterator[Markup]:
    for kind in dict.fromkeys(game.kind for game in progress.games.values()):
        games = [game for game in progress.games.values() if game.kind == kind]
        yield tag("li", tag("b", f"Games of {kind.capitalize()}"), tally_of(games))


def _section(title: str, rows: list[Markup], *after: Markup) -> Markup | None:
    return join(tag("h2", title), tag("ul", *rows, class_="vn-standing"), *after) if rows else None


def _slips(progress: Progress) -> Markup | None:
    rows, counts = [], []
    for game in course.games_of(progress)[-_LATEST_GAMES:]:
        with suppress(VenablesError):  # a damaged record must not keep the page shut
            slips, turns = course.slips_in(game)
            bar = tag("meter", value=slips, max=max(turns, 1), aria_label="Turns with a slip")
            title = tag(
                "b",
                f"{game.result.capitalize()} against {game.rivals}"
                if game.result in (WON, DRAWN, LOST)
                else "A game",
            )
            rows.append(tag("li", title, bar, f"{counted(slips, 'slip')} in {counted(turns, 'turn')}"))
            counts.append((slips, turns))
    words, half = "The oldest is first. The coach looked two shifts ahead in each.", len(counts) // 2
    if half > 1:
        earlier, later = (
            sum(it[0] for it in part) / max(sum(it[1] for it in part), 1)
            for part in (counts[:-half], counts[-half:])
        )
        change = f"{later:.0%} of your turns in the last {half} games, and in {earlier:.0%} before"
        words = f"You slipped in {change}. {words}"
    return _section("Slips in your latest games", rows, box("muted", words))


def _lesson(marks: Marks) -> Markup:
    title, steps = marks.outline.title, len(marks.outline.steps)
    done = sum(entry.done for entry in marks.counted)
    if not steps:
        return tag("li", tag("b", title), f"{done} solved")
    former = sum(marks.at(step).done for step in marks.former)
    besides = f", and {counted(former, 'step')} since changed or removed" if former else ""
    bar = tag("progress", value=done, max=steps, aria_label=title)
    return tag("li", tag("b", title), bar, f"{done} of {steps} done{besides}")
