"""Rolls attacks and takes the casualties off the table."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from wartable.dice.losses import roll_losses
from wartable.dice.roller import Rolled
from wartable.engine.events import Toll
from wartable.engine.play import Play
from wartable.engine.records import FigureId, Lasting, UnitId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.engine.steps import Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import grants, marks
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attack_dice import CappedBlast
from wartable.rulesets.age_of_fantasy.attacks import Attack, ability, used_up
from wartable.rulesets.age_of_fantasy.units import Arms, Troop, models_of, troop
from wartable.toolkit import casualties
from wartable.toolkit.lasting import bestow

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
    lost = 0
    for usual in attacks:
        if lost == target.track.total:
            break
        before = lost
        attack = usual.on_hero if usual.on_hero and target.track.total - lost <= target.hero_wounds else usual
        lost, rolls = roll_losses(
            target.track, lost, attack.blows, partial(play.roll, by=attacker, at=victim, using=attack.name)
        )
        dice = tuple(handful for rolled in rolls for handful in rolled.handfuls)
        is_hazard = attacker == victim
        play.tell(
            template,
            play.state.units[attacker].controller,
            dice=dice,
            reasons=(*attack.reasons, *_cuts(rolls[0])),
            attack=None if is_hazard else units,
            tolls=() if is_hazard else (Toll(lost - before, attack.blows, target.track.after(before)),),
            weapon=attack.name,
            count=attack.count,
            wounds=lost - before,
            **values,
        )
        if play.state.affairs.lasting:
            grants.use_in_attack(play.state, *units, attack.uses, {handful.stage for handful in dice})
    return lost


def put_away(state: State, unit: UnitId, arms: Arms, until: str = v.USED_UP) -> None:
    """Take Limited weapons out of use. Holding weapons back for one strike works on those that pick a model too."""
    for arm, _ in arms:
        if reasons := used_up(arm) or (until != v.USED_UP and ability(v.PICKS_A_MODEL, arm)):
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
    ranks = {figure: models.standing(index) for index, figure in enumerate(figures)}
    kits = models.models.kits
    plain = {ranks[figure]: kit for figure, kit in zip(figures, kits, strict=True)}
    special = [figure for figure, kit in zip(figures, kits, strict=True) if kit is not plain[ranks[figure]]]
    return wound_figures(play, unit, casualties.share_wounds(play, unit, lost, ranks, attacker, LINK, special))


def wound_figures(play: Play, unit: UnitId, wounds: dict[FigureId, int]) -> Steps:
    state = play.state

    def toughness(figure: FigureId) -> tuple[Reason, ...]:
        return models_of(state, unit).each(v.WOUNDS, 1)[state.units[unit].figures.index(figure)].reasons

    fallen = casualties.wound_figures(play, unit, wounds, toughness)
    return after_losing(state, unit, fallen) if fallen else ()


def after_losing(state: State, unit: UnitId, fallen: Sequence[FigureId]) -> Steps:
    """What follows once some of a unit's models have left the table for good."""
    if not state.units[unit].figures:
        marks.LAST_TO_FALL.set(state, unit, to=fallen[-1])
    return v.MODELS_LOST.responses(state, unit)
