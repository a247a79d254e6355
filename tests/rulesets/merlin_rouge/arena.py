"""Tiny Merlin Rouge battles. Units are numbered from 0, red's first, and all start active."""

import json

from msgspec.structs import replace

import wartable
from tests.staging import Run, at
from wartable.armies.loading import read_army
from wartable.battles.opening import opening_state
from wartable.engine.state import State
from wartable.rulesets.merlin_rouge import engagement
from wartable.rulesets.merlin_rouge.spells.casting import ResolveSpell


def unit(profile, special="", models=1, **fields):
    fields = {
        "name": profile,
        "profile": profile,
        "models": models,
        "special": special.split(", ") if special else [],
    } | fields
    return "[[unit]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in fields.items())


def army(*units, packs=()):
    return read_army('rules = "merlin-rouge"\n' + "".join(units), packs=packs)


def table(red, blue, *, terrain=(), options=None, packs=()):
    """`red` and `blue` are lists of (unit, x, y): a row eastward from there, touching. A bare unit is in reserve."""
    placed = [entry if isinstance(entry, tuple) else (entry,) for entry in (*red, *blue)]
    hosts = (army(*(p[0] for p in side), packs=packs) for side in (placed[: len(red)], placed[len(red) :]))
    fresh = opening_state(*hosts, None, options, 0)
    state = State(fresh.ruleset, fresh.setup, replace(fresh.snapshot(), terrain=tuple(terrain)), [])
    state.update(turn=2, zones=dict(zip(("red", "blue"), state.setup.scenario.zones, strict=True)))
    for record, (_, *spot) in zip(list(state.units), placed, strict=True):
        if spot:
            across = 2 * state.figures[record.figures[0]].radius / 1000
            state.place(record.figures, [at(spot[0] + across * i, spot[1]) for i in range(len(record.figures))])
            state.mark_unit(record.id, active=1)
        else:
            state.withdraw(record.figures, "reserve")
    for record in state.units_of("red"):
        engagement.relink(state, record.id)
    return state


def facing(red, blue, gap, **particulars):
    """For 1 in bases."""
    return table([(red, 20, 11 + gap)], [(blue, 20, 10)], **particulars)


def resolve(state, spell, level, target, dice=(), **answers):
    """Red's first figure casts it."""
    return Run(state, ResolveSpell(0, spell, target, level), dice=dice, **answers)


def odds(attacker, target, **situation):
    red, blue = army(attacker), army(target)
    return wartable.odds(red.unit(red.units[0].name), blue.unit(blue.units[0].name), **situation)
