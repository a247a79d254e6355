"""Exact odds of one unit's attack on another."""

from collections.abc import Mapping
from typing import get_args

from wartable.engine.army import Entry
from wartable.engine.odds import AttackKind, Forecast, Query
from wartable.errors import SetupError, suggestion
from wartable.geometry.lengths import inches
from wartable.packs import settled

FARTHEST = 1000


def odds(
    attacker: Entry,
    target: Entry,
    *,
    attack: AttackKind | None = None,
    spell: str | None = None,
    distance: float = 6,
    charging: bool = False,
    moved: bool = False,
    cover: bool = False,
    with_hero: bool = False,
    options: Mapping[str, str] | None = None,
) -> Forecast:
    """The chance of each number of wounds and kills, from the same dice that play rolls.

    Both units are fresh and whole, `distance` inches apart, with every model in range and sight. With no `attack`, the
    attacker shoots if it can, and strikes if not.

    >>> from wartable import load_army
    >>> red, blue = load_army("highmark-750"), load_army("gloamwood-750")
    >>> round(sum(odds(red.unit("Crossbow Levy"), blue.unit("Thornlings")).kills), 12)
    1.0
    """
    ruleset, chosen, (ours, theirs) = settled((attacker.army, target.army), options)
    attacker, target = ours.unit(attacker.profile.name), theirs.unit(target.profile.name)
    if attack is not None and attack not in get_args(AttackKind):
        raise SetupError(f"There is no attack called {attack}: {suggestion(attack, get_args(AttackKind))}")
    if not 0 <= distance <= FARTHEST:
        raise SetupError(f"The distance must be from 0 to {FARTHEST} inches, not {distance}.")
    query = Query(attacker, target, chosen, attack, inches(distance), spell, charging, moved, cover, with_hero)
    return ruleset.odds(ruleset, query)
