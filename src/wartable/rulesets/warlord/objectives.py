"""What this game brings to a mission: who is lost, when a warband is driven off, and its usual battle."""

from wartable.engine.mission_rules import MissionRules
from wartable.engine.records import GONE, Figure
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.missions.usual import for_points_and_prize
from wartable.rulesets.warlord import contact, marks
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.deployment import gait_of
from wartable.rulesets.warlord.units import is_routed, kit
from wartable.toolkit.singles import late_arrival

_CASUALTIES = (GONE, v.FELLED, v.VOID)


def _is_lost(state: State, figure: Figure, _: bool) -> bool:
    """A figure that its friends have carried off is not lost."""
    return figure.status in _CASUALTIES and not marks.RESCUED.is_on(state, figure.id)


def _beaten(state: State, side: Side, _: bool) -> str:
    own = (figure for figure in contact.everyone(state) if state.figures[figure].owner == side)
    return "the enemy was driven off" if all(is_routed(state, figure) for figure in own) else ""


MISSIONS = MissionRules(
    usual=lambda scenario: for_points_and_prize(
        scenario, aim="Drive the enemy off", score_name="Points removed", tie="nobody was left standing"
    ),
    reach=2,
    claims=lambda state, figure: not is_routed(state, figure),
    drops_when="routs or falls",
    is_hero=lambda state, figure: kit(state, figure.id).profile.type == "hero",
    leads=lambda state, figure: marks.LEADER.is_on(state, figure.id),
    is_lost=_is_lost,
    casualties=_CASUALTIES,
    beaten=_beaten,
    beaten_means="every enemy on the table has fallen or is routed",
    arrival=lambda state, figures: late_arrival(figures, gait_of(state, figures[0])),
)
