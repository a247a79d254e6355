"""Setting whole units down, turn about."""

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.table.zones import edge_names, is_band, zone_in_words


def choose_unit(play: Play, side: Side, status: str, topic: str, title: str) -> UnitId:
    choices = [
        Choice(f"unit-{unit.id}", unit.name, unit.id, unit=unit.id) for unit in play.state.units_of(side, status)
    ]
    return play.choose(Choose(side=side, topic=topic, title=title, choices=choices))


def next_side(state: State, side: Side, status: str) -> Side | None:
    """Whose turn it is: `side`'s, or the other's if it has no unit with the status, or None if neither has."""
    return next((who for who in (side, other(side)) if state.units_of(who, status)), None)


def choose_edge(play: Play, side: Side) -> None:
    """The other side gets the other zone."""
    scenario = play.state.setup.scenario
    names = edge_names(scenario)
    place = "edge" if all(is_band(zone, scenario.table) for zone in scenario.zones) else "zone"
    notes = [f"Deploy {zone_in_words(zone, scenario.table)}." for zone in scenario.zones]
    choices = [Choice(name, f"The {name} {place}", index, notes[index]) for index, name in enumerate(names)]
    index = play.choose(Choose(side=side, topic="edge", title=f"Choose your {place}", choices=choices))
    play.state.update(zones={side: scenario.zones[index], other(side): scenario.zones[1 - index]})
    play.tell(f"{{who:side}} took the {{edge}} {place}.", side, who=side, edge=names[index])
