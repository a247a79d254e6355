"""Picking one model of a unit for a blow or a spell. It then defends as if it stood alone."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId, UnitId
from wartable.engine.state import State
from wartable.rulesets.age_of_fantasy.attack_odds import forecast
from wartable.rulesets.age_of_fantasy.attacks import Attack
from wartable.rulesets.age_of_fantasy.troops import Troop
from wartable.rulesets.age_of_fantasy.units import kits_by_figure, troop


class Singled(NamedTuple):
    """With no `figure`, it is the unit as a whole."""

    figure: FigureId | None
    troop: Troop
    attacks: tuple[Attack, ...]


def _odds(source: str, name: str, singled: Singled) -> list[Forecast]:
    return [forecast(source, name, "strike", singled.troop, singled.attacks)]


def described(state: State, figure: FigureId) -> tuple[str, str]:
    """A name that tells a model from the rest of its unit, and a note of its rules and its wounds."""
    record = state.figures[figure]
    name = record.name if state.profile(record).models == 1 else f"{record.name}, model {record.member + 1}"
    rules = [rule.label(rating) for rule, rating in kits_by_figure(state)[figure].rules.held]
    hurt = [f"{record.wounds} of {record.full_wounds} left"] if record.wounds < record.full_wounds else []
    return name, ", ".join(rules + hurt)


def single_out(
    play: Play,
    unit: UnitId,
    target: UnitId,
    source: str,
    dice: Callable[[Troop], tuple[Attack, ...]],
    *,
    optional: bool = True,
    among: Collection[FigureId] | None = None,
) -> Singled:
    """The attacker's player picks a model of the target, from `among` some if they are given.

    If that is `optional`, the unit as a whole is offered too.
    """
    state = play.state
    models = troop(play.state, target)
    record = play.state.units[target]
    choices = []
    if optional and len(record.figures) > 1:
        whole = Singled(None, models, dice(models))
        choices.append(Choice("unit", "The unit as a whole", whole, odds=partial(_odds, source, record.name, whole)))
    for index, figure in enumerate(record.figures):
        if among is not None and figure not in among:
            continue
        one = Singled(figure, models.alone(index), dice(models.alone(index)))
        name, note = described(state, figure)
        choices.append(
            Choice(f"figure-{figure}", name, one, note, odds=partial(_odds, source, name, one), figure=figure)
        )
    side = state.units[unit].controller
    title = f"{source}: which model of {record.name}?"
    return play.choose(Choose(side=side, topic="single-out", title=title, unit=unit, choices=choices))
