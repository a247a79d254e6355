"""Notices about the effects in a pack that can never apply."""

from collections.abc import Callable, Iterator, Sequence

from wartable.engine.rules import Condition, Effect
from wartable.engine.ruleset import RuleSet


def idle_effects(ruleset: RuleSet, never_met: Callable[[Effect], Sequence[Condition]], advice: str) -> Iterator[str]:
    """`never_met` gives those of an effect's conditions that cannot hold when its hook is read."""
    for rule in ruleset.rules:
        for effect in rule.effects:
            if conditions := " and ".join(condition.name for condition in never_met(effect)):
                yield f"{rule.name} never changes {effect.hook.name}, because {conditions} does not hold then. {advice}"
