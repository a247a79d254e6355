"""What this game brings to a mission: who can hold a marker, who the general is, and its usual battles."""

from collections.abc import Sequence
from typing import cast

from wartable.engine.mission import Comparison, Ending, Markers, Measure, Mission, Score
from wartable.engine.mission_rules import ENEMY_BEATEN, MissionRules
from wartable.engine.modifiers import Bearer
from wartable.engine.records import Figure, UnitId
from wartable.engine.state import State
from wartable.rulesets.age_of_sigmar import engagement, marks, movement, terrain
from wartable.rulesets.age_of_sigmar.profiles import Warscroll
from wartable.rulesets.age_of_sigmar.rules import abilities, core
from wartable.rulesets.age_of_sigmar.units import whole
from wartable.table.orders import Berth, PlaceOrder
from wartable.toolkit.enemies import enemy_units
from wartable.toolkit.lasting import lasting_on

_WIPED_OUT = Ending(needs=ENEMY_BEATEN, grade="major", tie="each side lost 100% of its models")

CLASH = Mission(
    aim="Slay the larger share",
    endings=(_WIPED_OUT,),
    decide=(Comparison(count="losses", by="share", grade="minor"),),
    shown=Measure(count="kills", by="share"),
    score_name="Enemy destroyed",
)
FOR_OBJECTIVES = Mission(
    aim="Score the objectives",
    markers=(Markers(quiet=True),),
    scores=(Score(when="turn", per=Measure(count="markers")),),
    endings=(_WIPED_OUT,),
    decide=(Comparison(count="score"),),
)


def _rules(state: State, figure: Figure) -> Bearer:
    return whole(state.ruleset, cast(Warscroll, state.profile(figure))).rules


def _is_hero(state: State, figure: Figure) -> bool:
    return abilities.HERO in _rules(state, figure)


def _is_general(state: State, figure: Figure) -> bool:
    is_named = any(effect.rule == abilities.GENERAL.name for effect in lasting_on(state, figure.unit))
    return is_named or abilities.GENERAL in _rules(state, figure)


def _arrival(state: State, units: Sequence[UnitId]) -> PlaceOrder:
    enemies = enemy_units(state, units[0])
    return PlaceOrder(
        unit=units[0],
        gait=terrain.ON_FOOT,
        formation=movement.COHERENCY,
        berths=dict.fromkeys(enemies, Berth(stopping=engagement.berth(state) + engagement.SMALLEST_GAP)),
        rule=core.DEPLOYMENT.name,
    )


MISSIONS = MissionRules(
    usual=lambda scenario: FOR_OBJECTIVES if scenario.markers else CLASH,
    length="rounds",
    round="round",
    sides_take_turns=True,
    reach=6,
    hold="most",
    claims=lambda state, unit: not marks.ROUTING.is_on(state, unit),
    drops_when="routs or is destroyed",
    is_hero=_is_hero,
    leads=_is_general,
    arrival=_arrival,
)
