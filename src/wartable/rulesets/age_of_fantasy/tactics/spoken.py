"""The opponent at a real table. One question settles an action: which charge, objective or shot is in reach."""

from collections.abc import Iterator
from typing import Any

from wartable.bots.choosing import choose_best
from wartable.bots.spoken import errands
from wartable.bots.spoken.errands import Errand
from wartable.bots.spoken.placing import arrive, send_home
from wartable.bots.spoken.temperament import temperament_of
from wartable.bots.spoken.wishes import Wish, aiming, as_aimed, best_wish, choosing, first_allowed, going, if_offered
from wartable.engine.answers import Advice, Chosen, Way
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, FigureId, UnitId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import INCH, Length, in_inches, inches
from wartable.rulesets.age_of_fantasy import actions, marks, movement
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.ranges import range_of
from wartable.rulesets.age_of_fantasy.rules import transport
from wartable.rulesets.age_of_fantasy.shooting import Volley
from wartable.rulesets.age_of_fantasy.spells import casters, casting
from wartable.rulesets.age_of_fantasy.tactics import evaluation
from wartable.rulesets.age_of_fantasy.tactics.outlook import on_table, rounds_left
from wartable.rulesets.age_of_fantasy.tactics.spell_worth import POINT_WORTH, worth_on
from wartable.rulesets.age_of_fantasy.tactics.tactician import TACTICIAN
from wartable.rulesets.age_of_fantasy.troops import troop_of
from wartable.rulesets.age_of_fantasy.units import fighter, kits_by_figure, models_of, troop
from wartable.table.asked import survey
from wartable.table.asked.cards import Direct
from wartable.table.asked.sendings import sending, sent_to
from wartable.table.asked.survey import Claim, guessed
from wartable.toolkit.options import options_of

MISSION_WORTH = 1.2
"""What all the mission's goals are worth, as a share of an army."""
URGENCY = (1.0, 0.4, 0.15)
"""What a goal counts for, by the rounds that are left after this one."""
ON_THE_WAY = 0.7
"""What a Rush toward a goal is worth, beside getting there."""
DETOUR = INCH
"""What a move is taken to lose on its way round things."""


class Orders:
    """What each action is worth to one unit, in points of appraised worth."""

    def __init__(self, state: State, prompt: Choose[Any]) -> None:
        self.state = state
        self.prompt = prompt
        self.guess = guess = guessed(state)
        self.unit = unit = prompt.unit or 0
        self.left = rounds_left(state)
        army = evaluation.worth(troop_of(state.ruleset, kits_by_figure(state))) / 2
        self.stake = MISSION_WORTH * army * URGENCY[min(self.left, len(URGENCY) - 1)]
        self.errands = errands.errands(guess, unit)
        self.here = next((each for each in self.errands if self._is_at(unit, each)), None)
        self.stride = movement.allowance(guess, unit, "advance").value
        self.pace = movement.allowance(guess, unit, "rush").value
        self.range = evaluation.longest_range(models_of(guess, unit))
        self.volley = self._usual_volley()

    def _is_at(self, unit: UnitId, errand: Errand) -> bool:
        return errand.marker is not None and errands.is_at(self.guess, unit, errand.marker)

    def _usual_volley(self) -> float:
        guess = self.guess
        enemies = [troop(guess, enemy) for enemy in on_table(guess, other(self.prompt.side))]
        if not self.range or not enemies:
            return 0
        own = models_of(guess, self.unit)
        wounds = [evaluation.volley_wounds(own, each.models, 2, False, False, options_of(guess)) for each in enemies]
        return sum(map(evaluation.points_dealt, enemies, wounds)) / len(enemies)

    def wishes(self) -> Iterator[Wish]:
        yield from self._charges()
        staying = self.here.share * self.stake if self.here else 0
        reason = self.here.reason if self.here else "It has nowhere better to be."
        yield Wish(staying + self.volley * bool(self.here), Advice(Chosen("hold"), reason))
        for errand in self.errands:
            if errand is not self.here:
                yield from self._arrivals(errand)
        yield from self._marches()

    def _charges(self) -> Iterator[Wish]:
        guess = self.guess
        side = self.prompt.side
        for choice in self.prompt.unproved:
            if isinstance(choice.value, actions.Charge | transport.ChargeOut) and choice.unit is not None:
                worth = _charge_gain(guess, self.unit, choice.unit) * errands.bounty(guess, side, choice.unit)
                prize = next((each for each in self.errands if self._is_at(choice.unit, each)), None)
                if prize:
                    worth += prize.share * self.stake
                elif self.left and self.errands:
                    worth += 0.6 * self.errands[0].share * self.stake
                notes = sending(self.unit, prize.marker if prize else sent_to(guess, self.unit))
                reach = in_inches(movement.charge_reach(guess, self.unit, choice.unit).value)
                claim = survey.offered(choice, f"It can charge {guess.units[choice.unit].name} ({reach})")
                yield Wish(worth, choosing(choice, notes=notes), claim)

    def _arrivals(self, errand: Errand) -> Iterator[Wish]:
        """Getting to a marker now."""
        if errand.marker is None:
            return
        reach = self.state.affairs.markers[errand.marker].reach - DETOUR
        notes = sending(self.unit, errand.marker, arrives=self.state.affairs.turn)
        worth = errand.share * self.stake
        if self.volley:
            claim = survey.marker_within(self.state, self.unit, errand.marker, self.stride + reach)
            yield Wish(worth + self.volley, Advice(Chosen("advance"), notes=notes), claim)
        claim = survey.marker_within(self.state, self.unit, errand.marker, self.pace + reach)
        yield Wish(worth, Advice(Chosen("rush"), notes=notes), claim)

    def _marches(self) -> Iterator[Wish]:
        """Setting out for something that is farther off."""
        bound_for = sent_to(self.guess, self.unit)
        ahead = [each for each in self.errands if each is not self.here]
        errand = next((each for each in ahead if each.marker == bound_for), ahead[0] if ahead else None)
        share = errand.share if errand and (self.left or errand.marker is None) else 0
        worth = ON_THE_WAY * share * self.stake * (0.5 if self.here else 1) + 1
        notes = sending(self.unit, errand.marker if errand else None)
        yield Wish(worth, Advice(Chosen("rush"), notes=notes))
        if self.volley:
            claim = survey.enemy_within(self.state, self.unit, self.range + self.stride // 2)
            slower = 0.8 if self.left > 1 else 0.5
            yield Wish(slower * worth + self.volley, Advice(Chosen("advance"), notes=notes), claim)


def _exchange(guess: State, unit: UnitId, enemy: UnitId) -> evaluation.Exchange:
    return evaluation.exchange(fighter(guess, unit), fighter(guess, enemy), options_of(guess), 0)


def _charge_gain(guess: State, unit: UnitId, enemy: UnitId) -> float:
    melee = _exchange(guess, unit, enemy)
    caution = temperament_of(guess, guess.units[unit].controller).caution
    return melee.gain - (caution - 1) * evaluation.points_dealt(troop(guess, unit), melee.taken)


def _action(state: State, prompt: Choose[Any]) -> Advice | None:
    unit = prompt.unit or 0
    if free := next((choice for choice in prompt.unproved if choice.key.startswith(("spawn", "disembark"))), None):
        return choosing(free)
    holding = f"holding {unit}"  # the round in which it chose to Hold once its spells were cast
    if survey.noted(state, holding) == state.affairs.turn:
        return _best_spell(state, prompt) or Advice(Chosen("hold"))
    if state.status(unit) != ON_TABLE:
        return None
    advice = best_wish(state, prompt, Orders(state, prompt).wishes())
    if advice and advice.answer == Chosen("hold") and (spell := _best_spell(state, prompt)):
        return Advice(spell.answer, spell.reason, notes=spell.notes | {holding: state.affairs.turn})
    return advice


def _move(state: State, prompt: Direct) -> Advice | None:
    return first_allowed(prompt, errands.marching_orders(guessed(state), prompt.unit or 0))


def _shuffle(state: State, prompt: Direct) -> Advice | None:
    """A small move is worth an order only if it is toward a goal."""
    guess = guessed(state)
    unit = prompt.unit or 0
    bound_for = sent_to(guess, unit)
    if bound_for is None or errands.is_at(guess, unit, bound_for):
        return Advice(prompt.stay) if prompt.stay else None
    return _move(state, prompt)


def _charge(state: State, prompt: Direct) -> Advice | None:
    unit = prompt.unit or 0
    goal = getattr(prompt.order, "goal", None)
    enemy = goal.units[0] if goal else getattr(prompt.order, "touching", None)
    if enemy is None:
        return None
    melee = _exchange(guessed(state), unit, enemy)
    reason = f"It should deal about {melee.dealt:.1f} wounds, and take {melee.taken:.1f}."
    return first_allowed(prompt, [going(Way(), reason)])


def _activate(state: State, prompt: Choose[UnitId | Step]) -> Advice:
    """While the armies close, the weak go first and the best see where the enemy goes. Then the best strike first."""

    def urgency(unit: UnitId | Step) -> float:
        if isinstance(unit, Step):
            return 0
        if marks.SHAKEN.is_on(state, unit):
            return 1 / INCH
        worth = evaluation.worth(troop(state, unit))
        return -worth if state.affairs.turn == 1 else worth

    return choose_best(prompt, urgency)


def _target(state: State, prompt: Choose[Volley | None]) -> Advice | None:
    guess = guessed(state)
    wishes = [Wish(0, Advice(Chosen("none")))]
    for choice in prompt.choices:
        if volley := choice.value:
            wounds = evaluation.wounds_dealt(volley.troop(guess), volley.attacks(guess))
            worth = evaluation.points_dealt(volley.troop(guess), wounds)
            name = volley.target_name(state)
            label = f"It can see {name}, within {in_inches(range_of(volley.arms[0][0]).value)}"
            reason = f"Of those that it can see, it does most harm by shooting {name}."
            wishes.append(if_offered(choice, worth * errands.bounty(guess, prompt.side, volley.target), reason, label))
    return best_wish(state, prompt, wishes)


def _in_reach(state: State, caster: FigureId, spell: Spell, target: UnitId, choice: Choice[Any]) -> Claim:
    reach: Length = inches(spell.range)
    verb = "can see" if spell.needs_sight else "is near"
    label = f"{state.figures[caster].name} {verb} {state.units[target].name}, within {in_inches(reach)} ({spell.name})"
    return Claim(label, lambda truth: target in casters.targets_of(truth.state, caster, spell), target, choice.key)


def _best_spell(state: State, prompt: Choose[Any]) -> Advice | None:
    casts = [choice for choice in prompt.unproved if isinstance(choice.value, casting.Cast)]
    if not casts:
        return None
    guess = guessed(state)
    wishes = []
    for choice in casts:
        caster = choice.value.caster
        spell = casters.spells_of(guess, caster)[choice.value.spell]
        price = 0.5 * POINT_WORTH * spell.cost if rounds_left(state) else 0
        for target in casters.targets_of(guess, caster, spell):
            if (gain := worth_on(guess, spell, target) - price) > 0:
                reason = f"{spell.name} does the most for its cost." if spell.cost else ""
                advice = choosing(choice, reason, aiming("spell-target", target))
                is_own = target == state.figures[caster].unit
                wishes.append(Wish(gain, advice, None if is_own else _in_reach(state, caster, spell, target, choice)))
    return best_wish(state, prompt, wishes)


def _spell(state: State, prompt: Choose[Any]) -> Advice:
    return _best_spell(state, prompt) or Advice(Chosen("none"))


def _spell_target(state: State, prompt: Choose[tuple[Spell, UnitId] | None]) -> Advice | None:
    if advice := as_aimed(state, prompt):
        return advice
    guess = guessed(state)
    wishes = [
        if_offered(choice, worth_on(guess, *choice.value), label=f"{choice.value[0].name} can reach {choice.label}")
        for choice in prompt.choices
        if choice.value
    ]
    return best_wish(state, prompt, [*wishes, Wish(0, Advice(Chosen("none")))])


SPOKEN: dict[str, Tactic] = {
    **{
        topic: TACTICIAN[topic]
        for topic in ("hold-back", "deploy-unit", "deploy-how", "single-out", "bid", "small-bid")
    },
    "scout": _move,
    "ambush": arrive,
    "disembark": arrive,
    "activate": _activate,
    "action": _action,
    "move": _move,
    "charge": _charge,
    "charge-out": _charge,
    "follow-up": _shuffle,
    "reposition": _shuffle,
    "target": _target,
    "spell": _spell,
    "spell-target": _spell_target,
    "compel": send_home,
}
