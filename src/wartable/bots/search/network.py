"""The learned value. It foretells what will be left of each unit and who will hold each marker, and weighs those.

A battle has only one result but many such fates, so they can be learned from far fewer battles. The same code runs on
NumPy in play and on JAX in training: `xp` is either.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from wartable.bots.search.features import Inputs

WIDTH = 32
ROUNDS = 2
"""How many times units hear of their neighbours."""

Layer = Callable[[str, Any, int], Any]
"""Multiplies its input by the weights of that name, and adds their bias, to give so many outputs."""


class Fates(NamedTuple):
    """As logs of odds: the share of each unit's present wounds that it keeps, and each side's hold on each marker."""

    kept: Any
    held: Any


def chance_of(xp: Any, log_odds: Any) -> Any:
    return 0.5 + 0.5 * xp.tanh(log_odds / 2)


def fates_of(xp: Any, layer: Layer, inputs: Inputs) -> Fates:
    def hidden(name: str, *parts: Any) -> Any:
        return xp.maximum(0, layer(name, xp.concatenate(parts, axis=-1), WIDTH))

    def heard(name: str, units: Any, pairs: Any, ids: Any) -> Any:
        theirs = layer(f"{name} other", units, WIDTH)[xp.arange(len(ids))[:, None, None], ids]
        own = layer(f"{name} own", units, WIDTH)[:, :, None]
        return (xp.maximum(0, layer(name, pairs, WIDTH) + theirs + own) * pairs[..., :1]).sum(2) / 2

    units = hidden("units", inputs.units, inputs.team @ inputs.sides)
    for number in range(ROUNDS):
        foes = heard(f"foes {number}", units, inputs.foes, inputs.foe_ids)
        friends = heard(f"friends {number}", units, inputs.friends, inputs.friend_ids)
        units = units + hidden(f"round {number}", units, foes, friends)

    claims = layer("claims", inputs.claims, WIDTH) + layer("claimants", units, WIDTH)[:, :, None]
    claims = xp.maximum(0, claims) * inputs.claims[..., :1]
    pooled = xp.swapaxes(inputs.team, 1, 2)[:, None] @ xp.swapaxes(claims, 1, 2) / 2
    sides = xp.broadcast_to(inputs.sides[:, None], (*pooled.shape[:3], inputs.sides.shape[-1]))
    markers = hidden("markers", pooled, pooled[:, :, ::-1], inputs.markers, sides)
    return Fates(layer("kept", units, 1)[..., 0], layer("held", hidden("holding", markers), 1)[..., 0])


def lead_of(xp: Any, layer: Layer, inputs: Inputs, fates: Fates, randomness: Any) -> Any:
    """Red's log of the odds of winning, between players who give a share `randomness` of their orders at random.

    No fate can weigh against the side that it favours.
    """
    left = inputs.left * chance_of(xp, fates.kept)
    forces = xp.swapaxes(inputs.team, 1, 2) @ (inputs.stakes * left[..., None])
    ground = (inputs.markers[..., 0] * chance_of(xp, fates.held)).sum(1)[..., None]
    terms = xp.concatenate([forces, ground, inputs.banked[..., :1]], axis=-1)
    setting = xp.tanh(layer("setting", xp.concatenate([inputs.setting, randomness[:, None]], axis=-1), 8))
    weights = xp.logaddexp(0, layer("weights", setting, terms.shape[-1]))
    edge = layer("edge", setting, 1)[:, 0] * (inputs.banked[:, 0, 1] - inputs.banked[:, 1, 1])
    return 3 * (weights * (terms[:, 0] - terms[:, 1])).sum(-1) + edge
