"""A learner's aids, pace and palette, which hold on every page that has them."""

from collections.abc import Mapping
from contextlib import suppress

from venables.common.widgets.controller import Controller, Preferences
from venables.errors import VenablesError


def preferences_of(controller: Controller) -> Preferences:
    return {name: chosen for part in controller.parts() for name, chosen in part.preferences().items()}


def prefer(controller: Controller, kept: Mapping[str, object]) -> None:
    """Work each control that differs from what was kept. A value that it refuses is passed over."""
    for part in controller.parts():
        for name, chosen in part.preferences().items():
            wanted = kept.get(name)
            if type(wanted) is type(chosen) and wanted != chosen:
                action, _, value = name.partition(" ")
                with suppress(VenablesError, ValueError):
                    part.actions()[action](wanted if isinstance(wanted, str) else value)
