"""Morale Tests, and the flight of a unit that has lost too many."""

from functools import lru_cache
from typing import NamedTuple

from wartable.dice.mechanic import Fold, Mechanic, Stage, Totals
from wartable.dice.solver import solve
from wartable.engine.modifiers import Reckoning
from wartable.engine.play import Play
from wartable.engine.records import GONE, UnitId
from wartable.engine.rules import Reason
from wartable.rulesets.merlin_rouge import marks
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import die_of
from wartable.rulesets.merlin_rouge.fighters import Fighter, fighter
from wartable.rulesets.merlin_rouge.units import attached_leader
from wartable.toolkit.sequences import Fate


class Nerve(Fold, frozen=True):
    """Compares two dice's pips with the total that is `needed`."""

    needed: int

    def apply(self, counts: tuple[int, ...]) -> Totals:
        return {"passed" if counts[0] >= self.needed else "failed": 1}


class MoraleTest(NamedTuple):
    """The mechanic turns two "test" tokens into one "passed" or "failed". A unit that fails for its losses flees."""

    morale: int
    mechanic: Mechanic
    reasons: tuple[Reason, ...]
    fate: Fate = "flees"

    @property
    def fails(self) -> float:
        return float(solve(self.mechanic)[0])


@lru_cache(maxsize=4096)
def morale_of(unit: Fighter) -> Reckoning:
    """A unit's Morale, or its leader's if that is higher."""
    each = (unit.ask(kit, v.MORALE, kit.profile.troop.morale) for kit, _ in unit.troop.groups)
    return max(each, key=lambda found: found.value)


def needed_by(morale: int, target: int) -> int:
    """The least total of two dice that passes. Two 1s always fail."""
    return max(3, target - morale)


@lru_cache(maxsize=64)
def morale_roll(needed: int) -> Mechanic:
    roll = Stage(f"Morale Test, needing {needed} or more in all", (die_of("test", "pip"),))
    return Mechanic((("test", 2),), (roll, Nerve("Morale", ("pip",), None, needed)), "passed")


def morale_test(unit: Fighter) -> MoraleTest:
    morale = morale_of(unit)
    return MoraleTest(
        morale.value, morale_roll(needed_by(morale.value, unit.troop.body.game.morale_target)), morale.reasons
    )


def _is_at_half(unit: Fighter) -> bool:
    return not unit.troop.body.profile.troop.is_single and 2 * unit.troop.models <= unit.strength


def losses_test(unit: Fighter) -> MoraleTest | None:
    """The test, if any, that a unit takes at the end of a turn in which it lost a model."""
    if not _is_at_half(unit) or unit.ask(unit.troop.body, v.IGNORES_LOSSES).value:
        return None
    return morale_test(unit)


def chance_of_flight(unit: Fighter, lost: int) -> float:
    """The chance that a unit flees, if it loses so many wounds in this turn."""
    if not unit.troop.track.ends[0] <= lost < unit.troop.track.total:
        return 0.0
    test = losses_test(unit.after(lost))
    return test.fails if test else 0.0


def passes_test(play: Play, unit: UnitId, passed: str, failed: str, reasons: tuple[Reason, ...] = ()) -> bool:
    """The unit takes a Morale Test. The templates may use `{unit}`, and the roll is told after them."""
    record = play.state.units[unit]
    test = morale_test(fighter(play.state, unit))
    rolled = play.roll(test.mechanic, unit)
    play.tell(
        (passed if rolled.result else failed) + ", rolling {total} with Morale {morale}.",
        record.controller,
        dice=rolled.handfuls,
        reasons=(*reasons, *test.reasons),
        unit=record.name,
        total=sum(rolled.handfuls[0].faces),
        morale=test.morale,
    )
    return bool(rolled.result)


def check_losses(play: Play, unit: UnitId) -> None:
    """A unit that fails flees, but its leader stays."""
    state = play.state
    if not marks.BLOODIED.is_on(state, unit):
        return
    record = state.units[unit]
    left = fighter(state, unit)
    if losses_test(left) is None:
        if _is_at_half(left):
            reasons = left.ask(left.troop.body, v.IGNORES_LOSSES).reasons
            play.tell(
                "{unit} needed no Morale Test for their losses.", record.controller, reasons=reasons, unit=record.name
            )
        return
    unheeded = left.troop.only_leader_has(v.IGNORES_LOSSES)
    if not passes_test(play, unit, "{unit} held at half strength", "{unit} broke at half strength", unheeded):
        fled = tuple(figure for figure in record.figures if figure != attached_leader(state, unit))
        state.withdraw(fled, GONE)
        play.tell("{count:model} fled from {unit}.", record.controller, fallen=fled, count=len(fled), unit=record.name)
