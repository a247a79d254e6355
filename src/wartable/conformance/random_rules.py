"""House rules for a soak: some from the gallery, or made up from the set's words. They are then given to units."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Literal

from wartable.armies.giving import given, may_have
from wartable.engine.army import Army
from wartable.engine.circumstances import WORDS
from wartable.engine.rules import Hook, NumberedCondition
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError, PackError
from wartable.packs import ruleset_of
from wartable.packs.drafts import Draft, DraftCondition, DraftEffect, gallery

RULES_IN_A_PACK = 4
_SETTINGS: tuple[Literal["replace", "at_least", "at_most"], ...] = ("replace", "at_least", "at_most")


def from_gallery(ruleset: RuleSet, random: Random) -> list[Draft]:
    drafts = [sample.draft for sample in gallery(ruleset)]
    return random.sample(drafts, min(len(drafts), RULES_IN_A_PACK))


def made_up(ruleset: RuleSet, random: Random) -> list[Draft]:
    """Each has one effect that the House rules form could make."""
    drafts: list[Draft] = []
    hooks = list(ruleset.vocabulary.hooks.values())
    while hooks and len(drafts) < RULES_IN_A_PACK:
        effect = _effect(ruleset, random.choice(hooks), random)
        with suppress(PackError):  # not every change can have every condition
            ruleset.vocabulary.read_effect(str(effect))
            drafts.append(Draft(f"Knack {'ABCD'[len(drafts)]}", effects=(effect,)))
    return drafts


def _effect(ruleset: RuleSet, hook: Hook, random: Random) -> DraftEffect:
    offered = _conditions(ruleset, random)
    conditions = random.sample(offered, min(len(offered), random.choice((0, 0, 1, 1, 2))))
    if hook.is_switch:
        return DraftEffect(hook.name, conditions=tuple(conditions))
    if random.random() < 0.6:
        return DraftEffect(hook.name, "add", random.choice((-3, -1, 1, 1, 2, 6)), tuple(conditions))
    return DraftEffect(hook.name, random.choice(_SETTINGS), random.randint(0, 7), tuple(conditions))


def _conditions(ruleset: RuleSet, random: Random) -> list[DraftCondition]:
    """One use of each word."""
    vocabulary = ruleset.vocabulary
    values = {
        name: str(random.choice((3, 9))) if isinstance(word, NumberedCondition) else ""
        for name, word in vocabulary.conditions.items()
    }
    for name, word in WORDS.items():
        known = ruleset.circumstances.grounds if word.about == "ground" else tuple(vocabulary.keywords.values())
        if known:
            values[name] = random.choice(known)
    return [DraftCondition(name, value, negated=random.random() < 0.25) for name, value in values.items()]


def handed_out(army: Army, drafts: Sequence[Draft], random: Random) -> Army:
    """Each rule goes to about half of the units that may have it."""
    for draft in drafts:
        able = may_have(army, ruleset_of(army).rule(draft.name))
        if chosen := [profile.name for profile in able if random.random() < 0.5]:
            with suppress(ArmyError):  # a game may limit what one unit has
                army = given(army, draft.name, chosen)
    return army
