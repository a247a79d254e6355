"""The soak's mix: what kind of battle each number stands for, and the match that is drawn for it."""

import math
from contextlib import suppress
from random import Random
from typing import NamedTuple

from wartable.armies.generating import generate_army, size_of
from wartable.armies.stock import stock_armies
from wartable.conformance import random_missions
from wartable.conformance.random_rules import from_gallery, handed_out, made_up
from wartable.conformance.real_table import Match
from wartable.conformance.recruiting import random_army
from wartable.engine.army import Army, Pack
from wartable.engine.ruleset import RuleSet
from wartable.errors import PackError, SetupError
from wartable.files.toml_writing import assignments
from wartable.packs import read_pack, rules_under, with_packs
from wartable.packs.drafts import Draft, as_toml, gallery
from wartable.packs.reading import balanced_pack
from wartable.toolkit.zone_plans import deployed

TRIALS = {"played": 73, "refereed": 10, "strategist": 2, "reloaded": 1, "repeated": 5, "contradicted": 8, "opponent": 1}
ARMIES = {"odd": 78, "generated": 20, "bundled": 2}
PACKS = {"none": 40, "balanced": 15, "gallery": 25, "made up": 20}
MISSIONS = {"usual": 20, "bundled": 45, "made up": 35}
"""The shares of each kind, out of those that a set has. What is slow is rare."""

GENERATED_SIZES = (0.3, 0.4, 0.5)
"""Shares of the game's usual size."""
MOST_DRAWS = 20


class Kind(NamedTuple):
    trial: str
    armies: str
    pack: str
    mission: str
    edition: str


def random_kind(ruleset: RuleSet, random: Random) -> Kind:
    def one_of(shares: dict[str, int], offered: dict[str, object]) -> str:
        names = [name for name in shares if offered.get(name, True)]
        return random.choices(names, [shares[name] for name in names])[0]

    written = [scenario.mission is not None for scenario in ruleset.scenarios]
    return Kind(
        one_of(TRIALS, {}),
        one_of(ARMIES, {}),
        one_of(PACKS, {"balanced": ruleset.balanced, "gallery": gallery(ruleset), "made up": ruleset.vocabulary.hooks}),
        one_of(MISSIONS, {"usual": not all(written), "bundled": any(written), "made up": ruleset.missions}),
        random.choice([*ruleset.editions] or [""]),
    )


def random_match(ruleset: RuleSet, kind: Kind, seed: int, random: Random) -> Match:
    """One that is refused, as when an army is too big for its zone, is drawn again."""
    for _ in range(MOST_DRAWS - 1):
        with suppress(PackError, SetupError):
            return _drawn(ruleset, kind, seed, random)
    return _drawn(ruleset, kind, seed, random)


def _drawn(ruleset: RuleSet, kind: Kind, seed: int, random: Random) -> Match:
    options = {option.name: random.choice(option.values) for option in ruleset.options}
    if kind.edition:
        options["edition"] = kind.edition
    packs, drafts = _house_rules(rules_under(ruleset.name, (), kind.edition), kind, random)
    if kind.mission == "made up":
        packs.append(random_missions.random_mission(ruleset, random))
        scenario = rules_under(ruleset.name, packs, kind.edition).scenario(random_missions.NAME)
    else:
        is_usual = kind.mission == "usual"
        scenario = random.choice([each for each in ruleset.scenarios if (each.mission is None) == is_usual])
    if ruleset.deployments and random.random() < 0.5:
        scenario = deployed(ruleset, scenario, random.choice(ruleset.deployments).name)
    armies = (_army(ruleset.name, kind, packs, options, random) for _ in range(2))
    red, blue = (handed_out(with_packs(army, packs, kind.edition), drafts, random) for army in armies)
    match = Match(red, blue, seed, scenario, options)
    match.opening(real=False)
    return match


def _house_rules(ruleset: RuleSet, kind: Kind, random: Random) -> tuple[list[Pack], list[Draft]]:
    """The packs, and the rules in them that are to be given to units."""
    if kind.pack == "none":
        return [], []
    if kind.pack == "balanced":
        return [balanced_pack(ruleset.name)], []
    drafts = from_gallery(ruleset, random) if kind.pack == "gallery" else made_up(ruleset, random)
    heading = assignments({"rules": ruleset.name, "edition": kind.edition or None})
    return [read_pack("\n".join([heading, *(as_toml(ruleset, draft) for draft in drafts)]))], drafts


def _army(rules: str, kind: Kind, packs: list[Pack], options: dict[str, str], random: Random) -> Army:
    if kind.armies == "odd":
        return random_army(rules, random, kind.edition, options)
    if kind.armies == "bundled":
        return random.choice(stock_armies(rules))
    usual = size_of(rules).usual
    size, seed = math.ceil(usual * random.choice(GENERATED_SIZES)), random.getrandbits(32)
    with suppress(SetupError):  # a game may have no army so small
        return generate_army(rules, size, seed, packs=packs, options=options)
    return generate_army(rules, usual, seed, packs=packs, options=options)
