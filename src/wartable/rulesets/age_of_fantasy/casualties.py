"""Rolls attacks and takes the casualties off the table."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from wartable.dice.losses import roll_losses
from wartable.dice.mechanic import successes
from wartable.dice.roller import Handful, Rolled
from wartable.engine.events import Toll
from wartable.engine.play import Play
from wartable.engine.records import FigureId, Lasting, UnitId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.engine.steps import Steps
from wartable.engine.words import counted
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import grants, marks, recoil
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attack_dice import CappedBlast, hits_of, landing
from wartable.rulesets.age_of_fantasy.attacks import PARRIES_ON, Attack
from wartable.rulesets.age_of_fantasy.models import Arms, reasons_for, used_up
from wartable.rulesets.age_of_fantasy.troops import Troop
from wartable.rulesets.age_of_fantasy.units import models_of, tracks_killers, troop
from wartable.toolkit import casualties
from wartable.toolkit.lasting import add_to_rating, bestow

LINK = inches(1)


def roll_attacks(
    play: Play,
    attacks: Sequence[Attack],
    target: Troop,
    template: str,
    units: tuple[UnitId, UnitId],
    /,
    **values: Any,
) -> int:
    """Roll each attack in turn, and return the wounds that the target really loses (R1).

    The template may use `{weapon}`, `{count}` and `{wounds}`. `units` are the attacker and the target.
    """
    attacker, victim = units
    state = play.state
    lost = 0
    landed: dict[int, _Landed] = {}
    for index, usual in enumerate(attacks):
        if lost == target.track.total and not usual.backfire and index not in landed:
            continue
        if usual.parry and index not in landed:
            _, together = next(groupby(attacks[index:], lambda each: each.parry))
            landed = dict(enumerate(_parry(play, list(together), units), index))
        before = lost
        attack = usual.on_hero if usual.on_hero and target.track.total - lost <= target.hero_wounds else usual
        blows = landing(attack.blows, *landed[index].hits) if usual.parry else attack.blows
        lost, rolls = roll_losses(
            target.track, lost, blows, partial(play.roll, by=attacker, at=victim, using=attack.name)
        )
        if usual.parry:
            rolls = [*landed[index].rolls, *rolls]
        dice = tuple(handful for rolled in rolls for handful in rolled.handfuls)
        is_hazard = attacker == victim
        play.tell(
            template,
            state.units[attacker].controller,
            dice=dice,
            reasons=(*attack.reasons, *_cuts(rolls[0]), *(landed[index].reasons if usual.parry else ())),
            attack=None if is_hazard else units,
            tolls=() if is_hazard else (Toll(lost - before, attack.blows, target.track.after(before)),),
            weapon=attack.name,
            count=attack.count,
            wounds=lost - before,
            **values,
        )
        if state.affairs.lasting:
            grants.use_in_attack(state, *units, attack.uses, {handful.stage for handful in dice})
        if attack.backfire:
            marks.BACKFIRED.add(state, attacker, amount=_ones(dice, "hit") * attack.backfire)
        if attack.morale_wounds and lost < target.track.total:
            _count_for_morale(play, victim, _ones(dice, "block", "re-roll") * attack.morale_wounds)
        if v.MORE_ATTACKS in state.ruleset.hooks_in_use or v.LASHING_DICE in state.ruleset.hooks_in_use:
            _count_ignored_wounds(state, victim, target, dice)
    if lost and attacker != victim and tracks_killers(state):
        marks.LAST_HURT_BY.set(state, victim, to=attacker)
    return lost


def _ones(dice: Sequence[Handful], *stages: str) -> int:
    return sum(handful.faces.count(1) for handful in dice if handful.stage in stages)


def _count_for_morale(play: Play, unit: UnitId, wounds: int) -> None:
    if wounds:
        record = play.state.units[unit]
        marks.MORALE_WOUNDS.add(play.state, unit, amount=wounds)
        template = "For morale, {unit} counts as having taken {wounds:wound} more."
        play.tell(template, record.controller, unit=record.name, wounds=wounds)


class _Landed(NamedTuple):
    """A weapon's `hits` by a 6 and its others, once some have been parried, and the dice so far."""

    hits: tuple[int, int]
    rolls: list[Rolled]
    reasons: tuple[Reason, ...]


def _parry(play: Play, attacks: Sequence[Attack], units: tuple[UnitId, UnitId]) -> list[_Landed]:
    """Every weapon rolls to hit, and the target then parries once against them all."""
    attacker, victim = units
    assert attacks[0].parry
    weapons = [hits_of(attack.blows) for attack in attacks]
    rolls = [play.roll(each.mechanic, attacker, victim, a.name) for each, a in zip(weapons, attacks, strict=True)]
    scored = [
        (0 if weapon.keen == weapon.mechanic.result else rolled.totals.get(weapon.keen, 0), rolled.result)
        for weapon, rolled in zip(weapons, rolls, strict=True)
    ]
    parries = play.roll(
        successes("parry", min(attacks[0].parry.dice, sum(map(sum, scored))), PARRIES_ON), victim, attacker
    )
    if parries.handfuls:
        grants.use_own(play.state, victim, v.PARRY_DICE, situation=v.Situation("melee"))
    rule = models_of(play.state, victim).parries.reasons[0].rule
    spare = parries.result
    found: list[_Landed] = []
    for rolled, (sixes, others) in zip(rolls, scored, strict=True):
        cancelled = min(spare, sixes + others)
        spare -= cancelled
        left = (max(0, sixes - cancelled), min(others, sixes + others - cancelled))
        reasons = (Reason(rule, rule, f"{counted(cancelled, 'hit')} cancelled"),) if cancelled else ()
        found.append(_Landed(left, [rolled] if found else [rolled, parries], reasons))
    return found


def _count_ignored_wounds(state: State, unit: UnitId, struck: Troop, dice: Sequence[Handful]) -> None:
    """For a rule that grows with them."""
    for rule in struck.models.gaining("by-wounds-ignored"):
        saves = (handful for handful in dice if handful.stage in ("regenerate", "ward"))
        if ignored := sum(face in handful.good for handful in saves for face in handful.faces):
            add_to_rating(state, Lasting(unit, rule.gains[0].name, rule.name, v.FOR_GOOD, ignored))


def take_recoil(play: Play, unit: UnitId, answers: Sequence[Attack] = (), enemy: UnitId | None = None) -> Steps:
    """A unit takes the wounds that its own weapons cost it, and then any hits with which its `enemy` answers."""
    state = play.state
    backfired = marks.BACKFIRED.of(state, unit)
    if not backfired and not answers:
        return ()
    marks.BACKFIRED.clear(state, unit)
    name = state.units[unit].name
    own = troop(state, unit)
    template = "{unit} rolled 1s with a hazardous attack, which cost it {wounds:wound}."
    lost = roll_attacks(play, recoil.backfire(backfired, own.models), own, template, (unit, unit), unit=name)
    if enemy is not None and lost < own.track.total:
        template = "{weapon} struck back at {unit}: {count:hit}, {wounds:wound}."
        lost += roll_attacks(play, answers, own.after(lost), template, (enemy, unit), unit=name)
    if enemy is not None:
        marks.DEALT.add(state, enemy, amount=lost)
    elif lost:
        marks.HURT.set(state, unit)
    return suffer(play, unit, lost, enemy)


def put_away(state: State, unit: UnitId, arms: Arms, until: str = v.USED_UP) -> None:
    """Take Limited weapons out of use. Holding weapons back for one strike works on those that pick a model too."""
    for arm, _ in arms:
        if reasons := used_up(arm) or (until != v.USED_UP and reasons_for(v.PICKS_A_MODEL, arm)):
            bestow(state, Lasting(unit, reasons[0].rule, arm.weapon.name, until))


def _cuts(rolled: Rolled) -> list[Reason]:
    return [
        Reason(fold.name, fold.name, f"{folded.before * fold.times} hits cut to {folded.after}, one for each model")
        for folded in rolled.folds
        if isinstance(fold := folded.fold, CappedBlast) and folded.before * fold.times > folded.after
    ]


def suffer(play: Play, unit: UnitId, lost: int, attacker: UnitId | None = None) -> Steps:
    """Take wounds from a unit. Where the rules leave a choice of casualties, its player makes it."""
    if not lost:
        return ()
    state = play.state
    models = troop(state, unit)
    figures = state.units[unit].figures
    ranks = dict(zip(figures, models.standings, strict=True))
    kits = models.models.kits
    plain = {ranks[figure]: kit for figure, kit in zip(figures, kits, strict=True)}
    special = [figure for figure, kit in zip(figures, kits, strict=True) if kit is not plain[ranks[figure]]]
    return wound_figures(play, unit, casualties.share_wounds(play, unit, lost, ranks, attacker, LINK, special))


def wound_figures(play: Play, unit: UnitId, wounds: dict[FigureId, int]) -> Steps:
    state = play.state

    def toughness(figure: FigureId) -> tuple[Reason, ...]:
        return models_of(state, unit).each(v.WOUNDS, 1)[state.units[unit].figures.index(figure)].reasons

    if state.ruleset.numbers.melee_is_lost_by == "wounds-suffered":
        marks.SUFFERED.add(state, unit, amount=sum(wounds.values()))
    fallen = casualties.wound_figures(play, unit, wounds, toughness)
    return after_losing(state, unit, fallen) if fallen else ()


def after_losing(state: State, unit: UnitId, fallen: Sequence[FigureId]) -> Steps:
    """What follows once some of a unit's models have left the table for good."""
    if not state.units[unit].figures:
        marks.LAST_TO_FALL.set(state, unit, to=fallen[-1])
    return v.MODELS_LOST.responses(state, unit)
