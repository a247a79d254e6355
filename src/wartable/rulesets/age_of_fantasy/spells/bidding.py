"""Both sides' bids on a casting roll."""

from collections.abc import Iterable

from wartable.dice.solver import solve
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import Figure, FigureId, UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.words import counted
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import marks
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.spells.casters import (
    CASTER_NAME,
    are_within,
    casters,
    casting,
    drained,
    pay,
    points,
    sees,
    spendable_points,
)

BIDDING_RANGE = inches(18)


def take_bids(
    play: Play, caster: Figure, spell: Spell, targets: Iterable[UnitId], own_skill: int
) -> tuple[int, tuple[Reason, ...]]:
    """Each caster who can may give points. Nothing is paid or told until all have answered, so bids are blind.

    The points that a spell would drain cannot be spent against it.
    """
    state = play.state
    side = state.units[caster.unit].controller
    at_stake = {figure: lost for target in targets for figure, lost in drained(state, spell, target).items()}
    bids: dict[FigureId, int] = {}
    for helper in (state.figures[figure] for figure in casters(state)):
        unit = state.units[helper.unit]
        allies = [figure for figure in bids if _side_of(state, figure) == unit.controller]
        borrowed = sum(max(0, abs(bids[ally]) - points(state, ally)) for ally in allies)
        free = max(points(state, helper.id), spendable_points(state, helper.id) - borrowed) - at_stake.get(helper.id, 0)
        if free and _may_bid(state, helper, caster):
            own = sum(bids[ally] for ally in allies)
            direction = +1 if unit.controller == side else -1
            bids[helper.id] = play.choose(_bid_choice(state, helper, caster, spell, free, own_skill + own, direction))
    reasons = []
    for figure, bid in bids.items():
        if bid:
            reasons.append(state.ruleset.rule(CASTER_NAME).reason(f"{bid:+} from {state.figures[figure].name}"))
            reasons += pay(state, figure, abs(bid))
    return sum(bids.values()), tuple(reasons)


def _side_of(state: State, figure: FigureId) -> Side:
    return state.units[state.figures[figure].unit].controller


def _may_bid(state: State, helper: Figure, caster: Figure) -> bool:
    if marks.SHAKEN.is_on(state, helper.unit):
        return False
    if not are_within(state, helper.id, caster.id, BIDDING_RANGE):
        return False
    return not state.ruleset.numbers.bids_need_sight or sees(state, helper.id, caster.unit)


def _bid_choice(
    state: State, helper: Figure, caster: Figure, spell: Spell, held: int, so_far: int, direction: int
) -> Choose[int]:
    """The bids in the `direction` that suits the helper's side come first, and those the other way last."""

    def chance(shift: int) -> str:
        return f"It works {solve(casting(spell, shift))[1]:.0%} of the time, before the other side's bids"

    most = min(held, state.ruleset.numbers.largest_bid)
    choices = [Choice("keep", "Spend no spell points", 0, chance(so_far))]
    for name, sign, warning in (("give", direction, ""), ("reverse", -direction, ", in the enemy's favour")):
        for spent in range(1, most + 1):
            key = name if spent == 1 else f"{name}-{spent}"
            label = f"Spend {counted(spent, 'spell point')}: {spent * sign:+} to the casting roll{warning}"
            choices.append(Choice(key, label, spent * sign, chance(so_far + spent * sign)))
    return Choose(
        side=state.units[helper.unit].controller,
        topic="bid" if spell.cost > 1 else "small-bid",
        title=f"{caster.name} is casting {spell.name}",
        hint=f"{helper.name} can {'help' if direction > 0 else 'hinder'} it with {most} of {held} spell points.",
        unit=helper.unit,
        choices=choices,
        secret=True,
    )
