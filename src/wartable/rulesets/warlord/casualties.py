"""Removes the fallen, and has those who saw it check their morale."""

from collections.abc import Iterable

from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.rulesets.warlord import carrying, morale, thralls
from wartable.rulesets.warlord.rules.core import CONSTITUTION, MORALE
from wartable.rulesets.warlord.units import kit
from wartable.toolkit.singles import side_of


def fell(play: Play, figures: Iterable[FigureId]) -> None:
    """A figure with a constitution falls senseless, and any other is killed."""
    state = play.state
    leaderless = []
    for figure in dict.fromkeys(figures):
        name = state.figures[figure].name
        side = side_of(state, figure)
        leaderless += morale.note_fall(state, figure)
        if kit(state, figure).profile.constitution:
            carrying.lay_out(state, figure)
            reasons = (CONSTITUTION.reason("a major wound"),)
            play.tell("{name} fell senseless.", side, fallen=(figure,), reasons=reasons, name=name)
        else:
            state.wound(figure, 1)
            play.tell("{name} was killed.", side, fallen=(figure,), name=name)
    thralls.release_minds(play)
    if leaderless:
        morale.check_or_rout(play, dict.fromkeys(leaderless), (MORALE.reason("a leader fell"),))
        thralls.release_minds(play)  # a controller may have fled the field
