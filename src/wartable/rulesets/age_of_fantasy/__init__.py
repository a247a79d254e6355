"""Age of Fantasy, by One Page Rules."""

from importlib.resources import files

from wartable.engine.rules import Condition, Hook, NumberedCondition, Rule
from wartable.engine.ruleset import Badge, Drafting, RuleSet, defined_in
from wartable.engine.setup import Option
from wartable.engine.steps import Step
from wartable.rulesets.age_of_fantasy import (
    actions,
    alternatives,
    army_list,
    deployment,
    marks,
    melee,
    morale,
    objectives,
    patterns,
    shooting,
    turn,
)
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.books import BOOKKEEPING
from wartable.rulesets.age_of_fantasy.importers import IMPORTERS
from wartable.rulesets.age_of_fantasy.inspection import FantasyInspector
from wartable.rulesets.age_of_fantasy.odds import odds
from wartable.rulesets.age_of_fantasy.pack_schema import FantasyEntry, SpellEntry
from wartable.rulesets.age_of_fantasy.profiles import CLASSIC, NAME, FantasyArmy, Numbers
from wartable.rulesets.age_of_fantasy.record_sheet import FantasySheet
from wartable.rulesets.age_of_fantasy.rehearsals import rehearse
from wartable.rulesets.age_of_fantasy.rules import (
    abilities,
    comebacks,
    command,
    core,
    defence,
    fighters,
    gains,
    manoeuvres,
    mobility,
    passing_attacks,
    reserves,
    spawning,
    transport,
    weapons,
)
from wartable.rulesets.age_of_fantasy.spells import casting, compulsions, enchantments, grimoire, spell_points
from wartable.rulesets.age_of_fantasy.tactics.drill import DRILL
from wartable.rulesets.age_of_fantasy.tactics.principles import PRINCIPLES
from wartable.rulesets.age_of_fantasy.tactics.spoken import SPOKEN
from wartable.rulesets.age_of_fantasy.tactics.strategy import STRATEGY
from wartable.rulesets.age_of_fantasy.tactics.tactician import TACTICIAN
from wartable.toolkit.scenarios import read_scenarios
from wartable.toolkit.zone_plans import read_deployments

_DATA = files(__name__) / "data"
_SPECIAL = defined_in(Rule, casting, command, defence, fighters, mobility, reserves, transport, weapons)

RULESET = RuleSet(
    name=NAME,
    title="Age of Fantasy",
    summary="Units take turns to move, shoot and charge, and after four rounds the objectives decide.",
    credit="Age of Fantasy is by One Page Rules.",
    rules=(
        *defined_in(Rule, core),
        *sorted(_SPECIAL, key=lambda rule: rule.name.casefold()),
        *grimoire.RULES,
        enchantments.ENCHANTMENT,
        *defined_in(Rule, abilities),
    ),
    options=(
        Option(
            "edition",
            ("as-listed", CLASSIC, "3.4", "3.5", "3.6"),
            "Which wording of the rules is played: by default, the later of the two armies'.",
        ),
        Option(
            "blast-cap",
            ("by-edition", "total", "per-hit"),
            "Whether the target's model count caps all of a weapon's Blast hits together, or what each hit becomes.",
            usual="total",
        ),
        Option(
            "counter-impact",
            ("by-edition", "per-unit", "per-model"),
            "Whether a charger loses one Impact die in all to Counter, or one for each model that has it.",
            usual="per-unit",
        ),
        Option("force-org", ("on", "off"), "Whether a list with a points limit is checked for its mix of units."),
    ),
    scenarios=read_scenarios(_DATA / "scenarios.toml"),
    deployments=read_deployments(_DATA / "deployments.toml"),
    army_type=FantasyArmy,
    bundled_armies=_DATA / "armies",
    importers=IMPORTERS,
    bookkeeping=BOOKKEEPING,
    resolve=army_list.resolve,
    problems=army_list.problems,
    activations=army_list.activations,
    card=army_list.card,
    own_rules=army_list.own_rules,
    castable=army_list.castable,
    drafting=Drafting(
        {"models": 10, "points": 100, "quality": 4, "defense": 4, "weapons": [{"name": "Hand Weapon"}]},
        unit_names=("spawned_by",),
    ),
    muster=army_list.muster,
    missions=objectives.MISSIONS,
    opening=turn.Begin(),
    steps=defined_in(
        Step,
        turn,
        objectives,
        deployment,
        actions,
        shooting,
        melee,
        morale,
        casting,
        spell_points,
        compulsions,
        reserves,
        transport,
        alternatives,
        manoeuvres,
        spawning,
        abilities,
        gains,
        passing_attacks,
        comebacks,
    ),
    badges={
        marks.ACTIVATED.name: Badge("Has activated", "✓", core.ACTIVATION.name, dims=True),
        marks.SHAKEN.name: Badge("Shaken", "shaken", core.SHAKEN.name),
        marks.FATIGUED.name: Badge("Fatigued", "tired", core.FATIGUE.name),
        marks.SPELL_POINTS.name: Badge("Spell points: {}", "✶{}", casting.CASTER.name),
        marks.STORED_TOKENS.name: Badge("Tokens to lend: {}", "✧{}"),
        marks.AIM_TOKENS.name: Badge("Tokens that its attackers can spend for +1 to hit: {}", "◎{}"),
        marks.PIERCING_TOKENS.name: Badge("Tokens that its attackers can spend for 1 more AP: {}", "◆{}"),
        v.RESERVE: Badge("In ambush", "", reserves.AMBUSH.name),
        v.SCOUTING: Badge("Scouting", "", reserves.SCOUT.name),
        v.UNBORN: Badge("Yet to come forth", "", core.DEPLOYMENT.name),
        v.ABOARD: Badge("Aboard a transport", "", transport.TRANSPORT.name),
    },
    inspector=FantasyInspector(),
    record_sheet=FantasySheet(),
    edited=lambda play, unit: v.MODELS_LOST.responses(play.state, unit),
    interruptions={
        "casualties": "Casualties",
        "bid": "Spell points, on costly spells",
        "small-bid": "Spell points, on cheap spells",
        "reply": "Striking back",
        "feat": "Once-a-battle feats",
    },
    odds=odds,
    rehearse=rehearse,
    drill=DRILL,
    tactician=TACTICIAN,
    strategy=STRATEGY,
    spoken=SPOKEN,
    principles=PRINCIPLES,
    circumstances=v.CIRCUMSTANCES,
    words=defined_in((Condition, NumberedCondition, Hook), v),
    procedures={
        hook: triggers
        for module in (manoeuvres, spawning, spell_points, gains, passing_attacks, comebacks)
        for hook, triggers in module.PROCEDURES.items()
    },
    derive=patterns.derive,
    numbers=Numbers(),
    entries={"rule": FantasyEntry, "spell": SpellEntry},
    editions={
        CLASSIC: (),
        "3.4": [_DATA / "editions" / "3.4.toml"],
        "3.5": [_DATA / "editions" / f"3.5-{part}.toml" for part in ("core", "factions", "spells", "support", "books")],
        "3.6": [_DATA / "editions" / f"3.6-{part}.toml" for part in ("core", "spells", "books", "derived")],
    },
)
