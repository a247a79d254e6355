"""Tiny Age of Fantasy battles. Units are numbered from 0, red's first; a joined hero is part of its unit."""

import math

from msgspec.structs import replace

import wartable
from tests.staging import Run, at
from wartable.armies.loading import read_army
from wartable.battles.opening import opening_state
from wartable.engine.state import State
from wartable.rulesets.age_of_fantasy.actions import Charge
from wartable.rulesets.age_of_fantasy.melee import JudgeMelee
from wartable.rulesets.age_of_fantasy.shooting import Shoot

BOW = '24", A1'


def unit(special="", *, weapon="A1", models=1, quality=4, defense=4, name="Unit", points=100, hero=None):
    """A unit as Army Forge writes it. `weapon` may be a list; `hero` is another unit, who joins it."""
    weapons = ", ".join(
        f"{models}x Weapon{i or ''} ({w})" for i, w in enumerate([weapon] if isinstance(weapon, str) else weapon)
    )
    text = f"{name} [{models}] Q{quality}+ D{defense}+ | {points}pts | {special}\n{weapons}"
    return f"{hero}\n| Joined to:\n{text}" if hero else text


def army(*units):
    """Its bases are exactly an inch across, so that gaps are round numbers."""
    read = read_army("\n\n".join(units))
    assert not read.unmodelled
    return replace(read, units=tuple(replace(profile, base=25.4) for profile in read.units))


def table(red, blue, *, terrain=(), options=None):
    """`red` and `blue` are lists of (unit, x, y): a row eastward from there, a tenth of an inch apart, five to a rank.

    A bare unit stays off the table.
    """
    placed = [entry if isinstance(entry, tuple) else (entry,) for entry in (*red, *blue)]
    armies = army(*(p[0] for p in placed[: len(red)])), army(*(p[0] for p in placed[len(red) :]))
    fresh = opening_state(*armies, "three-bridges", options, seed=0)
    state = State(fresh.ruleset, fresh.setup, replace(fresh.snapshot(), terrain=tuple(terrain)), [])
    south, north = state.setup.scenario.zones
    state.update(turn=1, zones={"red": south, "blue": north})
    for record, (_, *spot) in zip(state.units, placed, strict=True):
        if spot:
            back = 1.1 if record.owner == "red" else -1.1
            points = [at(spot[0] + 1.1 * (i % 5), spot[1] + back * (i // 5)) for i in range(len(record.figures))]
            state.place(record.figures, points)
    return state


def facing(attacker, target, gap, **particulars):
    return table([(attacker, 30, 10 + gap + 1)], [(target, 30, 10)], **particulars)


def shoot(attacker, target, dice, gap=10, **particulars):
    return Run(facing(attacker, target, gap, **particulars), Shoot(0), dice=dice)


def charge(attacker, target, dice, *, reply="decline", until=JudgeMelee, options=None, **answers):
    """By default, only the blows: the melee is not judged."""
    return Run(
        facing(attacker, target, 3, options=options), Charge(0, 1), dice=dice, reply=reply, until=until, **answers
    )


def odds(attacker, target, **situation):
    red, blue = army(attacker), army(target)
    return wartable.odds(red.unit(red.units[-1].name), blue.unit(blue.units[-1].name), **situation)


def travelled(state, figure, x, y):
    return math.dist(state.figures[figure].at, at(x, y)) / 1000
