"""Who in a unit has what, where a list gives only the unit's totals."""

from collections.abc import Sequence
from itertools import cycle, islice

from wartable.engine.army import Profile
from wartable.engine.modifiers import Bearer, Held
from wartable.engine.ruleset import RuleSet

Load = tuple[tuple[Held, ...], tuple[int, ...]]
"""One model's rules, and the indexes of its weapons."""


def loads(ruleset: RuleSet, profile: Profile, weapons: Sequence[tuple[int | None, bool]]) -> list[Load]:
    """Each model's load. A weapon is given as its count and whether it shoots. Rare things go to the first models."""
    rules: list[list[Held]] = [[] for _ in range(profile.models)]
    specialists = cycle(rules)
    for special in profile.special:
        rule = ruleset.rule(special.name)
        count = min(special.count or (1 if rule.single else profile.models), profile.models)
        for model in islice(specialists, count) if rule.single else rules[:count]:
            model.append((rule, special.rating))
    carried: list[list[int]] = [[] for _ in range(profile.models)]
    hands = {False: cycle(carried), True: cycle(carried)}
    for index, (number, shoots) in sorted(enumerate(weapons), key=lambda listed: listed[1][0] or profile.models):
        for own in islice(hands[shoots], number or profile.models):
            own.append(index)
    return [(tuple(own), tuple(sorted(arms))) for own, arms in zip(rules, carried, strict=True)]


def in_common(ruleset: RuleSet, models: Sequence[Bearer]) -> tuple[Held, ...]:
    """What a unit has as a whole: the core rules, and what enough of its models have."""
    core = [(rule, None) for rule in ruleset.rules if rule.kind == "core" and rule.effects]
    counts = {kind: models.count(kind) for kind in dict.fromkeys(models)}
    enough = {"any": 1, "most": len(models) // 2 + 1, "all": len(models), "bearer": len(models) + 1}
    shared = {
        rule: rating
        for kind in counts
        for rule, rating in kind.ratings.items()
        if sum(count for other, count in counts.items() if rule in other) >= enough[rule.shared]
    }
    return (*core, *shared.items())


def short_of(models: Sequence[Bearer]) -> tuple[Held, ...]:
    """The rules that need most or all of a unit's models, and that too few of them have."""
    held = {rule: rating for kind in dict.fromkeys(models) for rule, rating in kind.ratings.items()}
    enough = {"most": len(models) // 2 + 1, "all": len(models)}
    return tuple(
        (rule, rating)
        for rule, rating in held.items()
        if rule.shared in enough and sum(rule in model for model in models) < enough[rule.shared]
    )


def own(model: Bearer) -> tuple[Held, ...]:
    """What bears on one model alone."""
    return tuple((rule, rating) for rule, rating in model.ratings.items() if rule.shared == "bearer")
