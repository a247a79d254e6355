"""The odds of hits that fall on a unit one by one, where its last figure saves differently from the rest."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from wartable.dice.fights import Grid
from wartable.dice.losses import Track
from wartable.dice.mechanic import Fold, Mechanic, Stage, Token
from wartable.dice.solver import NOTHING, Chances, capped, joint, mean, solve, together


class Saves(NamedTuple):
    """The stages that turn a hit into tokens of `wound`: for the `rest` of a unit, and for its `last` figure."""

    rest: tuple[Stage, ...]
    last: tuple[Stage, ...]
    wound: Token


class Spilling(NamedTuple):
    """The result of `to_hit` is plain hits. It may also make `special` hits, which land first."""

    to_hit: Mechanic
    special: Token
    saves: Saves


def losses_in_turn(track: Track, attacks: Iterable[Mechanic | Spilling]) -> Iterator[tuple[Chances, float]]:
    """Gives, after each attack, the chances of the wounds lost so far, and the mean wounds of that attack alone."""
    lost = NOTHING
    for attack in attacks:
        if isinstance(attack, Spilling):
            lost, wounds = _hit_by_hit(track, lost, attack)
        else:
            lost = capped(together(lost, solve(attack)), track.total)
            wounds = mean(solve(attack))
        yield np.trim_zeros(lost, "b"), wounds


def one_of(ways: Iterable[tuple[float, Chances]]) -> Chances:
    """The chances of a count that comes about in just one of several ways. Each way is given with its own chance."""
    shares = [chance * counts for chance, counts in ways]
    return np.array([sum(each) for each in zip_longest(*shares, fillvalue=0.0)])


def _hit_by_hit(track: Track, lost: Chances, attack: Spilling) -> tuple[Chances, float]:
    special = _one_hit(track, attack.saves, attack.special)
    plain = _one_hit(track, attack.saves, attack.to_hit.result)
    chances = _hit_chances(attack.to_hit, attack.special)
    after_special = [np.pad(lost, (0, track.total + 2 - len(lost)))]
    for _ in range(chances.shape[1] - 1):
        after_special.append(after_special[-1] @ special)
    after = np.zeros(track.total + 2)
    for share in (chances @ np.array(after_special))[::-1]:  # Horner's rule, over the number of plain hits
        after = after @ plain + share
    return after[:-1], float(after[-1])


@lru_cache(maxsize=4096)
def _hit_chances(to_hit: Mechanic, special: Token) -> Grid:
    """The chances by the number of plain hits, and of special ones."""
    specials = solve(replace(to_hit, result=special))
    if len(specials) == 1:
        return solve(to_hit)[:, None]
    if not isinstance(to_hit.stages[-1], Fold):
        return joint(to_hit, (to_hit.result, special))
    # A fold at the end must leave the hits all of one kind.
    plain = solve(to_hit)
    chances = np.zeros((len(plain), len(specials)))
    chances[1:, 0] = plain[1:]
    chances[0, 1:] = specials[1:]
    chances[0, 0] = 1 - chances.sum()
    return chances


@lru_cache(maxsize=4096)
def _one_hit(track: Track, saves: Saves, hit: Token) -> Grid:
    """Leads from the wounds lost before a hit to those lost after it. A last column adds up the mean wounds."""
    step = np.zeros((track.total + 2, track.total + 2))
    step[-1, -1] = 1
    for lost in range(track.total + 1):
        stages = saves.rest if lost < track.ends[-2] else saves.last
        chances = solve(Mechanic(((hit, 1),), stages, saves.wound))
        for wounds, chance in enumerate(chances):
            step[lost, min(track.total, lost + wounds)] += chance
        step[lost, -1] = mean(chances)
    return step
