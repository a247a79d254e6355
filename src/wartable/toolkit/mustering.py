"""Makes the figures of a game in which each entry of a list is one unit."""

from collections.abc import Callable, Sequence
from typing import Any

from wartable.engine.army import usual_base
from wartable.engine.records import Figure, Unit
from wartable.engine.setup import Setup
from wartable.engine.sides import SIDES
from wartable.geometry.lengths import millimetres


def muster_units(setup: Setup, models: Callable[[Any], Sequence[tuple[str, int]]]) -> tuple[list[Figure], list[Unit]]:
    """Given a profile, `models` gives the icon and the wounds of each of its models."""
    figures: list[Figure] = []
    units: list[Unit] = []
    for side in SIDES:
        for index, profile in enumerate(setup.armies[side].units):
            first = len(figures)
            unit = len(units)
            name = profile.name
            for member, (icon, wounds) in enumerate(models(profile)):
                radius = millimetres((profile.base or usual_base(wounds)) / 2)
                figures.append(Figure(first + member, name, side, unit, index, member, icon, radius, wounds, wounds))
            units.append(Unit(unit, name, side, side, tuple(range(first, len(figures))), profile.models))
    return figures, units
