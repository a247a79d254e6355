"""The profiles, the rules, and the one throw of dice that both play and odds use."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from wartable import kit

RANGE = kit.inches(12)


class Band(kit.Profile, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    aim: Annotated[int, Meta(ge=2, le=6)]


class Clan(kit.Army, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    units: tuple[Band, ...]


class Situation(NamedTuple):
    gap: int


TO_HIT = kit.Hook("to-hit", "{:+} to hit")
CLOSE = kit.Condition("close", lambda now: now.gap <= RANGE // 2)
PELTED = kit.Condition("pelted", lambda _: True, defending=True)

RULES = [
    kit.Rule("Deployment", text="The sides set their bands down in their zones.", basis="stated", kind="core"),
    kit.Rule("Stones", text="A band moves 6 in, and then pelts another within 12 in.", basis="stated", kind="core"),
    kit.Rule("Strong Arm", text="+1 to hit within 6 in.", basis="stated", effects=[kit.when(CLOSE).add(TO_HIT, 1)]),
    kit.Rule("Small", text="It is at -1 to be hit.", basis="stated", effects=[kit.when(PELTED).add(TO_HIT, -1)]),
]


def stones(ruleset: kit.RuleSet, band: Band, models: int, target: Band, gap: int) -> tuple[kit.Mechanic, kit.Reckoner]:
    """A die for each model. Each hit sends one of the target home."""
    ask = kit.Reckoner(Situation(gap), *(kit.bearer(kit.held(ruleset, each.special)) for each in (band, target)))
    return kit.successes("hit", models * (gap <= RANGE), kit.needed(band.aim, ask(TO_HIT))), ask
