"""Rules that a unit has only for a while."""

from collections.abc import Iterable

from wartable.engine.records import Lasting, UnitId
from wartable.engine.rules import Reason
from wartable.engine.state import State

UNTIL_USED = "until used"


def lasting_on(state: State, unit: UnitId) -> list[Lasting]:
    return [effect for effect in state.affairs.lasting if effect.unit == unit]


def bestow(state: State, effect: Lasting) -> None:
    """Copies of one effect do not stack."""
    if effect not in state.affairs.lasting:
        state.update(lasting=(*state.affairs.lasting, effect))


def use_up(state: State, reasons: Iterable[Reason], unit: UnitId, *, defending: bool = False) -> None:
    """End a unit's one-use effects that have just borne on its own roll or move or, if `defending`, on an enemy's."""
    if lasting := state.affairs.lasting:
        cited = {reason.rule for reason in reasons}
        spent = [
            effect
            for effect in lasting_on(state, unit)
            if effect.until == UNTIL_USED
            and effect.rule in cited
            and any(each.defending == defending for each in state.ruleset.rule(effect.rule).effects)
        ]
        if spent:
            state.update(lasting=tuple(effect for effect in lasting if effect not in spent))


def end(state: State, *untils: str) -> None:
    """End every effect that lasts for one of these."""
    if any(effect.until in untils for effect in state.affairs.lasting):
        state.update(lasting=tuple(effect for effect in state.affairs.lasting if effect.until not in untils))
