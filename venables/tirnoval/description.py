"""Tirnoval, as the shared code sees it."""

from venables.common.description import Description
from venables.tirnoval.commands import TirnovalCommands
from venables.tirnoval.simulation.records import TirnovalRecords
from venables.tirnoval.simulation.series import TirnovalSeries
from venables.tirnoval.tournament.refereeing import TirnovalRefereeing
from venables.tirnoval.tournament.review import TirnovalReview

TIRNOVAL = Description(
    TirnovalSeries, TirnovalCommands(), TirnovalRefereeing(), TirnovalReview(), TirnovalRecords()
)
