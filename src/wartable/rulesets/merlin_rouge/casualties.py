"""Rolls attacks, and takes casualties off the table."""

from collections.abc import Iterable, Sequence

from wartable.engine.play import Play
from wartable.engine.records import FigureId, UnitId
from wartable.rulesets.merlin_rouge import landing, marks
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.profiles import LINK
from wartable.rulesets.merlin_rouge.units import Troop, attached_leader, kit, some_of, troop
from wartable.toolkit.casualties import pick_casualties


def roll_attack(
    play: Play, attack: Attack, template: str, unit: UnitId, target: UnitId, victim: Troop, taken: int, name: str
) -> int:
    """Returns the casualties, which stay on the table for now, like those that the `victim` has `taken` before.

    The template may use `{unit}`, `{source}` and `{target}`, which is the `name`.
    """
    record = play.state.units[unit]
    landed = landing.roll(play, attack, victim, taken)
    play.tell(
        template + ": {count:casualty}.",
        record.controller,
        dice=landed.dice,
        reasons=landed.reasons,
        attack=(unit, target) if unit != target else None,
        tolls=landed.tolls if unit != target else (),
        unit=record.name,
        source=attack.name,
        target=name,
        count=landed.casualties,
    )
    return landed.casualties


def strike(play: Play, attacks: Iterable[Attack], template: str, unit: UnitId, target: UnitId) -> None:
    """Roll attacks, and take their casualties at once."""
    record = play.state.units[target]
    taken = 0
    for attack in attacks:
        taken += roll_attack(play, attack, template, unit, target, troop(play.state, target), taken, record.name)
    suffer(play, target, record.figures, taken, unit)


def suffer(play: Play, unit: UnitId, figures: Sequence[FigureId], casualties: int, attacker: UnitId) -> None:
    """Of these `figures`, they fall on the rank and file, of their owner's choosing, and then on the leader."""
    state = play.state
    if not casualties or not figures:
        return
    leader = attached_leader(state, unit) if attached_leader(state, unit) in figures else None
    body = [figure for figure in figures if figure != leader]
    kills = min(len(body), some_of(state, figures).track.kills(casualties))
    in_order = body[::-1]
    if 0 < kills < len(body):
        seen_from = attacker if attacker != unit and state.units[attacker].figures else None
        picked = pick_casualties(play, unit, body, kills, seen_from, LINK)
        in_order = [*picked, *(figure for figure in in_order if figure not in picked)]
    wounds = {}
    for figure in (*in_order, *([] if leader is None else [leader])):
        if taken := min(casualties, state.figures[figure].wounds):
            wounds[figure], casualties = taken, casualties - taken
    wound_figures(play, unit, wounds)


def wound_figures(play: Play, unit: UnitId, wounds: dict[FigureId, int]) -> None:
    state, record = play.state, play.state.units[unit]
    for figure, count in wounds.items():
        state.wound(figure, count)
    left = state.units[unit].figures
    if fallen := tuple(figure for figure in wounds if figure not in left):
        marks.BLOODIED.set(state, unit)
        template = "{unit} lost {lost:model}, with {left} left." if left else "That was the end of {unit}."
        play.tell(template, record.controller, fallen=fallen, unit=record.name, lost=len(fallen), left=len(left))
    for hurt in (state.figures[figure] for figure in wounds if figure in left):
        reasons = (*kit(state, hurt.id).ask(v.WOUNDS).reasons, *kit(state, hurt.id).ask(v.EXTRA_WOUNDS).reasons)
        template = "{name} was left with {left} of {full:Wound}."
        play.tell(template, record.controller, reasons=reasons, name=hurt.name, left=hurt.wounds, full=hurt.full_wounds)
