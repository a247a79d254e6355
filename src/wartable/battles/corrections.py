"""The players put the record right, at a real table. Each correction is told in the log.

A correction is made to the position before the step in hand, which is then run again. So it says how much to add
or take away, and not what the result should be.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.answers import Advice, Input, Told
from wartable.engine.play import Play
from wartable.engine.record_sheet import Entry
from wartable.engine.records import GONE, ON_TABLE, Fact, Figure, FigureId, Scored, Unit, UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.errors import IllegalAnswerError
from wartable.missions import markers
from wartable.missions.marks import SCORE
from wartable.table.asked import contacts, places
from wartable.table.asked.asking import is_about_an_order
from wartable.table.asked.notebook import Notebook, is_a_note
from wartable.toolkit import links

LONGEST_NAME = 40

Index = Annotated[int, Meta(ge=0)]
Amount = Annotated[int, Meta(ge=-1000, le=1000)]

_TOO_SOON = "That has changed in the step under way. Finish the step, or undo it, and then correct it."


class _Correction(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind"):
    def make(self, play: Play) -> None:
        raise NotImplementedError

    def replayed(self, entry: Input) -> Input:
        """An entry of the step's tape, as it is to be read again. It is joined, so that an undo passes over it."""
        return replace(entry, joined=True) if isinstance(entry, Advice) else entry


class Wounds(_Correction, frozen=True, tag="wounds"):
    """A figure has so many more left, or fewer. With none it is removed, and one that was removed comes back."""

    figure: Index
    by: Amount

    def make(self, play: Play) -> None:
        state = play.state
        figure = _figure(state, self.figure)
        had = 0 if figure.status == GONE else figure.wounds
        left = had + self.by
        if not self.by or not 0 <= left <= figure.full_wounds or state.status(figure.unit) not in (ON_TABLE, GONE):
            raise IllegalAnswerError(f"{figure.name} cannot be left with {left} wounds. {_TOO_SOON}")
        if figure.status == GONE:
            _bring_back(state, figure, left)
            template = "{name} was put back."
        else:
            state.wound(figure.id, -self.by)
            template = "{name} was left with {left:wound}." if left else "{name} was removed."
        _tell(play, template, fallen=() if left else (figure.id,), name=one_of(state, figure), left=left)
        state.agenda.extend(reversed(state.ruleset.edited(play, figure.unit) or ()))


class Tally(_Correction, frozen=True, tag="tally"):
    """One of the record sheet's entries, by the name of its `mark`, for the unit or figure that is its `holder`."""

    mark: str
    holder: Index
    by: Amount

    def make(self, play: Play) -> None:
        state = play.state
        entry = next((each for each in state.ruleset.record_sheet.entries if each.mark.name == self.mark), None)
        if entry is None:
            raise IllegalAnswerError(f"This game's record sheet has no entry called {self.mark}.")
        holder = holder_of(state, entry, self.holder)
        value = holder.marks.get(self.mark, 0) + self.by
        if not 0 <= value <= entry.most:
            raise IllegalAnswerError(f"“{entry.label}” is from 0 to {entry.most}. {_TOO_SOON}")
        write = state.mark_figure if isinstance(holder, Figure) else state.mark_unit
        write(holder.id, **{self.mark: value})
        shown = value if entry.most > 1 else "yes" if value else "no"
        _tell(play, "{name}. {label}: {shown}.", name=holder.name, label=entry.label, shown=shown)


class EffectEnded(_Correction, frozen=True, tag="effect"):
    """The lasting effects that a unit has from a `source`."""

    unit: Index
    source: str

    def make(self, play: Play) -> None:
        state = play.state
        kept = tuple(each for each in state.affairs.lasting if (each.unit, each.source) != (self.unit, self.source))
        if kept == state.affairs.lasting:
            raise IllegalAnswerError(f"It has no such effect. {_TOO_SOON}")
        state.update(lasting=kept)
        _tell(play, "{source} ended for {name}.", source=self.source, name=state.units[self.unit].name)


class Fighting(_Correction, frozen=True, tag="melee"):
    """Whether a unit `is_in` melee with an `enemy`."""

    unit: Index
    enemy: Index
    is_in: bool

    def make(self, play: Play) -> None:
        state = play.state
        unit, enemy = _unit(state, self.unit), _unit(state, self.enemy)
        foes = foes_of(state, unit.id)
        if foes is None or unit.controller == enemy.controller or state.status(enemy.id) != ON_TABLE:
            raise IllegalAnswerError(f"{unit.name} and {enemy.name} cannot be in a melee that lasts.")
        if state.ruleset.record_sheet.melee == "links":
            links.link(state, unit.id, enemy.id, locked=self.is_in)
            links.refresh(state)
            _forget(state, unit.id)
        else:
            _meet(state, unit, sorted({*foes, enemy.id} if self.is_in else set(foes) - {enemy.id}))
            state.agenda.extend(reversed(state.ruleset.edited(play, unit.id) or ()))
        template = "{name} was in melee with {enemy}." if self.is_in else "{name} was not in melee with {enemy}."
        _tell(play, template, name=unit.name, enemy=enemy.name)


class AskAgain(_Correction, frozen=True, tag="ask-again"):
    """What the players have said of where a unit stands is forgotten."""

    unit: Index

    def make(self, play: Play) -> None:
        unit = _unit(play.state, self.unit)
        _forget(play.state, unit.id)
        _tell(play, "where {name} stands will be asked again.", name=unit.name)

    def replayed(self, entry: Input) -> Input:
        if isinstance(entry, Advice) and isinstance(entry.answer, Told):
            reports = {name: value for name, value in entry.answer.answers.items() if is_about_an_order(name)}
            entry = replace(entry, answer=Told(reports))
        return super().replayed(entry)


class Holder(_Correction, frozen=True, tag="holder"):
    """Who holds a `marker`, which is named by its place in the list."""

    marker: Index
    side: Side | None

    def make(self, play: Play) -> None:
        state = play.state
        if self.marker >= len(state.affairs.markers):
            raise IllegalAnswerError(f"There is no such marker. {_TOO_SOON}")
        markers.change(state, self.marker, owner=self.side, since=state.affairs.turn)
        who = self.side.title() if self.side else "nobody"
        _tell(play, "{who} held {marker}.", who=who, marker=markers.title_of(state, self.marker))


class Points(_Correction, frozen=True, tag="points"):
    side: Side
    by: Literal[-1, 1]

    def make(self, play: Play) -> None:
        state = play.state
        score = SCORE.of_side(self.side)
        if score.of(state) + self.by < 0:
            raise IllegalAnswerError(f"{self.side.title()} has not yet been given a point that could be taken away.")
        score.add(state, amount=self.by)
        entry = Scored(state.affairs.turn, self.side, self.by, "a correction")
        state.update(ledger=(*state.affairs.ledger, entry))
        _tell(play, "{who:side} {verb} a point.", who=self.side, verb="gained" if self.by > 0 else "lost")


class Naming(_Correction, frozen=True, tag="names"):
    """New names for some units of one figure, to match the models."""

    names: dict[Index, Annotated[str, Meta(max_length=LONGEST_NAME)]]

    def make(self, play: Play) -> None:
        state = play.state
        changes = []
        for number, typed in self.names.items():
            unit = _unit(state, number)
            name = " ".join(typed.split())
            if unit.strength > 1 or not unit.figures:
                raise IllegalAnswerError(f"Only a figure that acts singly can be named, and {unit.name} is not one.")
            if not name or not name.isprintable():
                raise IllegalAnswerError(f"Give {unit.name} a name of letters, digits or signs.")
            state.rename(unit.id, name)
            changes.append(f"{unit.name} as {name}")
        for number in self.names:
            unit = state.units[number]
            if sum((each.name, each.owner) == (unit.name, unit.owner) for each in state.units) > 1:
                raise IllegalAnswerError(f"Two of {unit.owner.title()}'s figures would be called {unit.name}.")
        if not changes:
            raise IllegalAnswerError("No name was changed.")
        play.tell("Named {changes}.", changes=", ".join(changes))


Correction = Wounds | Tally | EffectEnded | Fighting | AskAgain | Holder | Points | Naming


def one_of(state: State, figure: Figure) -> str:
    among_others = state.units[figure.unit].strength > 1 and state.profile(figure).models > 1
    return f"one of the {figure.name}" if among_others else figure.name


def holder_of(state: State, entry: Entry, number: int) -> Figure | Unit:
    return _figure(state, number) if entry.mark.held_by == "figure" else _unit(state, number)


def foes_of(state: State, unit: UnitId) -> list[UnitId] | None:
    """Those that a unit is in melee with. None if it is off the table, or no melee lasts in this game."""
    kind = state.ruleset.record_sheet.melee
    if not kind or state.status(unit) != ON_TABLE:
        return None
    if kind == "links":
        return links.linked(state, unit)
    standing = [each.id for each in state.units if state.status(each.id) == ON_TABLE]
    return [each for each in standing if contacts.have_met(state, unit, each)]


def _tell(play: Play, template: str, fallen: tuple[FigureId, ...] = (), **values: object) -> None:
    play.tell(f"Correction: {template}", tone="action", fallen=fallen, **values)  # type: ignore[arg-type]


def _figure(state: State, number: int) -> Figure:
    if not 0 <= number < len(state.figures):
        raise IllegalAnswerError(f"This battle has no figure number {number}.")
    return state.figures[number]


def _unit(state: State, number: int) -> Unit:
    if not 0 <= number < len(state.units):
        raise IllegalAnswerError(f"This battle has no unit number {number}.")
    return state.units[number]


def _bring_back(state: State, figure: Figure, wounds: int) -> None:
    unit = state.units[figure.unit]
    at = state.figures[unit.figures[0]].at if unit.figures else figure.at
    state.revive(figure.id, wounds)
    state.place([figure.id], [at])
    if state.ruleset.record_sheet.melee == "contacts":
        _meet(state, state.units[unit.id], [])


def _forget(state: State, unit: UnitId) -> None:
    """An answer about no unit in particular may be about this one. Who is in melee has a correction of its own."""

    def is_kept(key: str, fact: Fact) -> bool:
        return contacts.is_a_contact(key) or is_a_note(fact) or (bool(fact.about) and unit not in fact.about)

    state.update(facts={key: fact for key, fact in state.affairs.facts.items() if is_kept(key, fact)})
    state.forget_the_table()


def _meet(state: State, unit: Unit, foes: list[UnitId]) -> None:
    """Notes whom a figure meets. The word of the figure that moved last counts, so this one gets a new label."""
    places.ORDERS.add(state)
    state.place(unit.figures, [places.label(places.ORDERS.of(state))])
    state.notebook = notebook = Notebook(state.affairs.facts, {}, None)
    contacts.note(state, unit.id, foes, [each.id for each in state.units if each.controller != unit.controller])
    state.notebook = None
    state.update(facts=notebook.facts)
