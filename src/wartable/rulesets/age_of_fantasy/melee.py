"""A melee, from the defenders closing in to the winner's next move."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Literal

from wartable.engine.odds import Forecast
from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.geometry import measure
from wartable.geometry.lengths import Length, inches, whole_inches, within
from wartable.rulesets.age_of_fantasy import alternatives, grants, movement
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import (
    Attack,
    ability,
    blast_is_capped,
    forecast,
    melee_attacks,
    ravages,
    weapon_attacks,
)
from wartable.rulesets.age_of_fantasy.casualties import put_away, roll_attacks, suffer, wound_figures
from wartable.rulesets.age_of_fantasy.morale import CheckMorale
from wartable.rulesets.age_of_fantasy.singling import single_out
from wartable.rulesets.age_of_fantasy.troops import Arm, Arms, Muster, Troop, muster, troop
from wartable.toolkit.moves import follow

CLOSING_IN = inches(3)
FOLLOWING_UP = inches(3)
BACKING_OFF = inches(1)

Turn = Literal["charge", "counter", "reply"]
"""The blows of a melee: the charger's; the defender's weapons that strike first; and the defender's others."""


def is_fatigued(state: State, unit: UnitId) -> bool:
    marks = state.units[unit].marks
    return "fatigued" in marks or "shaken" in marks


def fighters(state: State, unit: UnitId, enemy: UnitId) -> tuple[int, ...]:
    gaps = measure.gaps(state.discs(unit), state.discs(enemy)).tolist()
    return tuple(index for index, gap in enumerate(gaps) if within(gap, movement.FIGHTING_RANGE))


def _situation(state: State, unit: UnitId, turn: Turn) -> v.Situation:
    length = state.units[unit].marks.get("charged_from", 0) if turn == "charge" else 0
    return v.Situation("melee", turn == "charge", fatigued=is_fatigued(state, unit), inches=length)


def blows(
    state: State, unit: UnitId, enemy: UnitId, turn: Turn, models: tuple[int, ...] | None = None
) -> tuple[Attack, ...]:
    """The attacks of the given models, or else of those who are near enough to fight."""
    models = fighters(state, unit, enemy) if models is None else models
    situation = _situation(state, unit, turn)
    return blows_of(muster(state, unit), models, muster(state, enemy), turn, situation, state.setup.options)


def blows_of(
    own: Muster, models: tuple[int, ...], target: Muster, turn: Turn, situation: v.Situation, options: Mapping[str, str]
) -> tuple[Attack, ...]:
    if turn == "charge":
        return melee_attacks(own, models, target, situation, blast_is_capped(options), options["counter-impact"])
    arms = tuple(arm for arm in own.melee_arms(models) if bool(ability(v.STRIKES_FIRST, arm[0])) == (turn == "counter"))
    attacks = weapon_attacks(arms, target.guard, situation, blast_is_capped(options))
    if arms and turn == "counter":
        return tuple(attack.citing(ability(v.STRIKES_FIRST, arms[0][0])) for attack in attacks)
    return attacks if turn == "counter" else (*attacks, *ravages(own, models, target.guard))


def forecasts(state: State, unit: UnitId, enemy: UnitId, *turns: Turn) -> list[Forecast]:
    def odds(now: State) -> Forecast:
        attacks = tuple(attack for turn in turns for attack in blows(now, unit, enemy, turn))
        return forecast(now.units[unit].name, now.units[enemy].name, "strike", troop(now, enemy), attacks)

    return [alternatives.foreseen(state, unit, alternatives.IN_MELEE, odds)]


def charge_forecasts(state: State, unit: UnitId, target: UnitId, gap: Length) -> list[Forecast]:
    """For a scratch state in which the chargers have arrived: each side's blows, before either's losses."""
    state.mark_unit(unit, charged_from=whole_inches(gap))
    if not movement.immobility(state, target) and (paths := movement.closing_in(state, target, unit, CLOSING_IN)):
        follow(state, state.units[target].figures, paths)
    return forecasts(state, unit, target, "charge") + forecasts(state, target, unit, "counter", "reply")


def _both_stand(state: State, unit: UnitId, enemy: UnitId) -> bool:
    return bool(state.units[unit].figures and state.units[enemy].figures)


class Melee(Step, frozen=True):
    charger: UnitId
    defender: UnitId

    def run(self, play: Play) -> Steps:
        state, charger, defender = play.state, self.charger, self.defender
        if not _both_stand(state, charger, defender):
            return (Consolidate(charger, defender),) if state.units[charger].figures else ()
        if muster(state, charger).most(v.IMPACT_DICE, 0, _situation(state, charger, "charge")).value:
            grants.use_own(state, defender, v.IMPACT_DENIED, situation=v.Situation("melee"))
        if not movement.immobility(state, defender):
            paths = movement.closing_in(state, defender, charger, CLOSING_IN)
            if paths and any(paths):
                movement.make_move(play, defender, paths, "{unit} closed in.")
        charge, result = Strike(charger, defender, "charge"), JudgeMelee(charger, defender)
        if not blows(state, defender, charger, "counter"):
            return charge, OfferReply(defender, charger), result
        if play.choose(_reply_choice(state, defender, charger, "counter", "reply")):
            return Strike(defender, charger, "counter"), charge, Strike(defender, charger, "reply"), result
        return charge, result


class OfferReply(Step, frozen=True):
    unit: UnitId
    enemy: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        if not _both_stand(state, self.unit, self.enemy) or not blows(state, self.unit, self.enemy, "reply"):
            return ()
        if play.choose(_reply_choice(state, self.unit, self.enemy, "reply")):
            return (Strike(self.unit, self.enemy, "reply"),)
        play.tell("{unit} did not strike back.", state.units[self.unit].controller, unit=state.units[self.unit].name)
        return ()


def _reply_choice(state: State, unit: UnitId, enemy: UnitId, *turns: Turn) -> Choose[bool]:
    record = state.units[unit]
    label = "Strike first" if "counter" in turns else "Strike back"
    gain = "It is tired already" if is_fatigued(state, unit) else "Stay fresh for a later melee"
    choices = [
        Choice("strike", label, True, odds=partial(forecasts, state, unit, enemy, *turns)),
        Choice("decline", "Do not strike", False, note=gain),
    ]
    title = f"{state.units[enemy].name} charged {record.name}"
    return Choose(side=record.controller, topic="reply", title=title, unit=unit, choices=choices)


class Strike(Step, frozen=True):
    unit: UnitId
    enemy: UnitId
    turn: Turn

    def run(self, play: Play) -> Steps:
        state = play.state
        if not _both_stand(state, self.unit, self.enemy):
            return ()
        if not blows(state, self.unit, self.enemy, self.turn):
            return ()
        alternatives.roll(play, self.unit, alternatives.IN_MELEE)
        if self.turn == "counter":
            grants.use_own(state, self.unit, v.STRIKES_FIRST, situation=v.Situation("melee"))
        steps = [step for arms in self._special_weapons(state) for step in self._first(play, arms)]
        if _both_stand(state, self.unit, self.enemy) and (attacks := blows(state, self.unit, self.enemy, self.turn)):
            used = tuple(arm for arms in self._special_weapons(state) for arm in arms)
            lost = self._roll(play, attacks, troop(state, self.enemy), state.units[self.enemy].name)
            steps += suffer(play, self.enemy, lost, self.unit)
            put_away(state, self.unit, used)
        alternatives.forget_rolls(state)
        return steps

    def _special_weapons(self, state: State) -> list[Arms]:
        """Those of this turn's weapons that call for a choice, each with the hands that hold it."""
        found: dict[str, Arms] = {}
        own = muster(state, self.unit)
        for arm, count in own.melee_arms(fighters(state, self.unit, self.enemy)) if own.has_choice_weapons else ():
            is_due = self.turn == "charge" or bool(ability(v.STRIKES_FIRST, arm)) == (self.turn == "counter")
            if is_due and (ability(v.LIMITED, arm) or ability(v.PICKS_A_MODEL, arm)):
                found[arm.weapon.name] = (*found.get(arm.weapon.name, ()), (arm, count))
        return list(found.values())

    def _first(self, play: Play, arms: Arms) -> Steps:
        """A Limited weapon may be kept back, and one that picks a model strikes before the others."""
        state, arm, record = play.state, arms[0][0], play.state.units[self.unit]
        if not _both_stand(state, self.unit, self.enemy):
            return ()
        if limited := ability(v.LIMITED, arm):
            choices = [Choice("use", f"Use {arm.weapon.name}", True), Choice("keep", "Keep it for later", False)]
            if not play.choose(
                Choose(side=record.controller, topic="limited", title=str(limited[0]), unit=self.unit, choices=choices)
            ):
                put_away(state, self.unit, arms, v.HELD_BACK)
                return ()
        return self._single_out(play, arms) if ability(v.PICKS_A_MODEL, arm) else ()

    def _single_out(self, play: Play, arms: Arms) -> Steps:
        """Each copy of the weapon picks a model in turn, until the rest are sent at the unit as a whole."""
        state = play.state
        waiting = [arm for arm, count in arms for _ in range(count)]
        steps: list[Step] = []
        while waiting and _both_stand(state, self.unit, self.enemy):
            dice = partial(self._picked_dice, state, ((waiting[0], 1),))
            figure, victim, attacks = single_out(play, self.unit, self.enemy, waiting[0].weapon.name, dice)
            if figure is None:
                break
            del waiting[0]
            grants.use_own(state, self.unit, v.PICKS_A_MODEL, situation=v.Situation("melee"))
            lost = self._roll(play, attacks, victim, state.figures[figure].name)
            steps += wound_figures(play, self.enemy, {figure: lost} if lost else {})
        if _counted(waiting) == arms:
            return steps
        if waiting and _both_stand(state, self.unit, self.enemy):
            whole = troop(state, self.enemy)
            lost = self._roll(play, self._dice(state, _counted(waiting), whole), whole, state.units[self.enemy].name)
            steps += suffer(play, self.enemy, lost, self.unit)
        put_away(state, self.unit, arms)
        put_away(state, self.unit, arms, v.HELD_BACK)
        return steps

    def _dice(self, state: State, arms: Arms, victim: Troop) -> tuple[Attack, ...]:
        situation = _situation(state, self.unit, self.turn)
        return weapon_attacks(arms, victim.muster.guard, situation, blast_is_capped(state.setup.options))

    def _picked_dice(self, state: State, arms: Arms, victim: Troop) -> tuple[Attack, ...]:
        picks = ability(v.PICKS_A_MODEL, arms[0][0])
        return tuple(attack.citing(picks) for attack in self._dice(state, arms, victim))

    def _roll(self, play: Play, attacks: tuple[Attack, ...], victim: Troop, name: str) -> int:
        record, template = (
            play.state.units[self.unit],
            "{unit} struck {target} with {weapon}: {count:attack}, {wounds:wound}.",
        )
        lost = roll_attacks(play, attacks, victim, template, (self.unit, self.enemy), unit=record.name, target=name)
        play.state.mark_unit(self.unit, struck=1, dealt=record.marks.get("dealt", 0) + lost)
        return lost


def _counted(arms: Iterable[Arm]) -> Arms:
    return tuple(Counter(arms).items())


class JudgeMelee(Step, frozen=True):
    charger: UnitId
    defender: UnitId

    def run(self, play: Play) -> Steps:
        state, units = play.state, (self.charger, self.defender)
        dealt = [state.units[unit].marks.get("dealt", 0) for unit in units]
        for unit in units:
            marks = state.units[unit].marks
            state.mark_unit(unit, fatigued="fatigued" in marks or "struck" in marks, fought=1, struck=0, dealt=0)
        if not _both_stand(state, *units):
            return (Consolidate(*units),)
        fear = [muster(state, unit).each(v.MELEE_SCORE) for unit in units]
        scores = [wounds + sum(r.value for r in models) for wounds, models in zip(dealt, fear, strict=True)]
        reasons = tuple(reason for models in fear for model in models for reason in model.reasons)
        for unit in units:
            grants.use_own(state, unit, v.MELEE_SCORE)
        if scores[0] == scores[1]:
            play.tell("The melee was drawn, {score} all.", reasons=reasons, score=scores[0])
            return (Consolidate(*units),)
        winner, loser = units if scores[0] > scores[1] else units[::-1]
        record = state.units[winner]
        template = "{unit} won the melee, {high} to {low}."
        play.tell(template, record.controller, reasons=reasons, unit=record.name, high=max(scores), low=min(scores))
        return CheckMorale(loser, lost_melee=True, attacked=True), Consolidate(*units)


class Consolidate(Step, frozen=True):
    charger: UnitId
    defender: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        grants.spend(state)
        afterwards = [step for unit in (self.charger, self.defender) for step in v.HAS_FOUGHT.responses(state, unit)]
        if _both_stand(state, self.charger, self.defender):
            paths = movement.backing_off(state, self.charger, self.defender, BACKING_OFF)
            if paths and any(paths):
                movement.make_move(play, self.charger, paths, "{unit} backed off.")
            return afterwards
        for unit in (self.charger, self.defender):
            if state.units[unit].figures and not movement.immobility(state, unit):
                title = f"{state.units[unit].name}: follow up"
                move = movement.unit_move(
                    state, unit, topic="follow-up", title=title, action="following up", reach=FOLLOWING_UP
                )
                if any(paths := play.ask(move).paths):
                    movement.make_move(play, unit, paths, "{unit} followed up {far:in}.")
        return afterwards
