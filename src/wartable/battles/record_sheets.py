"""The record sheet of a battle with miniatures, as it is shown: the sequence, who has yet to act, and the books."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from wartable.battles.battle import Battle
from wartable.battles.corrections import foes_of, holder_of
from wartable.battles.history import Record
from wartable.battles.saves import Save
from wartable.engine.answers import Advice
from wartable.engine.events import Line
from wartable.engine.records import ON_TABLE, Snapshot, Unit, UnitId
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.missions import mission_of
from wartable.toolkit.lasting import lasting_on


class EntryView(Struct):
    mark: str
    holder: int
    label: str
    value: int
    most: int


class EffectView(Struct):
    source: str
    until: str


class UnitRecord(Struct):
    """`foes` is None where no melee could last."""

    morale: str
    entries: list[EntryView]
    effects: list[EffectView]
    foes: list[UnitId] | None


class SheetView(Struct):
    """The log from line `news` on is what has happened since this seat last answered. It is `fresh` until then.

    `holders` is by marker. `has_points` is whether the mission keeps a score that could be corrected.
    """

    phases: list[str]
    phase: str
    yet_to_act: list[UnitId]
    morale: dict[Side, str]
    units: list[UnitRecord]
    holders: list[Side | None]
    has_points: bool
    news: int
    fresh: bool


def sheet_view(battle: Battle, save: Save, sides: Collection[Side]) -> SheetView:
    state = battle.state.copy()
    sheet = state.ruleset.record_sheet
    is_playing = state.affairs.turn > 0 and battle.result is None
    counted = _ever_counted(save)
    news = _first_news(save, sides or SIDES)
    return SheetView(
        phases=list(sheet.phases),
        phase=sheet.phase(state, battle.agenda) if is_playing else "",
        yet_to_act=sorted(sheet.yet_to_act(state, battle.agenda)) if is_playing else [],
        morale={side: sheet.morale_of_force(state, side) for side in SIDES},
        units=[_unit_record(state, unit, counted) for unit in state.units],
        holders=[marker.owner for marker in state.affairs.markers],
        has_points=bool(state.ruleset.missions and (mission_of(state).scores or mission_of(state).deck)),
        news=news or 0,
        fresh=news is None and not state.affairs.turn,
    )


def without_the_unconfirmed(lines: Sequence[Line], pending: int) -> list[Line]:
    """While an order is on the card, the last of the `pending` lines tell of it as if it had been carried out."""
    told = list(lines)
    while len(told) > len(lines) - pending and not told[-1].dice and told[-1].tone in ("plain", "order"):
        told.pop()
    return told


def _first_news(save: Save, sides: Collection[Side]) -> int | None:
    """The first line of the latest step in which one of the sides answered."""
    records = [*save.history, Record("", save.tape)]
    for index in reversed(range(len(records))):
        answers = [entry for entry in records[index].inputs if isinstance(entry, Advice)]
        if any(answer.by in sides for answer in answers):
            return sum(len(record.lines) for record in records[:index])
    return None


def _ever_counted(save: Save) -> set[tuple[str, int]]:
    """Each mark that a unit or a figure has ever had, with that holder's id."""
    records: list[Snapshot | Record] = [save.opening, *save.history]
    of_figures = {(name, each.id) for record in records for each in record.figures for name in each.marks}
    return of_figures | {(name, each.id) for record in records for each in record.units for name in each.marks}


def _unit_record(state: State, unit: Unit, counted: Collection[tuple[str, int]]) -> UnitRecord:
    sheet = state.ruleset.record_sheet
    if state.status(unit.id) != ON_TABLE:
        return UnitRecord("", [], [], None)
    entries = []
    for entry in sheet.entries:
        name = entry.mark.name
        for number in unit.figures if entry.mark.held_by == "figure" else (unit.id,):
            holder = holder_of(state, entry, number)
            label = entry.label if holder.name == unit.name else f"{entry.label}, {holder.name}"
            if entry.most == 1 or (name, number) in counted:
                entries.append(EntryView(name, number, label, holder.marks.get(name, 0), entry.most))
    effects = dict.fromkeys((effect.source, effect.until) for effect in lasting_on(state, unit.id))
    return UnitRecord(
        morale=sheet.morale_of_unit(state, unit.id),
        entries=entries,
        effects=[EffectView(*effect) for effect in effects],
        foes=foes_of(state, unit.id),
    )
