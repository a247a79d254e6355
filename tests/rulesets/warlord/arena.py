"""Tiny Warlord battles. Figures are numbered from 0, red's first. Red faces north, and blue south."""

import json

from msgspec.structs import replace

import wartable
from tests.staging import Run, at
from wartable.armies.loading import read_army
from wartable.battles.opening import opening_state
from wartable.engine.answers import Aimed, Moved
from wartable.engine.state import State
from wartable.rulesets.warlord.measured.moves import draw_move
from wartable.rulesets.warlord.movement import MoveFigures, move_order, yet_to_move
from wartable.rulesets.warlord.spells.casting import Cast


def figure(special="", **fields):
    usual = {
        "name": "Figure",
        "fighting": 3,
        "armor": 3,
        "morale": 4,
        "special": special.split(", ") if special else [],
    }
    return "[[unit]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in (usual | fields).items())


def creature(special="", **fields):
    return figure(special, **{"name": "Beast", "type": "creature", "fighting": 4, "constitution": 3} | fields)


def hero(special="", **fields):
    return figure(special, **{"name": "Hero", "type": "hero", "constitution": 3} | fields)


def wizard(*spells, level="Intermediate", **fields):
    return figure(f"Wizard({level})", **{"name": "Wizard", "fighting": 1, "armor": 1, "spells": spells} | fields)


def warband(*figures):
    return read_army('rules = "warlord"\n' + "".join(figures))


def table(red, blue, *, terrain=(), options=None):
    """`red` and `blue` are lists of (figure, x, y)."""
    fresh = opening_state(warband(*(p for p, _, _ in red)), warband(*(p for p, _, _ in blue)), None, options, 0)
    state = State(fresh.ruleset, fresh.setup, replace(fresh.snapshot(), terrain=tuple(terrain)), [])
    state.update(turn=2, zones=dict(zip(("red", "blue"), state.setup.scenario.zones, strict=True)))
    state.place(range(len(red) + len(blue)), [at(x, y) for _, x, y in (*red, *blue)])
    return state


def facing(red, blue, gap=0, **setting):
    state = table([(red, 30, 30)], [(blue, 30, 10)], **setting)
    apart = state.figures[0].radius + state.figures[1].radius + round(1000 * gap)
    state.place([1], [(30_000, 30_000 - apart)])
    return state


def warband_move(state, side):
    able = yet_to_move(state, side)
    return draw_move(state, move_order(state, able)) if able else None


def refusal(state, *points):
    """Of a path for figure 0."""
    prompt = warband_move(state, "red")
    return prompt.check(Moved((tuple(at(*point) for point in points), *prompt.stay.paths[1:])))


def send(state, goals, dice=()):
    """Drags red's figures toward points."""
    wanted = {number: at(*goal) for number, goal in goals.items()}
    return Run(state, MoveFigures("red"), move=lambda prompt: prompt.adjust(prompt.stay, wanted), dice=dice)


def aim(x, y):
    return Aimed(at(x, y), at(x, y))


def cast(state, spell, dice, **answers):
    return Run(state, Cast(0, spell), dice=dice, **answers)


def odds(attacker, target, **situation):
    red, blue = warband(attacker), warband(target)
    return wartable.odds(red.unit(red.units[0].name), blue.unit(blue.units[0].name), **situation)
