"""Simulates a class's hand-ins, for the study of a class's games: python data/class_sample.py

No person played these games. Each "learner" is one of the computer's levels.
"""

import json
import tempfile
import zipfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import venables as vn
from venables.classic.engine.seats import two_people
from venables.classic.engine.sides import SIDES
from venables.classic.kind import ClassicKind
from venables.common.lessons.own_games import OwnGame, packed_like, result_in
from venables.common.lessons.progress import Progress
from venables.common.lessons.progress_file import save_progress
from venables.common.seats import against, set_seating
from venables.common.widgets.ownership import taken

OPPONENT, GAMES_EACH = "beginner", 3
LEVELS = ["beginner"] * 2 + ["casual"] * 5 + ["careful"] * 2 + ["sharp"]
KIND = ClassicKind()
BEGAN = datetime(2026, 1, 1, tzinfo=UTC)


def progress_of(number: int, level: str) -> Progress:
    """As in the widget, the learner begins the first game, and the sides swap for each."""
    progress = Progress((f"{number:016x}",), (f"Simulated {number:02}",))
    for count in range(GAMES_EACH):
        players, seed = (level, OPPONENT)[:: -1 if count % 2 else 1], 100 * number + count
        game = vn.recreate(vn.simulate(1, players=players, seed=seed))
        side, game_id = SIDES[count % 2], f"{seed:016x}"
        seating = taken(against(OPPONENT, two_people(side), seed), side, progress)
        set_seating(game, replace(seating, used_undo=False, used_aid=False, game_id=game_id))
        packed = packed_like(progress.games.values(), KIND.name, json.dumps(KIND.content_of(game)))
        finished, result = BEGAN + timedelta(hours=count), result_in(KIND, game, side)
        progress.add_game(game_id, OwnGame(finished, KIND.name, side, result, OPPONENT, *packed))
    return progress


def write_class(path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive, tempfile.TemporaryDirectory() as folder:
        for number, level in enumerate(LEVELS, start=1):
            save_progress(progress_of(number, level), file := Path(folder, f"simulated-{number:02}.json"))
            archive.writestr(zipfile.ZipInfo(file.name), file.read_text("utf-8"), zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    write_class(Path(__file__).with_name("simulated-class.zip"))
