"""Makes the position that a battle starts from."""

import math
import secrets
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from wartable.engine.army import Army
from wartable.engine.records import Snapshot
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import MOST_FIGURES, Scatter, Scenario, Setup
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.errors import SetupError
from wartable.packs import settled
from wartable.table.measured.scattering import scatter_terrain
from wartable.toolkit.zone_plans import deployed

DENSEST_DEPLOYMENT = 0.45
"""The share of a zone that bases can cover, once units keep their distance and terrain takes its room."""


def opening_state(
    red: Army,
    blue: Army,
    scenario: str | Scenario | None = None,
    options: Mapping[str, str] | None = None,
    seed: int | None = None,
    deployment: str | None = None,
    *,
    real: bool = False,
) -> State:
    """With no seed, the terrain is new each time."""
    ruleset, chosen, armies = settled((red, blue), options)
    scenario = deployed(ruleset, ruleset.scenario(scenario), deployment)
    setup = Setup(ruleset.name, chosen, scenario, dict(zip(SIDES, armies, strict=True)), real)
    for army in (red, blue):
        if army.models > MOST_FIGURES:
            raise SetupError(f"{army.name} has {army.models:,} models; a battle has at most {MOST_FIGURES:,} a side.")
    figures, units = ruleset.muster(ruleset, setup)
    room = DENSEST_DEPLOYMENT * min(zone.area for zone in setup.scenario.zones)
    for side in SIDES:
        if sum(math.pi * figure.radius**2 for figure in figures if figure.owner == side) > room:
            name = setup.armies[side].name
            title = " with ".join(filter(None, (scenario.title, scenario.deployment)))
            raise SetupError(f"{name} is too big to deploy in {title}. Take fewer models, or a larger table or zone.")
    terrain = scatter_terrain(_with_spell_terrain(ruleset, setup), secrets.randbits(64) if seed is None else seed)
    return State(ruleset, setup, Snapshot(tuple(figures), tuple(units), terrain), [ruleset.opening])


def _with_spell_terrain(ruleset: RuleSet, setup: Setup) -> Scenario:
    scenario = setup.scenario
    more = spell_terrain(ruleset, scenario, setup.armies.values())
    return replace(scenario, scatter=(*scenario.scatter, *more)) if more else scenario


def spell_terrain(ruleset: RuleSet, scenario: Scenario, armies: Iterable[Army]) -> list[Scatter]:
    """What the armies' spells need and the table lacks.

    Only a scenario of random terrain gets any, though the players may have laid its pieces out already.
    """
    is_random = any(each.scatter for each in (scenario, *ruleset.scenarios) if each.name == scenario.name)
    if not (is_random and ruleset.spell_terrain):
        return []
    spells = {spell for army in armies for spell in ruleset.castable(ruleset, army)}
    kinds = {piece.kind for piece in (*scenario.pieces, *(each.piece for each in scenario.scatter))}
    return [each for spell, each in ruleset.spell_terrain.items() if spell in spells and each.piece.kind not in kinds]
