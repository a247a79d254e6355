"""A melee, from the defenders closing in to the winner's next move."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from wartable import missions
from wartable.engine.marks import clear
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import alternatives, grants, marks, movement, recoil, sequences, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attack_odds import forecast
from wartable.rulesets.age_of_fantasy.attacks import Attack, blast_is_capped
from wartable.rulesets.age_of_fantasy.casualties import put_away, roll_attacks, suffer, take_recoil, wound_figures
from wartable.rulesets.age_of_fantasy.melee_dice import melee_weapons
from wartable.rulesets.age_of_fantasy.models import Arm, Arms, reasons_for
from wartable.rulesets.age_of_fantasy.morale import CheckMorale
from wartable.rulesets.age_of_fantasy.sequences import Turn
from wartable.rulesets.age_of_fantasy.singling_out import single_out
from wartable.rulesets.age_of_fantasy.troops import Troop
from wartable.rulesets.age_of_fantasy.units import fighter, models_of, tracks_killers, troop
from wartable.table import table_of

CLOSING_IN = inches(3)
FOLLOWING_UP = inches(3)
BACKING_OFF = inches(1)


def fighters(state: State, unit: UnitId, enemy: UnitId) -> tuple[int, ...]:
    """The models that are near enough to fight, by their places in the unit."""
    near = table_of(state).models_within(unit, enemy, movement.fighting_range(state))
    return tuple([index for index, figure in enumerate(state.units[unit].figures) if figure in near])


def _situation(state: State, unit: UnitId, enemy: UnitId, turn: Turn) -> v.Situation:
    target = terrain.target_of(state, unit, enemy)
    return sequences.situation(fighter(state, unit), target, turn, marks.CHARGED_FROM.of(state, unit))


def blows(state: State, unit: UnitId, enemy: UnitId, turn: Turn) -> tuple[Attack, ...]:
    models = fighters(state, unit, enemy)
    situation = _situation(state, unit, enemy, turn)
    return sequences.blows(
        models_of(state, unit), models, models_of(state, enemy), turn, situation, state.setup.options
    )


def forecasts(state: State, unit: UnitId, enemy: UnitId, *turns: Turn) -> list[Forecast]:
    def odds(now: State) -> Forecast:
        attacks = tuple(attack for turn in turns for attack in blows(now, unit, enemy, turn))
        return forecast(now.units[unit].name, now.units[enemy].name, "strike", troop(now, enemy), attacks)

    return [alternatives.foreseen(state, unit, enemy, alternatives.IN_MELEE, odds)]


def charge_forecasts(state: State, unit: UnitId, target: UnitId, length: int) -> list[Forecast]:
    """Each side's blows before any losses. `state` is a scratch copy, in which the chargers have arrived."""
    marks.CHARGED_FROM.set(state, unit, to=length)
    if not movement.why_cannot_move(state, target):
        movement.close_in(state, target, unit, CLOSING_IN)
    turns = [turn for role, turn in sequences.order(models_of(state, unit)) if role == "attacker"]
    return forecasts(state, unit, target, *turns) + forecasts(state, target, unit, "counter", "reply")


def _both_stand(state: State, unit: UnitId, enemy: UnitId) -> bool:
    return bool(state.units[unit].figures and state.units[enemy].figures)


class Melee(Step, frozen=True):
    charger: UnitId
    defender: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        charger = self.charger
        defender = self.defender
        if not _both_stand(state, charger, defender):
            return (Consolidate(charger, defender),) if state.units[charger].figures else ()
        if models_of(state, charger).most(v.IMPACT_DICE, 0, _situation(state, charger, defender, "charge")).value:
            grants.use_own(state, defender, v.IMPACT_DENIED, v.BRACE, situation=v.Situation("melee"))
        if not movement.why_cannot_move(state, defender):
            travel = movement.close_in(state, defender, charger, CLOSING_IN)
            movement.note_move(play, defender, travel, "{unit} closed in.")
        first = [*v.CLOSED_IN.responses(state, charger), *v.CLOSED_IN.responses(state, defender)]
        if state.ruleset.numbers.impact_first:
            first.append(Strike(charger, defender, "impact"))
        if first:
            return *first, TradeBlows(charger, defender), JudgeMelee(charger, defender)
        return *TradeBlows(charger, defender).run(play), JudgeMelee(charger, defender)


class TradeBlows(Step, frozen=True):
    """The defenders choose whether to fight at all, just before their first blows would fall."""

    charger: UnitId
    defender: UnitId

    def run(self, play: Play) -> Steps:
        if not _both_stand(play.state, self.charger, self.defender):
            return ()
        has_counter = bool(blows(play.state, self.defender, self.charger, "counter"))
        counters = has_counter and _will_strike(play, self.defender, self.charger, "counter", "reply")
        steps: list[Step] = []
        for role, turn in sequences.order(models_of(play.state, self.charger)):
            if turn == "impact":
                continue
            if role == "attacker":
                steps.append(Strike(self.charger, self.defender, turn))
            elif counters:
                steps.append(Strike(self.defender, self.charger, turn))
            elif turn == "reply" and not has_counter:
                steps.append(OfferReply(self.defender, self.charger))
        return steps


class OfferReply(Step, frozen=True):
    unit: UnitId
    enemy: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        if not _both_stand(state, self.unit, self.enemy) or not blows(state, self.unit, self.enemy, "reply"):
            return ()
        return (Strike(self.unit, self.enemy, "reply"),) if _will_strike(play, self.unit, self.enemy, "reply") else ()


def _will_strike(play: Play, unit: UnitId, enemy: UnitId, *turns: Turn) -> bool:
    """Ask the defenders whether they fight. The log says so if they do not."""
    record = play.state.units[unit]
    strikes = play.choose(_reply_choice(play.state, unit, enemy, *turns))
    if not strikes:
        play.tell("{unit} did not strike back.", record.controller, unit=record.name)
    return strikes


def _reply_choice(state: State, unit: UnitId, enemy: UnitId, *turns: Turn) -> Choose[bool]:
    record = state.units[unit]
    label = "Strike first" if "counter" in turns else "Strike back"
    gain = "A unit that strikes is tired, and hits only on 6s for the rest of the round"
    if fighter(state, unit).fatigued:
        gain = "This gains nothing: it is tired already"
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
        if self.turn != "impact":
            alternatives.roll(play, self.unit, alternatives.IN_MELEE, [self.enemy])
            for settle in v.ATTACKING.responses(state, self.unit):
                settle(play, self.enemy, "melee")
        if self.turn in ("counter", "last"):
            hook = v.STRIKES_FIRST if self.turn == "counter" else v.STRIKES_LAST
            grants.use_own(state, self.unit, hook, situation=v.Situation("melee"))
        struck = troop(state, self.enemy)
        figures = state.units[self.enemy].figures
        steps = [step for arms in self._special_weapons(state) for step in self._first(play, arms)]
        if _both_stand(state, self.unit, self.enemy) and (attacks := blows(state, self.unit, self.enemy, self.turn)):
            used = tuple(arm for arms in self._special_weapons(state) for arm in arms)
            lost = self._roll(play, attacks, troop(state, self.enemy), state.units[self.enemy].name)
            steps += suffer(play, self.enemy, lost, self.unit)
            put_away(state, self.unit, used)
        left = [state.figures[figure].wounds for figure in figures]
        if answers := recoil.hits_back(struck, left, models_of(state, self.unit)):
            grants.use_own(state, self.enemy, v.RETALIATES, v.HITS_ON_DYING)
        steps += take_recoil(play, self.unit, answers, self.enemy)
        alternatives.forget_rolls(state)
        return steps

    def _special_weapons(self, state: State) -> list[Arms]:
        """The weapons that strike now and need a decision: those that are Limited, or that pick a model."""
        found: dict[str, Arms] = {}
        own = models_of(state, self.unit)
        for arm, count in own.melee_arms(fighters(state, self.unit, self.enemy)) if own.has_choice_weapons else ():
            strikes_now = sequences.strikes_in(arm, self.turn, fighter(state, self.unit).fatigued)
            if strikes_now and (reasons_for(v.LIMITED, arm) or reasons_for(v.PICKS_A_MODEL, arm)):
                found[arm.weapon.name] = (*found.get(arm.weapon.name, ()), (arm, count))
        return list(found.values())

    def _first(self, play: Play, arms: Arms) -> Steps:
        """A Limited weapon may be kept back, and one that picks a model strikes before the others."""
        state = play.state
        arm = arms[0][0]
        record = state.units[self.unit]
        if not _both_stand(state, self.unit, self.enemy):
            return ()
        if limited := reasons_for(v.LIMITED, arm):
            choices = [Choice("use", f"Use {arm.weapon.name}", True), Choice("keep", "Keep it for later", False)]
            if not play.choose(
                Choose(side=record.controller, topic="limited", title=str(limited[0]), unit=self.unit, choices=choices)
            ):
                put_away(state, self.unit, arms, v.HELD_BACK)
                return ()
        return self._single_out(play, arms) if reasons_for(v.PICKS_A_MODEL, arm) else ()

    def _single_out(self, play: Play, arms: Arms) -> Steps:
        """Each copy of the weapon picks a model in turn. One that picks the whole unit decides for those like it."""
        state = play.state
        waiting = [arm for arm, count in arms for _ in range(count)]
        declined = set()
        steps: list[Step] = []
        for arm in tuple(waiting):
            if arm in declined or not _both_stand(state, self.unit, self.enemy):
                continue
            dice = partial(self._picked_dice, state, ((arm, 1),))
            figure, victim, attacks = single_out(play, self.unit, self.enemy, arm.weapon.name, dice)
            if figure is None:
                declined.add(arm)
                continue
            waiting.remove(arm)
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
        situation = _situation(state, self.unit, self.enemy, self.turn)
        return melee_weapons(arms, victim.models, situation, blast_is_capped(state.setup.options))

    def _picked_dice(self, state: State, arms: Arms, victim: Troop) -> tuple[Attack, ...]:
        picks = reasons_for(v.PICKS_A_MODEL, arms[0][0])
        return tuple(attack.citing(picks) for attack in self._dice(state, arms, victim))

    def _roll(self, play: Play, attacks: tuple[Attack, ...], victim: Troop, name: str) -> int:
        record = play.state.units[self.unit]
        template = "{unit} struck {target} with {weapon}: {count:attack}, {wounds:wound}."
        lost = roll_attacks(play, attacks, victim, template, (self.unit, self.enemy), unit=record.name, target=name)
        marks.STRUCK.set(play.state, self.unit)
        marks.DEALT.add(play.state, self.unit, amount=lost)
        return lost


def _counted(arms: Iterable[Arm]) -> Arms:
    return tuple(Counter(arms).items())


class JudgeMelee(Step, frozen=True):
    charger: UnitId
    defender: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        units = (self.charger, self.defender)
        dealt = [marks.DEALT.of(state, unit) for unit in units]
        if state.ruleset.numbers.melee_is_lost_by == "wounds-suffered":
            dealt = [marks.SUFFERED.of(state, unit) for unit in reversed(units)]
        for place, enemy in enumerate(reversed(units)):
            dealt[place] += marks.MORALE_WOUNDS.of(state, enemy)
        for unit in units:
            if marks.STRUCK.is_on(state, unit):
                marks.FATIGUED.set(state, unit)
            marks.FOUGHT.set(state, unit)
            clear(state, unit, marks.STRUCK, marks.DEALT, marks.SUFFERED, marks.MORALE_WOUNDS)
        if not _both_stand(state, *units):
            return (Consolidate(*units),)
        fear = [sequences.fear(models_of(state, unit)) for unit in units]
        scores = [wounds + bonus.value for wounds, bonus in zip(dealt, fear, strict=True)]
        reasons = (*fear[0].reasons, *fear[1].reasons)
        for unit in units:
            grants.use_own(state, unit, v.MELEE_SCORE)
        if scores[0] == scores[1]:
            play.tell("The melee was drawn, {score} all, so nobody tests morale.", reasons=reasons, score=scores[0])
            return (Consolidate(*units),)
        winner, loser = units if scores[0] > scores[1] else reversed(units)
        record = state.units[winner]
        missions.note(state, record.controller, "melee-won")
        template = "{unit} won the melee, {high} to {low}."
        play.tell(template, record.controller, reasons=reasons, unit=record.name, high=max(scores), low=min(scores))
        if tracks_killers(state):  # a rout counts
            marks.LAST_HURT_BY.set(state, loser, to=winner)
        from_afar = marks.CHARGED_FROM.of(state, winner) > v.FAR_CHARGE and models_of(state, loser).depends_on(v.far)
        return CheckMorale(loser, lost_melee=True, attacked=True, from_afar=from_afar), Consolidate(*units)


class Consolidate(Step, frozen=True):
    charger: UnitId
    defender: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        grants.spend(state)
        afterwards = [step for unit in (self.charger, self.defender) for step in v.HAS_FOUGHT.responses(state, unit)]
        if _both_stand(state, self.charger, self.defender):
            travel = movement.back_off(state, self.charger, self.defender, BACKING_OFF)
            movement.note_move(play, self.charger, travel, "{unit} backed off.")
            return afterwards
        for unit in (self.charger, self.defender):
            if state.units[unit].figures and not movement.why_cannot_move(state, unit):
                _follow_up(play, unit)
        return afterwards


def _follow_up(play: Play, unit: UnitId) -> None:
    title = f"{play.state.units[unit].name}: follow up"
    move = replace(
        movement.order(play.state, unit, FOLLOWING_UP), topic="follow-up", title=title, action="following up"
    )
    movement.note_move(play, unit, table_of(play.state).move(play, move), "{unit} followed up {far:in}.")
