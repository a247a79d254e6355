"""What a seat is shown: shapes, labels, badges, log lines and one prompt. A client needs no rules to draw it."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from wartable.battles.battle import Battle
from wartable.engine.answers import Aimed, Answer, Moved
from wartable.engine.army import Card
from wartable.engine.events import Line
from wartable.engine.odds import Forecast
from wartable.engine.prompts import Aim, Choice, Choose, Circle, Move, Pick, Place, Prompt, Refusal
from wartable.engine.records import Figure, FigureId, Marker, Result, Unit, UnitId
from wartable.engine.ruleset import Badge
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.errors import IllegalAnswerError
from wartable.geometry.lengths import Length
from wartable.geometry.shapes import Piece, Point, Rect
from wartable.toolkit.lasting import lasting_on


class ChoiceView(Struct):
    key: str
    label: str
    note: str
    unit: UnitId | None
    odds: list[Forecast]


class PromptView(Struct, omit_defaults=True):
    """`kind` says which of the later fields are set. `suggested` is an answer to start from."""

    kind: str
    side: Side
    title: str
    hint: str
    unit: UnitId | None
    asides: list[ChoiceView]
    choices: list[ChoiceView] | None = None
    figures: list[FigureId] | None = None
    count: int | None = None
    reaches: list[Length] | None = None
    most: int | None = None
    radii: list[Length] | None = None
    zone: Rect | None = None
    inside: Circle | None = None
    outside: list[Circle] | None = None
    suggested: Answer | None = None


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
    zone: Rect | None


class View(Struct):
    """`lines` is the log from `first_line` on."""

    rules: str
    title: str
    phase: str
    notes: list[str]
    position: int
    seats: dict[Side, SeatView]
    table: Rect
    zones: tuple[Rect, Rect]
    terrain: tuple[Piece, ...]
    markers: tuple[Marker, ...]
    figures: list[Figure]
    units: list[UnitView]
    first_line: int
    lines: list[Line]
    prompt: PromptView | None
    can_undo: bool
    has_survivors: bool
    result: Result | None


class Preview(Struct):
    """An answer that has not been given yet, and what would come of it."""

    answer: Answer | None
    refusal: Refusal | None
    cost: Length | None = None
    remarks: list[str] = []
    odds: list[Forecast] = []
    outline: list[Point] = []
    caught: list[FigureId] = []


def view(battle: Battle, first_line: int = 0) -> View:
    state, lines = battle.state, battle.lines
    scenario, affairs = state.setup.scenario, state.affairs
    first_line = min(first_line, len(lines))
    return View(
        rules=state.ruleset.name,
        title=scenario.title,
        phase=affairs.phase,
        notes=state.ruleset.notes(state) + _lasting_notes(state),
        position=battle.position,
        seats={
            side: SeatView(army.name, army.points, battle.seats[side], affairs.zones.get(side))
            for side, army in state.setup.armies.items()
        },
        table=scenario.table,
        zones=scenario.zones,
        terrain=state.ground.pieces,
        markers=affairs.markers,
        figures=state.figures,
        units=[_unit_view(state, unit) for unit in state.units],
        first_line=first_line,
        lines=lines[first_line:],
        prompt=_prompt_view(battle.prompt) if battle.prompt else None,
        can_undo=battle.can_undo,
        has_survivors=battle.result is not None and state.ruleset.survivors is not None,
        result=battle.result,
    )


def _lasting_notes(state: State) -> list[str]:
    standing = [effect for effect in state.affairs.lasting if state.units[effect.unit].figures]
    return [f"{state.units[effect.unit].name}: {effect.source}, {effect.until}" for effect in standing]


def _unit_view(state: State, unit: Unit) -> UnitView:
    ruleset, status = state.ruleset, state.status(unit.id)
    marks = [(status, 1), *unit.marks.items(), *(mark for f in unit.figures for mark in state.figures[f].marks.items())]
    badges = [
        Badge(badge.label.format(value), badge.symbol.format(value), badge.rule, badge.dims)
        for name, value in marks
        if unit.figures and (badge := ruleset.badges.get(name))
    ]
    badges += [
        Badge(f"{effect.source}, {effect.until}", f"✦{effect.source}", effect.rule)
        for effect in lasting_on(state, unit.id)
    ]
    profiles = dict.fromkeys(state.profile(figure) for figure in state.figures if figure.unit == unit.id)
    cards = [ruleset.card(ruleset, profile) for profile in profiles]
    named = unit.strength >= sum(profile.models for profile in profiles)
    return UnitView(unit.id, unit.name, named, unit.controller, status, unit.figures, unit.strength, badges, cards)


def _choice_views(choices: Sequence[Choice[Any]]) -> list[ChoiceView]:
    return [ChoiceView(c.key, c.label, c.note, c.unit, list(c.odds()) if c.odds else []) for c in choices]


def _prompt_view(prompt: Prompt[Any]) -> PromptView:
    kind = str(prompt.answered_by.__struct_config__.tag)
    shown = PromptView(kind, prompt.side, prompt.title, prompt.hint, prompt.unit, _choice_views(prompt.asides))
    match prompt:
        case Choose():
            shown.choices = _choice_views(prompt.choices)
        case Pick():
            shown.figures, shown.count, shown.suggested = list(prompt.among), prompt.count, next(prompt.candidates())
        case Place():
            shown.figures, shown.radii = list(prompt.figures), list(prompt.radii)
            shown.zone, shown.inside, shown.outside = prompt.zone, prompt.inside, list(prompt.outside())
        case Aim():
            shown.inside, shown.suggested = prompt.inside, next(prompt.candidates())
        case Move():
            shown.figures, shown.reaches, shown.most = list(prompt.figures), prompt.reaches(), prompt.most
            shown.suggested = next(prompt.candidates())
    return shown


def preview(battle: Battle, point: Point | None, answer: Answer | None, goals: Mapping[FigureId, Point]) -> Preview:
    """Judge an `answer`; or plan one from a `point`: where to place, or by how much to move.

    With `goals`, those figures of the answer are sent there first.
    """
    prompt = battle.prompt
    if prompt is None:
        raise IllegalAnswerError("The battle is over.")
    if point is not None and isinstance(prompt, Place | Move):
        answer = prompt.plan(point)
    if answer is None:
        return Preview(None, Refusal("There is no room there."))
    if isinstance(prompt, Aim) and isinstance(answer, Aimed):
        return Preview(
            answer, prompt.check(answer), outline=list(prompt.outline(answer)), caught=list(prompt.caught(answer))
        )
    if not (isinstance(prompt, Move) and isinstance(answer, Moved) and len(answer.paths) == len(prompt.figures)):
        return Preview(answer, prompt.check(answer))
    answer = prompt.adjust(answer, {figure: goal for figure, goal in goals.items() if figure in prompt.figures})
    if refusal := prompt.check(answer):
        return Preview(answer, refusal, prompt.cost(answer))
    return Preview(answer, None, prompt.cost(answer), prompt.remarks(answer), prompt.forecasts(answer))
