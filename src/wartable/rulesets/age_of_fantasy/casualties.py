"""Rolls attacks and takes the casualties off the table."""

from collections.abc import Sequence
from typing import Any

from wartable.dice.losses import roll_losses
from wartable.dice.roller import Rolled
from wartable.engine.events import Toll
from wartable.engine.play import Play, Steps
from wartable.engine.records import FigureId, Lasting, UnitId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import Attack, CappedBlast, ability
from wartable.rulesets.age_of_fantasy.troops import Arms, Troop, profile_of, troop
from wartable.toolkit.casualties import pick_casualties
from wartable.toolkit.lasting import bestow, use_up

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
    lost = 0
    for attack in attacks:
        if lost == target.track.total:
            break
        before = lost
        lost, rolls = roll_losses(target.track, lost, attack.blows, play.roll)
        play.tell(
            template,
            play.state.units[units[0]].controller,
            dice=tuple(handful for rolled in rolls for handful in rolled.handfuls),
            reasons=(*attack.reasons, *_cuts(rolls[0])),
            attack=units if units[0] != units[1] else None,
            tolls=(Toll(lost - before, attack.blows, target.track.after(before)),) * (units[0] != units[1]),
            weapon=attack.name,
            count=attack.count,
            wounds=lost - before,
            **values,
        )
    reasons = [reason for attack in attacks for reason in attack.reasons]
    use_up(play.state, reasons, units[0])
    use_up(play.state, reasons, units[1], defending=True)
    cited, lasting = {reason.rule for reason in reasons}, play.state.affairs.lasting
    if marks := [e for e in lasting if e.until == v.MARKED and e.unit == units[1] and e.rule in cited]:
        play.state.update(lasting=tuple(effect for effect in lasting if effect not in marks))
    return lost


def put_away(state: State, unit: UnitId, arms: Arms, until: str = v.USED_UP) -> None:
    """Take the Limited ones among some weapons out of use or, for a while, all of them."""
    for arm, _ in arms:
        if reasons := ability(v.LIMITED, arm) or (until != v.USED_UP and ability(v.PICKS_A_MODEL, arm)):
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
    before, figures = troop(state, unit), state.units[unit].figures
    kills = before.track.kills(lost)
    fallen = _casualties(play, unit, kills, attacker)
    wounds = {figure: state.figures[figure].wounds for figure in fallen}
    if rest := lost - sum(wounds.values()):
        wounds[next(figures[i] for i in before.casualty_order if figures[i] not in wounds)] = rest
    return wound_figures(play, unit, wounds)


def wound_figures(play: Play, unit: UnitId, wounds: dict[FigureId, int]) -> Steps:
    state = play.state
    before, record = troop(state, unit), state.units[unit]
    for figure, amount in wounds.items():
        state.wound(figure, amount)
    left = state.units[unit].figures
    fallen = tuple(figure for figure in wounds if figure not in left)
    if not left:
        play.tell("That was the end of {unit}.", record.controller, fallen=fallen, unit=record.name)
        return v.MODELS_LOST.responses(state, unit)
    if fallen:
        template = "{unit} lost {lost:model}, with {left} left."
        play.tell(template, record.controller, fallen=fallen, unit=record.name, lost=len(fallen), left=len(left))
    for hurt in (state.figures[f] for f in wounds if f in left):
        play.tell(
            "{name} was left with {wounds} of {full:wound}.",
            record.controller,
            reasons=before.muster.each(v.WOUNDS, 1)[record.figures.index(hurt.id)].reasons,
            name=hurt.name if profile_of(state, hurt).models == 1 else f"One of the {hurt.name}",
            wounds=hurt.wounds,
            full=hurt.full_wounds,
        )
    return v.MODELS_LOST.responses(state, unit) if fallen else ()


def _casualties(play: Play, unit: UnitId, kills: int, attacker: UnitId | None) -> tuple[FigureId, ...]:
    state = play.state
    models, record = troop(state, unit), state.units[unit]
    order = models.casualty_order
    if kills in (0, len(order)):
        return tuple(record.figures[i] for i in order[:kills])
    last = models.standing(order[kills - 1])
    forced = tuple(record.figures[i] for i in order if models.standing(i) < last)
    equals = [record.figures[i] for i in order if models.standing(i) == last]
    kits = dict(zip(record.figures, models.muster.kits, strict=True))
    special = [figure for figure in equals if kits[figure] is not kits[equals[0]]]
    return forced + pick_casualties(play, unit, equals, kills - len(forced), attacker, LINK, gone=forced, kept=special)
