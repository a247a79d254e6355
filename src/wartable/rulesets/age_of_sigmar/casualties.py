"""Rolls attacks, and takes the casualties off the table."""

from collections.abc import Iterable

from wartable.engine.events import Toll
from wartable.engine.play import Play
from wartable.engine.prompts import Pick
from wartable.engine.records import GONE, FigureId, UnitId
from wartable.engine.rules import Reason
from wartable.rulesets.age_of_sigmar import marks
from wartable.rulesets.age_of_sigmar.attacks import Attack
from wartable.rulesets.age_of_sigmar.engagement import LINK
from wartable.rulesets.age_of_sigmar.units import troop
from wartable.toolkit import links
from wartable.toolkit.casualties import pick_casualties


def roll_attacks(play: Play, attacks: Iterable[Attack], template: str, unit: UnitId, target: UnitId) -> int:
    """Returns the damage, which is not taken yet. The template may use `{unit}`, `{weapon}` and `{target}`."""
    state = play.state
    damage = 0
    for attack in attacks:
        rolled = play.roll(attack.mechanic)
        toll = Toll.of(attack.mechanic, rolled.result, state.wounds_left(target) - damage)
        damage += rolled.result
        play.tell(
            template + ": {damage} damage.",
            state.units[unit].controller,
            dice=rolled.handfuls,
            reasons=attack.reasons,
            attack=(unit, target),
            tolls=(toll,),
            unit=state.units[unit].name,
            weapon=attack.name,
            target=state.units[target].name,
            damage=rolled.result,
        )
    return damage


def _pick(play: Play, unit: UnitId, count: int, attacker: UnitId | None, gone: tuple[FigureId, ...]) -> list[FigureId]:
    figures, models = play.state.units[unit].figures, troop(play.state, unit)
    among = [figure for figure in figures if figure not in gone]
    if not 0 < count < len(among):
        return among[:count]
    rare = [figure for figure, kit in zip(figures, models.kits, strict=True) if kit != models.kits[-1]]
    seen_from = attacker if attacker is not None and play.state.units[attacker].figures else None
    return list(pick_casualties(play, unit, among, count, seen_from, LINK, gone=gone, kept=rare))


def _pick_wounded(play: Play, unit: UnitId, survivors: list[FigureId]) -> FigureId:
    """Who takes damage that kills nobody. The `survivors` are in casualty order, so a wounded one is first."""
    record, first = play.state.units[unit], play.state.figures[survivors[0]]
    if first.wounds < first.full_wounds:
        return first.id
    prompt = Pick(
        side=record.controller,
        topic="casualties",
        title=f"Wound one of {record.name}",
        hint="It will be the next to fall.",
        unit=unit,
        among=survivors,
        count=1,
        suggested=(first.id,),
    )
    return play.ask(prompt).figures[0]


def suffer(play: Play, unit: UnitId, damage: int, attacker: UnitId) -> None:
    """A wounded model is finished first; the owner picks the rest."""
    state, record = play.state, play.state.units[unit]
    if not damage or not record.figures:
        return
    models = troop(state, unit)
    lost, order = min(damage, models.track.total), [record.figures[index] for index in models.casualty_order]
    kills = models.track.kills(lost)
    wounded = tuple(f for f in order[:kills] if state.figures[f].wounds < state.figures[f].full_wounds)
    fallen = (*wounded, *_pick(play, unit, kills - len(wounded), attacker, wounded))
    marks.HURT.add(state, unit, amount=lost)
    marks.SLAIN.add(state, unit, amount=kills)
    rest = lost - sum(state.figures[figure].wounds for figure in fallen)
    for figure in fallen:
        state.wound(figure, state.figures[figure].wounds)
    if left := len(state.units[unit].figures):
        if fallen:
            template = "{unit} lost {lost:model}, with {left} left."
            play.tell(template, record.controller, fallen=fallen, unit=record.name, lost=kills, left=left)
    else:
        play.tell("That was the end of {unit}.", record.controller, fallen=fallen, unit=record.name)
        links.refresh(state)
    if rest:
        hurt = state.figures[_pick_wounded(play, unit, [figure for figure in order if figure not in fallen])]
        state.wound(hurt.id, rest)
        name = hurt.name if record.strength == 1 else f"One of the {hurt.name}"
        template = "{name} was left with {left} of {full:wound}."
        play.tell(template, record.controller, name=name, left=hurt.wounds - rest, full=hurt.full_wounds)


def remove(play: Play, unit: UnitId, count: int, template: str, reasons: tuple[Reason, ...] = ()) -> None:
    """Take whole models away, unwounded. The template may use `{unit}` and `{count}`."""
    record = play.state.units[unit]
    if gone := tuple(_pick(play, unit, count, None, ())):
        play.state.withdraw(gone, GONE)
        play.tell(template, record.controller, fallen=gone, reasons=reasons, unit=record.name, count=len(gone))
        links.refresh(play.state)
