"""What an army holds, what was assumed about it, and which list rules it breaks."""

from collections.abc import Mapping

from msgspec import Struct

from wartable.engine.army import Army, Card
from wartable.packs import settled


class UnitReport(Struct, frozen=True):
    name: str
    models: int
    points: int | None
    joins: str | None
    unmodelled: tuple[str, ...]
    card: Card


class ArmyReport(Struct, frozen=True):
    rules: str
    name: str
    points: int | None
    models: int
    activations: int
    problems: list[str]
    unmodelled: list[str]
    notices: tuple[str, ...]
    units: list[UnitReport]


def report(army: Army, options: Mapping[str, str]) -> ArmyReport:
    ruleset, chosen, (army,) = settled([army], options)
    return ArmyReport(
        rules=army.rules,
        name=army.name,
        points=army.points,
        models=army.models,
        activations=ruleset.activations(ruleset, army),
        problems=ruleset.problems(ruleset, army, chosen),
        unmodelled=army.unmodelled,
        notices=army.notices,
        units=[
            UnitReport(p.name, p.models, p.points, p.joins, p.unmodelled, ruleset.card(ruleset, p)) for p in army.units
        ],
    )
