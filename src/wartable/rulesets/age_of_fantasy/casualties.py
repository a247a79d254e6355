"""Rolls attacks and takes the casualties off the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from wartable.dice.losses import roll_losses
from wartable.dice.roller import Rolled
from wartable.engine.events import Toll
from wartable.engine.play import Play, Steps
from wartable.engine.prompts import Pick
from wartable.engine.records import ON_TABLE, FigureId, Lasting, UnitId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.geometry.lengths import FAR, inches
from wartable.rulesets.age_of_fantasy import grants
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import Attack, CappedBlast, ability, used_up
from wartable.rulesets.age_of_fantasy.troops import Arms, Troop, profile_of, troop
from wartable.toolkit.casualties import casualty_prompt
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
    lost = 0
    for usual in attacks:
        if lost == target.track.total:
            break
        before = lost
        attack = usual.on_hero if usual.on_hero and target.track.total - lost <= target.hero_wounds else usual
        lost, rolls = roll_losses(target.track, lost, attack.blows, play.roll)
        dice = tuple(handful for rolled in rolls for handful in rolled.handfuls)
        is_hazard = units[0] == units[1]
        play.tell(
            template,
            play.state.units[units[0]].controller,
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
    """Take the Limited ones among some weapons out of use or, for a while, all of them."""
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
    fallen = _casualties(play, unit, troop(state, unit).track.kills(lost), attacker)
    wounds = {figure: state.figures[figure].wounds for figure in fallen}
    if rest := lost - sum(wounds.values()):
        wounds[_next_wounded(play, unit, fallen, attacker)] = rest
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
    return forced + play.ask(_pick(state, unit, equals, kills - len(forced), attacker, forced)).figures


def _next_wounded(play: Play, unit: UnitId, fallen: tuple[FigureId, ...], attacker: UnitId | None) -> FigureId:
    """The Tough model that takes the wounds which kill nobody."""
    models, record = troop(play.state, unit), play.state.units[unit]
    left = [index for index in models.casualty_order if record.figures[index] not in fallen]
    equals = [record.figures[index] for index in left if models.standing(index) == models.standing(left[0])]
    if len(equals) == 1:
        return equals[0]
    prompt = replace(
        _pick(play.state, unit, equals, 1, attacker, fallen),
        title=f"Wound one of {record.name}",
        hint="It takes the unit's wounds from now on, until it dies.",
        judge=lambda _: None,
    )
    return play.ask(prompt).figures[0]


def _pick(
    state: State,
    unit: UnitId,
    equals: Sequence[FigureId],
    count: int,
    attacker: UnitId | None,
    gone: tuple[FigureId, ...],
) -> Pick:
    kits = dict(zip(state.units[unit].figures, troop(state, unit).muster.kits, strict=True))
    special = [figure for figure in equals if kits[figure] is not kits[equals[0]]]
    link = LINK if state.status(unit) == ON_TABLE else FAR
    return casualty_prompt(state, unit, equals, count, attacker, link, gone=gone, kept=special)
