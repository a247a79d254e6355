"""Which of a side's models a clause means, and what has become of them."""

from wartable.engine.mission import Who
from wartable.engine.records import GONE, ON_TABLE, Figure, UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.missions import marks
from wartable.missions.current import is_for, mission_of, rules_of


def figures_meant(state: State, side: Side, who: Who) -> list[Figure]:
    """The figures that `who` means, of those that the side owns, living or dead."""
    rules = rules_of(state)
    own = [figure for figure in state.figures if figure.owner == side]
    if who == "any":
        return own
    if who in ("heroes", "troops"):
        return [figure for figure in own if rules.is_hero(state, figure) == (who == "heroes")]
    listed = [figure for figure in own if figure.profile >= 0]
    if who == "leader":
        return [max(listed, key=lambda f: (rules.leads(state, f), rules.is_hero(state, f), rules.worth(state, f)))]
    if who == "dearest":
        unit = max(dict.fromkeys(figure.unit for figure in listed), key=lambda unit: worth(state, unit))
        return [figure for figure in own if figure.unit == unit]
    named = marks.named(side, who).of(state)
    if named is None:
        return []
    return [state.figures[named]] if who == "named-hero" else [f for f in own if f.unit == state.figures[named].unit]


def meant_by_exits_and_markers(state: State, side: Side) -> list[Who]:
    """Which of a side's models may leave by each exit, take each kind of marker, or leave one where they fall."""
    mission = mission_of(state)
    return [
        *(way_out.who for way_out in mission.exits if is_for(state, way_out.side, side)),
        *(kind.who for kind in mission.markers),
        *(kind.left_by for kind in mission.markers if kind.left_by and is_for(state, kind.owner, side)),
    ]


def fighting_for(state: State, side: Side, who: Who, status: str = ON_TABLE) -> list[Figure]:
    """The figures with a status that `who` means, of those that the side controls now."""
    figures = state.figures if who == "any" else figures_meant(state, side, who)
    return [figure for figure in figures if figure.status == status and state.units[figure.unit].controller == side]


def units_in(figures: list[Figure]) -> list[UnitId]:
    return list(dict.fromkeys([figure.unit for figure in figures]))


def worth(state: State, unit: UnitId) -> float:
    """A unit's points at full strength."""
    return sum(rules_of(state).worth(state, figure) for figure in state.figures if figure.unit == unit)


def is_lost(state: State, figure: Figure, at_the_end: bool = False) -> bool:
    return figure.status != marks.EXITED and rules_of(state).is_lost(state, figure, at_the_end)


def is_fit(state: State, unit: UnitId) -> bool:
    """Whether it can take or carry a marker, and counts as being where it is."""
    return state.status(unit) == ON_TABLE and rules_of(state).claims(state, unit)


def entries(state: State, side: Side, status: str) -> list[tuple[UnitId, ...]]:
    """A side's units with a status. Those that come from one entry of its list, as single figures do, go together."""
    found: dict[int, list[UnitId]] = {}
    for unit in state.units:
        if unit.owner == side and state.status(unit.id) == status:
            first = next(figure for figure in state.figures if figure.unit == unit.id)
            alone = unit.strength > 1 or status == GONE
            found.setdefault(-1 - unit.id if alone else first.profile, []).append(unit.id)
    return [tuple(units) for units in found.values()]


def name_of(state: State, units: tuple[UnitId, ...]) -> str:
    """The name of one of the `entries`."""
    first = state.units[units[0]]
    return first.name if len(units) == 1 else state.profile(state.figures[first.figures[0]]).name
