"""Draws units for a generated army, by role: from the bundled armies, or as the rule set designs them.

The bundled armies show what each role is. An army's first entry, if it is one model, is a leader. Its other lone models
are singles. The cheaper half of the remaining units, model for model, are the core, and the rest are support.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from random import Random
from statistics import median
from typing import NamedTuple

from wartable.armies.stock import Table, resized, stock_armies
from wartable.armies.writing import as_table
from wartable.engine.army import Army, Profile
from wartable.engine.ruleset import Role, RuleSet

HOME_WEIGHT = 30
"""How much likelier a unit is if it comes from the bundled army that the generated one takes after."""

REPEAT_WEIGHT = 0.25
"""How much less likely a unit is for each one that the army has already."""

LARGEST_UNIT = 20
"""No unit grows past this many models."""


class Recruit(NamedTuple):
    """A `unit` at its usual size, and how many `models` are taken."""

    unit: Table
    role: Role
    models: int

    @property
    def sizes(self) -> range:
        """From half its usual size to double. A lone model stays alone."""
        usual = self.unit.get("models", 1)
        if usual == 1:
            return range(1, 2)
        return range(max(min(usual, 3), usual // 2), max(usual, min(2 * usual, LARGEST_UNIT)) + 1)

    def written(self) -> Table:
        """With a price in proportion to its size."""
        unit = resized(self.unit, self.models)
        if "points" in unit:
            unit["points"] = round(unit["points"] * self.models / self.unit.get("models", 1))
        return unit


class _Troop(NamedTuple):
    unit: Table
    role: Role
    homes: set[str]
    is_joined: bool


def cost(profile: Profile) -> int:
    """Its points, or in a game that has none, its figures."""
    return profile.models if profile.points is None else profile.points


def _dearness(profile: Profile) -> float:
    """Points for each model. In a game with no points, a smaller unit counts as dearer."""
    return (profile.points or 1) / profile.models


@cache
def _troops(rules: str) -> list[_Troop]:
    armies = stock_armies(rules)
    middle = median([_dearness(unit) for army in armies for unit in army.units if unit.models > 1] or [0])
    troops: dict[str, _Troop] = {}
    for army in armies:
        for unit in army.units:
            role: Role
            if unit.models == 1:
                role = "leader" if unit is army.units[0] else "single"
            else:
                role = "core" if _dearness(unit) <= middle else "support"
            is_joined = any(other.joins == unit.name for other in army.units)
            troops.setdefault(unit.name, _Troop(as_table(unit), role, set(), is_joined)).homes.add(army.name)
    return list(troops.values())


class Recruiter:
    """Draws for one army, which takes after a bundled one: its `home`."""

    def __init__(self, ruleset: RuleSet, random: Random) -> None:
        self._ruleset = ruleset
        self._random = random
        self._troops = _troops(ruleset.name)
        self.home: Army = random.choice(stock_armies(ruleset.name))
        self.roles = {troop.role for troop in self._troops}

    def draw(self, role: Role, taken: Sequence[Recruit]) -> list[Recruit]:
        """One unit; or a character, and then the unit that it joins."""
        repeats = Counter(recruit.unit["name"] for recruit in taken)
        drawn = [self._one(role, [troop for troop in self._troops if troop.role == role], repeats)]
        if drawn[0].unit.get("joins"):
            drawn.append(self._one("core", [troop for troop in self._troops if troop.is_joined], repeats))
        return drawn

    def _one(self, role: Role, troops: list[_Troop], repeats: Counter[str]) -> Recruit:
        if design := self._ruleset.drafting.design:
            unit = design(self._ruleset, role, self._random)
            return Recruit(unit, role, unit.get("models", 1))
        fewest = min(repeats[troop.unit["name"]] for troop in troops)
        weights = []
        for troop in troops:
            repeat = REPEAT_WEIGHT if troop.role in ("core", "support") else REPEAT_WEIGHT**3
            weight = repeat ** (repeats[troop.unit["name"]] - fewest)
            weights.append(weight * HOME_WEIGHT if self.home.name in troop.homes else weight)
        (troop,) = self._random.choices(troops, weights)
        usual = Recruit(troop.unit, role, troop.unit.get("models", 1))
        (models,) = self._random.choices([usual.models, usual.sizes[0], usual.sizes[-1]], [8, 1, 1])
        return usual._replace(models=models)
