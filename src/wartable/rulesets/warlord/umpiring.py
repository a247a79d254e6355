"""Keeps this game's marks true after an umpire's edit."""

from wartable.engine.play import Play
from wartable.engine.records import ON_TABLE, FigureId
from wartable.rulesets.warlord import casualties, terrain


def edited(play: Play, figure: FigureId) -> None:
    """Control ends if either mind has gone. Figures that were parted have no charge or old contact to count."""
    state = play.state
    casualties.release_minds(play)
    touching = terrain.contacts(state, figure) if state.status(figure) == ON_TABLE else []
    for another in range(len(state.units)):
        if another not in touching:
            state.mark_unit(figure, **{f"met_{another}": 0})
            state.mark_unit(another, **{f"met_{figure}": 0})
    for each in terrain.everyone(state):
        if not terrain.contacts(state, each):
            state.mark_unit(each, charged=0)
