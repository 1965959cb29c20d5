"""A class as lines of text, and as CSV."""

import csv
import io

from venables.common.lessons.classroom import Classroom, Member
from venables.common.lessons.progress import Entry, Outline
from venables.common.words import counted, never_a_formula, one_line

NEVER = "–"


def last_active(member: Member) -> str:
    """In this computer's time zone, or nothing if it is not known."""
    active = member.progress.active
    return f"{active.astimezone():%Y-%m-%d %H:%M}" if active else ""


def extent(classroom: Classroom, lesson: str) -> str:
    """What "done" is counted out of."""
    steps = classroom.outlines[lesson]
    if not steps:
        return "endless"
    if lesson in classroom.partial:
        return f"the {counted(len(steps), 'step')} that anyone reached, as these files hold no outline"
    return counted(len(steps), "step")


def graded(steps: Outline) -> Outline:
    """The steps that get a column: the exercises, or all of a lesson that has none."""
    return tuple(step for step in steps if step.exercise) or steps


def standing(entry: Entry) -> str:
    if not entry.done:
        return "stuck" if entry.attempts or entry.answer_shown else "not tried"
    if entry.hinted:
        return "with help"
    return "at par" if entry.at_par else "done"


def class_text(classroom: Classroom) -> str:
    """For each lesson, a line for each learner."""
    blocks = []
    for lesson, steps in classroom.outlines.items():
        rows = [("Learner", "Done", "At par", "With help", "Last active")]
        for member in classroom.members:
            done, at_par, with_help = map(str, classroom.tally(member, lesson))
            done = f"{done} of {len(steps)}" if steps else done
            rows.append((one_line(member.label), done, at_par, with_help, last_active(member) or NEVER))
        blocks.append(f"{one_line(lesson)} ({extent(classroom, lesson)})\n{_aligned(rows)}")
    return "\n\n".join(blocks) or "\n".join(
        f"{one_line(member.label)}: nothing done" for member in classroom.members
    )


def class_csv(classroom: Classroom) -> str:
    """A row for each learner, with each lesson's counts and a column for each of its exercises."""
    header = ["learner", "file", "last active"]
    rows: list[list[object]] = [
        [never_a_formula(member.name), never_a_formula(member.file), last_active(member)]
        for member in classroom.members
    ]
    for lesson, steps in classroom.outlines.items():
        columns = graded(steps)
        names = ["done", "out of", "at par", "with help", *(f"{step.item}, {step.title}" for step in columns)]
        header += [never_a_formula(f"{lesson}: {name}") for name in names]
        for row, member in zip(rows, classroom.members, strict=True):
            tally = classroom.tally(member, lesson)
            row += [tally.done, len(steps) or "", tally.at_par, tally.with_help]
            row += [standing(member.progress.at(lesson, step)) for step in columns]
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue()


def _aligned(rows: list[tuple[str, str, str, str, str]]) -> str:
    names, *counts, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join(("", name.ljust(names), *map(str.rjust, numbers, counts), active))
        for name, *numbers, active in rows
    )
