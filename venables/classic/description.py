"""Venables, as the shared code sees it."""

from venables.classic.commands import ClassicCommands
from venables.classic.simulation.records import ClassicRecords
from venables.classic.simulation.series import ClassicSeries
from venables.classic.tournament.refereeing import ClassicRefereeing
from venables.classic.tournament.review import ClassicReview
from venables.common.description import Description

VENABLES = Description(
    ClassicSeries, ClassicCommands(), ClassicRefereeing(), ClassicReview(), ClassicRecords()
)
