"""Setting whole units down, turn about."""

from collections.abc import Callable
from typing import Any

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE, UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.geometry.shapes import Rect
from wartable.table.measured.placing import GroupPlace, forward, set_down
from wartable.toolkit.singles import next_to_deploy, side_of


def unit_particulars(state: State, unit: UnitId) -> dict[str, Any]:
    """The fields of a `GroupPlace` for a unit's own player to set it down anywhere on the table."""
    record = state.units[unit]
    return {
        "state": state,
        "side": record.controller,
        "unit": unit,
        "figures": record.figures,
        "radii": [state.figures[figure].radius for figure in record.figures],
        "facing": forward(state, record.controller),
        "zone": state.setup.scenario.table,
        "area": "the table",
    }


def arrive(play: Play, prompt: GroupPlace, template: str, reasons: tuple[Reason, ...] = ()) -> None:
    """Ask where a unit goes, and put it there. The template may use `{unit}`."""
    record = play.state.units[play.state.figures[prompt.figures[0]].unit]
    paths = set_down(play.state, prompt.figures, play.ask(prompt))
    play.tell(template, record.controller, paths=paths, reasons=reasons, unit=record.name)


def choose_unit(play: Play, side: Side, status: str, topic: str, title: str) -> UnitId:
    choices = [
        Choice(f"unit-{unit.id}", unit.name, unit.id, unit=unit.id) for unit in play.state.units_of(side, status)
    ]
    return play.choose(Choose(side=side, topic=topic, title=title, choices=choices))


def next_side(state: State, side: Side, status: str) -> Side | None:
    """In taking turns: `side`, or the other if it has no unit with the status, or None if neither has."""
    return next((who for who in (side, other(side)) if state.units_of(who, status)), None)


def _edge_name(zone: Rect, table: Rect) -> str:
    across, down = zone.centre[0] - table.centre[0], zone.centre[1] - table.centre[1]
    if abs(across) > abs(down):
        return "east" if across > 0 else "west"
    return "south" if down > 0 else "north"


def choose_edge(play: Play, side: Side) -> None:
    """The other side gets the other zone."""
    scenario = play.state.setup.scenario
    names = [_edge_name(zone, scenario.table) for zone in scenario.zones]
    choices = [Choice(name, f"The {name} edge", index) for index, name in enumerate(names)]
    index = play.choose(Choose(side=side, topic="edge", title="Choose your edge", choices=choices))
    play.state.update(zones={side: scenario.zones[index], other(side): scenario.zones[1 - index]})
    play.tell("{who:side} took the {edge} edge.", side, who=side, edge=names[index])


def deploy_group(play: Play, side: Side, placing: Callable[..., GroupPlace], rule: str) -> Side | None:
    """Where figures fight singly: the next entry of a list goes down. Returns who set it down, if any was left."""
    state = play.state
    if not (group := next_to_deploy(state, side)):
        return None
    side, name = side_of(state, group[0]), state.profile(state.figures[group[0]]).name
    zone, title = state.affairs.zones[side], f"Deploy {name}"
    prompt = placing(state, group, topic="deploy", title=title, zone=zone, area="the deployment zone", rule=rule)
    if prompt.possible:
        play.tell("{name} deployed.", side, paths=set_down(state, group, play.ask(prompt)), name=name)
    else:
        state.withdraw(group, GONE)
        play.tell("{name} found no room to deploy, and took no part.", side, name=name)
    return side
