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


def use_up(state: State, reasons: Iterable[Reason], *units: UnitId) -> None:
    """End the units' one-use effects that have just borne on a roll or a move."""
    if lasting := state.affairs.lasting:
        used = {reason.rule for reason in reasons}
        kept = tuple(e for e in lasting if not (e.until == UNTIL_USED and e.unit in units and e.rule in used))
        if kept != lasting:
            state.update(lasting=kept)
