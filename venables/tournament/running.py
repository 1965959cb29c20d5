"""`tournament.run`: from a folder of players to a table and a report."""

import math
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pandas as pd

from venables.analysis.games import GAMES
from venables.common import checks
from venables.common.background import result_of
from venables.common.files.downloads import entries_in
from venables.common.files.listing import ListedFile
from venables.common.files.paths import PathLike, as_path
from venables.common.files.saving import locked, write_bytes, write_errors
from venables.common.options import RuleSet, resolve_rules
from venables.common.refereeing import Toolbox
from venables.common.runs import interrupts, seeds
from venables.common.runs import partial as stopped_runs
from venables.common.runs.pools import checked_workers, pool_of
from venables.common.words import counted, listed
from venables.errors import VenablesError
from venables.tournament.event import Event, Settings
from venables.tournament.files import PlayerFile, player_name
from venables.tournament.intake import JOURNAL, MARKS, REPORT, TABLE, Intake, take_in
from venables.tournament.journal import Journal
from venables.tournament.marks import marks_table, refuse_edited
from venables.tournament.records import USUAL_MEMORY, USUAL_SECONDS, Fault
from venables.tournament.referee import Referee, play_on_worker
from venables.tournament.report import report_page
from venables.tournament.results import Results, table_of
from venables.tournament.scheduler import Scheduler

USUAL_GAMES = 20
# Someone else's worker starts the players' processes anew for each batch, so its batches are large.
_REMOTE_BATCH = 20


def run(
    folder: PathLike | Sequence[PathLike],
    *,
    out: PathLike | None = None,
    game: str = "venables",
    games: int | None = None,
    yardsticks: Sequence[str] = (),
    gauntlet: bool = False,
    seats: int = 2,
    seconds: float = USUAL_SECONDS,
    memory: int = USUAL_MEMORY,
    forbid: Sequence[str] = (),
    seed: int | None = None,
    rules: RuleSet | None = None,
    pattern: str | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Play a tournament between a class's hand-ins, and return a row for each game.

    A player is a `.py` file with a function `play(game, rng)`, and runs in a process of its own. One that
    fails or breaks a limit forfeits that game. This is no security sandbox: a file can do all that you can.

    Args:
        folder: A folder or a zip with a file, a subfolder or a zip for each student, such as a download from
            Moodle or Canvas. It may also be a list of those hand-ins, or of several downloads.
        out: A folder for `marks.csv`, `games.csv` and the report. With the same one, only the missing games
            are played.
        game: "venables" or "tirnoval".
        games: How many games each line-up plays, a multiple of `seats`. By default, about 20.
        yardsticks: The names of built-in players that take part.
        gauntlet: Have each file meet only the yardsticks, as for a large class.
        seats: The players in each game. Tirnoval takes up to five.
        seconds: The CPU time allowed for a turn; in Tirnoval, for a decision.
        memory: The megabytes allowed for a player, with any processes that it starts.
        forbid: The toolkit's players and searches, such as "evaluate", whose call forfeits the game.
        seed: Decides the openings, which are the same for every line-up. By default, that of `out`.
        rules: A variant of the game.
        pattern: For another platform, a regular expression for the names in its download. Its groups are
            `student`, and if the name tells them, `id`, `file` and `upload`, which is higher for a later one.
        workers: How many games to play at once. By default, one for each core.
        executor: Any `concurrent.futures.Executor` to play the games on, such as a Dask cluster's.
        progress: Show a bar once the run has taken two seconds.

    Example:
        >>> from pathlib import Path
        >>> Path("class").mkdir()
        >>> _ = Path("class/ada.py").write_text("def play(game, rng): return 'nowhere'")
        >>> games = vn.tournament.run("class", games=2, yardsticks=["greedy"], seed=1)
        >>> list(games.forfeited_by), list(games.forfeit)
        (['ada', 'ada'], ['illegal', 'illegal'])
    """
    stopped_runs.note_new_run()
    options = Options(game, games, yardsticks, gauntlet, seats, seconds, memory, forbid, seed, rules, pattern)
    place = None if out is None else as_path(out)
    return play_tournament(entries_in(folder), options, place, workers, executor, progress).games


@dataclass
class Options:
    """The options of `run` that say what to play, as they were given."""

    game: str
    games: int | None
    yardsticks: Sequence[str]
    gauntlet: bool
    seats: int
    seconds: float
    memory: int
    forbid: Sequence[str]
    seed: int | None
    rules: RuleSet | None
    pattern: str | None = None

    def intake(self, entries: list[ListedFile]) -> Intake:
        roster = GAMES[checks.choice("game", self.game, GAMES)].series.roster
        intake = take_in(entries, partial(player_name, roster=roster), self.pattern)
        if not intake.origins:
            raise VenablesError("Nothing has been handed in there. A player is a .py file.")
        return intake

    def event(self, entries: list[ListedFile]) -> tuple[Event, Intake]:
        """Checks everything, before anything is written or run."""
        name = checks.choice("game", self.game, GAMES)
        schema, roster = GAMES[name].series.schema, GAMES[name].series.roster
        seats = checks.integer("seats", self.seats, 2, schema.seats[-1])
        usual = math.ceil(USUAL_GAMES / seats) * seats
        games = usual if self.games is None else checks.integer("games", self.games, 1)
        if games % seats:
            raise VenablesError(
                f"Each opening is played from every seat, so games must be a multiple of {seats}."
            )
        settings = Settings(
            name,
            resolve_rules(schema.rules, self.rules),
            seats,
            seeds.resolve(self.seed),
            checks.number("seconds", self.seconds, 0.01, 100),
            checks.integer("memory", self.memory, 100, 10**6),
            _forbidden(self.forbid, GAMES[name].toolbox),
        )
        named = _as_list(self.yardsticks)
        levels = [roster.built_in.named(checks.instance("A yardstick", who, str)).name for who in named]
        gauntlet = checks.flag("gauntlet", self.gauntlet)
        intake = self.intake(entries)
        _tell_what_stays_out(intake)
        entrants: dict[str, PlayerFile | str] = {**{level: level for level in levels}, **intake.files}
        return Event(settings, entrants, games, gauntlet), intake


def _as_list(names: Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


def _forbidden(names: Sequence[str], toolbox: Toolbox) -> tuple[str, ...]:
    """Any game's names are taken, so that one command serves for both."""
    known = dict.fromkeys(name for game in GAMES.values() for name in game.toolbox.names)
    chosen = {checks.choice("function to forbid", name, known) for name in _as_list(names)}
    return tuple(name for name in toolbox.names if name in chosen)


def _tell_what_stays_out(intake: Intake) -> None:
    for helper, users in intake.helpers.items():
        _say(f"{helper} is no player, but is used by {listed(users)}.")
    for name, origin in intake.origins.items():
        if fault := intake.left_out.get(name):
            _say(f"Left out {name}. {fault.message}")
        else:
            for remark in origin.remarks:
                _say(remark)


def play_tournament(
    entries: list[ListedFile],
    options: Options,
    out: Path | None,
    workers: int | None,
    executor: Executor | None,
    progress: bool,
) -> Results:
    event, intake = options.event([entry for entry in entries if not out or entry.place != out.resolve()])
    workers = checked_workers(workers, executor)
    with _journal_in(out) as journal:
        if options.seed is None and journal.settings:
            settings = replace(event.settings, seed=seeds.resolve(journal.settings.get("seed")))
            event = replace(event, settings=settings)
        journal.begin(event.settings)
        event.settings.description.prepare()
        results = _play(event, intake, journal, out, workers, executor, progress)
        if out:
            _write_table(results.games, out / TABLE)
            _write_table(marks_table(results), out / MARKS)
            write_bytes(out / REPORT, report_page(results, workers).encode(errors="replace"))
    return results


@contextmanager
def _journal_in(out: Path | None) -> Iterator[Journal]:
    if out is None:
        with tempfile.TemporaryDirectory() as scratch:
            yield Journal(Path(scratch, JOURNAL))
        return
    taken = [name for name in (TABLE, MARKS, REPORT) if (out / name).exists()]
    if taken and not (out / JOURNAL).exists():
        raise VenablesError(
            f"{out} holds {taken[0]}, but no tournament to go on with. Choose another folder."
        )
    refuse_edited(out / MARKS)
    with write_errors(out):
        out.mkdir(parents=True, exist_ok=True)
    with locked(out / ".lock", 0, f"Another tournament is being played in {out}."):
        yield Journal(out / JOURNAL)


def _play(
    event: Event,
    intake: Intake,
    journal: Journal,
    out: Path | None,
    workers: int,
    executor: Executor | None,
    progress: bool,
) -> Results:
    referee = Referee(event.settings)
    with interrupts.deferred(), ThreadPoolExecutor(workers) as threads, closing(referee):
        intake.left_out |= _import_faults(event.files, referee, threads)
        entrants = {name: who for name, who in event.entrants.items() if name not in intake.left_out}
        event = replace(event, entrants=entrants)
        event = replace(event, begun=journal.line_ups(event))
        pool = pool_of(threads if executor is None else executor, workers)
        if executor is None:
            scheduler = Scheduler(event, journal, pool, referee.play, event.settings.seats)
        else:
            referee.close()
            play = partial(play_on_worker, event.settings)
            scheduler = Scheduler(event, journal, pool, play, _REMOTE_BATCH)
        try:
            scheduler.play_all(progress)
        except BaseException as error:
            referee.close()
            threads.shutdown()
            scheduler.salvage()
            games, advice = table_of(event, scheduler.records)[0], ""
            if out:
                _write_table(games, out / TABLE)
                finished = f"{counted(len(games), 'game')} of {len(event.fixtures):,}"
                advice = f"{out} has {finished}. Run the same again to go on."
            stopped_runs.keep_and_raise(games, error, advice)
    return Results(event, *table_of(event, scheduler.records), intake, scheduler.newly_played)


def _import_faults(files: Mapping[str, PlayerFile], referee: Referee, threads: Executor) -> dict[str, Fault]:
    left_out = {}
    trials = {name: threads.submit(referee.try_import, file) for name, file in files.items()}
    for name, trial in trials.items():
        with interrupts.allowed():
            fault = result_of(trial)
        if fault:
            left_out[name] = fault
            _say(f"Left out {name}. {fault.message}")
    return left_out


def _say(line: str) -> None:
    print(printable(line), file=sys.stderr)


def printable(text: str) -> str:
    """A player's words must not steer the terminal."""
    return "".join(
        letter if letter.isprintable() or letter == "\n" else ascii(letter)[1:-1] for letter in text
    )


def _write_table(table: pd.DataFrame, path: Path) -> None:
    # Excel reads a CSV as UTF-8 only after a byte order mark.
    write_bytes(path, table.to_csv(index=False, lineterminator="\n").encode("utf-8-sig"))
