"""Rolls attacks, and takes casualties off the table."""

from collections.abc import Iterable, Sequence
from functools import partial

from wartable.engine.play import Play
from wartable.engine.records import FigureId, UnitId
from wartable.engine.rules import Reason
from wartable.rulesets.merlin_rouge import landing, marks
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.profiles import LINK
from wartable.rulesets.merlin_rouge.units import Troop, attached_leader, kit, troop
from wartable.toolkit.casualties import share_wounds, wound_figures


def roll_attack(
    play: Play, attack: Attack, template: str, unit: UnitId, target: UnitId, victim: Troop, taken: int, name: str
) -> int:
    """Returns the casualties, which stay on the table for now, like those that the `victim` has `taken` before.

    The template may use `{unit}`, `{source}` and `{target}`, which is the `name`.
    """
    record = play.state.units[unit]
    landed = landing.roll(partial(play.roll, by=unit, at=target, using=attack.name), attack, victim, taken)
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
    """Of these `figures`, the rank and file fall first, a wounded one before the rest, and the leader last."""
    state = play.state
    if casualties and figures:
        leader = attached_leader(state, unit)
        ranks = {figure: (figure == leader, state.figures[figure].wounds) for figure in figures}
        take_wounds(play, unit, share_wounds(play, unit, casualties, ranks, attacker, LINK))


def take_wounds(play: Play, unit: UnitId, wounds: dict[FigureId, int]) -> None:
    def why_it_lives(figure: FigureId) -> tuple[Reason, ...]:
        own = kit(play.state, figure)
        return own.ask(v.WOUNDS).reasons + own.ask(v.EXTRA_WOUNDS).reasons

    if wound_figures(play, unit, wounds, why_it_lives):
        marks.BLOODIED.set(play.state, unit)
