"""Makes the figures and units of a game in which models fight together."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from wartable.engine.army import usual_base
from wartable.engine.records import WAITING, Figure, Unit
from wartable.engine.setup import Setup
from wartable.engine.sides import SIDES
from wartable.geometry.lengths import Length, millimetres


class Miniature(NamedTuple):
    icon: str
    radius: Length
    wounds: int


def muster_groups(
    setup: Setup,
    groups: Callable[[Any], Sequence[Sequence[int]]],
    miniatures: Callable[[Any], Sequence[Miniature]],
    status: Callable[[Any], str] = lambda _: WAITING,
) -> tuple[list[Figure], list[Unit]]:
    """For a game in which a leader may join a unit.

    Given an army, `groups` gives the entries that make up each unit, its leader first. Given a profile, `miniatures`
    gives its models. A unit takes its name, and the `status` that it starts with, from its last entry.
    """
    figures: list[Figure] = []
    units: list[Unit] = []
    for side in SIDES:
        army = setup.armies[side]
        for entries in groups(army):
            first = len(figures)
            unit = len(units)
            body = army.units[entries[-1]]
            starts = status(body)
            for entry in entries:
                name = army.units[entry].name
                for member, (icon, radius, wounds) in enumerate(miniatures(army.units[entry])):
                    number = len(figures)
                    figures.append(
                        Figure(number, name, side, unit, entry, member, icon, radius, wounds, wounds, starts)
                    )
            members = tuple(range(first, len(figures)))
            units.append(Unit(unit, body.name, side, side, members, len(members)))
    return figures, units


def muster_units(setup: Setup, models: Callable[[Any], Sequence[tuple[str, int]]]) -> tuple[list[Figure], list[Unit]]:
    """Each entry of a list is one unit. Given a profile, `models` gives the icon and the wounds of each model."""

    def miniatures(profile: Any) -> list[Miniature]:
        return [
            Miniature(icon, millimetres((profile.base or usual_base(wounds)) / 2), wounds)
            for icon, wounds in models(profile)
        ]

    return muster_groups(setup, lambda army: [[entry] for entry in range(len(army.units))], miniatures)
