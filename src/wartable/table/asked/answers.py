"""Puts the rules' questions to the players. Each gets its usual answer at once, and is noted for them to confirm."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from wartable.engine.prompts import Pick
from wartable.engine.records import ON_TABLE, FigureId, Marker, UnitId
from wartable.engine.words import counted
from wartable.geometry.lengths import FAR, INCH, TOLERANCE, Length, in_inches
from wartable.table.asked import contacts, places
from wartable.table.asked.cards import Casualties
from wartable.table.asked.figure_answers import AskedFigures
from wartable.table.asked.instructions import about
from wartable.table.asked.names import (
    figure_options,
    figures_of,
    marker_name,
    name_of,
    quarter_of,
    such_pieces,
    terrain_name,
    unit_of,
    unit_options,
)
from wartable.table.asked.notebook import UNKNOWN
from wartable.table.asked.question import NO, YES, Gap, Option, Question, yes_if
from wartable.table.asked.region_answers import AskedRegions
from wartable.table.asked.sendings import reaches
from wartable.table.asked.unit_orders import AskedOrders
from wartable.table.orders import Formation
from wartable.table.questions import Table, Who
from wartable.table.terrain import Cover, CoverRule, Extent, Sightlines, Terrain

CLOSE = 4 * INCH
"""Things are assumed not to be this close, and to be within any longer reach."""

_SHARES = {"half": "half or more of it", "most": "most of it", "all": "all of it"}


class AskedTable(AskedOrders, AskedFigures, AskedRegions, Table):
    measures = False

    def within(self, one: Who, another: Who, limit: Length) -> bool:
        return self._within(one, another, limit, hopeful=limit > CLOSE)

    def closer_than(self, one: Who, another: Who, limit: Length) -> bool:
        return self._within(one, another, limit - 2 * TOLERANCE - 1, hopeful=False)

    def in_contact(self, one: Who, another: Who) -> bool:
        return self.within(one, another, 0)

    def units_within(self, one: Who, among: Iterable[UnitId], limit: Length) -> list[UnitId]:
        return [unit for unit in among if self._within(one, unit, limit, hopeful=limit > CLOSE)]

    def _within(self, one: Who, another: Who, limit: Length, *, hopeful: bool) -> bool:
        state = self._state
        if limit == 0 and (met := contacts.have_met(state, unit_of(state, one), unit_of(state, another))) is not None:
            return met
        if (plain := self._plainly_within(one, another, limit)) is not None:
            return plain
        return bool(self._ask_again(AskedTable._is_it_within, one, another, limit, hopeful))

    def _is_it_within(self, one: Who, another: Who, limit: Length, hopeful: bool) -> Question:
        state = self._state
        pair, stamp, units = self._pair(one, another)
        name = name_of(state, one)
        return Question(
            key=f"{pair} {limit}",
            stamp=stamp,
            about=units,
            kind="hopeful" if hopeful else "plain",
            heading=f"Within {about(limit)} of {name}" if limit > 0 else f"Touching {name}",
            label=name_of(state, another),
            unit=unit_of(state, another),
            usual=yes_if(hopeful or self._notebook.bounds(pair)[1] <= limit),
            gap=Gap(pair, stamp, units, lambda answer: (-1, limit) if answer else (limit, FAR), limit, is_all=True),
            measure=lambda truth: yes_if(truth.table.within(one, another, limit)),
        )

    def _plainly_within(self, one: Who, another: Who, limit: Length) -> bool | None:
        """The answer, if it is known without looking at the table. Otherwise None."""
        state = self._state
        near, far = figures_of(state, one), figures_of(state, another)
        if not near or not far or state.figures[far[0]].status != ON_TABLE:
            return False
        return True if limit >= FAR or near[0] in far or far[0] in near else None

    def models_within(self, unit: UnitId, another: Who, limit: Length) -> list[FigureId]:
        state = self._state
        figures = state.units[unit].figures
        if len(figures) == 1 or limit >= FAR or self._plainly_within(unit, another, limit) is False:
            return list(figures) if self._within(unit, another, limit, hopeful=True) else []
        pair, stamp, units = self._pair(unit, another)
        question = Question(
            key=f"{pair} models of {unit} {limit}",
            stamp=stamp,
            about=units,
            kind="hopeful",
            form="some",
            heading=f"Models within {about(limit)} of {name_of(state, another)}",
            label=name_of(state, unit),
            unit=unit,
            options=figure_options(state, figures),
            usual=figures,
            gap=Gap(pair, stamp, units, lambda answer: (-1, limit) if answer else (limit, FAR), limit),
            measure=lambda truth: tuple(truth.table.models_within(unit, another, limit)),
        )
        return self._those(figures, question)

    def nearest_first(self, one: Who, among: Iterable[UnitId]) -> list[UnitId]:
        state = self._state
        units = list(among)
        if len(units) < 2:
            return units
        question = Question(
            key=f"nearest {self._key(one)} {places.digest(repr(units))}",
            stamp=places.until_anyone_moves_or_falls(state),
            kind="plain",
            form="one",
            heading=f"The nearest to {name_of(state, one)}",
            options=unit_options(state, units),
            usual=(min(units, key=lambda unit: self._notebook.bounds(self._pair(one, unit)[0])[1]),),
            measure=lambda truth: tuple(truth.table.nearest_first(one, units)),
        )
        return list(dict.fromkeys([*self._ask(question), *units]))

    def nearest_such(self, one: Who, among: Iterable[UnitId], is_such: Callable[[UnitId], bool]) -> Iterator[UnitId]:
        """The players name only the nearest, so it must be of those that pass."""
        return iter(self.nearest_first(one, filter(is_such, among)))

    def at_marker(self, unit: UnitId, marker: Marker) -> list[FigureId]:
        state = self._state
        key = f"at {unit} {places.until_it_moves(marker)} {marker.reach}"
        heading = f"Within {in_inches(marker.reach)} of {marker_name(state, marker)}"
        goal = reaches(state, unit)
        was_sent = any(index == goal and each.at == marker.at for index, each in enumerate(state.affairs.markers))
        return self._which_models(
            unit,
            key,
            heading,
            lambda truth: truth.table.at_marker(unit, truth.marker(marker)),
            all_are=was_sent,
            blind=True,
        )

    def range_band(self, one: Who, another: Who, limits: Sequence[Length], sight: Sightlines | None = None) -> Length:
        state = self._state
        pair, stamp, units = self._pair(one, another)
        over, within = self._notebook.bounds(pair, stamp)
        bands = [*limits, FAR]
        possible = [
            band for band, below in zip(bands, [-1, *limits], strict=True) if band > over and (sight or below < within)
        ]
        if len(possible) < 2:
            return possible[0] if possible else FAR

        def bounds(answer: tuple[int, ...]) -> tuple[Length, Length]:
            below = max((limit for limit in limits if limit < answer[0]), default=-1)
            return -1 if sight else below, answer[0]

        question = Question(
            key=f"{pair} band {places.digest(repr(list(limits)))}{' seen' if sight else ''}",
            stamp=places.until_anyone_moves_or_falls(state) if sight else stamp,
            about=() if sight else units,
            kind="plain",
            form="one",
            heading=f"The distance from {name_of(state, one)} to {name_of(state, another)}",
            options=[
                Option(band, f"up to {about(band)}" if band < FAR else f"over {about(limits[-1])}") for band in possible
            ],
            usual=(possible[-2] if sight else possible[-1],),
            gap=Gap(pair, stamp, units, bounds),
            measure=lambda truth: (truth.table.range_band(one, another, limits, sight),),
        )
        return self._ask(question)[0]

    def distance_in_words(self, one: Who, another: Who) -> str:
        return ""

    def in_range(self, shooter: Who, target: Who, reach: Length, sight: Sightlines) -> list[FigureId]:
        figures = figures_of(self._state, shooter)
        if self._plainly_within(shooter, target, reach) is False:
            return []
        answer = self._ask_again(AskedTable._who_sees, shooter, target, reach, sight)
        if len(figures) == 1:
            return list(figures) if answer else []
        return [figure for figure in figures if figure in answer]

    def _who_sees(self, shooter: Who, target: Who, reach: Length, sight: Sightlines) -> Question:
        state = self._state
        figures = figures_of(state, shooter)
        name = name_of(state, shooter)
        within = f", within {about(reach)}" if reach < FAR else ""
        is_alone = len(figures) == 1
        return Question(
            key=f"sees {self._key(shooter)} {self._key(target)} {reach} {_sight_key(sight)}",
            stamp=places.until_anyone_moves_or_falls(state),
            kind="hopeful",
            form="yes" if is_alone else "some",
            heading=f"In sight of {name}{within}" if is_alone else f"Can see {name_of(state, target)}{within}",
            label=name_of(state, target) if is_alone else name,
            unit=unit_of(state, target if is_alone else shooter),
            options=() if is_alone else figure_options(state, figures),
            usual=YES if is_alone else figures,
            gap=Gap(*self._pair(shooter, target), lambda answer: (-1, reach) if answer else UNKNOWN, needs=reach),
            measure=lambda truth: (yes_if if is_alone else tuple)(truth.table.in_range(shooter, target, reach, sight)),
        )

    def seen_by(self, looker: Who, among: Sequence[UnitId], sight: Sightlines, reach: Length = FAR) -> list[UnitId]:
        return [unit for unit in among if self.in_range(looker, unit, reach, sight)]

    def figures_seen(
        self, looker: FigureId, among: Sequence[FigureId], sight: Sightlines, reach: Length = FAR
    ) -> list[FigureId]:
        return self.seen_by(looker, among, sight, reach)

    def cover(self, target: Who, rule: CoverRule, shooter: Who | None = None) -> Cover:
        state = self._state
        unit = unit_of(state, target)
        share = f" ({_SHARES[rule.share]})" if figures_of(state, target)[1:] else ""
        if ground := terrain_name(state, rule.terrain):
            key = f"cover {self._key(target)}"
            heading = f"In cover: in {ground}"
            usual = self._notebook.last_answer(key)
            if self._is_so(target, key, heading, lambda table: table.cover(target, rule) is Cover.INSIDE, usual, share):
                return Cover.INSIDE
        if (
            shooter is None
            or rule.screens is None
            or not (rule.screens.units_block or such_pieces(state, rule.screens.low))
        ):
            return Cover.OPEN
        screened = Question(
            key=f"screened {self._key(target)} {self._key(shooter)}",
            stamp=places.until_anyone_moves_or_falls(state),
            kind="plain",
            heading=f"Behind cover, as seen by {name_of(state, shooter)}",
            label=name_of(state, target) + share,
            unit=unit,
            measure=lambda truth: yes_if(truth.table.cover(target, rule, shooter) is not Cover.OPEN),
        )
        return Cover.SCREENED if self._ask(screened) else Cover.OPEN

    def in_front(self, figure: FigureId, another: FigureId) -> bool:
        return bool(self._ask_again(AskedTable._is_it_in_front, figure, another))

    def _is_it_in_front(self, figure: FigureId, another: FigureId) -> Question:
        state = self._state
        return Question(
            key=f"front {figure} {another}",
            stamp=places.until_anyone_moves(state),
            kind="hopeful",
            heading=f"In front of {state.figures[figure].name}",
            label=state.figures[another].name,
            unit=state.figures[another].unit,
            usual=YES,
            measure=lambda truth: yes_if(truth.table.in_front(figure, another)),
        )

    def standing_in(self, who: Who, terrain: Terrain, extent: Extent = "partly") -> list[FigureId]:
        ground = terrain_name(self._state, terrain)
        if not ground:
            return []
        key = f"in {self._key(who)} {extent} {such_pieces(self._state, terrain)}"
        heading = f"Standing in {ground}" if extent == "partly" else f"Standing {extent} in {ground}"
        return self._which_models(who, key, heading, lambda truth: truth.table.standing_in(who, terrain, extent))

    def pieces_near(self, figure: FigureId, terrain: Terrain, reach: Length) -> list[int]:
        state = self._state
        record = state.figures[figure]

        def is_near(piece: int) -> Question:
            return Question(
                key=f"near {figure} {piece} {reach}",
                stamp=places.until_they_move(state, record.unit),
                about=(record.unit,),
                kind="hopeful" if reach > CLOSE else "plain",
                heading=f"Within {in_inches(reach)} of {record.name}" if reach else f"Under {record.name}",
                label=f"The {quarter_of(state, piece)} {state.ground.pieces[piece].name.lower()}",
                usual=YES if reach > CLOSE else NO,
                measure=lambda truth: yes_if(piece in truth.table.pieces_near(figure, terrain, reach)),
            )

        return [piece for piece in such_pieces(state, terrain) if self._ask(is_near(piece))]

    def mostly_near(self, unit: UnitId, terrain: Terrain, reach: Length) -> bool:
        pieces = such_pieces(self._state, terrain)
        if not pieces:
            return False
        key = f"mostly near {unit} {reach} {pieces}"
        heading = f"Most models within {in_inches(reach)} of terrain"
        usual = self._notebook.last_answer(key)
        return self._is_so(unit, key, heading, lambda table: table.mostly_near(unit, terrain, reach), usual)

    def holds_formation(self, unit: UnitId, formation: Formation) -> bool:
        """The players keep their own units in formation."""
        return True

    def would_leave(self, unit: UnitId, move: Length) -> bool:
        heading = f"Would leave the table, going {in_inches(move)} straight toward its own edge"
        return self._is_so(unit, f"leaves {unit} {move}", heading, lambda table: table.would_leave(unit, move))

    def edge_in_words(self, unit: UnitId) -> str:
        return ""

    def casualty_choice(
        self,
        unit: UnitId,
        among: Sequence[FigureId],
        count: int,
        attacker: UnitId | None,
        link: Length,
        gone: Collection[FigureId] = (),
        kept: Collection[FigureId] = (),
    ) -> Pick:
        record = self._state.units[unit]
        return Casualties(
            measured=lambda table: table.casualty_choice(unit, among, count, attacker, link, gone, kept),
            side=record.controller,
            topic="casualties",
            title=f"{record.name}: remove {counted(count, 'model')}",
            hint="Any of its models may fall, even those that were out of reach.",
            unit=unit,
            among=among,
            count=count,
            suggested=tuple(sorted(among, key=lambda figure: (figure in kept, -figure))[:count]),
        )


@lru_cache(maxsize=64)
def _sight_key(sight: Sightlines) -> str:
    return places.digest(repr(sight))[:4]
