"""The table of results of Tirnoval."""

from venables.common.tables.columns import INTEGER, TEXT, UNFINISHED, Column
from venables.common.tables.schema import Schema, Script
from venables.tirnoval.engine.rules import Rules
from venables.tirnoval.players.lookup import ROSTER

REASONS = ("center", "blockade", "outlast", "unfinished")

SCHEMA = Schema(
    name="Tirnoval",
    version=2,
    rules=Rules,
    seats=range(1, 6),
    seat_count="players",
    endings=(UNFINISHED,),
    figures={
        "reason": Column("word", REASONS),
        "rounds": INTEGER,
        "turns": INTEGER,
        "score": Column("decimal", may_be_empty=True),
        "displaced": INTEGER,
    },
    settings={"colors": Column("word"), "players": INTEGER, "max_rounds": INTEGER},
    extras={
        "board": TEXT._replace(shape=r"([ABGRY]+\s){3}"),
        "record": TEXT._replace(shape=r'\{"format"'),
    },
    script=Script("decision_path", r"(\w+\s)?[1-5][A-Z]\b"),
    is_built_in=ROSTER.is_built_in,
)
