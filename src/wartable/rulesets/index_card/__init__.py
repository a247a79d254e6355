"""The Revised Index Card Rules, from the Brush and Battle blog."""

from importlib.resources import files

from wartable.engine.rules import Condition, Hook, NumberedCondition, Rule
from wartable.engine.ruleset import Badge, Drafting, RuleSet, defined_in
from wartable.engine.setup import Option
from wartable.engine.steps import Step
from wartable.rulesets.index_card import army_list, casualties, deployment, objectives, shooting, siege, turn
from wartable.rulesets.index_card import vocabulary as v
from wartable.rulesets.index_card.inspection import CardInspector
from wartable.rulesets.index_card.odds import odds
from wartable.rulesets.index_card.profiles import NAME, REINFORCEMENT, Force, Numbers
from wartable.rulesets.index_card.record_sheet import CardSheet
from wartable.rulesets.index_card.rehearsals import rehearse
from wartable.rulesets.index_card.rules import chance, core, traits
from wartable.rulesets.index_card.tactics.drill import DRILL
from wartable.rulesets.index_card.tactics.principles import PRINCIPLES
from wartable.rulesets.index_card.tactics.spoken import SPOKEN
from wartable.rulesets.index_card.tactics.strategy import STRATEGY
from wartable.rulesets.index_card.tactics.tactician import TACTICIAN
from wartable.toolkit import volleys
from wartable.toolkit.scenarios import read_scenarios

_DATA = files(__name__) / "data"

RULESET = RuleSet(
    name=NAME,
    title="Index Card Rules",
    summary="A quick skirmish of single figures, in which a deck of cards says who moves.",
    credit="The Revised Index Card Rules are from the Brush and Battle blog.",
    rules=defined_in(Rule, core, traits, chance),
    options=(
        Option(
            "missile-range", ("unlimited",), "How far a shot carries: unlimited, or a number of inches.", numeric=True
        ),
        Option(
            "shocked-lasts",
            ("next-card", "own-card"),
            "Whether a Shocked figure sits out the very next card, or its own side's next card.",
        ),
        Option("rain-lasts", ("next-ace", "battle"), "Whether rain stops at the next ace."),
    ),
    scenarios=read_scenarios(_DATA / "scenarios.toml"),
    army_type=Force,
    bundled_armies=_DATA / "armies",
    resolve=army_list.resolve,
    problems=army_list.problems,
    activations=army_list.activations,
    card=army_list.card,
    drafting=Drafting(
        {"models": 4, "type": "grunt"}, hidden=("joins", "points"), tunable=("armour", "mounted", "missile")
    ),
    muster=army_list.muster,
    extras=(REINFORCEMENT,),
    missions=objectives.MISSIONS,
    opening=turn.Begin(),
    steps=defined_in(Step, turn, deployment, shooting, casualties, siege, volleys),
    badges={
        "leader": Badge("The leader", "★", core.MORALE.name),
        "shocked": Badge("Shocked: it cannot move for now", "!", core.SHOCKED.name, dims=True),
        "shots": Badge("Shots left: {}", "{}", core.MISSILES.name),
    },
    notes=turn.notes,
    inspector=CardInspector(),
    record_sheet=CardSheet(),
    odds=odds,
    rehearse=rehearse,
    drill=DRILL,
    tactician=TACTICIAN,
    strategy=STRATEGY,
    spoken=SPOKEN,
    principles=PRINCIPLES,
    circumstances=v.CIRCUMSTANCES,
    words=defined_in((Condition, NumberedCondition, Hook), v),
    numbers=Numbers(),
)
