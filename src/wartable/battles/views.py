"""What a seat is shown: shapes, labels, badges, log lines and one prompt. A client needs no rules to draw it."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wartable.battles.areas import Area, exits, goals, standing_measures
from wartable.battles.battle import Battle
from wartable.battles.cards import CardView, Shortcut, card_view, sequel, shortcuts
from wartable.battles.chains import gestures_of
from wartable.battles.guides import guide_of
from wartable.battles.inspection import movable_units, terrain_effects
from wartable.battles.mission_notes import MarkerNote, marker_notes, mission_badges, open_measures
from wartable.battles.record_sheets import SheetView, sheet_view, without_the_unconfirmed
from wartable.engine.answers import Answer
from wartable.engine.army import Card
from wartable.engine.events import Line
from wartable.engine.inspection import Barred
from wartable.engine.odds import Forecast
from wartable.engine.prompts import Aim, Choice, Choose, Circle, LikeFaces, Move, Pick, Place, Prompt, Roll
from wartable.engine.records import Figure, FigureId, Marker, Result, Unit, UnitId
from wartable.engine.rules import Reason
from wartable.engine.ruleset import Badge
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.geometry.lengths import Length
from wartable.geometry.shapes import Piece, Rect
from wartable.geometry.zones import Zone
from wartable.missions.marks import EXTRA_ROUNDS
from wartable.packs import editions
from wartable.table.asked.cards import Check
from wartable.toolkit.lasting import lasting_on


class ChoiceView(Struct):
    """An `idle` choice does nothing, or ends a phase."""

    key: str
    label: str
    note: str
    unit: UnitId | None
    odds: list[Forecast]
    figure: FigureId | None
    idle: bool


class PromptView(Struct, omit_defaults=True):
    """`kind` says which of the later fields are set. `suggested` is an answer to start from.

    The `movable` units can be given their orders by gesture, and are free to go anywhere if the prompt is for `moving`.
    A pick of `casualties` harms those who are picked. A real table's `card` is answered by telling.
    If nothing on it is changed, its `sequel` can be answered with it.
    """

    kind: str
    side: Side
    topic: str
    title: str
    hint: str
    unit: UnitId | None
    asides: list[ChoiceView]
    choices: list[ChoiceView] | None = None
    barred: list[Barred] | None = None
    sides: int | None = None
    names: list[str] | None = None
    outcomes: list[LikeFaces] | None = None
    roller: Side | None = None
    figures: list[FigureId] | None = None
    count: int | None = None
    reaches: list[Length] | None = None
    most: int | None = None
    radii: list[Length] | None = None
    zone: Rect | None = None
    inside: Circle | None = None
    outside: list[Circle] | None = None
    suggested: Answer | None = None
    movable: list[UnitId] = []
    moving: bool = False
    casualties: bool = False
    shortcuts: list[Shortcut] = []
    card: CardView | None = None
    sequel: "PromptView | None" = None


class UnitView(Struct):
    """One of many alike that fight singly is not `named` on the table."""

    id: UnitId
    name: str
    named: bool
    side: Side
    status: str
    figures: tuple[FigureId, ...]
    strength: int
    badges: list[Badge]
    cards: list[Card]


class SeatView(Struct):
    army: str
    points: int | None
    seat: str
    zone: Zone | None


class View(Struct):
    """`lines` is the log from `first_line` on. In a look back, `scene` says which of the `scenes` this is.

    The `heading` is the phase, with how many rounds there are. A real table has a `sheet`, and nothing on it has a
    place.
    """

    rules: str
    title: str
    phase: str
    heading: str
    notes: list[str]
    warnings: tuple[str, ...]
    position: int
    epoch: int
    scenes: int
    seats: dict[Side, SeatView]
    table: Rect
    zones: tuple[Zone, Zone]
    exits: list[Area]
    goals: list[Area]
    terrain: tuple[Piece, ...]
    terrain_rules: list[list[Reason]]
    markers: tuple[Marker, ...]
    marker_notes: list[MarkerNote]
    figures: list[Figure]
    units: list[UnitView]
    first_line: int
    lines: list[Line]
    has_survivors: bool
    result: Result | None
    prompt: PromptView | None = None
    awaiting: Side | None = None
    scene: int | None = None
    sheet: SheetView | None = None


def view(battle: Battle, first_line: int = 0, sides: Collection[Side] = SIDES) -> View:
    """The battle as someone who plays the `sides` sees it."""
    prompt = battle.prompt
    shown = (
        _real_view(battle, first_line, sides)
        if battle.state.setup.real
        else _view(battle, battle.state, battle.lines, first_line)
    )
    if prompt and (prompt.side in sides or (sides and is_for_either(prompt))):
        shown.prompt = _prompt_view(battle.state, prompt)
        if (after := sequel(battle)) and after.prompt:
            shown.prompt.sequel = _prompt_view(after.state, after.prompt)
    shown.awaiting = prompt.side if prompt else None
    return shown


def is_for_either(prompt: Prompt[Any]) -> bool:
    """Either player may enter dice, or say how a real table stands."""
    return isinstance(prompt, Roll) or (isinstance(prompt, Check) and prompt.topic == "table")


def _real_view(battle: Battle, first_line: int, sides: Collection[Side]) -> View:
    save = battle.to_save()
    has_order = isinstance(battle.prompt, Check) and battle.prompt.topic == "order"
    lines = without_the_unconfirmed(save.lines, len(save.pending) if has_order else 0)
    shown = _view(battle, battle.state, lines, first_line)
    shown.sheet = sheet_view(battle, save, sides)
    return shown


def scene_view(battle: Battle, scene: int, first_line: int = 0) -> View:
    """The battle as it stood earlier."""
    shown = _view(battle, *battle.scene(scene), first_line)
    shown.scene = min(scene, shown.scenes)
    return shown


def _view(battle: Battle, state: State, lines: list[Line], first_line: int) -> View:
    scenario = state.setup.scenario
    affairs = state.affairs
    first_line = min(first_line, len(lines))
    badges = mission_badges(state)
    shown = View(
        rules=state.ruleset.name,
        title=scenario.title,
        phase=affairs.phase,
        heading=_heading(state),
        notes=state.ruleset.notes(state) + _lasting_notes(state),
        warnings=editions.warnings(state.setup.armies.values()),
        position=battle.position,
        epoch=battle.epoch,
        scenes=battle.scenes,
        seats={
            side: SeatView(army.name, army.points, battle.seats[side], affairs.zones.get(side))
            for side, army in state.setup.armies.items()
        },
        table=scenario.table,
        zones=scenario.zones,
        exits=exits(scenario, affairs.zones),
        goals=goals(scenario, affairs.zones, open_measures(state) if affairs.zones else standing_measures(scenario)),
        terrain=state.ground.pieces,
        terrain_rules=terrain_effects(state),
        markers=affairs.markers,
        marker_notes=marker_notes(state),
        figures=state.figures,
        units=[_unit_view(state, unit, badges.get(unit.id, [])) for unit in state.units],
        first_line=first_line,
        lines=lines[first_line:],
        has_survivors=affairs.result is not None and state.ruleset.survivors is not None,
        result=affairs.result,
    )
    return _without_places(shown) if state.setup.real else shown


def _without_places(shown: View) -> View:
    """At a real table each point is only a label."""
    return replace(
        shown,
        terrain=(),
        terrain_rules=[],
        markers=(),
        figures=[replace(figure, at=(0, 0), facing=None) for figure in shown.figures],
        lines=[replace(line, paths=()) for line in shown.lines],
    )


def _heading(state: State) -> str:
    guide = guide_of(state.ruleset)
    affairs = state.affairs
    this_round = f"{guide.round} {affairs.turn}"
    last = state.setup.scenario.terms.get(guide.last_round)
    return (
        affairs.phase.replace(this_round, f"{this_round} of {last + EXTRA_ROUNDS.of(state)}") if last else affairs.phase
    )


def _lasting_notes(state: State) -> list[str]:
    standing = [effect for effect in state.affairs.lasting if state.units[effect.unit].figures]
    return list(dict.fromkeys(f"{state.units[each.unit].name}: {each.source}, {each.until}" for each in standing))


def _unit_view(state: State, unit: Unit, of_the_mission: list[Badge]) -> UnitView:
    ruleset = state.ruleset
    status = state.status(unit.id)
    marks = [(status, 1), *unit.marks.items(), *(mark for f in unit.figures for mark in state.figures[f].marks.items())]
    badges = [
        Badge(badge.label.format(value), badge.symbol.format(value), badge.rule, badge.dims)
        for name, value in marks
        if unit.figures and (badge := ruleset.badges.get(name))
    ]
    badges += [Badge(f"{effect.source}, {effect.until}", "✦", effect.rule) for effect in lasting_on(state, unit.id)]
    badges += of_the_mission
    profiles = dict.fromkeys(state.profile(figure) for figure in state.figures if figure.unit == unit.id)
    cards = [ruleset.card(ruleset, profile) for profile in profiles]
    named = unit.strength >= sum(profile.models for profile in profiles)
    return UnitView(unit.id, unit.name, named, unit.controller, status, unit.figures, unit.strength, badges, cards)


def _choice_views(state: State, choices: Sequence[Choice[Any]]) -> list[ChoiceView]:
    idle = gestures_of(state.ruleset).idle
    return [
        ChoiceView(c.key, c.label, c.note, c.unit, list(c.odds()) if c.odds else [], c.figure, c.key in idle)
        for c in choices
    ]


def _prompt_view(state: State, prompt: Prompt[Any]) -> PromptView:
    kind = str(prompt.answered_by.__struct_config__.tag)
    asides = _choice_views(state, prompt.asides)
    shown = PromptView(kind, prompt.side, prompt.topic, prompt.title, prompt.hint, prompt.unit, asides)
    match prompt:
        case Choose():
            shown.choices = _choice_views(state, prompt.choices)
            shown.shortcuts = shortcuts(state, prompt) if state.setup.real else []
            shown.movable = movable_units(state, prompt)
            shown.moving = prompt.topic in guide_of(state.ruleset).moving
            shown.barred = list(state.ruleset.inspector.barred(state.copy(), prompt))
        case Check():
            shown.card = card_view(prompt)
        case Roll():
            shown.count = prompt.count
            shown.sides = prompt.sides
            shown.names = list(prompt.names)
            shown.outcomes = list(prompt.outcomes)
            shown.roller = prompt.roller
        case Pick():
            shown.figures = list(prompt.among)
            shown.count = prompt.count
            shown.suggested = next(prompt.candidates())
            shown.casualties = prompt.topic == "casualties"
        case Place():
            shown.figures = list(prompt.figures)
            shown.radii = list(prompt.radii)
            shown.zone = prompt.zone
            shown.inside = prompt.inside
            shown.outside = list(prompt.outside())
        case Aim():
            shown.inside = prompt.inside
            shown.suggested = next(prompt.candidates())
        case Move():
            shown.figures = list(prompt.figures)
            shown.reaches = prompt.reaches()
            shown.most = prompt.most
            shown.suggested = next(prompt.candidates())
    return shown
