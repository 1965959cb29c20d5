"""A class as lines of text, and as CSV."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from venables.common.lessons.classroom import ClassLesson, Classroom, Member
from venables.common.lessons.marks import Entry
from venables.common.lessons.outline import Outline, OutlineStep
from venables.common.lessons.own_games import DRAWN, LOST, WON, tally_of
from venables.common.words import counted, never_a_formula, one_line

COMMONEST_SLIPS = "The commonest slips in games"
FORMER_WORK = "Work on steps that have since been changed or removed"
GAMES = "Finished games"
NEVER = "–"


def last_active(member: Member) -> str:
    """In this computer's time zone, or nothing if it is not known."""
    active = member.progress.last_active
    return f"{active.astimezone():%Y-%m-%d %H:%M}" if active else ""


def extent(outline: Outline) -> str:
    """What "done" is counted out of."""
    steps = counted(len(outline.steps), "step")
    if outline.partial:
        return f"the {steps} that anyone reached, as these files hold no outline"
    return "endless" if outline.is_endless else steps


def has_topics(outline: Outline) -> bool:
    return len({step.topic for step in outline.steps}) > 1


def graded(outline: Outline) -> list[OutlineStep]:
    """The steps that get a column: those that can be failed, or all of a lesson that has none."""
    return [step for step in outline.steps if step.graded] or list(outline.steps)


def former_item(step: OutlineStep) -> str:
    return f"Former {step.item.lower()}"


def former_work(lesson: ClassLesson, member: Member) -> list[str]:
    marks = lesson.marks[member]
    return [f"{former_item(step)}, {step.title}: {standing(marks.at(step))}" for step in marks.former]


def standing(entry: Entry) -> str:
    if not entry.done:
        return "stuck" if entry.attempts or entry.answer_shown else "not tried"
    if entry.hinted:
        return "with help"
    return "at par" if entry.at_par else "done"


def commonest_slips(classroom: Classroom) -> list[str]:
    """A line for each kind of slip in the learners' own games, the commonest first."""
    counts = [_slip_counts(member) for member in classroom.members]
    return [
        f"{reason}: {counted(total, 'time')}, by {counted(sum(reason in own for own in counts), 'learner')}"
        for reason, total in sum(counts, Counter[str]()).most_common()
    ]


def _slip_counts(member: Member) -> Counter[str]:
    return Counter(slip.reason for slip in member.progress.slips.values())


class GameTally(NamedTuple):
    """One learner's finished games of one kind. `against` has their results against each opponent."""

    games: int
    won: int
    drawn: int
    lost: int
    against: str


def game_tallies(classroom: Classroom) -> dict[str, dict[Member, GameTally]]:
    """By the title of each game that anyone has finished."""
    kinds = Counter(game.kind for member in classroom.members for game in member.progress.games.values())
    return {
        kind.capitalize(): {member: _game_tally(member, kind) for member in classroom.members}
        for kind, _ in kinds.most_common()
    }


def _game_tally(member: Member, kind: str) -> GameTally:
    games = sorted(game for game in member.progress.games.values() if game.kind == kind)
    results, by_rivals = Counter(game.result for game in games), defaultdict(list)
    for game in games:
        by_rivals[one_line(game.rivals) or "alone"].append(game)
    against = "; ".join(f"{rivals}: {tally_of(some)}" for rivals, some in by_rivals.items())
    return GameTally(len(games), results[WON], results[DRAWN], results[LOST], against)


def _games_text(title: str, tallies: dict[Member, GameTally]) -> str:
    rows = [("Learner", "Games", "Won", "Drawn", "Lost", "Last active")]
    for member, tally in tallies.items():
        games, won, drawn, lost = map(str, tally[:4])
        rows.append((one_line(member.label), games, won, drawn, lost, last_active(member) or NEVER))
    return f"{GAMES} of {one_line(title)}\n{_aligned(rows)}"


def class_text(classroom: Classroom) -> str:
    """For each lesson and each game, a line for each learner."""
    blocks = list(map(_lesson_text, classroom.lessons))
    blocks += [_games_text(*game) for game in game_tallies(classroom).items()]
    if slips := commonest_slips(classroom):
        blocks.append("\n  ".join([COMMONEST_SLIPS, *map(one_line, slips)]))
    return "\n\n".join(blocks) or "\n".join(
        f"{one_line(member.label)}: nothing done" for member in classroom.members
    )


def _lesson_text(lesson: ClassLesson) -> str:
    rows, steps = [("Learner", "Done", "At par", "With help", "Last active")], lesson.outline.steps
    former = []
    for member in lesson.marks:
        done, at_par, with_help = map(str, lesson.tally(member))
        done = f"{done} of {len(steps)}" if steps else done
        rows.append((one_line(member.label), done, at_par, with_help, last_active(member) or NEVER))
        former += [f"    {one_line(member.label)}: {one_line(work)}" for work in former_work(lesson, member)]
    table = _aligned(rows).splitlines()
    if has_topics(lesson.outline):
        reached = ["Reached", *(one_line(marks.reached) for marks in lesson.marks.values())]
        width = max(map(len, table))
        table = [f"{line.ljust(width)}  {topic}".rstrip() for line, topic in zip(table, reached, strict=True)]
    lines = [f"{one_line(lesson.label)} ({extent(lesson.outline)})", *table]
    return "\n".join([*lines, f"  {FORMER_WORK}:", *former] if former else lines)


def class_csv(classroom: Classroom) -> str:
    """A row for each learner, with each lesson's counts and a column for each of its exercises."""
    header = ["learner", "file", "last active"]
    rows: list[list[object]] = [
        [never_a_formula(member.label), never_a_formula(member.file), last_active(member)]
        for member in classroom.members
    ]
    for lesson in classroom.lessons:
        columns, has_former = graded(lesson.outline), any(marks.former for marks in lesson.marks.values())
        names = ["done", "out of", "at par", "with help", *(f"{step.item}, {step.title}" for step in columns)]
        names += ["former steps"] if has_former else []
        names += ["reached"] if has_topics(lesson.outline) else []
        header += [never_a_formula(f"{lesson.label}: {name}") for name in names]
        for row, member in zip(rows, classroom.members, strict=True):
            tally = lesson.tally(member)
            row += [tally.done, len(lesson.outline.steps) or "", tally.at_par, tally.with_help]
            row += [standing(lesson.marks[member].at(step)) for step in columns]
            row += ["; ".join(former_work(lesson, member))] if has_former else []
            row += [never_a_formula(lesson.marks[member].reached)] if has_topics(lesson.outline) else []
    counts = list(map(_slip_counts, classroom.members))
    for reason, _ in sum(counts, Counter[str]()).most_common():
        header.append(f"slips: {reason}")
        for row, own in zip(rows, counts, strict=True):
            row.append(own[reason])
    for title, tallies in game_tallies(classroom).items():
        header += [never_a_formula(f"{title}: {name}") for name in GameTally._fields]
        for row, games in zip(rows, tallies.values(), strict=True):
            row += games._replace(against=never_a_formula(games.against))
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue()


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    names, *counts, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join(("", name.ljust(names), *map(str.rjust, numbers, counts), active))
        for name, *numbers, active in rows
    )
