"""Rules that a unit has only for a while."""

from wartable.engine.records import Lasting, UnitId
from wartable.engine.state import State

UNTIL_USED = "until used"


def lasting_on(state: State, unit: UnitId) -> list[Lasting]:
    return [effect for effect in state.affairs.lasting if effect.unit == unit]


def bestow(state: State, effect: Lasting) -> None:
    """Copies of one effect do not stack."""
    if effect not in state.affairs.lasting:
        state.update(lasting=(*state.affairs.lasting, effect))


def end(state: State, *untils: str) -> None:
    """End every effect that lasts for one of these."""
    if any(effect.until in untils for effect in state.affairs.lasting):
        state.update(lasting=tuple(effect for effect in state.affairs.lasting if effect.until not in untils))
