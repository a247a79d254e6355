"""How an attack's hits land on a unit, rolled or solved.

The rank and file save them one by one, those from 6s first. Once they have all fallen, the leader saves the rest.
That change comes in the middle of an attack, where `Blows.last` changes only between attacks.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from wartable.dice.fights import Grid
from wartable.dice.losses import Blows, solve_losses
from wartable.dice.mechanic import Fold, Mechanic, Stage, Token
from wartable.dice.roller import Handful, Rolled
from wartable.dice.solver import Chances, joint, mean, solve
from wartable.engine.events import Toll
from wartable.engine.odds import Forecast, Working
from wartable.engine.rules import Reason
from wartable.rulesets.merlin_rouge.attacks import CASUALTY, HIT, SIX, Attack
from wartable.rulesets.merlin_rouge.units import Troop


class Landed(NamedTuple):
    casualties: int
    dice: tuple[Handful, ...]
    reasons: tuple[Reason, ...]
    tolls: tuple[Toll, ...]


def _rank_and_file(target: Troop) -> int:
    """The wounds that stand between an attack and the unit's leader."""
    return target.track.ends[-2]


def _to_hit(attack: Attack) -> Mechanic:
    return Mechanic(attack.mechanic.start, attack.mechanic.stages[: -len(attack.saves)], HIT)


def _one_save(saves: tuple[Stage, ...], token: Token) -> Chances:
    return solve(Mechanic(((token, 1),), saves, CASUALTY))


def roll(throw: Callable[[Mechanic], Rolled], attack: Attack, target: Troop, taken: int) -> Landed:
    """The target has `taken` casualties already, which are still on the table."""
    if attack.on_leader is None:
        rolled = throw(attack.mechanic)
        toll = Toll.of(attack.mechanic, rolled.result, target.track.total - taken)
        return Landed(rolled.result, rolled.handfuls, attack.reasons, (toll,))

    rolled = throw(_to_hit(attack))
    dice = rolled.handfuls
    hits = [SIX] * rolled.totals.get(SIX, 0) + [HIT] * rolled.result
    standing = max(0, _rank_and_file(target) - taken)
    most_per_hit = len(_one_save(attack.saves, HIT)) - 1
    fallen = 0
    while hits and fallen < standing:
        # Saves are rolled together only while none of them could turn out to be the leader's.
        count = -(-(standing - fallen) // most_per_hit)
        saved = throw(Mechanic(_counted(hits[:count]), attack.saves, CASUALTY))
        hits = hits[count:]
        fallen += saved.result
        dice += saved.handfuls

    own_saves = tuple(replace(stage, name=f"leader's {stage.name}") for stage in attack.on_leader.saves)
    spilled = Mechanic((*_counted(hits), (CASUALTY, max(0, fallen - standing))), own_saves, CASUALTY)
    saved = throw(spilled)
    tolls = (
        Toll.of(attack.mechanic, fallen, standing),
        Toll.of(spilled, saved.result, target.track.total - taken - standing),
    )
    reasons = attack.reasons + (attack.leaders_reasons if hits else ())
    return Landed(min(fallen, standing) + saved.result, dice + saved.handfuls, reasons, tolls)


def _counted(hits: list[Token]) -> tuple[tuple[Token, int], ...]:
    return (HIT, hits.count(HIT)), (SIX, hits.count(SIX))


@lru_cache(maxsize=4096)
def _hit_chances(to_hit: Mechanic) -> Grid:
    """By the number of plain hits, and of those from 6s."""
    sixes = solve(replace(to_hit, result=SIX))
    if len(sixes) == 1:
        return solve(to_hit)[:, None]
    if not isinstance(to_hit.stages[-1], Fold):
        return joint(to_hit, (HIT, SIX))
    # Where one 6 taints them all, the hits are all of one kind.
    plain = solve(to_hit)
    chances = np.zeros((len(plain), len(sixes)))
    chances[1:, 0] = plain[1:]
    chances[0, 1:] = sixes[1:]
    chances[0, 0] = 1 - chances.sum()
    return chances


@lru_cache(maxsize=4096)
def _one_hit(saves: tuple[Stage, ...], own_saves: tuple[Stage, ...], token: Token, guard: int, total: int) -> Grid:
    """From the wounds lost before a hit to those lost after it. A last column adds up the mean casualties."""
    step = np.zeros((total + 2, total + 2))
    step[-1, -1] = 1
    for lost in range(total + 1):
        chances = _one_save(saves if lost < guard else own_saves, token)
        for casualties, chance in enumerate(chances):
            step[lost, min(total, lost + casualties)] += chance
        step[lost, -1] = mean(chances)
    return step


def _hit_by_hit(target: Troop, attacks: Iterable[Attack]) -> Iterator[tuple[Chances, float]]:
    """After each attack on a unit with a leader: the chances of the wounds lost so far, and its own mean casualties."""
    guard = _rank_and_file(target)
    total = target.track.total
    lost = np.eye(total + 1)[0]
    for attack in attacks:
        if attack.on_leader is None:
            lost = np.bincount(
                np.minimum(total, np.arange(total + len(solve(attack.mechanic)))),
                np.convolve(lost, solve(attack.mechanic)),
            ).astype(np.float64)
            yield lost, mean(solve(attack.mechanic))
            continue
        six, plain = (_one_hit(attack.saves, attack.on_leader.saves, token, guard, total) for token in (SIX, HIT))
        chances = _hit_chances(_to_hit(attack))
        after_sixes = [np.append(lost, 0)]
        for _ in range(chances.shape[1] - 1):
            after_sixes.append(after_sixes[-1] @ six)
        after = np.zeros(total + 2)
        for share in (chances @ np.array(after_sixes))[::-1]:  # Horner's rule, over the number of plain hits
            after = after @ plain + share
        lost = after[:-1]
        yield lost, float(after[-1])


def spills(attacks: Iterable[Attack]) -> bool:
    """Whether it matters which of the hits reach a leader."""
    return any(attack.on_leader for attack in attacks)


def losses(target: Troop, attacks: Sequence[Attack]) -> Chances:
    if not spills(attacks):
        return solve_losses(target.track, tuple(Blows(attack.mechanic) for attack in attacks))
    *_, (lost, _) = _hit_by_hit(target, attacks)
    return lost[: np.flatnonzero(lost)[-1] + 1]


def losses_by_chance(target: Troop, ways: Iterable[tuple[float, Sequence[Attack]]]) -> Chances:
    """Only one of the `ways` comes about, and each has its chance."""
    wounds = np.zeros(target.track.total + 1)
    for chance, attacks in ways:
        lost = losses(target, attacks)
        wounds[: len(lost)] += chance * lost
    return np.trim_zeros(wounds, "b")


def kill_chances(target: Troop, wounds: Sequence[float]) -> tuple[float, ...]:
    return tuple(target.track.kill_chances(np.array(wounds)).tolist())


def workings(target: Troop, attacks: Sequence[Attack]) -> list[Working]:
    lines = [attack.working() for attack in attacks]
    if not spills(attacks):
        return lines
    return [replace(line, damage=damage) for line, (_, damage) in zip(lines, _hit_by_hit(target, attacks), strict=True)]


def forecast(attacker: str, defender: str, kind: str, target: Troop, attacks: Sequence[Attack]) -> Forecast:
    return Forecast.of(attacker, defender, kind, target.track, losses(target, attacks), workings(target, attacks))
