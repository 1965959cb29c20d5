"""A learner's progress as JSON."""

import re
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from venables.common import checks
from venables.common.files.formats import Format, write_json
from venables.common.files.reading import located, parse_json, read_text
from venables.common.judgement import VERDICTS
from venables.common.lessons.marks import Marks
from venables.common.lessons.migration import add_game_of_version_3, from_version_1, from_version_2
from venables.common.lessons.outline import LONG_AGO, Outline, OutlineStep
from venables.common.lessons.own_games import RESULTS, OwnGame
from venables.common.lessons.own_slips import OwnSlip
from venables.common.lessons.progress import Progress
from venables.common.lessons.stored_fields import (
    count_in,
    entry_in,
    flag_in,
    learner_in,
    tables_in,
    text_in,
    texts_in,
    time_in,
)
from venables.common.plain_data import Json, JsonTable
from venables.common.stored_seats import checked_id
from venables.errors import VenablesError

_PARTS = ("earlier_names", "id", "earlier_ids", "active", "bookmarks", "lessons", "slips", "games", "bases")
_PARTS_OF_OLDER_VERSIONS = ("entries", "outlines")
FORMAT = Format("venables progress", 4, ("learner",), _PARTS + _PARTS_OF_OLDER_VERSIONS)
_COPY_MARK = re.compile(r"( ?\(\d{1,4}\)| (- )?copy( \d{1,4})?|-copy\d{1,4})$", re.IGNORECASE)


def original_stem(file_name: str) -> str:
    """A file's name without its ending, or the "(1)" or "copy" that a second download adds."""
    stem = Path(file_name).stem
    return _COPY_MARK.sub("", stem) or stem


def load_progress(file: Path) -> Progress:
    return parse_progress(read_text(file), str(file))


def parse_progress(text: str, file_name: str) -> Progress:
    with located(file_name):
        content = FORMAT.checked(parse_json(text))
        if content["version"] == 1:
            return from_version_1(content, original_stem(file_name))
        if content["version"] == 2:
            return from_version_2(content)
        progress = learner_in(content)
        for number, table in enumerate(tables_in(content, "lessons"), start=1):
            with located(f"lesson {number}"):
                progress.lessons.append(_marks_in(table))
        for number, table in enumerate(tables_in(content, "slips"), start=1):
            with located(f"slip {number}"):
                progress.add_slip(_slip_in(table))
        with located("games"):
            if content["version"] == 3:
                for table in tables_in({"games": [], **content}, "games"):
                    add_game_of_version_3(progress, table)
            else:
                bases, lines = (
                    texts_in(content, "bases"),
                    checks.instance("games", content.get("games"), dict),
                )
                progress.games = {checked_id("id", key): _game_in(line, bases) for key, line in lines.items()}
    return progress


def save_progress(progress: Progress, file: Path) -> None:
    bases = list(dict.fromkeys(game.base for game in progress.games.values()))
    content: dict[str, Json] = {
        "learner": progress.name,
        "earlier_names": progress.names[:-1],
        "id": progress.id,
        "earlier_ids": progress.ids[:-1],
        "active": progress.active.isoformat() if progress.active else None,
        "bookmarks": progress.bookmarks,
        "lessons": list(map(_table_of, progress.lessons)),
        "slips": [
            asdict(slip)
            | {
                "made": slip.made.isoformat(),
                "sittings": sorted(slip.sittings),
                "shields": list(slip.shields),
            }
            for slip in progress.slips.values()
        ],
        "bases": bases,
        "games": {key: _line_of(game, bases) for key, game in progress.games.items()},
    }
    write_json(file, FORMAT.content(**content))


def _table_of(marks: Marks) -> JsonTable:
    def step_table(step: OutlineStep) -> JsonTable:
        return vars(step) | ({"entry": vars(marks.entries[step])} if step in marks.entries else {})

    outline = marks.outline
    return {
        "title": outline.title,
        "id": outline.id,
        "file": outline.file,
        "date": None if outline.date == LONG_AGO else outline.date.isoformat(),
        "replaces": sorted(outline.replaces),
        "partial": outline.partial,
        "bookmark": marks.bookmark.item if marks.bookmark else None,
        "steps": list(map(step_table, outline.steps)),
        "other_steps": list(map(step_table, marks.unlisted)),
    }


def _marks_in(table: JsonTable) -> Marks:
    listed, others = tables_in(table, "steps"), tables_in(table, "other_steps")
    outline = Outline(
        text_in(table, "title"),
        tuple(map(_step_in, listed)),
        text_in(table, "id"),
        text_in(table, "file"),
        time_in(table, "date") or LONG_AGO,
        frozenset(texts_in(table, "replaces")),
        flag_in(table, "partial"),
    )
    entries = {
        _step_in(step): entry_in(checks.instance("entry", step["entry"], dict))
        for step in listed + others
        if "entry" in step
    }
    bookmark = next((step for step in outline.steps if step.item == table.get("bookmark")), None)
    return Marks(outline, entries, bookmark)


def _step_in(table: JsonTable) -> OutlineStep:
    texts = {part: text_in(table, part) for part in ("item", "title", "topic", "text", "id")}
    task = None if table.get("task") is None else text_in(table, "task")
    return OutlineStep(graded=flag_in(table, "graded"), task=task, **texts)


def _slip_in(table: JsonTable) -> OwnSlip:
    return OwnSlip(
        text_in(table, "position"),
        checks.instance("rules", table.get("rules"), dict),
        count_in(table, "sight"),
        checks.choice("verdict", table.get("verdict"), VERDICTS),
        text_in(table, "reason"),
        text_in(table, "unit") if "unit" in table else "move",  # before version 4, sight was in moves
        tuple(texts_in(table, "shields")) if "shields" in table else (),
        time_in(table, "made") or datetime.now(UTC),
        frozenset(texts_in(table, "sittings")),
        flag_in(table, "solved"),
    )


def _line_of(game: OwnGame, bases: list[str]) -> str:
    """One string takes less room than a table, and is quicker to write."""
    finished, base = game.finished.isoformat(), str(bases.index(game.base))
    return "|".join((finished, game.kind, game.side, game.result, base, game.packed, game.rivals))


def _game_in(line: object, bases: list[str]) -> OwnGame:
    try:
        finished, kind, side, result, base, packed, rivals = checks.instance("A game", line, str).split(
            "|", 6
        )
        base = bases[int(base)]
    except (ValueError, IndexError):
        raise VenablesError(f"{checks.shown(line)} is not a game as a progress file keeps it.") from None
    time = LONG_AGO if finished == LONG_AGO.isoformat() else time_in({"finished": finished}, "finished")
    return OwnGame(
        time or LONG_AGO, kind, side, checks.choice("result", result, RESULTS), rivals, base, packed
    )
