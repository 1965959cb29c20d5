"""Which step of an edited lesson is which, and whether two outlines are editions of one lesson."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from venables.common.lessons.outline import Outline, OutlineStep

# How alike a title must stay, in difflib's measure, for the change to count as a mended typo.
_TYPO = 0.85
_NUMBERING = re.compile(r"\d+|\b[A-Z]\b|\b[IVX]+\b")

# What tells a step, the surest sign first. An empty sign tells nothing.
_SIGNS: tuple[Callable[[OutlineStep], Hashable], ...] = (
    lambda step: step.id,
    lambda step: step.text and (step.title, step.text),
    lambda step: step.title,
    lambda step: step.text,
    lambda step: step.task,
)


def match_steps(old: Sequence[OutlineStep], new: Sequence[OutlineStep]) -> dict[OutlineStep, OutlineStep]:
    """For each old step that has one, the new step that it has become. No two become the same."""
    pairs: dict[OutlineStep, OutlineStep] = {}
    for sign in _SIGNS:
        # Of several steps with one sign, each first looks for the one with its own number.
        _pair_by(partial(_with_number, sign), old, new, pairs)
        _pair_by(sign, old, new, pairs)
    _pair_mended_titles(old, new, pairs)
    return pairs


def match_numbers(
    old: Sequence[OutlineStep], new: Sequence[OutlineStep], pairs: dict[OutlineStep, OutlineStep]
) -> None:
    """Add to `pairs` by number. It is the last resort, for steps from files that kept no tasks."""
    _pair_by(lambda step: step.item, [step for step in old if step.task is None], new, pairs)


def _with_number(sign: Callable[[OutlineStep], Hashable], step: OutlineStep) -> Hashable:
    return sign(step) and (sign(step), step.item)


def _may_become(old: OutlineStep, new: OutlineStep) -> bool:
    has_other_task = None not in (old.task, new.task) and old.task != new.task
    has_other_id = bool(old.id and new.id) and old.id != new.id
    return old.kind == new.kind and not has_other_task and not has_other_id


def _pair_by(
    sign: Callable[[OutlineStep], Hashable],
    old: Sequence[OutlineStep],
    new: Sequence[OutlineStep],
    pairs: dict[OutlineStep, OutlineStep],
) -> None:
    free, taken = defaultdict(list), set(pairs.values())
    for step in new:
        if step not in taken and sign(step):
            free[sign(step)].append(step)
    for step in old:
        candidates = [] if step in pairs else free[sign(step)]
        if found := next((other for other in candidates if _may_become(step, other)), None):
            pairs[step] = found
            candidates.remove(found)


def _pair_mended_titles(
    old: Sequence[OutlineStep], new: Sequence[OutlineStep], pairs: dict[OutlineStep, OutlineStep]
) -> None:
    taken = set(pairs.values())
    free = [step for step in new if step not in taken]
    for step in (step for step in old if step not in pairs):
        mended = (other for other in free if _may_become(step, other) and _is_typo(step.title, other.title))
        if found := next(mended, None):
            pairs[step] = found
            free.remove(found)


def _is_typo(one: str, other: str) -> bool:
    """Titles such as "Part 1" and "Part 2", or "Plan A" and "Plan B", differ on purpose."""
    if _NUMBERING.findall(one) != _NUMBERING.findall(other):
        return False
    return bool(get_close_matches(one.casefold(), [other.casefold()], cutoff=_TYPO))


class _Overlap(NamedTuple):
    """How many things two lessons share, and how many the smaller and the larger of them has."""

    shared: int
    smaller: int
    larger: int


def likeness(one: Outline, other: Outline) -> float:
    """0 for two different lessons. For editions of one lesson, it is the higher the more they share."""
    if one.edition == other.edition:
        return float("inf")
    if one.is_endless or other.is_endless:
        return one.title == other.title and (one.partial or other.partial)
    steps = _Overlap(len(match_steps(one.steps, other.steps)), *sorted(map(len, (one.steps, other.steps))))
    if not _is_same_lesson(one, other, steps):
        return 0
    return 1 + (one.title == other.title) + (one.file == other.file) + steps.shared / steps.larger


def _is_same_lesson(one: Outline, other: Outline, steps: _Overlap) -> bool:
    """The less their names agree, the more of their content must."""
    if one.id and other.id:
        return one.id == other.id
    if one.edition in other.replaces or other.edition in one.replaces:
        return True
    same_title = one.title == other.title
    if not (one.knows_tasks and other.knows_tasks):
        return same_title or (_is_typo(one.title, other.title) and 2 * steps.shared > steps.smaller)

    same_file = bool(one.file) and one.file == other.file
    other_file = bool(one.file and other.file) and not same_file
    if same_title and same_file:
        return bool(steps.shared or {step.title for step in one.steps} & {step.title for step in other.steps})
    # Different lessons often share some pages of text, so tasks say more.
    shared, smaller, larger = _shared_tasks(one, other) or steps
    if not same_title and not same_file:
        return shared == larger if other_file else 2 * shared > larger
    if other_file:
        return 2 * shared > smaller
    return 2 * shared >= smaller or 3 * steps.shared >= 2 * steps.larger


def _shared_tasks(one: Outline, other: Outline) -> _Overlap | None:
    ours, theirs = ({step.task for step in outline.steps if step.task} for outline in (one, other))
    return _Overlap(len(ours & theirs), *sorted((len(ours), len(theirs)))) if ours and theirs else None
