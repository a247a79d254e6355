"""Age of Sigmar, first edition, with house rules for charges, initiative and leadership."""

from importlib.resources import files

from wartable.engine.pack_schema import RuleEntry
from wartable.engine.rules import Condition, Hook, NumberedCondition, Rule
from wartable.engine.ruleset import Badge, Drafting, RuleSet, defined_in
from wartable.engine.setup import Option
from wartable.engine.steps import Step
from wartable.rulesets.age_of_sigmar import (
    army_list,
    charging,
    deployment,
    engagement,
    marks,
    melee,
    morale,
    objectives,
    phases,
    shooting,
    turn,
)
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.importers import IMPORTERS
from wartable.rulesets.age_of_sigmar.inspection import SigmarInspector
from wartable.rulesets.age_of_sigmar.odds import odds
from wartable.rulesets.age_of_sigmar.pack_schema import SpellEntry
from wartable.rulesets.age_of_sigmar.profiles import NAME, Numbers, SigmarArmy
from wartable.rulesets.age_of_sigmar.record_sheet import SigmarSheet
from wartable.rulesets.age_of_sigmar.rehearsals import rehearse
from wartable.rulesets.age_of_sigmar.rules import abilities, core, house
from wartable.rulesets.age_of_sigmar.spells import casting, grimoire, hero_phase
from wartable.rulesets.age_of_sigmar.tactics.drill import DRILL
from wartable.rulesets.age_of_sigmar.tactics.principles import PRINCIPLES
from wartable.rulesets.age_of_sigmar.tactics.spoken import SPOKEN
from wartable.rulesets.age_of_sigmar.tactics.strategy import STRATEGY
from wartable.rulesets.age_of_sigmar.tactics.tactician import TACTICIAN
from wartable.toolkit import links
from wartable.toolkit.phases import DONE
from wartable.toolkit.scenarios import read_scenarios

_DATA = files(__name__) / "data"
_ON = ("on", "off")
_OFF = ("off", "on")

RULESET = RuleSet(
    name=NAME,
    title="Age of Sigmar",
    summary="The first-edition game with a player's house rules: aimed charges, the lightly armoured striking first, "
    "and units that break and run.",
    credit="Warhammer Age of Sigmar is by Games Workshop; the house rules are by one of its players.",
    rules=defined_in(Rule, core, house, abilities, grimoire),
    options=(
        Option("house-charges", _ON, "Focused and Disordered charges, being locked in combat, and limits on shooting."),
        Option("house-initiative", _ON, "The worst armour strikes first. Off, the sides take turns to pick a unit."),
        Option("house-leadership", _ON, "2D6 tests in every phase, sacrifices, routs and rallies. Off, battleshock."),
        Option("disordered-after-shooting", _OFF, "Whether a unit that shot may make a Disordered charge."),
        Option("shoot-out-of-combat", _OFF, "Whether an engaged unit may shoot at a unit that is in no combat."),
        Option("initiative-ties", ("simultaneous", "alternate"), "How units at the same step of the order strike."),
        Option("double-one-passes", _OFF, "Whether a double 1 passes any leadership test."),
        Option("rules-of-one", _OFF, "Whether a 1 always fails, and an army tries each spell only once a turn."),
    ),
    scenarios=read_scenarios(_DATA / "scenarios.toml"),
    army_type=SigmarArmy,
    bundled_armies=_DATA / "armies",
    importers=IMPORTERS,
    resolve=army_list.resolve,
    problems=army_list.problems,
    activations=army_list.activations,
    card=army_list.card,
    own_rules=army_list.own_rules,
    castable=army_list.castable,
    drafting=Drafting(
        {
            "models": 10,
            "points": 100,
            "move": "5",
            "bravery": 6,
            "save": "5+",
            "weapons": [{"name": "Hand Weapon", "hit": "4+", "wound": "4+"}],
        },
        hidden=("joins",),
    ),
    muster=army_list.muster,
    missions=objectives.MISSIONS,
    opening=turn.Begin(),
    steps=defined_in(Step, turn, deployment, hero_phase, casting, phases, shooting, charging, melee, morale),
    badges={
        links.ENGAGED.name: Badge("Locked in combat", "⚔", house.LOCKED.name),
        marks.ROUTING.name: Badge("Routing: running for its own edge", "routing", house.ROUTING.name, dims=True),
        marks.RAN.name: Badge("Ran: cannot shoot or charge this turn", "ran", core.MOVEMENT.name),
        marks.CHARGED.name: Badge("Charged this turn", "»", core.CHARGING.name),
        DONE.name: Badge("Has acted in this phase", "✓", core.ROUND.name),
    },
    inspector=SigmarInspector(),
    record_sheet=SigmarSheet(),
    edited=engagement.after_edit,
    interruptions={
        "casualties": "Casualties",
        "unbind": "Unbinding",
        "pile-in": "Piling in",
        "test": "Sacrifices",
        "stand": "Last stands",
        "rout": "Routs",
        "rout-move": "Paths of routs",
    },
    rehearse=rehearse,
    odds=odds,
    drill=DRILL,
    tactician=TACTICIAN,
    strategy=STRATEGY,
    spoken=SPOKEN,
    principles=PRINCIPLES,
    entries={"rule": RuleEntry, "spell": SpellEntry},
    circumstances=v.CIRCUMSTANCES,
    words=[*defined_in((Condition, NumberedCondition, Hook), v), *v.MORTALS_ON_HIT, *v.MORTALS_ON_WOUND],
    numbers=Numbers(),
)
