"""What this game brings to a mission: who can seize a marker, and its usual game."""

from collections.abc import Sequence

from wartable import missions
from wartable.engine.mission import Comparison, Markers, Mission
from wartable.engine.mission_rules import MissionRules
from wartable.engine.modifiers import bearer
from wartable.engine.play import Play
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import INCH, inches
from wartable.rulesets.age_of_fantasy import marks, terrain
from wartable.rulesets.age_of_fantasy.attacks import blast_is_capped, spell_attack
from wartable.rulesets.age_of_fantasy.casualties import roll_attacks, suffer
from wartable.rulesets.age_of_fantasy.deployment import placing
from wartable.rulesets.age_of_fantasy.rules.core import OBJECTIVES
from wartable.rulesets.age_of_fantasy.units import kits_by_figure, troop
from wartable.table.orders import PlaceOrder

REACH = inches(3)

OPEN_BATTLE = Mission(
    aim="Hold most objectives", markers=(Markers(count=2, plus_d3=True),), decide=(Comparison(count="markers"),)
)


class SetObjectives(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        play.state.update(phase="Objectives")
        return missions.set_markers(play)


def counts_for_markers(state: State, unit: UnitId) -> bool:
    return not marks.SHAKEN.is_on(state, unit) and not marks.ARRIVED.is_on(state, unit)


def _arrival(state: State, units: Sequence[UnitId]) -> PlaceOrder:
    return placing(state, units[0])


def _hit(play: Play, unit: UnitId, hits: int) -> Steps:
    state = play.state
    models = troop(state, unit)
    attack = spell_attack("The trap", hits, bearer(()), models.models.guard, blast_is_capped(state.setup.options))
    template = "{target} took {wounds:wound} from it."
    lost = roll_attacks(play, (attack,), models, template, (unit, unit), target=state.units[unit].name)
    return suffer(play, unit, lost)


MISSIONS = MissionRules(
    usual=lambda _: OPEN_BATTLE,
    length="rounds",
    round="round",
    reach=REACH / INCH,
    claims=counts_for_markers,
    drops_when="is Shaken or destroyed",
    marker_rule=OBJECTIVES.name,
    barred=terrain.IMPASSABLE,
    is_hero=lambda state, figure: kits_by_figure(state)[figure.id].is_hero,
    arrival=_arrival,
    hit=_hit,
    events=("seizure", "spell", "melee-won", "enemy-shaken"),
)
