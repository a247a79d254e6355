"""Both sides' bids on a casting roll."""

from wartable.dice.solver import solve
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import Figure, FigureId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.geometry.lengths import FAR, inches, within
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.spells.casters import (
    CASTER_NAME,
    casters,
    casting,
    gap_between,
    points,
    seen_at,
    standpoint,
)

BIDDING_RANGE = inches(18)


def take_bids(play: Play, caster: Figure, spell: Spell) -> tuple[int, tuple[Reason, ...]]:
    """Each caster who can may give points. Nothing is paid or told until all have answered, so bids are blind."""
    state = play.state
    side = state.units[caster.unit].controller
    bids: dict[FigureId, int] = {}
    for helper in (state.figures[figure] for figure in casters(state)):
        unit = state.units[helper.unit]
        if not points(helper) or "shaken" in unit.marks or not standpoint(state, helper.id):
            continue
        near = within(gap_between(state, helper, caster), BIDDING_RANGE)
        if near and (not state.ruleset.numbers.bids_need_sight or seen_at(state, helper.id, caster.unit) < FAR):
            own = sum(
                bid
                for figure, bid in bids.items()
                if state.units[state.figures[figure].unit].controller == unit.controller
            )
            bids[helper.id] = play.choose(
                _bid_choice(state, helper, caster, spell, own, +1 if unit.controller == side else -1)
            )
    reasons = []
    for figure, bid in bids.items():
        if bid:
            state.mark_figure(figure, spell_points=points(state.figures[figure]) - abs(bid))
            reasons.append(state.ruleset.rule(CASTER_NAME).reason(f"{bid:+} from {state.figures[figure].name}"))
    return sum(bids.values()), tuple(reasons)


def _bid_choice(state: State, helper: Figure, caster: Figure, spell: Spell, so_far: int, bid: int) -> Choose[int]:
    def chance(shift: int) -> str:
        return f"It works {solve(casting(spell, shift))[1]:.0%} of the time, before the other side's bids"

    most = min(points(helper), state.ruleset.numbers.largest_bid)
    more = [
        Choice(f"give-{n}", f"Spend {n} for {n * bid:+}", n * bid, chance(so_far + n * bid)) for n in range(2, most + 1)
    ]
    return Choose(
        side=state.units[helper.unit].controller,
        topic="bid" if spell.cost > 1 else "small-bid",
        title=f"{caster.name} is casting {spell.name}",
        hint=f"{helper.name} can {'help' if bid > 0 else 'hinder'} it with {most} of {points(helper)} spell points.",
        unit=helper.unit,
        choices=[
            Choice("keep", "Keep the point", 0, chance(so_far)),
            *[Choice("give", f"Spend it for {bid:+}", bid, chance(so_far + bid))] * bool(most),
            *more,
        ],
    )
