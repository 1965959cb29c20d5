"""The course: the tutorial's rules, and then the stages of the strategy lesson."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from venables.classic.coach.exchanges import best_exchange, line_of, weigh
from venables.classic.coach.sight import in_shifts
from venables.classic.engine.game import game_from, split_turns
from venables.classic.lessons.puzzles import DIFFICULTIES, OUTLINE, PuzzleKey, at_level, tried_in
from venables.classic.lessons.themes import is_first_try
from venables.common.files.reading import parse_json
from venables.common.lessons.marks import Marks
from venables.common.lessons.own_games import WON, OwnGame
from venables.common.lessons.progress import Progress
from venables.common.words import spelled

RULES_TITLE, STRATEGY_TITLE, STRATEGY_FILE = "How to play Venables", "Venables strategy", "data/strategy.toml"
# The levels that also play in a browser.
OPPONENTS = ("beginner", "casual", "careful", "sharp", "greedy", "planner")
PUZZLES_TO_SOLVE = 3
LAST_OPPONENT = OPPONENTS[-1]
_KIND, _BOOKMARK = "venables", "The Venables course"


class Practice(NamedTuple):
    """A lesson's step that is done by solving `puzzles` of one kind, or else by beating an `opponent`."""

    puzzles: str = ""
    opponent: str = ""

    def solved(self, progress: Progress) -> int:
        return sum(entry.done for _, entry in tried_in(progress.marks_in(OUTLINE), self.puzzles))

    def games(self, progress: Progress) -> list[OwnGame]:
        return [game for game in games_of(progress) if game.rivals == self.opponent]

    def is_done(self, progress: Progress) -> bool:
        if self.puzzles:
            return self.solved(progress) >= PUZZLES_TO_SOLVE
        return any(game.result == WON for game in self.games(progress))


def games_of(progress: Progress) -> list[OwnGame]:
    """The oldest first."""
    return sorted(game for game in progress.games.values() if game.kind == _KIND)


def _marks(progress: Progress, title: str) -> Marks | None:
    return next((marks for marks in progress.lessons if marks.outline.title == title), None)


def note_lesson(progress: Progress, title: str) -> None:
    """Remember which of the course's two lessons the learner is working in."""
    if title in (RULES_TITLE, STRATEGY_TITLE):
        progress.bookmarks[_BOOKMARK] = title


def is_in_strategy(progress: Progress) -> bool:
    return progress.bookmarks.get(_BOOKMARK) == STRATEGY_TITLE


def is_past_the_rules(progress: Progress) -> bool:
    """Whether the learner stopped in the strategy lesson, or has come to the tutorial's end and played."""
    rules = _marks(progress, RULES_TITLE)
    is_at_end = bool(rules and rules.bookmark in rules.outline.steps[-1:])
    return is_in_strategy(progress) or (is_at_end and bool(games_of(progress)))


def next_step(progress: Progress) -> str:
    """Where the learner goes on, in words."""
    is_past = is_past_the_rules(progress)
    marks = _marks(progress, STRATEGY_TITLE if is_past else RULES_TITLE)
    if not marks or not marks.bookmark:
        return "Begin the strategy lesson." if is_past else "Learn the rules."
    if len(marks.done) == len(marks.outline.steps):
        return (
            f"You have done the whole course. Play {LAST_OPPONENT} next."
            if is_past
            else "Play a game against beginner."
        )
    return f"Go on with “{marks.bookmark.topic}”, at “{marks.bookmark.title}”."


def theme_standings(progress: Progress) -> Iterator[tuple[str, str]]:
    """Each kind of puzzle that was tried, and how it goes."""
    marks = progress.marks_in(OUTLINE)
    for kind in DIFFICULTIES:
        if tried := tried_in(marks, kind):
            last = tried[-1][0]
            shifts = at_level(PuzzleKey(last.seed, kind, last.number + 1), marks).shifts
            level = f", now at {spelled(shifts, 'shift')}" if shifts else ""
            yield (
                kind,
                f"{sum(is_first_try(entry) for _, entry in tried)} of {len(tried)} at the first try{level}",
            )


@lru_cache(maxsize=32)
def slips_in(own: OwnGame) -> tuple[int, int]:
    """The learner's slips and turns. The sight is the same against every opponent, so that games compare."""
    game, sight = game_from(parse_json(own.record())), in_shifts()
    turns = [turn for turn in split_turns(game.history) if turn[0].side == own.side]
    slips = 0
    for turn in turns:
        best = best_exchange(turn[0].before, game.rules, sight)
        slips += bool(best and best.value > weigh(turn[0].before, line_of(turn), game.rules, sight).value)
    return slips, len(turns)
