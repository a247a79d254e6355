"""Rules that a unit has only for a while."""

from msgspec.structs import replace

from wartable.engine.records import Lasting, UnitId
from wartable.engine.state import State

UNTIL_USED = "until used"


def lasting_on(state: State, unit: UnitId) -> list[Lasting]:
    return [effect for effect in state.affairs.lasting if effect.unit == unit]


def bestow(state: State, effect: Lasting) -> None:
    """Copies of one effect do not stack."""
    if effect not in state.affairs.lasting:
        state.update(lasting=(*state.affairs.lasting, effect))


def add_to_rating(state: State, effect: Lasting) -> None:
    """Bestow an effect, or add its rating to that of the copy which is there."""
    copies = [each for each in state.affairs.lasting if replace(each, rating=effect.rating) == effect]
    rating = sum(each.rating or 0 for each in (effect, *copies))
    state.update(
        lasting=(*(each for each in state.affairs.lasting if each not in copies), replace(effect, rating=rating))
    )


def end_on(state: State, unit: UnitId, until: str) -> None:
    """End those of one unit's effects that last so long."""
    kept = tuple(effect for effect in state.affairs.lasting if (effect.unit, effect.until) != (unit, until))
    if len(kept) < len(state.affairs.lasting):
        state.update(lasting=kept)


def end(state: State, *untils: str) -> None:
    """End every effect that lasts for one of these."""
    if any(effect.until in untils for effect in state.affairs.lasting):
        state.update(lasting=tuple(effect for effect in state.affairs.lasting if effect.until not in untils))
