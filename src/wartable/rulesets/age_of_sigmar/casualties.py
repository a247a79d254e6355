"""Rolls attacks, and takes the casualties off the table."""

from collections.abc import Iterable

from wartable.engine.events import Toll
from wartable.engine.play import Play
from wartable.engine.records import GONE, FigureId, UnitId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.rulesets.age_of_sigmar import marks
from wartable.rulesets.age_of_sigmar.attacks import Attack
from wartable.rulesets.age_of_sigmar.engagement import LINK
from wartable.rulesets.age_of_sigmar.units import troop
from wartable.toolkit import links
from wartable.toolkit.casualties import pick_casualties, share_wounds, wound_figures


def roll_attacks(play: Play, attacks: Iterable[Attack], template: str, unit: UnitId, target: UnitId) -> int:
    """Returns the damage, which is not taken yet. The template may use `{unit}`, `{weapon}` and `{target}`."""
    state = play.state
    damage = 0
    for attack in attacks:
        rolled = play.roll(attack.mechanic, unit, target, attack.name)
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


def _special_models(state: State, unit: UnitId) -> list[FigureId]:
    """The owner is advised to keep those who differ from the rank and file."""
    kits = troop(state, unit).kits
    return [figure for figure, kit in zip(state.units[unit].figures, kits, strict=True) if kit != kits[-1]]


def suffer(play: Play, unit: UnitId, damage: int, attacker: UnitId) -> None:
    """A wounded model is finished first, and the owner picks the rest."""
    state = play.state
    figures = state.units[unit].figures
    if not damage or not figures:
        return
    ranks = {figure: state.figures[figure].wounds for figure in figures}
    wounds = share_wounds(play, unit, damage, ranks, attacker, LINK, _special_models(state, unit))
    fallen = wound_figures(play, unit, wounds)
    marks.HURT.add(state, unit, amount=sum(wounds.values()))
    marks.SLAIN.add(state, unit, amount=len(fallen))
    if not state.units[unit].figures:
        links.refresh(state)


def remove(play: Play, unit: UnitId, count: int, template: str, reasons: tuple[Reason, ...] = ()) -> None:
    """Takes whole models away, unwounded. The template may use `{unit}` and `{count}`."""
    state = play.state
    record = state.units[unit]
    gone = record.figures[:count]
    if not gone:
        return
    if gone != record.figures:
        gone = pick_casualties(play, unit, record.figures, count, None, LINK, kept=_special_models(state, unit))
    state.withdraw(gone, GONE)
    play.tell(template, record.controller, fallen=gone, reasons=reasons, unit=record.name, count=len(gone))
    links.refresh(state)
