"""Charges: Focused or Disordered (H1 to H4), or in the standard game rolled first and aimed afterwards."""

from collections.abc import Sequence
from functools import lru_cache, partial

from wartable.dice.mechanic import total
from wartable.dice.solver import solve
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import Length, in_inches, inches, whole_inches
from wartable.rulesets.age_of_sigmar import aiming, attacks, combat, engagement, leadership, movement, shooting
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.movement import BASED, ChargeMove
from wartable.rulesets.age_of_sigmar.rules import core, house
from wartable.rulesets.age_of_sigmar.troops import Troop, numbers, troop
from wartable.toolkit import links

DISTANCE = total("charge", 2)


@lru_cache(maxsize=64)
def _chance(need: int, rerolled: bool) -> float:
    once = float(solve(DISTANCE)[max(0, need) :].sum())
    return once + rerolled * (1 - once) * once


def chance_of_reaching(models: Troop, gap: float) -> float:
    """Over open ground."""
    return _chance(whole_inches(gap - BASED) - models.ask(v.TO_CHARGE).value, bool(models.ask(v.REROLLS_CHARGES).value))


def in_range(state: State, unit: UnitId) -> list[UnitId]:
    if shooting.is_spent(state, unit) or engagement.foes(state, unit):
        return []
    return engagement.enemies_within(state, unit, inches(numbers(state).charge_range))


def _forecasts(state: State, unit: UnitId, target: UnitId) -> list[Forecast]:
    """Each side's blows, if every model reached."""
    found = []
    for one, another in ((unit, target), (target, unit)):
        now = v.Situation(
            "melee", one == unit, target_in_cover=one == unit and aiming.has_cover(state, target, shot=False)
        )
        dice = attacks.weapon_attacks(
            troop(state, one).all_arms(missile=False), troop(state, another), now, state.setup.options
        )
        names = state.units[one].name, state.units[another].name
        found.append(attacks.forecast(*names, "strike", troop(state, another), dice))
    return found


def _choice(state: State, unit: UnitId, key: str, label: str, step: Step, target: UnitId) -> Choice[Step]:
    gap = state.gaps(unit)[target]
    note = f"{in_inches(gap)}: {chance_of_reaching(troop(state, unit), gap):.0%} to reach over open ground"
    if not key.startswith("charge-"):
        return Choice(key, label, step, note)
    return Choice(key, label, step, note, target, partial(_forecasts, state, unit, target))


def charges(state: State, unit: UnitId) -> list[Choice[Step]]:
    near, marks, options = in_range(state, unit), state.units[unit].marks, state.setup.options
    if not near:
        return []
    if not house.in_force(options, "charges"):
        return [_choice(state, unit, "roll", "Roll to charge", Charge(unit), near[0])]
    choices = [
        _choice(state, unit, f"charge-{enemy}", f"Charge {state.units[enemy].name}", Charge(unit, enemy), enemy)
        for enemy in near
        if "shot" not in marks or f"shot_{enemy}" in marks
    ]
    if "shot" not in marks or options["disordered-after-shooting"] == "on":
        choices.append(_choice(state, unit, "disordered", "A Disordered charge", Charge(unit), near[0]))
    return choices


def _brace(play: Play, unit: UnitId) -> None:
    """H10: a unit that is charged is a step quicker if it is fresh."""
    state, record = play.state, play.state.units[unit]
    if "fresh" in record.marks:
        state.mark_unit(unit, braced=1)
    elif house.in_force(state.setup.options, "initiative"):
        if "routing" in record.marks:
            why = "it was routing"
        else:
            why = "it ran or charged in its last turn" if "winded" in record.marks else "it was already in a combat"
        reasons = (house.STRIKE_ORDER.unmet(f"no step quicker, as {why}"),)
        play.tell("{unit} could not brace for it.", record.controller, reasons=reasons, unit=record.name)


class Charge(Step, frozen=True):
    """With no `target` it is Disordered or, in the standard game, aimed after the roll."""

    unit: UnitId
    target: UnitId | None = None

    def run(self, play: Play) -> Steps:
        state, record, models = play.state, play.state.units[self.unit], troop(play.state, self.unit)
        housed, bonus = house.in_force(state.setup.options, "charges"), models.ask(v.TO_CHARGE)
        rule = core.CHARGING if not housed else house.DISORDERED_CHARGE if self.target is None else house.FOCUSED_CHARGE
        state.mark_unit(self.unit, done=1)
        rerolls = models.ask(v.REROLLS_CHARGES)
        for attempt in range(2 if rerolls.value else 1):
            rolled = play.roll(DISTANCE)
            reach = inches(max(0, rolled.result + bonus.value))
            moves = [move for move in self._moves(state, reach) if move.shortest]
            missed_a_reroll = not moves and not rerolls.value
            again = rerolls.reasons if attempt or missed_a_reroll else ()
            play.tell(
                "{unit} rolled {reach:in} to charge{whom}" + ("." if moves else ": not enough."),
                record.controller,
                dice=rolled.handfuls,
                reasons=(rule.reason(), *bonus.reasons, *again),
                unit=record.name,
                reach=reach,
                whom="" if self.target is None else f" {state.units[self.target].name}",
            )
            if moves:
                return self._go_in(play, moves)
        return ()

    def _moves(self, state: State, reach: Length) -> list[ChargeMove]:
        near = engagement.enemies_within(state, self.unit, reach + BASED)
        if self.target is not None:
            aims: Sequence[Sequence[UnitId]] = [[self.target]]
        else:
            aims = [near] if near and house.in_force(state.setup.options, "charges") else [[enemy] for enemy in near]
        title, hint = f"{state.units[self.unit].name}: charge", "This is the shortest way in. Drag it to take another."
        return [
            movement.charge_move(
                state,
                self.unit,
                aim,
                reach,
                focused=self.target is not None,
                title=title,
                hint=hint,
                then=partial(combat.blow_forecasts, unit=self.unit, targets=aim),
            )
            for aim in aims
        ]

    def _go_in(self, play: Play, moves: list[ChargeMove]) -> Steps:
        state, side = play.state, play.state.units[self.unit].controller
        housed = house.in_force(state.setup.options, "charges")
        choices = [
            Choice(
                f"charge-{enemy}",
                f"Charge {state.units[enemy].name}",
                move,
                "",
                enemy,
                partial(_forecasts, state, self.unit, enemy),
            )
            for move in moves
            for enemy in move.targets[:1]
        ]
        move = play.choose(Choose(side=side, topic="charge-at", title="Charge whom?", unit=self.unit, choices=choices))
        answer = next(move.candidates()) if housed and self.target is None else play.ask(move)
        movement.make_move(play, self.unit, answer.paths, "{unit} charged {far:in}.", (house.LOCKED.reason(),) * housed)
        state.mark_unit(self.unit, charged=1, winded=1)
        reached = [
            enemy for enemy in engagement.enemies_within(state, self.unit, BASED) if not housed or enemy in move.targets
        ]
        for enemy in reached:
            _brace(play, enemy)
            if housed:
                links.link(state, self.unit, enemy)
        links.refresh(state)
        return [leadership.StandOrFall(enemy) for enemy in reached if leadership.is_routing(state, enemy)]
