"""Missions such as a player might write, and odder: any clauses that the checks let through, on any table."""

from collections.abc import Mapping
from random import Random
from typing import Any, get_args

import msgspec

from wartable.armies.stock import Table
from wartable.engine.army import Pack
from wartable.engine.mission import USES, Mission, Party, Where, Who
from wartable.engine.ruleset import RuleSet
from wartable.geometry.lengths import INCH
from wartable.missions.checks import Setting, mistakes
from wartable.packs import read_pack
from wartable.packs.mission_files import pack_text

NAME = "our-mission"
TRIES = 16
"""At adding a clause. One that would make a mistake is left out."""

Fields = Mapping[str, tuple[Any, ...]]
"""The values that each field of a record may be given."""

_MARKER_NAMES = ("relic", "ford", "beacon")
_YES = (True,)
_PARTIES = get_args(Party)
_ROUNDS: Fields = {"side": _PARTIES, "first_round": (1, 2, 3), "last_round": (2, 3)}
_MEASURE: Fields = {
    "whose": ("own", "enemy"),
    "marker": _MARKER_NAMES,
    "number": (1, 2, 3),
    "state": ("kept", "carried", "intact", "revealed", "destroyed", "carried-off"),
    "who": get_args(Who),
    "where": get_args(Where),
    "within": (3, 6, 12),
    "exited": _YES,
    "by": ("models", "points", "share", "rounds"),
    "event": ("spell", "melee-won", "enemy-shaken"),
    "this_round": _YES,
}
_NEED: Fields = {"at_least": (2, 3, 50), "at_most": (0, 1, 4), "more_than_enemy": _YES}
_SCORE: Fields = {
    **_ROUNDS,
    "when": ("turn", "end", "once", "first"),
    "points": (0, 2, 5),
    "times_round": _YES,
    "most": (1, 3),
}
_ENDING: Fields = {**_ROUNDS, "when": ("round", "end"), "grade": ("major", "minor"), "tie": ("both did",)}
_MARKERS: Fields = {
    "plus_d3": _YES,
    "placed": (*get_args(Where), "quarters"),
    "spacing": (0, 3, 18),
    "margin": (3, 9),
    "owner": ("each", "attacker", "defender"),
    "reach": (1, 6),
    "hold": ("alone", "most", "never"),
    "who": get_args(Who),
    "takers": (2, 5),
    "stays": (False,),
    "carried_by": _PARTIES,
    "dropped_within": (1, 6),
    "fragile": _YES,
    "arrives": (2, 3),
    "left_by": get_args(Who),
}
_MARKER_WAYS: tuple[Table, ...] = (
    {},
    {},
    {"carried_by": "both"},
    {"moved_by": "both", "moves": 6},
    {"hidden": True, "real": 1, "traps": 1},
    {"arrives": 2, "real": 1},
)
"""Fields that are allowed only together, or that many other clauses need."""
_RESERVE: Fields = {"side": _PARTIES, "share": (10, 33, 90), "round": (1, 3), "roll": (3, 6), "fallen": _YES}
_EXIT: Fields = {"side": _PARTIES, "where": get_args(Where), "within": (6, 12), "who": get_args(Who), "carrying": _YES}
_DECK: Fields = {"hand": (1, 6), "shared": _YES, "limit": (2, 6), "redraw": _YES}
_MISSION: Fields = {"otherwise": ("attacker", "defender"), "extra_rounds": (1, 2)}


def random_mission(ruleset: RuleSet, random: Random) -> Pack:
    """A pack with one scenario, called `NAME`, which has the table and zones of one of the set's own."""
    rules = ruleset.missions
    assert rules
    model = random.choice(ruleset.scenarios)
    length = min(model.terms[rules.length], random.randint(1, 6))
    places = [_place(model.table.width, model.table.depth, random) for _ in range(random.choice((0, 0, 1, 3)))]
    setting = Setting(len(places), length * rules.rounds_each, rules.events)
    mission: Table = {
        "attacker": random.choice(("nobody", "red", "roll-off", "larger")),
        "markers": [{"name": "prize"}] if places else [],
        "decide": [{"count": "score"}],
    }
    for number in range(1, TRIES + 1):
        tried = _grown(mission, f"Clause {number}", random)
        if not any(mistakes(msgspec.convert(tried, Mission), setting)):
            mission = tried
    scenario = {"name": NAME, "like": model.name, "markers": places, "terms": {rules.length: length}}
    return read_pack(pack_text(ruleset.name, scenario | {"mission": mission}))


def _place(width: int, depth: int, random: Random) -> list[int]:
    return [random.randint(0, width // INCH), random.randint(0, depth // INCH)]


def _grown(mission: Table, name: str, random: Random) -> Table:
    """With one more clause, or a change to the whole."""
    key = random.choice(
        ("markers", "markers", "scores", "scores", "endings", "decide", "reserves", "exits", "deck", "")
    )
    match key:
        case "markers":
            kind = {"name": random.choice(_MARKER_NAMES), "count": random.randint(1, 4), "within": 9}
            clause = kind | random.choice(_MARKER_WAYS) | _some(_MARKERS, random)
        case "scores":
            clause = _score(name, random)
        case "endings":
            clause = {"name": name, "needs": [_need(random), _need(random)], "optional": random.random() < 0.3}
            clause |= _some(_ENDING, random)
        case "decide":
            clause = _measure(random)
        case "reserves":
            clause = _some(_RESERVE, random)
        case "exits":
            clause = _some(_EXIT, random)
        case "deck":
            cards = [_score(f"{name}, card {card + 1}", random) for card in range(random.randint(1, 4))]
            return mission | {"deck": {"cards": cards} | _some(_DECK, random)}
        case _:
            return mission | _some(_MISSION, random)
    return mission | {key: [*mission.get(key, ()), clause]}


def _score(name: str, random: Random) -> Table:
    basis = {"per": _measure(random)} if random.random() < 0.6 else {"needs": [_need(random)]}
    return {"name": name, **basis, **_some(_SCORE, random)}


def _need(random: Random) -> Table:
    return _measure(random) | _some(_NEED, random)


def _measure(random: Random) -> Table:
    count = random.choice(("markers", "markers", "forces", *USES))
    return {"count": count} | _some({field: _MEASURE[field] for field in USES[count]}, random)


def _some(fields: Fields, random: Random) -> Table:
    """About a quarter of the fields. The rest are left as they usually are."""
    return {field: random.choice(values) for field, values in fields.items() if random.random() < 0.25}
