"""Turns scenes into the network's inputs: who can reach whom, with what harm, and who can get to each marker.

Every array has a row for each scene. Those that are by unit or by marker are padded with zeros.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wartable.bots.search.scenes import HORIZON, Numbers, Scene

FOES = 5
FRIENDS = 3
"""How many of the nearest a unit is told about one by one."""
STAGES = 4


class Inputs(NamedTuple):
    """While training, these are JAX's arrays."""

    units: Any
    team: Any
    """By unit and side: 1 for the side that it fights for."""
    left: Any
    foes: Any
    foe_ids: Any
    friends: Any
    friend_ids: Any
    """The first feature of a foe or a friend is 0 where there is none."""
    claims: Any
    """By unit and marker."""
    markers: Any
    """By marker and side, with its weight first."""
    sides: Any
    stakes: Any
    """By unit: its share of its side's power, price and models, and its two parts in the mission."""
    banked: Any
    """By side: its share of the points scored, and whether it is the attacker."""
    setting: Any
    """What decides how much each of those counts."""


def _stacked(arrays: Sequence[Any], *shape: int, fill: float = 0) -> Numbers:
    if all(array.shape[: len(shape)] == shape for array in arrays):
        return np.array(arrays, dtype=np.float32)
    found = np.full((len(arrays), *shape, *arrays[0].shape[len(shape) :]), fill, dtype=np.float32)
    for row, array in zip(found, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return found


def _soft(margin: Any) -> Any:
    """From 0 to 1, as a margin in inches goes from well under 0 to well over."""
    return 0.5 + 0.5 * np.tanh(margin)


def _joined(*columns: Any) -> Numbers:
    found = np.empty((*np.broadcast_shapes(*map(np.shape, columns)), len(columns)), dtype=np.float32)
    for index, column in enumerate(columns):
        found[..., index] = column
    return found


class _Armies:
    """The units of some scenes, column by column."""

    def __init__(self, scenes: Sequence[Scene], count: int) -> None:
        rows = _stacked([scene.units for scene in scenes], count)
        self.side, self.present, self.left, self.models_left, self.cover, self.room = np.moveaxis(rows[..., :6], -1, 0)
        self.marks = rows[..., 6:]
        fresh = np.moveaxis(_stacked([scene.roster.units for scene in scenes], count), -1, 0)
        self.pace, self.stride, self.charge, self.range, self.wavers, self.magic, self.leads = fresh[:7]
        self.wounds, self.models, self.price = fresh[7:]
        self.team = _joined(1 - self.side, self.side) * (self.wounds > 0)[..., None]
        self.melee = _stacked([scene.roster.melee for scene in scenes], count, count)
        self.volley = _stacked([scene.roster.volley for scene in scenes], count, count)
        self.gaps = _stacked([scene.gaps for scene in scenes], count, count, fill=HORIZON)
        self.seen = _stacked([scene.seen for scene in scenes], count, count)
        self.are_foes = self.team @ self.team[..., ::-1].swapaxes(1, 2)
        harm = self.melee + self.volley
        foes = np.maximum(1, self.are_foes.sum(2))
        # By Lanchester's law: the root of the harm that it deals, over the harm that it takes.
        self.power = self.share(np.sqrt((harm.sum(2) / foes + 0.02) / (harm.sum(1) / foes + 0.02)))

    def by_side(self, amount: Any) -> Any:
        return (amount[..., None] * self.team).sum(1)

    def share(self, amount: Any) -> Any:
        return amount * (self.team / np.maximum(1e-6, self.by_side(amount))[:, None]).sum(2)

    def threats(self) -> Any:
        """By attacker and target: five kinds of reach, two harms, and then four harms that are within reach."""
        gaps = self.gaps
        charge, stride, reach = (each[..., None] for each in (self.charge, self.stride, self.range))
        vigour = self.models_left[..., None] / np.maximum(0.05, self.left)[:, None]
        melee, volley = np.minimum(1.5, self.melee * vigour), np.minimum(1.5, self.volley * vigour)
        may_charge = _soft((charge - gaps) / 4)
        from_here = _soft((charge - stride - gaps) / 3)
        in_range = _soft(reach - gaps) * self.seen
        in_reach = _soft((reach + stride - gaps) / 2) * (reach > 0)
        reaches = _soft(2 * (charge - gaps)), may_charge, from_here, in_range, in_reach
        harms = melee * may_charge, melee * from_here, volley * in_range, volley * in_reach
        return _joined(*reaches, melee, volley, *harms) * self.meet(self.are_foes)[..., None]

    def meet(self, pairs: Any) -> Any:
        return pairs * self.present[..., None] * self.present[:, None]

    def nearest(self, pairs: Any, most: int) -> tuple[tuple[Any, ...], list[Any]]:
        """An index of each unit's nearest among some pairs, and what any neighbour is described by."""
        ids = np.argsort(self.gaps + 2 * HORIZON * (1 - pairs), axis=2, kind="stable")[..., :most]
        scenes, units = np.ogrid[: len(ids), : ids.shape[1]]
        index = scenes[..., None], units[..., None], ids
        gaps = self.gaps[index]
        strength = self.power * self.left + 1e-3
        ratio = np.tanh(np.log(strength[index[0], ids] / strength[..., None]))
        return index, [pairs[index], gaps < 1.05, np.exp(-gaps / 3), np.exp(-gaps / 12), ratio]


def inputs_of(scenes: Sequence[Scene], units: int = 0, markers: int = 0) -> Inputs:
    """The network's inputs, with room for at least so many `units` and `markers`."""
    units = max(units, FOES, *(len(scene.units) for scene in scenes))
    markers = max(markers, 1, *(len(scene.markers) for scene in scenes))
    armies = _Armies(scenes, units)
    turn, last, stage = np.array([scene.clock for scene in scenes], dtype=np.float32).T
    rounds_left = np.maximum(0, last - turn)
    goals = _stacked([scene.markers for scene in scenes], markers)
    stake, errand, to_go = np.moveaxis(_stacked([scene.errands for scene in scenes], units), -1, 0)
    nearness = 1 / (1 + to_go / (2 * armies.pace + 1))

    threats = armies.threats()
    (rows, own, foe_ids), foes = armies.nearest(armies.meet(armies.are_foes), FOES)
    comrades = armies.meet(armies.team @ armies.team.swapaxes(1, 2) * (1 - np.eye(units, dtype=np.float32)))
    index, friends = armies.nearest(comrades, FRIENDS)
    is_led = (comrades * (armies.gaps < armies.leads[:, None])).max(2)
    claims = _claims(armies, _stacked([each.marker_gaps for each in scenes], units, markers), goals, rounds_left)

    ready = 1 - armies.marks[..., 0]
    standing = _joined(
        *(armies.present, armies.left, armies.models_left, armies.left <= 0.5, armies.cover, np.exp(-armies.room / 6)),
        *(armies.pace / 12, armies.stride / 8, armies.charge / 12, armies.range / 24, armies.wavers, armies.magic),
        *(armies.leads > 0, is_led, np.log1p(armies.wounds * armies.left) / 2, armies.models == 1),
        *(np.sqrt(armies.power), np.sqrt(armies.share(armies.price)), np.sqrt(stake), nearness * (errand > 0)),
    )
    harms = threats[..., 5:]
    risks = np.log1p(harms.sum(1)), np.log1p((harms * ready[..., None, None]).sum(1))
    prospects = 4 * (harms * (armies.power * armies.left)[:, None, :, None]).max(2)

    is_next, is_first, scored, attacks = np.moveaxis(np.array([scene.sides for scene in scenes]), -1, 0)
    lead = scored / (scored.sum(1, keepdims=True) + 2)
    strength = armies.by_side(armies.power * armies.left)
    waiting = armies.by_side(ready * (armies.left > 0))
    time = [each[:, None] for each in (rounds_left / last, np.exp(-rounds_left / 2), rounds_left == 0, 1 / (1 + turn))]
    weights = (
        goals[..., 0].sum(1),
        armies.by_side(stake),
        armies.by_side(errand),
        (goals[..., 0] * goals[..., 2]).sum(1),
    )
    sides = _joined(
        *time,
        *((stage == each)[:, None] for each in range(STAGES)),
        *(is_next, is_next[:, ::-1], is_first, is_first[:, ::-1], attacks, attacks[:, ::-1], lead - lead[:, ::-1]),
        *(strength, strength[:, ::-1], np.tanh(waiting / 4), np.tanh(waiting[:, ::-1] / 4)),
        *(np.tanh((waiting - waiting[:, ::-1]) / 2), *weights),
    )
    sizes = np.log1p(armies.team.sum(1)) / 3, np.full_like(strength, 1) * (goals[..., 0] > 0).sum(1) / 5
    return Inputs(
        units=np.concatenate([standing, armies.marks, *risks, prospects, claims.max(2)], axis=-1),
        team=armies.team,
        left=armies.left,
        foes=np.concatenate([_joined(*foes), threats[rows, own, foe_ids], threats[rows, foe_ids, own]], axis=-1),
        foe_ids=foe_ids,
        friends=_joined(*friends),
        friend_ids=index[2],
        claims=claims,
        markers=np.concatenate([goals, goals[:, :, ::-1, :2]], axis=-1),
        sides=sides,
        stakes=_joined(armies.power, armies.share(armies.price), armies.share(armies.models), stake, errand * nearness),
        banked=_joined(lead, attacks / 4),
        setting=_joined(*time, strength, *weights, *sizes).mean(1),
    )


def _claims(armies: _Armies, gaps: Numbers, goals: Numbers, rounds_left: Numbers) -> Any:
    """How each unit stands to each marker that counts."""
    counts = (goals[..., 0].sum(2) > 0)[:, None] * armies.present[..., None]
    gaps = np.where(counts > 0, gaps, HORIZON)
    pace, stride = armies.pace[..., None], armies.stride[..., None]
    moves = rounds_left[:, None, None] + 1 - armies.marks[..., :1]
    beyond = np.maximum(0, gaps)
    detour = beyond - beyond.min(2, keepdims=True)
    reaches = _soft(pace - gaps), _soft(stride - gaps), _soft((pace * moves - gaps) / 3)
    found = _joined(counts, gaps <= 0, np.exp(-beyond / 3), np.exp(-beyond / 12), *reaches, np.exp(-detour / 4))
    return found * counts[..., None].astype(np.float32)
