"""Who may charge whom, the roll, and the move into contact."""

from functools import cache, lru_cache

from msgspec.structs import replace

from wartable.dice.mechanic import Die, Fold, Mechanic, Stage, Totals
from wartable.dice.solver import solve
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import UnitId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import INCH, Length, inches, within
from wartable.rulesets.merlin_rouge import engagement, marks, melee, movement, shooting, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.fighters import fighter
from wartable.rulesets.merlin_rouge.morale import morale_test, passes_test
from wartable.rulesets.merlin_rouge.profiles import KEEP_FROM_ENEMY
from wartable.rulesets.merlin_rouge.units import Troop, troop
from wartable.table import table_of
from wartable.table.orders import Berth, MoveOrder, Toward
from wartable.toolkit.enemies import enemy_units
from wartable.toolkit.moving import tell_move
from wartable.toolkit.phases import DONE

_FACES = ("1", "2", "3", "4", "5", "6")


class BestTwo(Fold, frozen=True):
    """Adds the two highest dice, given how many show each face."""

    def apply(self, counts: tuple[int, ...]) -> Totals:
        faces = [face for face, count in enumerate(counts, start=1) for _ in range(count)]
        return {"pip": sum(faces[-2:])}


@cache
def _best_two_of(dice: int) -> Mechanic:
    die = Die("die", tuple((face,) for face in _FACES))
    return Mechanic(
        (("die", dice),),
        (Stage("charge" if dice == 2 else "charge, best two", (die,)), BestTwo("Best two", _FACES, None)),
        "pip",
    )


def charge_roll(models: Troop) -> tuple[Mechanic, Length]:
    """A unit's roll, and how far each pip takes it."""
    pip = INCH // 2 if models.body.ask(v.TOO_AFRAID_TO_CHARGE).value else INCH
    return _best_two_of(3 if models.body.ask(v.EXTRA_CHARGE_DIE).value else 2), pip


@lru_cache(maxsize=4096)
def chance_of_going(models: Troop, length: Length) -> float:
    """The chance that a unit's roll takes it so far."""
    roll, pip = charge_roll(models)
    return float(sum(chance for pips, chance in enumerate(solve(roll).tolist()) if within(length, pips * pip)))


def charge_range(state: State) -> Length:
    return inches(state.ruleset.numbers.charge_range)


def finds(state: State, unit: UnitId, target: UnitId, reach: Length) -> bool:
    """Whether a unit sees some model of the target within `reach`. A flyer needs no sight."""
    table = table_of(state)
    if troop(state, unit).all_have(v.FLIES):
        return table.within(unit, target, reach)
    return bool(table.in_range(unit, target, reach, terrain.SIGHT))


class Charge(Step, frozen=True):
    unit: UnitId
    target: UnitId

    def chance_of_reaching(self, state: State) -> float:
        """The chance that its roll covers the gap, over open ground."""
        models = troop(state, self.unit)
        _, pip = charge_roll(models)
        lengths = range(2 * pip, 13 * pip, pip)
        return chance_of_going(models, table_of(state).range_band(self.unit, self.target, lengths))

    def chance_in_words(self, state: State) -> str:
        text = f"{self.chance_of_reaching(state):.0%} to reach over open ground"
        if self.terror(state):
            text += f", after a Morale Test that it is {1 - morale_test(fighter(state, self.unit)).fails:.0%} to pass"
        return text

    def forecasts(self, state: State) -> list[Forecast]:
        return [
            melee.forecast(state, self.unit, self.target, charged=True),
            melee.forecast(state, self.target, self.unit),
        ]

    def run(self, play: Play) -> Steps:
        state = play.state
        table = table_of(state)
        record = state.units[self.unit]
        models = troop(state, self.unit)
        DONE.set(state, self.unit)
        if not self._dares(play, self.terror(state)):
            return ()
        roll, pip = charge_roll(models)
        rolled = play.roll(roll, self.unit, self.target)
        reach = rolled.result * pip
        order, terror = self._way_in(state, reach)
        play.tell(
            "{unit} charged at {target}{gap}, rolling {reach:in}" + ("." if order else ": not enough."),
            record.controller,
            dice=rolled.handfuls,
            reasons=self._reasons(state),
            unit=record.name,
            target=state.units[self.target].name,
            gap=f", {table.how_far(self.unit, self.target)}" if table.measures else "",
            reach=reach,
        )
        if order and self._dares(play, terror):
            travel = table.force(order)
            reasons = movement.ground_reasons(models, travel)
            target = state.units[self.target].name
            tell_move(play, self.unit, travel, "{unit} moved into Combat with {target}.", reasons, target=target)
            marks.CHARGED.set(state, self.unit)
            marks.MOVED.set(state, self.unit)
            engagement.relink(state, self.unit)
        return ()

    def terror(self, state: State) -> tuple[Reason, ...]:
        """Why the unit must pass a Morale Test to charge; empty if it need not."""
        terror = troop(state, self.target).any_has(v.TERRIFIES)
        return () if terror and self._boldness(state) else terror

    def _dares(self, play: Play, terror: tuple[Reason, ...]) -> bool:
        if not terror:
            return True
        reasons = terror + troop(play.state, self.unit).only_leader_has(v.CHARGES_WITHOUT_A_TEST)
        return passes_test(play, self.unit, "{unit} found the nerve to charge", "{unit} dared not charge", reasons)

    def _boldness(self, state: State) -> tuple[Reason, ...]:
        """The rules that spare the unit a test to charge the Terrifying."""
        unit = fighter(state, self.unit)
        return unit.ask(unit.troop.body, v.CHARGES_WITHOUT_A_TEST).reasons

    def _reasons(self, state: State) -> tuple[Reason, ...]:
        models = troop(state, self.unit)
        reasons = (
            *models.body.ask(v.EXTRA_CHARGE_DIE).reasons,
            *models.body.ask(v.TOO_AFRAID_TO_CHARGE).reasons,
            *models.only_leader_has(v.EXTRA_CHARGE_DIE),
        )
        if troop(state, self.target).any_has(v.TERRIFIES):
            reasons += self._boldness(state)
        return reasons

    def _way_in(self, state: State, reach: Length) -> tuple[MoveOrder | None, tuple[Reason, ...]]:
        """The move into contact, if there is one, and why the unit must still pass a Morale Test to make it.

        It keeps out of Combat with Terrifying bystanders if it can. If it cannot, it must test to charge them too.
        """
        table = table_of(state)
        order = MoveOrder(**movement.moving(state, self.unit, reach), goal=Toward((self.target,)))
        feared = self._feared_bystanders(state)
        wary = replace(order, berths=dict.fromkeys(feared, Berth(stopping=KEEP_FROM_ENEMY)))
        if table.can_do(wary):
            return wary, ()
        in_the_way = table.units_within(self.unit, feared, reach + KEEP_FROM_ENEMY) if feared else []
        if not in_the_way or not table.can_do(order):
            return None, ()
        terror = (reason for enemy in in_the_way for reason in troop(state, enemy).any_has(v.TERRIFIES))
        return order, tuple(dict.fromkeys(terror))

    def _feared_bystanders(self, state: State) -> list[UnitId]:
        """The Terrifying enemies to keep clear of. There are none if the unit needs no test, or has passed one."""
        terrifying = [each for each in enemy_units(state, self.unit) if troop(state, each).any_has(v.TERRIFIES)]
        if not terrifying or self.target in terrifying or self._boldness(state):
            return []
        return terrifying


def charges(state: State, unit: UnitId) -> list[Charge]:
    body = troop(state, unit).body
    afraid = body.ask(v.TOO_AFRAID_TO_CHARGE).value and not body.ask(v.EXTRA_CHARGE_DIE).value
    if afraid or body.ask(v.CANNOT_CHARGE).value or not shooting.can_attack(state, unit):
        return []
    reach = charge_range(state)
    near = table_of(state).units_within(unit, enemy_units(state, unit), reach)
    return [Charge(unit, enemy) for enemy in near if finds(state, unit, enemy, reach)]
