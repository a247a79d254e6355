"""Single figures on a real table: one card for a side's whole move, which says who went and whom they met."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from wartable.engine.answers import Value, Way
from wartable.engine.events import UpTo
from wartable.engine.play import Play
from wartable.engine.records import FigureId, Marker
from wartable.engine.sides import Side, other
from wartable.engine.state import State, per_layout
from wartable.engine.steps import Step
from wartable.engine.words import capital
from wartable.geometry.lengths import INCH, Length, in_inches, within
from wartable.geometry.shapes import Path
from wartable.table.asked import contacts, instructions, places
from wartable.table.asked.asking import FORCED, Asking, Given
from wartable.table.asked.cards import THE_WAY_IN
from wartable.table.asked.names import figure_options, marker_name, quarter_of, such_pieces, terrain_name
from wartable.table.asked.notebook import notebook_of
from wartable.table.asked.question import NO, YES, Option, Question, Truth, yes_if
from wartable.table.asked.unit_orders import unseen_paths
from wartable.table.figures import Engagement, FiguresOrder, FiguresTravel, GroupOrder, Walk
from wartable.table.headings import Approach, Flight
from wartable.table.orders import Order
from wartable.table.questions import Table
from wartable.table.terrain import Terrain


class AskedFigures(Asking):
    def move_figures(self, play: Play, order: FiguresOrder) -> FiguresTravel | Step:
        state = self._state
        direction = self._direction(play, order, order.side)
        if isinstance(direction, Step):
            return direction
        ways = {way.figure: way for way in direction.ways or () if way.figure is not None}
        if direction.ways is not None and not ways:
            return _Travel(order, None, [], {})
        words = instructions.for_figures(state, order, direction.ways)
        if detour := self._detour(play, order, words):
            return detour
        given = self._give(order, order.side, words, direction, lambda table, hand: table.move_figures(hand, order))
        able = list(ways or order.allowances)
        if ways:
            usual = [figure for figure, way in ways.items() if way.to != "stay"]
        else:
            usual = [figure for figure in able if order.most >= len(able) and not _foes_of(state, figure)]
        return _report(given, order, able, usual, ways)

    def drive_back(self, order: FiguresOrder, enemy: FigureId) -> FiguresTravel:
        figures = list(order.allowances)
        words = self._run_in_words(order, f"straight away from {self._state.figures[enemy].name}")
        given = self._give(order, order.side, words, FORCED, lambda table, _hand: table.drive_back(order, enemy))
        return _report(given, order, figures, figures, {})

    def _run_in_words(self, order: FiguresOrder, way: str) -> str:
        moves = (f"{self._state.figures[each].name} {in_inches(reach)}" for each, reach in order.allowances.items())
        return f"Move {', '.join(moves)} {way}, as far as it can go."

    def run_from_the_nearest(self, order: FiguresOrder) -> Flight:
        words = self._run_in_words(order, "straight away from the nearest enemy")
        return self._run(order, words, lambda table, _hand: table.run_from_the_nearest(order))

    def run_home(self, order: FiguresOrder, side: Side) -> Flight:
        words = self._run_in_words(order, f"toward {side.title()}'s edge")
        return self._run(order, words, lambda table, _hand: table.run_home(order, side))

    def _run(self, order: FiguresOrder, words: str, carry_out: Callable[[Table, Play], Any]) -> Flight:
        [(figure, reach)] = order.allowances.items()
        given = self._give(order, order.side, words, FORCED, carry_out)
        if given.ask(
            "left",
            heading="Ran off the table",
            label=self._state.figures[figure].name,
            unit=figure,
            measure=lambda truth: yes_if(truth.done.off_the_table),
        ):
            return Flight(off_the_table=True)
        _arrive(given, {figure: _ask_whom_it_met(given, figure, order.engagement, rare=True)})
        return Flight(far=UpTo(reach), paths=unseen_paths((figure,), given))

    def turn_to_the_nearest(self, figure: FigureId) -> None:
        state = self._state
        words = f"Turn {state.figures[figure].name} to face the nearest enemy."
        side = state.units[figure].controller
        self._give(Order(), side, words, FORCED, lambda table, _hand: table.turn_to_the_nearest(figure), quiet=True)

    def can_meet(self, order: FiguresOrder, figure: FigureId, enemy: FigureId) -> bool:
        figures = self._state.figures
        what = f"{figures[figure].name} can reach {figures[enemy].name} ({in_inches(order.allowances[figure])})"
        return self._is_possible(what, THE_WAY_IN, lambda table: table.can_meet(order, figure, enemy), rare=False)

    def approach(self, order: FiguresOrder, enemy: FigureId) -> Approach | None:
        """Only a gesture on the screen's table asks this."""
        return None

    def engagements(self, rule: Engagement) -> dict[FigureId, list[FigureId]]:
        return _engagements(self._state, rule)

    def has_room(self, order: GroupOrder) -> bool:
        return self._is_possible(order.title, "There is room", lambda table: table.has_room(order), rare=True)

    def place_figures(self, play: Play, order: GroupOrder) -> tuple[tuple[FigureId, Path], ...]:
        state = self._state
        side = state.units[order.figures[0]].controller
        direction = self._directed(play, order, side)
        words = instructions.for_group(state, order, direction.ways or ())
        given = self._give(order, side, words, direction, lambda table, hand: table.place_figures(hand, order))
        keeps_apart = order.zone is not None or order.from_enemy > 0
        given.shift(order.figures)
        met = {each: () if keeps_apart else _ask_whom_it_met(given, each, None, rare=True) for each in order.figures}
        _arrive(given, met)
        return unseen_paths(tuple(order.figures), given)

    def leave_marker(self, figure: FigureId, reach: Length, owner: Side | None, kind: str) -> None:
        state = self._state
        words = f"Leave a {kind} marker where {state.figures[figure].name} stood."
        given = self._give(
            Order(),
            state.units[figure].controller,
            words,
            FORCED,
            lambda table, _hand: table.leave_marker(figure, reach, owner, kind),
            quiet=True,
        )
        markers = state.affairs.markers
        state.update(markers=(*markers, Marker(places.label(given.number, len(markers)), reach, owner, kind)))

    def marker_is_near(self, marker: Marker, terrain: Terrain, reach: Length) -> bool:
        ground = terrain_name(self._state, terrain)
        heading = f"Within {in_inches(reach)} of {ground}"
        return bool(ground) and self._about(marker, heading, lambda table, it: table.marker_is_near(it, terrain, reach))

    def marker_is_in_zone(self, marker: Marker, side: Side) -> bool:
        heading = f"In {side.title()}'s deployment zone"
        return self._about(marker, heading, lambda table, it: table.marker_is_in_zone(it, side))

    def _about(self, marker: Marker, heading: str, measure: Callable[[Table, Marker], bool]) -> bool:
        question = Question(
            key=f"marker {marker.kind} {heading}",
            stamp=places.until_it_moves(marker),
            kind="plain",
            heading=heading,
            label=capital(marker_name(self._state, marker)),
            measure=lambda truth: yes_if(measure(truth.table, truth.marker(marker))),
        )
        return bool(self._ask(question))

    def piece_in_front(self, figure: FigureId, piece: int) -> bool:
        state = self._state
        question = Question(
            key=f"front {figure} piece {piece}",
            stamp=places.until_anyone_moves(state),
            kind="hopeful",
            heading=f"In front of {state.figures[figure].name}",
            label=f"The {self.piece_in_words(piece)} {state.ground.pieces[piece].name.lower()}",
            usual=YES,
            measure=lambda truth: yes_if(truth.table.piece_in_front(figure, piece)),
        )
        return bool(self._ask(question))

    def piece_in_words(self, piece: int) -> str:
        return quarter_of(self._state, piece)


def _enemies(state: State, figure: FigureId) -> list[FigureId]:
    return [unit.id for unit in state.units_of(other(state.units[figure].controller))]


def _foes_of(state: State, figure: FigureId) -> list[FigureId]:
    return [enemy for enemy in _enemies(state, figure) if contacts.have_met(state, figure, enemy)]


@per_layout
def _engagements(state: State, rule: Engagement) -> dict[FigureId, list[FigureId]]:
    found: dict[FigureId, list[FigureId]] = {}
    blues = [unit.id for unit in state.units_of("blue")]
    for red in (unit.id for unit in state.units_of("red")):
        for blue in blues:
            met = contacts.have_met(state, red, blue)
            if _are_engaged(state, red, blue, rule) if met is None else met:
                found.setdefault(red, []).append(blue)
                found.setdefault(blue, []).append(red)
    return dict(sorted(found.items()))


def _are_engaged(state: State, red: FigureId, blue: FigureId, rule: Engagement) -> bool:
    """Asks whether two figures are in melee, if they were friends when they last moved."""
    turncoat, enemy = (red, blue) if state.units[red].owner != "red" else (blue, red)
    question = Question(
        key=f"engaged {red} {blue}",
        stamp=places.until_they_move(state, red, blue),
        about=(red, blue),
        kind="plain",
        heading=f"In melee with {state.figures[turncoat].name}",
        label=state.figures[enemy].name,
        unit=enemy,
        measure=lambda truth: yes_if(blue in truth.table.engagements(rule).get(red, ())),
    )
    return bool(notebook_of(state).answer(state, question))


def _ask_whom_it_met(
    given: Given, figure: FigureId, rule: Engagement | None, *, rare: bool, when: tuple[str, int] | None = None
) -> Value:
    enemies = _enemies(given.state, figure)

    def measure(truth: Truth) -> Value:
        met = truth.table.engagements(rule).get(figure, ()) if rule else truth.table.units_within(figure, enemies, 0)
        return tuple(met)

    if not enemies:
        return NO
    return given.ask(
        f"{figure} meets",
        form="some",
        heading=f"Enemies now under {in_inches(rule.closer_than)} from it" if rule else "Enemies now touching it",
        label=given.state.figures[figure].name,
        unit=figure,
        options=figure_options(given.state, enemies),
        rare=rare,
        when=when,
        measure=measure,
    )


def _arrive(given: Given, met: dict[FigureId, Value]) -> None:
    state = given.state
    given.shift(list(met))
    for figure, enemies in met.items():
        side = state.units[figure].controller
        contacts.note(state, figure, enemies, [unit.id for unit in state.units if unit.controller != side])


def _report(
    given: Given, order: FiguresOrder, able: Sequence[FigureId], usual: Sequence[FigureId], ways: dict[FigureId, Way]
) -> FiguresTravel:
    """Every figure's questions are on the one card, each for when that figure has moved."""
    movers = given.ask(
        "moved",
        form="some",
        heading="Who moved",
        options=figure_options(given.state, able),
        most=order.most,
        usual=tuple(usual),
        rare=len(able) == len(usual) == 1,
        measure=lambda truth: tuple(walk.figure for walk in truth.done.walks),
    )
    reports = {figure: _ask_about_a_walk(given, order, figure, ways.get(figure)) for figure in able}
    walks = [reports[figure][0] for figure in order.allowances if figure in movers]
    return _Travel(order, given, walks, {figure: met for figure, (_, met) in reports.items()})


def _ask_about_a_walk(given: Given, order: FiguresOrder, figure: FigureId, way: Way | None) -> tuple[Walk, Value]:
    state = given.state
    record = state.figures[figure]
    reach = order.allowances[figure]
    moved = given.about("moved"), figure

    def ask(what: str, heading: str, measure: Callable[[Walk], Value], **fields: Any) -> Value:
        def of_its_walk(truth: Truth) -> Value:
            return next((measure(walk) for walk in truth.done.walks if walk.figure == figure), fields.get("usual", NO))

        fields = {"when": moved, **fields}
        return given.ask(
            f"{figure} {what}", heading=heading, label=record.name, unit=figure, measure=of_its_walk, **fields
        )

    touched = _ask_whom_it_met(given, figure, order.engagement, rare=False, when=moved)
    met = tuple(enemy for enemy in sorted(touched) if record.aloft or not state.figures[enemy].aloft)
    charged = half = dropped = NO
    if figure in order.charges and _enemies(state, figure):
        meets = given.about(f"{figure} meets"), None
        charged = ask("charged", "By a straight charge", lambda walk: yes_if(walk.charged), usual=YES, when=meets)
    if figure in order.careful:
        usual = yes_if(way and way.half)
        half = ask("half", "Half a move or less", lambda walk: yes_if(within(walk.cost, reach / 2)), usual=usual)
    if order.engagement and (raised := such_pieces(state, sum(order.engagement.levels, ()))):
        highest = max(state.ground.pieces[piece].height for piece in raised) // INCH
        options = [Option(drop, f"{drop} in" if drop else "No") for drop in range(highest + 1)]
        fields = {"form": "one", "options": options, "usual": (0,), "rare": True}
        dropped = ask("dropped", "Fell or jumped down", lambda walk: (max(0, walk.dropped) // INCH,), **fields)
    walk = _Walk(
        figure=figure,
        far=UpTo(reach),
        cost=reach // 2 if half else reach,
        met=met,
        dropped=sum(dropped) * INCH,
        charged=bool(charged) and not set(met) <= set(_foes_of(state, figure)),
        landed=order.lands(state, figure, met),
    )
    return walk, touched


@dataclass(frozen=True, kw_only=True)
class _Walk(Walk):
    def entered(self, terrain: Terrain) -> bool:
        """The players see to what the ground costs."""
        return False


class _Travel(FiguresTravel):
    def __init__(
        self, order: FiguresOrder, given: Given | None, walks: Sequence[Walk], touched: dict[FigureId, Value]
    ) -> None:
        self._order = order
        self._given = given
        self._touched = touched
        self.walks = walks
        moving = {walk.figure for walk in walks}
        self.carried = [
            load.marker
            for load in order.loads
            if len(bearers := moving.intersection(load.bearers)) > 1 and self._is_carried(load.marker, bearers)
        ]

    def _is_carried(self, marker: int, bearers: set[FigureId]) -> bool:
        def measure(truth: Truth) -> Value:
            others = [walk.figure for walk in truth.done.walks if walk.figure not in bearers]
            return yes_if(marker in truth.done.without(others).carried)

        assert self._given
        state = self._given.state
        name = capital(marker_name(state, state.affairs.markers[marker]))
        what = f"carried {marker} {sorted(bearers)}"
        return bool(self._given.ask(what, heading="Carried along", label=name, usual=YES, measure=measure))

    def without(self, figures: Collection[FigureId]) -> FiguresTravel:
        return _Travel(
            self._order, self._given, [walk for walk in self.walks if walk.figure not in figures], self._touched
        )

    def make(self) -> tuple[tuple[FigureId, Path], ...]:
        given = self._given
        if given is None:
            return ()
        _arrive(given, {walk.figure: self._touched[walk.figure] for walk in self.walks})
        markers = list(given.state.affairs.markers)
        for index in self.carried:
            markers[index] = replace(markers[index], at=places.label(given.number, index))
        given.state.update(markers=tuple(markers))
        return unseen_paths(tuple(walk.figure for walk in self.walks), given)
