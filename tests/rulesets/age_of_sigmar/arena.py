"""Tiny Age of Sigmar battles on 1 in bases. Units are numbered from 0, red's first. Red's own edge is the south."""

import tomli_w
from msgspec.structs import replace

import wartable
from tests.staging import at
from wartable.armies.loading import read_army
from wartable.battles.opening import opening_state
from wartable.engine.state import State
from wartable.toolkit import links

STANDARD = {"house-charges": "off", "house-initiative": "off", "house-leadership": "off"}


def weapon(*special, **fields):
    return {"name": "Blade", "hit": 4, "wound": 4, "special": list(special)} | fields


def bow(*special, **fields):
    return weapon(*special, **{"name": "Bow", "missile": True, "range": 24} | fields)


def unit(*special, **fields):
    usual = {"name": "Troops", "move": 5, "bravery": 7, "base": 25.4, "weapons": [weapon()], "special": list(special)}
    return usual | fields


def army(*units, **fields):
    return read_army(tomli_w.dumps({"rules": "age-of-sigmar", "unit": list(units), **fields}))


def table(red, blue, *, terrain=(), options=None, scenario=None, locked=(), spells=()):
    """`red` and `blue` are lists of (unit, x, y): a row eastward from there, touching. `locked` are pairs of units.

    The `spells` are red's own.
    """
    reds = army(*(u for u, _, _ in red), spell=list(spells))
    fresh = opening_state(reds, army(*(u for u, _, _ in blue)), scenario, options, 0)
    state = State(fresh.ruleset, fresh.setup, replace(fresh.snapshot(), terrain=tuple(terrain)), [])
    state.update(turn=2, zones=dict(zip(("red", "blue"), state.setup.scenario.zones, strict=True)))
    for record, (_, x, y) in zip(list(state.units), (*red, *blue), strict=True):
        state.place(record.figures, [at(x + index, y) for index in range(len(record.figures))])
    for pair in locked:
        links.link(state, *pair)
    links.refresh(state)
    return state


def facing(red, blue, gap, **particulars):
    return table([(red, 30, 25 + gap)], [(blue, 30, 24)], **particulars)


def fighting(red, blue, **particulars):
    return facing(red, blue, 0, locked=[(0, 1)], **particulars)


def odds(attacker, target, **situation):
    red, blue = army(attacker), army(target)
    return wartable.odds(red.unit(red.units[0].name), blue.unit(blue.units[0].name), **situation)
