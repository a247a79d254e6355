"""Orders in words that can be carried out with a tape measure."""

from collections.abc import Sequence

from wartable.engine.answers import Way
from wartable.engine.records import Figure, FigureId
from wartable.engine.state import State
from wartable.engine.words import capital, counted, in_runs, listed
from wartable.geometry.lengths import FAR, Length, in_inches
from wartable.table.asked.names import marker_name, terrain_name
from wartable.table.figures import FiguresOrder, GroupOrder
from wartable.table.orders import Away, MarkerOrder, MoveOrder, PlaceOrder, TemplateOrder, Toward, UnitOrder
from wartable.table.zones import point_in_words, zone_in_words


def about(length: Length) -> str:
    """A limit that is a hair over or under a round length is that length, to a tape measure."""
    return in_inches(round(length, -2))


def _sentences(*parts: str) -> str:
    return " ".join(f"{capital(part)}." for part in parts if part)


def _goal(state: State, way: Way) -> str:
    match way.to:
        case "marker":
            return marker_name(state, state.affairs.markers[way.target])
        case "unit":
            return state.units[way.target].name
        case "place":
            return point_in_words(way.at, state.setup.scenario.table)
    return "the nearest enemy"


def _heading(state: State, way: Way) -> str:
    """Which way to go, to follow a distance: "toward objective 2, and stop on it"."""
    if way.to in ("best", "stay"):
        return ""
    if way.to == "away":
        return "away from the nearest enemy"
    if way.short:
        return f"toward {_goal(state, way)}, and stop {about(way.short)} from it"
    return f"toward {_goal(state, way)}" + (", and stop on it" if way.to == "marker" else "")


def _spot(state: State, ways: Sequence[Way]) -> str:
    if not ways or ways[0].to in ("best", "stay"):
        return ""
    goal = "the enemy" if ways[0].to in ("nearest", "away") else _goal(state, ways[0])
    return f"Put it as {'far as you can from' if ways[0].to == 'away' else 'near as you can to'} {goal}"


def _berth(state: State, order: UnitOrder) -> str:
    side = state.units[order.unit].controller
    kept = [berth.stopping for unit, berth in order.berths.items() if state.units[unit].controller != side]
    if isinstance(order, MoveOrder) and order.goal:
        names = [state.units[unit].name for unit, berth in order.berths.items() if berth.stopping]
        return f"End {about(max(kept))} or more from {'other enemies' if names[2:] else listed(names)}" if names else ""
    if any(kept):
        return f"End {about(max(kept))} or more from the enemy"
    return f"End {about(order.berth.stopping)} or more from other units" if order.berth.stopping else ""


def for_move(state: State, order: MoveOrder, ways: Sequence[Way]) -> str:
    name = state.units[order.unit].name
    reach = max(order.allowances)
    heading = _heading(state, ways[0]) if ways else ""
    if isinstance(order.goal, Toward):
        targets = listed([state.units[unit].name for unit in order.goal.units[:4]], "or")
        targets = "the nearest enemy" if order.goal.units[4:] else targets
        heading = f"into contact with {targets}" if order.goal.must_touch else f"toward {targets}"
    elif isinstance(order.goal, Away):
        heading = f"straight back from {state.units[order.goal.unit].name}"
    least = min(order.allowances)
    slowest = f"Its slowest models go {in_inches(least)}" if least < reach else ""
    limit = order.limit
    ground = terrain_name(state, limit.terrain) if limit and limit.models and limit.to < reach else ""
    return _sentences(
        f"{order.told or f'Move {name} up to {in_inches(reach)}'} {heading}".strip(),
        slowest,
        f"Through {ground} it goes at most {in_inches(limit.to)}" if limit and ground else "",
        _berth(state, order),
    )


def _zone(state: State, order: PlaceOrder | GroupOrder) -> str:
    if order.zone is None:
        return "anywhere" if order.area == "the table" else f"on {order.area}"
    words = zone_in_words(state.affairs.zones[order.zone], state.setup.scenario.table)
    beyond = order.beyond if isinstance(order, PlaceOrder) else 0
    return f"{words}, or up to {in_inches(beyond)} beyond that" if beyond else words


def for_placing(state: State, order: PlaceOrder, ways: Sequence[Way]) -> str:
    if order.rejoining:
        return _sentences(
            f"Put {counted(len(order.rejoining), 'model')} back into {state.units[order.unit].name}, in coherency"
        )
    where = "at any edge" if order.at_the_edge else _zone(state, order)
    if order.edge_depth:
        where = f"wholly within {in_inches(order.edge_depth)} of any edge"
    if order.near:
        where = f"wholly within {in_inches(order.near.within)} of {state.figures[order.near.figure].name}"
    if order.touching is not None:
        where += f", touching {state.units[order.touching].name}"
    return _sentences(f"Set {state.units[order.unit].name} down {where}", _spot(state, ways), _berth(state, order))


def _figures(state: State, figures: Sequence[FigureId]) -> str:
    return listed(in_runs([state.figures[figure].name for figure in figures]))


def for_group(state: State, order: GroupOrder, ways: Sequence[Way]) -> str:
    link = order.formation.link
    return _sentences(
        f"Set {_figures(state, order.figures)} down {_zone(state, order)}",
        _spot(state, ways).replace("Put it", "Put them") if order.figures[1:] else _spot(state, ways),
        f"Keep them within {about(link)} of each other" if link < FAR and order.figures[1:] else "",
        f"Keep {about(order.from_enemy)} from the enemy" if order.from_enemy else "",
    )


def for_marker(state: State, order: MarkerOrder, ways: Sequence[Way]) -> str:
    markers = state.affairs.markers
    if order.moved:
        name = marker_name(state, markers[order.moved.marker])
        return _sentences(f"Move {name} up to {in_inches(order.moved.within)}", _spot(state, ways))
    where = order.region.by_name if order.region else "between the deployment zones"
    others = f", over {in_inches(order.spacing)} from the others" if markers and order.spacing else ""
    edges = f", over {in_inches(order.margin)} from {order.kept_from}" if order.margin else ""
    return _sentences(f"Set {order.name} {len(markers) + 1} down {where}{others}{edges}", _spot(state, ways))


def for_template(state: State, order: TemplateOrder, ways: Sequence[Way]) -> str:
    aim = "Catch as many enemies and as few friends as you can" if ways else ""
    if ways and ways[0].to != "best":
        aim = f"Aim it at {_goal(state, ways[0])}"
    return _sentences(order.told or order.title, aim)


def for_figures(state: State, order: FiguresOrder, ways: Sequence[Way] | None) -> str:
    """The computer's order has a line for each kind of move."""
    if ways is None:
        groups: dict[str, list[FigureId]] = {}
        for figure in order.allowances:
            groups.setdefault(_pace(order, figure), []).append(figure)
        paces = [f"{_kinds(state, figures)}: {pace}" for pace, figures in groups.items()]
        return "\n".join([f"{order.title}.", *map(_sentences, paces)])
    lines: dict[str, list[FigureId]] = {}
    for way in ways:
        if way.figure is not None:
            lines.setdefault(_walk(state, order, way.figure, way), []).append(way.figure)
    return "\n".join(_sentences(f"{_figures(state, figures)}: {walk}") for walk, figures in lines.items())


def _kinds(state: State, figures: Sequence[FigureId]) -> str:
    return ", ".join(dict.fromkeys(_kind(state, state.figures[figure]) for figure in figures))


def _kind(state: State, figure: Figure) -> str:
    """A figure that the players have named goes by that name."""
    kind = state.profile(figure).name
    return kind if figure.name.startswith(kind) else figure.name


def _pace(order: FiguresOrder, figure: FigureId) -> str:
    charge = order.charges.get(figure)
    return in_inches(order.allowances[figure]) + (f", or {in_inches(charge)} in a straight charge" if charge else "")


def _walk(state: State, order: FiguresOrder, figure: FigureId, way: Way) -> str:
    reach = order.allowances[figure] // 2 if way.half else order.allowances[figure]
    walk = "stay" if way.to == "stay" else f"go up to {in_inches(reach)} {_heading(state, way)}"
    if not way.meeting:
        return walk
    targets = ", or else ".join(state.units[enemy].name for enemy in way.meeting)
    return f"attack {targets}, if in reach ({_pace(order, figure)}); otherwise {walk}"
