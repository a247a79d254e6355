"""How an attack's hits land on a unit, rolled or solved.

The rank and file save them one by one, those from 6s first. Once they have all fallen, the leader saves the rest. That
can happen in the middle of an attack, so `Blows.last`, which changes only between attacks, will not do.
"""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from wartable.dice.losses import Blows, solve_losses
from wartable.dice.mechanic import Mechanic, Token
from wartable.dice.roller import Handful, Rolled
from wartable.dice.solver import Chances, solve
from wartable.dice.spilling import Saves, Spilling, losses_in_turn, one_of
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
    most_per_hit = len(solve(Mechanic(((HIT, 1),), attack.saves, CASUALTY))) - 1
    fallen = 0
    while hits and fallen < standing:
        # Saves are rolled together only while none of them could turn out to be the leader's.
        count = ceil((standing - fallen) / most_per_hit)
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


def _solvable(attack: Attack) -> Mechanic | Spilling:
    if attack.on_leader is None:
        return attack.mechanic
    return Spilling(_to_hit(attack), SIX, Saves(attack.saves, attack.on_leader.saves, CASUALTY))


def spills(attacks: Iterable[Attack]) -> bool:
    """Whether it matters which of the hits reach a leader."""
    return any(attack.on_leader for attack in attacks)


def losses(target: Troop, attacks: Sequence[Attack]) -> Chances:
    if not spills(attacks):
        return solve_losses(target.track, tuple(Blows(attack.mechanic) for attack in attacks))
    after_each = [lost for lost, _ in losses_in_turn(target.track, map(_solvable, attacks))]
    return after_each[-1]


def losses_by_chance(target: Troop, ways: Iterable[tuple[float, Sequence[Attack]]]) -> Chances:
    """Only one of the `ways` comes about, and each has its chance."""
    return one_of((chance, losses(target, attacks)) for chance, attacks in ways)


def workings(target: Troop, attacks: Sequence[Attack]) -> list[Working]:
    lines = [attack.working() for attack in attacks]
    if not spills(attacks):
        return lines
    solved = losses_in_turn(target.track, map(_solvable, attacks))
    return [replace(line, damage=damage) for line, (_, damage) in zip(lines, solved, strict=True)]


def forecast(attacker: str, defender: str, kind: str, target: Troop, attacks: Sequence[Attack]) -> Forecast:
    return Forecast.of(attacker, defender, kind, target.track, losses(target, attacks), workings(target, attacks))
