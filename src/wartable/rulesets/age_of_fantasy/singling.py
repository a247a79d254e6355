"""Striking or bewitching one model of a unit, which then defends as if it stood alone."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId, UnitId
from wartable.rulesets.age_of_fantasy.attacks import Attack, forecast
from wartable.rulesets.age_of_fantasy.troops import Troop, troop


class Singled(NamedTuple):
    """With no `figure`, it is the unit as a whole."""

    figure: FigureId | None
    troop: Troop
    attacks: tuple[Attack, ...]


def _odds(source: str, name: str, singled: Singled) -> list[Forecast]:
    return [forecast(source, name, "strike", singled.troop, singled.attacks)]


def single_out(
    play: Play,
    unit: UnitId,
    target: UnitId,
    source: str,
    dice: Callable[[Troop], tuple[Attack, ...]],
    *,
    optional: bool,
) -> Singled:
    state, models, record = play.state, troop(play.state, target), play.state.units[target]
    kinds = {
        (kit, wounds): index for index, (kit, wounds) in enumerate(zip(models.muster.kits, models.wounds, strict=True))
    }
    options = [
        Singled(record.figures[index], models.alone(index), dice(models.alone(index))) for index in kinds.values()
    ]
    choices = []
    for option in [Singled(None, models, dice(models))] * (optional and len(record.figures) > 1) + options:
        name = record.name if option.figure is None else state.figures[option.figure].name
        key, label = ("unit", "The unit as a whole") if option.figure is None else (f"figure-{option.figure}", name)
        note = (
            ""
            if option.figure is None
            else ", ".join(rule.label(x) for rule, x in option.troop.muster.kits[0].rules.held)
        )
        choices.append(Choice(key, label, option, note, odds=partial(_odds, source, name, option)))
    side, title = state.units[unit].controller, f"{source}: which model of {record.name}?"
    return play.choose(Choose(side=side, topic="single-out", title=title, unit=unit, choices=choices))
