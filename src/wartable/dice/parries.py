"""The odds of several weapons' hits, when the target rolls once against them all to cancel the first few.

The number cancelled depends on every weapon's hits, the last included. So each number is supposed in turn and carried
through the weapons, and is weighed by its chance only at the end, when the hits are known.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wartable.dice.losses import Blows, Track, solve_losses
from wartable.dice.mechanic import Mechanic, Token, successes
from wartable.dice.pacing import paced
from wartable.dice.solver import Chances, joint, solve


class Hits(NamedTuple):
    """One weapon's dice to hit, whose result is its plain hits. Its `keen` hits are worse, and are cancelled first.

    `harms` are what one keen hit and one plain hit go on to do.
    """

    mechanic: Mechanic
    keen: Token
    harms: tuple[Blows, Blows]


def after_parries(track: Track, losses: Chances, weapons: Sequence[Hits], dice: int, need: int) -> Chances:
    """The `losses`, once the weapons have struck. The target rolls its `dice`, but no more than there are hits."""
    hits = [_hits(weapon.mechanic, weapon.keen) for weapon in weapons]
    dice = min(dice, sum(sum(each.shape) - 2 for each in hits))
    ways = np.zeros((dice + 1, dice + 1, track.total + 1))  # by hits cancelled, hits so far, and wounds lost
    ways[:, 0, : len(losses)] = losses
    for weapon, chances in zip(weapons, hits, strict=True):
        ways = _after_weapon(track, ways, weapon, chances)
    found: Chances = np.einsum("ch,chl->l", _cancelled(dice, need), ways)
    return found[: np.flatnonzero(found).max(initial=0) + 1]


@lru_cache(maxsize=1024)
def _hits(mechanic: Mechanic, keen: Token) -> Chances:
    """The chances of each number of keen hits (rows) and plain ones (columns)."""
    return solve(mechanic)[None] if keen == mechanic.result else joint(mechanic, (keen, mechanic.result))


@lru_cache(maxsize=256)
def _cancelled(dice: int, need: int) -> Chances:
    """The chance of cancelling each number of hits (rows), for each number of dice rolled (columns)."""
    return np.array([np.pad(solve(successes("", rolled, need)), (0, dice - rolled)) for rolled in range(dice + 1)]).T


def _after_weapon(track: Track, ways: Chances, weapon: Hits, hits: Chances) -> Chances:
    most = len(ways) - 1
    cancelled, so_far = np.meshgrid(np.arange(most + 1), np.arange(most + 1), indexing="ij")
    spare = np.maximum(cancelled - so_far, 0)
    landing, totals = _landing(weapon.mechanic, weapon.keen, most)
    # Once a hit lands, every cancel has been used: so the hits that land say how many there have been.
    by_landed = np.zeros((sum(hits.shape) - 1, *ways.shape))
    turn = track.total - weapon.harms[1].last[0] if weapon.harms[1].last else track.total + 1
    late = np.arange(track.total + 1) >= turn
    for rows, wounds_left in ((~late, track.total), (late, 0)):
        if not (struck := ways * rows).any():
            continue
        keen, plain = (_step(track, harm.against(wounds_left)) for harm in weapon.harms)
        for keen_hits in paced(range(len(hits))):
            now = struck
            for plain_hits in range(np.flatnonzero(landing[:, keen_hits].any(axis=0)).max(initial=-1) + 1):
                by_landed[keen_hits + plain_hits] += now * landing[spare, keen_hits, plain_hits][..., None]
                now = now @ plain
            struck = struck @ keen
    found = np.zeros(ways.shape)
    for landed, part in enumerate(by_landed[1:], 1):
        found += _recounted(part, so_far + spare + landed)
    for count, chance in enumerate(totals[: most + 1]):
        found += _recounted(ways * (chance * (count <= spare))[..., None], so_far + count)
    return found


def _recounted(ways: Chances, hits: NDArray[np.int64]) -> Chances:
    """Moves each way to its new count of hits. Past the target's dice, more make no difference."""
    most = len(ways) - 1
    moved: Chances = (np.minimum(hits, most)[:, None] == np.arange(most + 1)[:, None]) @ ways
    return moved


@lru_cache(maxsize=1024)
def _landing(mechanic: Mechanic, keen: Token, most: int) -> tuple[Chances, Chances]:
    """The chances of the keen and the plain hits that are left, by the cancels; and those of all the hits scored."""
    hits = _hits(mechanic, keen)
    keens, plains = np.indices(hits.shape)
    landing = np.zeros((most + 1, *hits.shape))
    for spare, left in enumerate(landing):
        np.add.at(left, (np.maximum(keens - spare, 0), np.maximum(plains - np.maximum(spare - keens, 0), 0)), hits)
    return landing, np.bincount((keens + plains).ravel(), hits.ravel()).astype(np.float64)


@lru_cache(maxsize=1024)
def _step(track: Track, blows: Blows) -> Chances:
    """What one hit does: the chances of the wounds lost after it, by those lost before."""
    blows = Blows(blows.mechanic, blows.each)  # a weapon that starts on the rank and file ends as it began
    step = np.eye(track.total + 1)
    for lost in range(track.total):
        chances = solve_losses(track.after(lost), (blows,))
        step[lost, lost : lost + len(chances)] = chances
    return step
