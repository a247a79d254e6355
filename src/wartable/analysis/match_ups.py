"""Says what stands out in an army's battles against one foe. These are observations, and not tested causes."""

from collections.abc import Sequence
from statistics import fmean

from wartable.analysis.simulation import Simulation, UnitRecord

THREATS_NAMED = 2
SLUMP = 0.8
"""A unit is named if it does less than this share of the harm that it does against the other foes."""
SHORTER_LIFE = 0.1
"""Or if the share of its models that survive is lower by this much."""


def reasons(found: Simulation, rest: Sequence[Simulation]) -> tuple[str, ...]:
    """The army is RED, here and in its battles against the `rest` of the field."""
    if not found.battles:
        return ()
    ours = [unit for unit in found.units if unit.army == "red"]
    elsewhere = [unit for each in rest for unit in each.units if unit.army == "red"]
    pairs = [(unit, same) for unit in ours if (same := [each for each in elsewhere if each.name == unit.name])]
    sentences = [_trade(found), _threats(found), *((_slump(pairs), _victim(pairs)) if pairs else (_idlest(ours),))]
    return tuple(filter(None, sentences))


def _harm(unit: UnitRecord) -> float:
    """In points, or in wounds where a game has none."""
    return unit.wounds if unit.worth is None else unit.worth * unit.points


def _amount(harm: float, unit: UnitRecord) -> str:
    return f"{harm:.1f} wounds" if unit.worth is None else f"{harm:.0f} points"


def _trade(found: Simulation) -> str:
    ours, theirs = (losses.value for losses in found.losses)
    losses = f"it loses {ours:.0%} of its models, and the foe {theirs:.0%}"
    if found.score >= 0.5:
        return f"On average {losses}."
    if ours > theirs:
        return f"It has the worse of the fighting: {losses}."
    return f"It falls short on the mission more than in losses: {losses}."


def _threats(found: Simulation) -> str:
    theirs = [unit for unit in found.units if unit.army == "blue"]
    # What a foe summons has no points, so its harm cannot be weighed against the others'.
    weighed = [unit for unit in theirs if unit.worth is not None] or theirs
    total = sum(map(_harm, weighed))
    worst = [unit for unit in sorted(weighed, key=_harm, reverse=True)[:THREATS_NAMED] if _harm(unit)]
    named = " and ".join(f"{unit.name} ({_harm(unit) / total:.0%})" for unit in worst)
    return named and f"The largest share of the harm done to it comes from {named}."


def _slump(pairs: Sequence[tuple[UnitRecord, Sequence[UnitRecord]]]) -> str:
    usual = {unit: fmean(map(_harm, same)) for unit, same in pairs}
    unit = max(usual, key=lambda unit: usual[unit] - _harm(unit))
    if _harm(unit) >= SLUMP * usual[unit]:
        return ""
    here = _amount(_harm(unit), unit)
    return f"Harm dealt by {unit.name} falls to {here} a battle, from {_amount(usual[unit], unit)} against the rest."


def _victim(pairs: Sequence[tuple[UnitRecord, Sequence[UnitRecord]]]) -> str:
    usual = {unit: fmean(each.survival for each in same) for unit, same in pairs}
    unit = max(usual, key=lambda unit: usual[unit] - unit.survival)
    if usual[unit] - unit.survival < SHORTER_LIFE:
        return ""
    return f"Survival of {unit.name} falls to {unit.survival:.0%}, from {usual[unit]:.0%} against the rest."


def _idlest(ours: Sequence[UnitRecord]) -> str:
    priced = [unit for unit in ours if unit.worth is not None]
    if len(priced) < 2:
        return ""
    unit = min(priced, key=lambda unit: unit.worth or 0)
    return f"The least return is from {unit.name}: {_harm(unit):.0f} points of harm, for a cost of {unit.points:.0f}."
