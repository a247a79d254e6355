"""Merlin Rouge, by 'Orrible Little Men, on our reconstruction of its base game."""

from wartable.engine.rules import Condition, Hook, NumberedCondition, Rule
from wartable.engine.ruleset import Badge, Drafting, RuleSet, defined_in
from wartable.engine.setup import Option
from wartable.engine.steps import Step
from wartable.rulesets.merlin_rouge import (
    activation,
    army_list,
    charging,
    deployment,
    engagement,
    marks,
    objectives,
    phases,
    shooting,
    turn,
)
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.designs import design
from wartable.rulesets.merlin_rouge.inspection import RougeInspector
from wartable.rulesets.merlin_rouge.odds import odds
from wartable.rulesets.merlin_rouge.pack_schema import SpellEntry, UpgradeEntry
from wartable.rulesets.merlin_rouge.price_list import PRICE_LIST
from wartable.rulesets.merlin_rouge.profiles import BASE, DATA, NAME, Host
from wartable.rulesets.merlin_rouge.record_sheet import RougeSheet
from wartable.rulesets.merlin_rouge.rehearsals import rehearse
from wartable.rulesets.merlin_rouge.rules import core, special
from wartable.rulesets.merlin_rouge.spells import casters, casting, displacement, enchantments, flames, harm
from wartable.rulesets.merlin_rouge.spells.spell import Spell
from wartable.rulesets.merlin_rouge.tactics.drill import DRILL
from wartable.rulesets.merlin_rouge.tactics.principles import PRINCIPLES
from wartable.rulesets.merlin_rouge.tactics.spoken import SPOKEN
from wartable.rulesets.merlin_rouge.tactics.strategy import STRATEGY
from wartable.rulesets.merlin_rouge.tactics.tactician import TACTICIAN
from wartable.toolkit.links import ENGAGED
from wartable.toolkit.scenarios import read_scenarios

_SPELLS = sorted(defined_in(Spell, casters, displacement, enchantments, flames, harm), key=lambda spell: spell.name)

RULESET = RuleSet(
    name=NAME,
    title="Merlin Rouge",
    summary="Retinues, monsters and 21 spells. The magic and special rules are the author's; the base game under them "
    "is our reconstruction.",
    credit="Merlin Rouge is by 'Orrible Little Men.",
    rules=(*defined_in(Rule, core), *defined_in(special.Upgrade, special), *_SPELLS),
    options=(
        Option(
            "open-spells", ("dispell-only", "none", "all"), "Which spells of no school a Druid or Necromancer may know."
        ),
        Option(
            "cancel-ones",
            ("before-cap", "after-cap"),
            "Whether 1s cancel successes before or after those are capped at 3.",
        ),
        Option(
            "sixes-modify",
            ("that-hit", "all-hits"),
            "Whether a 6 from Executioner or Sharpshooter lowers the save against that hit, or against all of them.",
        ),
    ),
    scenarios=read_scenarios(DATA / "scenarios.toml"),
    army_type=Host,
    bundled_armies=DATA / "armies",
    resolve=army_list.resolve,
    price_list=PRICE_LIST,
    balanced=DATA / "balanced.toml",
    problems=army_list.problems,
    activations=army_list.activations,
    card=army_list.card,
    drafting=Drafting(
        {"profile": "Levy", "models": 8},
        hidden=("points",),
        choices=lambda ruleset: {"profile": list(ruleset.numbers.troops), "weapon": list(ruleset.numbers.weapons)},
        design=design,
        tunable=("profile", "weapon", "mounted"),
    ),
    muster=army_list.muster,
    missions=objectives.MISSIONS,
    opening=turn.Begin(),
    steps=defined_in(Step, turn, deployment, activation, casting, phases, shooting, charging),
    badges={
        marks.IDLE.name: Badge("Did not activate", "idle", core.ACTIVATION.name, dims=True),
        ENGAGED.name: Badge("In Combat", "⚔", core.COMBAT.name),
        marks.CASTING_DICE.name: Badge("Casting dice: {}", "✶{}", core.CASTING.name),
        v.RESERVE: Badge("Off the table", "", special.AMBUSH.name),
    },
    notes=turn.notes,
    inspector=RougeInspector(),
    record_sheet=RougeSheet(),
    edited=engagement.after_edit,
    interruptions={
        "casualties": "Casualties",
        "dispell": "Dispell",
        "blows": "Targets in Combat",
        "activate-next": "Order of Activation",
        "influence": "Influence",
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
    numbers=BASE,
    entries={"rule": UpgradeEntry, "spell": SpellEntry},
)
