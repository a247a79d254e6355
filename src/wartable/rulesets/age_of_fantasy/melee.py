"""A melee, from the defenders closing in to the winner's next move."""

from collections.abc import Mapping
from functools import partial
from typing import Literal

from wartable.engine.odds import Forecast
from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.geometry import measure
from wartable.geometry.lengths import inches, within
from wartable.rulesets.age_of_fantasy import movement
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import (
    Attack,
    ability,
    blast_is_capped,
    forecast,
    melee_attacks,
    weapon_attacks,
)
from wartable.rulesets.age_of_fantasy.casualties import roll_attacks, suffer
from wartable.rulesets.age_of_fantasy.morale import CheckMorale
from wartable.rulesets.age_of_fantasy.troops import Muster, muster, troop
from wartable.toolkit.lasting import use_up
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


def blows(
    state: State, unit: UnitId, enemy: UnitId, turn: Turn, models: tuple[int, ...] | None = None
) -> tuple[Attack, ...]:
    """The attacks of the given models, or else of those who are near enough to fight."""
    models = fighters(state, unit, enemy) if models is None else models
    return blows_of(
        muster(state, unit), models, muster(state, enemy), turn, is_fatigued(state, unit), state.setup.options
    )


def blows_of(
    own: Muster, models: tuple[int, ...], target: Muster, turn: Turn, fatigued: bool, options: Mapping[str, str]
) -> tuple[Attack, ...]:
    situation = v.Situation("melee", charging=turn == "charge", fatigued=fatigued)
    if turn == "charge":
        return melee_attacks(own, models, target, situation, blast_is_capped(options), options["counter-impact"])
    arms = tuple(arm for arm in own.melee_arms(models) if bool(ability(v.STRIKES_FIRST, arm[0])) == (turn == "counter"))
    attacks = weapon_attacks(arms, target.guard, situation, blast_is_capped(options))
    if arms and turn == "counter":
        return tuple(
            Attack(a.name, a.count, a.blows, ability(v.STRIKES_FIRST, arms[0][0]) + a.reasons) for a in attacks
        )
    return attacks


def forecasts(state: State, unit: UnitId, enemy: UnitId, *turns: Turn) -> list[Forecast]:
    attacks = tuple(attack for turn in turns for attack in blows(state, unit, enemy, turn))
    return [forecast(state.units[unit].name, state.units[enemy].name, "strike", troop(state, enemy), attacks)]


def charge_forecasts(state: State, unit: UnitId, target: UnitId) -> list[Forecast]:
    """For a scratch state in which the chargers have arrived: each side's blows, before either's losses."""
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
    choices = [Choice("strike", label, True, odds=partial(forecasts, state, unit, enemy, *turns))]
    if not is_fatigued(state, unit):
        choices.append(Choice("decline", "Do not strike", False, note="Stay fresh for a later melee"))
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
        attacks = blows(state, self.unit, self.enemy, self.turn)
        if not attacks:
            return ()
        record = state.units[self.unit]
        lost = roll_attacks(
            play,
            attacks,
            troop(state, self.enemy),
            "{unit} struck {target} with {weapon}: {count:attack}, {wounds:wound}.",
            (self.unit, self.enemy),
            unit=record.name,
            target=state.units[self.enemy].name,
        )
        state.mark_unit(self.unit, struck=1, dealt=record.marks.get("dealt", 0) + lost)
        return suffer(play, self.enemy, lost, self.unit)


class JudgeMelee(Step, frozen=True):
    charger: UnitId
    defender: UnitId

    def run(self, play: Play) -> Steps:
        state, units = play.state, (self.charger, self.defender)
        dealt = [state.units[unit].marks.get("dealt", 0) for unit in units]
        for unit in units:
            marks = state.units[unit].marks
            state.mark_unit(unit, fatigued="fatigued" in marks or "struck" in marks, struck=0, dealt=0)
        if not _both_stand(state, *units):
            return (Consolidate(*units),)
        fear = [muster(state, unit).each(v.MELEE_SCORE) for unit in units]
        scores = [wounds + sum(r.value for r in models) for wounds, models in zip(dealt, fear, strict=True)]
        reasons = tuple(reason for models in fear for model in models for reason in model.reasons)
        for unit in units:
            use_up(state, reasons, unit)
        if scores[0] == scores[1]:
            play.tell("The melee was drawn, {score} all.", reasons=reasons, score=scores[0])
            return (Consolidate(*units),)
        winner, loser = units if scores[0] > scores[1] else units[::-1]
        record = state.units[winner]
        template = "{unit} won the melee, {high} to {low}."
        play.tell(template, record.controller, reasons=reasons, unit=record.name, high=max(scores), low=min(scores))
        state.mark_unit(loser, hurt=0)  # this test stands for any that its earlier wounds called for
        return CheckMorale(loser, lost_melee=True), Consolidate(*units)


class Consolidate(Step, frozen=True):
    charger: UnitId
    defender: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        if _both_stand(state, self.charger, self.defender):
            paths = movement.backing_off(state, self.charger, self.defender, BACKING_OFF)
            if paths and any(paths):
                movement.make_move(play, self.charger, paths, "{unit} backed off.")
            return ()
        for unit in (self.charger, self.defender):
            if state.units[unit].figures and not movement.immobility(state, unit):
                title = f"{state.units[unit].name}: follow up"
                move = movement.unit_move(
                    state, unit, topic="follow-up", title=title, action="following up", reach=FOLLOWING_UP
                )
                if any(paths := play.ask(move).paths):
                    movement.make_move(play, unit, paths, "{unit} followed up {far:in}.")
        return ()
