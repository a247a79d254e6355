"""What this game brings to a mission: when an army is broken, and its usual battle."""

from wartable.engine.mission_rules import MissionRules
from wartable.engine.records import GONE, ON_TABLE, Figure
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.missions.usual import for_points_and_prize
from wartable.rulesets.merlin_rouge import movement
from wartable.rulesets.merlin_rouge.units import kit
from wartable.table.orders import PlaceOrder


def points_lost(state: State, side: Side) -> int:
    lost = [state.profile(figure) for figure in state.figures if figure.owner == side and figure.status == GONE]
    return round(sum((profile.points or 0) / profile.models for profile in lost))


def _is_lost(_: State, figure: Figure, at_the_end: bool) -> bool:
    """At the end, reinforcements that never came are lost too."""
    return figure.status != ON_TABLE if at_the_end else figure.status == GONE


def _beaten(state: State, side: Side, _: bool) -> str:
    is_broken = not state.units_of(side) or 3 * points_lost(state, side) >= 2 * (state.setup.armies[side].points or 1)
    return "the enemy was broken" if is_broken else ""


MISSIONS = MissionRules(
    usual=lambda scenario: for_points_and_prize(
        scenario, aim="Destroy more points", score_name="Points destroyed", tie="both armies were broken"
    ),
    reach=4,
    is_hero=lambda state, figure: kit(state, figure.id).profile.troop.kind in ("leader", "solo"),
    leads=lambda state, figure: kit(state, figure.id).profile.troop.kind == "leader",
    is_lost=_is_lost,
    beaten=_beaten,
    beaten_means="the enemy has lost two thirds of its points, or has nothing on the table",
    arrival=lambda state, units: PlaceOrder(**movement.placing(state, units[0])),
)
