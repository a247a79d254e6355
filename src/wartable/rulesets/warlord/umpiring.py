"""Keeps this game's marks true after an umpire's edit."""

from wartable.engine.play import Play
from wartable.engine.records import ON_TABLE, FigureId
from wartable.rulesets.warlord import contact, marks, thralls


def edited(play: Play, figure: FigureId) -> None:
    """Control ends if either mind has gone. Figures that were parted have no charge or old contact to count."""
    state = play.state
    thralls.release_minds(play)
    touching = contact.contacts(state, figure) if state.status(figure) == ON_TABLE else []
    for another in range(len(state.units)):
        if another not in touching:
            marks.MET.about(another).clear(state, figure)
            marks.MET.about(figure).clear(state, another)
    for each in contact.everyone(state):
        if not contact.contacts(state, each):
            marks.CHARGED.clear(state, each)
