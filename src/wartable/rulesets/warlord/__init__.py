"""The fantasy rules of Warlord, on our reconstruction of its base game."""

from wartable.engine.rules import Condition, Hook, NumberedCondition, Rule
from wartable.engine.ruleset import Badge, Drafting, RuleSet, defined_in
from wartable.engine.setup import Option
from wartable.engine.steps import Step
from wartable.rulesets.warlord import (
    aftermath,
    army_list,
    flying,
    marks,
    morale,
    movement,
    objectives,
    prices,
    turn,
    umpiring,
)
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.designs import design
from wartable.rulesets.warlord.inspection import WarlordInspector
from wartable.rulesets.warlord.odds import odds
from wartable.rulesets.warlord.pack_schema import AbilityEntry, SpellEntry
from wartable.rulesets.warlord.price_list import PRICE_LIST
from wartable.rulesets.warlord.profiles import BASE, DATA, NAME, ZOMBIE, Warband
from wartable.rulesets.warlord.record_sheet import WarlordSheet
from wartable.rulesets.warlord.rehearsals import rehearse
from wartable.rulesets.warlord.rules import abilities, core
from wartable.rulesets.warlord.spells import areas, casting, duel, minds, teleportation, undead
from wartable.rulesets.warlord.spells.spell import Spell
from wartable.rulesets.warlord.tactics.drill import DRILL
from wartable.rulesets.warlord.tactics.principles import PRINCIPLES
from wartable.rulesets.warlord.tactics.spoken import SPOKEN
from wartable.rulesets.warlord.tactics.strategy import STRATEGY
from wartable.rulesets.warlord.tactics.tactician import TACTICIAN
from wartable.toolkit import volleys
from wartable.toolkit.scenarios import read_scatter, read_scenarios

RULESET = RuleSet(
    name=NAME,
    title="Warlord",
    summary="Design your own creatures, heroes and wizards, and fight them figure by figure. The fantasy rules are the "
    "author's; the base game under them is our reconstruction.",
    credit="The Warlord fantasy rules are from Max Carr's Baron Wars.",
    rules=(
        *defined_in(Rule, core),
        *defined_in(abilities.Ability, abilities),
        *defined_in(Spell, areas, minds, teleportation, undead, duel),
    ),
    options=(
        Option("wizard-armor", ("double", "as-table"), "Whether a wizard pays double for an Armor Value of 2 or more."),
        Option(
            "flying-doubles",
            ("total", "stats"),
            "Whether wings double a figure's whole price, or only that of its values.",
        ),
        Option("hero-strikes", ("2", "3"), "How many strikes a hero has."),
        Option("strict-command", ("off", "on"), "Whether a figure out of command refuses to go nearer the enemy."),
    ),
    scenarios=read_scenarios(DATA / "scenarios.toml"),
    spell_terrain={undead.SUMMON_UNDEAD.name: read_scatter(DATA / "scenarios.toml", "graveyard")},
    army_type=Warband,
    bundled_armies=DATA / "armies",
    resolve=army_list.resolve,
    priced=prices.priced,
    price_list=PRICE_LIST,
    balanced=DATA / "balanced.toml",
    problems=army_list.problems,
    activations=army_list.activations,
    card=army_list.card,
    drafting=Drafting(
        {"fighting": 3, "armor": 2, "morale": 3},
        hidden=("joins", "points"),
        design=design,
        tunable=("type", "fighting", "armor", "missile", "morale", "constitution"),
    ),
    muster=army_list.muster,
    extras=(ZOMBIE,),
    missions=objectives.MISSIONS,
    opening=turn.Begin(),
    steps=defined_in(Step, turn, movement, flying, morale, casting, minds, volleys),
    badges={
        marks.LEADER.name: Badge("A leader", "★", core.COMMAND.name),
        marks.ROUTED.name: Badge("Routed", "routed", core.MORALE.name, dims=True),
        marks.MASTER.name: Badge("Under the enemy's will", "enthralled", abilities.MIND_CONTROL.name),
        marks.SPENT.name: Badge("Can do nothing more this turn", "", core.CASTING.name, dims=True),
        v.FELLED: Badge("Senseless", "", core.CONSTITUTION.name),
        v.VOID: Badge("In the void", "", teleportation.TELEPORTATION.name),
    },
    notes=turn.notes,
    survivors=aftermath.survivors,
    inspector=WarlordInspector(),
    record_sheet=WarlordSheet(),
    edited=umpiring.edited,
    interruptions={"strike": "Targets in melee", "power": "Breath and lightning"},
    odds=odds,
    rehearse=rehearse,
    drill=DRILL,
    tactician=TACTICIAN,
    strategy=STRATEGY,
    spoken=SPOKEN,
    principles=PRINCIPLES,
    circumstances=v.CIRCUMSTANCES,
    words=defined_in((Condition, NumberedCondition, Hook), v),
    numbers=BASE,
    entries={"rule": AbilityEntry, "spell": SpellEntry},
)
