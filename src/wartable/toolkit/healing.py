"""What a pack's healing spell does, in a game of units whose models may have several wounds."""

from wartable.dice.mechanic import total
from wartable.engine.play import Play
from wartable.engine.records import Figure, UnitId
from wartable.engine.rules import Reason
from wartable.engine.state import State

HEALING = total("wounds healed", divided_by=2)
IN_WORDS = "gets D3 wounds back, on its worst hurt model"


def _patient(state: State, unit: UnitId) -> Figure:
    return max((state.figures[figure] for figure in state.units[unit].figures), key=_lost)


def _lost(figure: Figure) -> int:
    return figure.full_wounds - figure.wounds


def is_hurt(state: State, unit: UnitId) -> bool:
    return _lost(_patient(state, unit)) > 0


def mean_healed(state: State, unit: UnitId) -> float:
    lost = _lost(_patient(state, unit))
    return sum(min(lost, rolled) for rolled in (1, 2, 3)) / 3


def heal(play: Play, healer: UnitId, unit: UnitId, spell: str) -> None:
    patient = _patient(play.state, unit)
    rolled = play.roll(HEALING, healer, unit, spell)
    healed = min(rolled.result, _lost(patient))
    play.state.wound(patient.id, -healed)
    play.tell(
        "{name} got {healed:wound} back.",
        patient.owner,
        dice=rolled.handfuls,
        reasons=(Reason(spell, spell),),
        name=patient.name,
        healed=healed,
    )
