"""What the players declare once the armies are down: the goal that each plays for, and whom it is after."""

from collections.abc import Iterator

from wartable.engine.mission import Measure, Need, Who
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.missions import forces, marks, measures
from wartable.missions.current import is_for, mission_of
from wartable.missions.endings import endings_for
from wartable.missions.scoring import wording_of


def declare(play: Play) -> None:
    for side in SIDES:
        _choose_ending(play, side)
    wanted = [pair for side in SIDES for pair in _spoken_of(play.state, side)]
    for side, who in dict.fromkeys(wanted):
        if who in ("named", "named-hero"):
            _name(play, side, who)


def _choose_ending(play: Play, side: Side) -> None:
    state = play.state
    endings = mission_of(state).endings
    choices = [
        Choice(f"goal-{index}", ending.name, index, wording_of(state).victory(ending))
        for index, ending in enumerate(endings)
        if ending.optional and is_for(state, ending.side, side)
    ]
    if choices:
        hint = "It is one more way for you to win."
        index = play.choose(Choose(side=side, topic="goal", title="Choose your goal", hint=hint, choices=choices))
        marks.CHOSEN_ENDING.of_side(side).set(state, to=index)
        play.tell("{who:side} chose to play for {goal}.", side, who=side, goal=endings[index].name)


def _spoken_of(state: State, side: Side) -> Iterator[tuple[Side, Who]]:
    """Whose models the side's clauses single out."""
    mission = mission_of(state)
    scores = [*mission.scores, *(mission.deck.cards if mission.deck else ())]
    found: list[Measure] = [*mission.decide, *(need for ending in endings_for(state, side) for need in ending.needs)]
    for clause in scores:
        if is_for(state, clause.side, side):
            found += filter(None, (*clause.needs, clause.per))
    for measure in found:
        yield measures.subject(measure, side), measure.who
        if isinstance(measure, Need) and measure.more_than_enemy:
            yield measures.subject(measure, other(side)), measure.who
    yield from ((side, who) for who in forces.meant_by_exits_and_markers(state, side))


def _name(play: Play, side: Side, who: Who) -> None:
    """The enemy names one of a side's units or heroes. A side with no hero offers its leader."""
    state = play.state
    if who == "named":
        figures = [state.figures[unit.figures[0]] for unit in state.units if unit.owner == side and unit.figures]
    else:
        figures = forces.figures_meant(state, side, "heroes") or forces.figures_meant(state, side, "leader")
    names = {f.id: state.units[f.unit].name if who == "named" else f.name for f in figures if f.status != GONE}
    if not names:
        return
    choices = [Choice(f"figure-{f}", name, f, unit=state.figures[f].unit) for f, name in names.items()]
    title = f"Name an enemy {'unit' if who == 'named' else 'hero'}"
    hint = "The mission's goal is about the one that you name."
    figure = play.choose(Choose(side=other(side), topic="quarry", title=title, hint=hint, choices=choices))
    marks.named(side, who).set(state, to=figure)
    play.tell("{who:side} named {name} as its quarry.", other(side), who=other(side), name=names[figure])
