"""Cairn: bands of shepherds throw stones at each other. It shows the least that a rule set needs."""

from importlib.resources import files
from typing import cast

from cairn import bots, rules, steps
from wartable import Forecast, kit


def card(ruleset: kit.RuleSet, band: rules.Band) -> kit.Card:
    return kit.Card(band.name, band.models, band.points, (("Aim", f"{band.aim}+"),), kit.labels(band.special), (), ())


def odds(ruleset: kit.RuleSet, query: kit.Query) -> Forecast:
    band, target = (cast(rules.Band, entry.profile) for entry in (query.attacker, query.target))
    track = kit.Track.of([1] * target.models)
    query.check_losses(kit.Track.of([1] * band.models), track)
    track = track.after(query.target_lost)
    dice, ask = rules.stones(ruleset, band, band.models - query.attacker_lost, target, query.distance)
    working = kit.Working.of("Stones", kit.Blows(dice), tuple(ask.reasons))
    return Forecast.of(*query.names, "shoot", track, kit.solve_losses(track, (kit.Blows(dice),)), [working])


RULESET = kit.RuleSet(
    name="cairn",
    title="Cairn",
    summary="Bands of shepherds throw stones at each other.",
    credit="Cairn is Wartable's own example.",
    rules=rules.RULES,
    words=[rules.TO_HIT, rules.CLOSE, rules.PELTED],
    options=(),
    scenarios=kit.read_scenarios(files(__name__) / "scenarios.toml"),
    army_type=rules.Clan,
    bundled_armies=files(__name__) / "armies",
    resolve=lambda ruleset, clan: clan,
    problems=lambda ruleset, clan, options: [],
    activations=lambda ruleset, clan: len(clan.units),
    card=card,
    drafting=kit.Drafting({"models": 5, "aim": 4}, hidden=("joins",)),
    muster=lambda ruleset, setup: kit.muster_units(setup, lambda band: [("bow", 1)] * band.models),
    opening=steps.Begin(),
    steps=(steps.Begin, steps.Deploy, steps.Turn, steps.Walk, steps.Pelt),
    badges={},
    odds=odds,
    drill={"move": bots.close_in},
    tactician={"move": bots.close_in},
)
