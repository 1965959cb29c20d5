"""Tirnoval, as the shared code sees it."""

from collections.abc import Iterator

from venables.common.description import INTEGER, UNFINISHED, Column, Description
from venables.tirnoval.engine.game import Game, load
from venables.tirnoval.engine.record import FORMAT
from venables.tirnoval.engine.rules import Rules
from venables.tirnoval.players.lookup import ROSTER
from venables.tirnoval.simulation.rebuild import rebuild
from venables.tirnoval.simulation.series import MAX_ROUNDS, REASONS, TirnovalSeries


def _transcript(game: Game) -> Iterator[str]:
    for number, turn in enumerate(game.history, start=1):
        yield f"{number:4}. {turn}"
    yield str(game.outcome or "Unfinished.")


TIRNOVAL = Description(
    name="Tirnoval",
    rules=Rules,
    roster=ROSTER,
    default_players=("rush", "builder"),
    seats=range(1, 6),
    seat_count="players",
    endings=(UNFINISHED,),
    results_version=2,
    figures={
        "reason": Column("word", REASONS),
        "rounds": INTEGER,
        "turns": INTEGER,
        "score": Column("decimal", may_be_empty=True),
        "displaced": INTEGER,
    },
    settings={"colors": Column("word"), "players": INTEGER, "max_rounds": INTEGER},
    extras={"board": Column("text", may_be_empty=True, shape=r"([ABGRY]+\s){3}")},
    script="decision_path",
    script_shape=r"(\w+\s)?[1-5][A-Z]\b",
    undealt="diceless",
    flags={
        "colors": {"nargs": "+", "help": "One for each player. By default they sit clockwise from green."},
        "board": {"metavar": "FILE", "help": "A layout of your own."},
        "max_rounds": {"type": int, "help": f"Cut a game off as unfinished. The default is {MAX_ROUNDS}."},
    },
    series=TirnovalSeries,
    rebuild=rebuild,
    record_format=FORMAT.name,
    load=load,
    transcript=_transcript,
)
