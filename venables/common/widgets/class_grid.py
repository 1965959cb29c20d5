"""A class as one self-contained page: for each lesson, a grid of learners by exercises."""

from itertools import groupby
from pathlib import Path

from markupsafe import Markup

from venables.common.lessons.class_tables import NEVER, extent, graded, last_active, standing
from venables.common.lessons.classroom import Classroom, Member
from venables.common.lessons.progress import Entry, Key, Step
from venables.common.widgets.document import document
from venables.common.widgets.html import join, tag
from venables.common.words import counted

# For each standing, its mark and what that means.
_MARKS = {
    "at par": ("★", "at par, without help"),
    "done": ("✓", "done"),
    "with help": ("H", "done with help"),
    "stuck": ("✗", "stuck, with the attempts made"),
    "not tried": ("·", "not tried"),
}
_HARDEST_NAMED = 3


def class_page(classroom: Classroom) -> str:
    sections = [_section(classroom, lesson) for lesson in classroom.outlines]
    nothing = tag("ul", *(tag("li", f"{member.label}: nothing done") for member in classroom.members))
    body = tag(
        "main",
        tag("h1", "Class progress ", tag("small", counted(len(classroom.members), "learner"))),
        _problems(classroom.problems) if classroom.problems else None,
        join(*sections) or nothing,
    )
    return document("Class progress", Path(__file__).with_suffix(".css"), body)


def _problems(problems: list[str]) -> Markup:
    heading = tag("b", f"{counted(len(problems), 'file')} could not be read")
    return tag("div", heading, tag("ul", *(tag("li", problem) for problem in problems)), class_="problems")


def _section(classroom: Classroom, lesson: str) -> Markup:
    columns = {
        step: [member.progress.get(Key(lesson, step.item, step.title)) for member in classroom.members]
        for step in graded(classroom.outlines[lesson])
    }
    rows = (
        _row(
            classroom,
            member,
            lesson,
            [_cell(member, step, column[index]) for step, column in columns.items()],
        )
        for index, member in enumerate(classroom.members)
    )
    table = tag("table", _head(columns), tag("tbody", *rows))
    return tag(
        "section",
        tag("h2", f"{lesson} ", tag("small", extent(classroom, lesson))),
        join(_hardest(columns), _legend()) if columns else None,
        tag("div", table, class_="scroll", tabindex=0, role="group", aria_label=lesson),
    )


def _count(column: list[Entry], wanted: str) -> int:
    return [standing(entry) for entry in column].count(wanted)


def _hardest(columns: dict[Step, list[Entry]]) -> Markup:
    trouble = {
        step: (_count(column, "stuck"), _count(column, "with help")) for step, column in columns.items()
    }
    ranked = sorted((step for step in trouble if any(trouble[step])), key=lambda step: -sum(trouble[step]))
    if not ranked:
        return tag("p", "Nobody is stuck, and nobody needed help.")
    cards = []
    for step in ranked[:_HARDEST_NAMED]:
        stuck, helped = trouble[step]
        tried = len(columns[step]) - _count(columns[step], "not tried")
        figures = f"{stuck} stuck and {helped} with help, of {tried} who tried"
        cards.append(tag("li", tag("b", f"{step.item}: {step.title}"), tag("div", figures)))
    return join(tag("h3", "Where the class got stuck"), tag("ol", *cards, class_="hardest"))


def _legend() -> Markup:
    keys = (
        tag("li", tag("span", mark, class_=_style(name)), meaning) for name, (mark, meaning) in _MARKS.items()
    )
    return tag("ul", *keys, class_="legend")


def _head(columns: dict[Step, list[Entry]]) -> Markup:
    labels = ("Learner", "Done", "At par", "With help")
    titles = (
        tag(
            "th",
            tag("span", tag("b", step.item.split(" ")[-1]), f" {step.title}"),
            scope="col",
            class_="step",
        )
        for step in columns
    )
    names = tag(
        "tr",
        *(tag("th", label, scope="col") for label in labels),
        *titles,
        tag("th", "Last active", scope="col"),
    )
    if not columns:
        return tag("thead", names)
    topics = (
        tag("th", topic, colspan=len(list(steps)), title=topic, class_="topic")
        if topic
        else _gap(len(list(steps)))
        for topic, steps in groupby(columns, lambda step: step.topic)
    )
    totals = (
        tag(
            "tr",
            tag("th", label, scope="row", colspan=len(labels)),
            *(_total(_count(column, wanted), len(column), wanted) for column in columns.values()),
            _gap(1),
            class_="totals",
        )
        for wanted, label in (("stuck", "Learners stuck"), ("with help", "Learners who needed help"))
    )
    return tag("thead", tag("tr", _gap(len(labels)), *topics, _gap(1)), names, *totals)


def _gap(columns: int) -> Markup:
    return tag("td", colspan=columns)


def _total(count: int, learners: int, wanted: str) -> Markup:
    """A number over a bar, which is full if that is the whole class."""
    bar = f"--share: {count / learners:.0%}"
    return tag("td", str(count) if count else "", class_=f"total {_style(wanted)}-total", style=bar)


def _row(classroom: Classroom, member: Member, lesson: str, cells: list[Markup]) -> Markup:
    tally, whole = classroom.tally(member, lesson), len(classroom.outlines[lesson])
    done = tag("td", str(tally.done))
    if whole:
        done = tag(
            "td", f"{tally.done} of {whole}", class_="share", style=f"--share: {tally.done / whole:.0%}"
        )
    return tag(
        "tr",
        tag("th", member.label, scope="row", title=member.file),
        done,
        tag("td", str(tally.at_par)),
        tag("td", str(tally.with_help)),
        *cells,
        tag("td", last_active(member) or NEVER, class_="when"),
    )


def _cell(member: Member, step: Step, entry: Entry) -> Markup:
    name = standing(entry)
    mark, story = _MARKS[name][0], name
    if entry.attempts:
        story += f", {counted(entry.attempts, 'attempt')}"
    if entry.moves:
        story += f", {counted(entry.moves, 'move')} for a par of {entry.par}"
    if name == "stuck" and entry.attempts:
        mark += str(entry.attempts)
    sign = tag("span", mark, role="img", aria_label=story)
    return tag("td", sign, class_=f"mark {_style(name)}", title=f"{member.label}, {step.item}: {story}")


def _style(standing_name: str) -> str:
    return standing_name.replace(" ", "-")
