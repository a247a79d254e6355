"""Units that a mission keeps off the table at first, and those that it lets come back."""

from msgspec.structs import replace

from wartable.dice.mechanic import successes
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE, WAITING, UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.missions import forces, marks
from wartable.missions.current import mission_of, rules_of, sides_of
from wartable.missions.scoring import wording_of
from wartable.table import table_of
from wartable.table.figures import GroupOrder
from wartable.toolkit.plain import plain_placing


def steps_to_hold_back(state: State) -> list[Step]:
    """The steps in which the sides pick their reserves. A share is of a list's entries, and one always deploys."""
    steps: list[Step] = []
    for wave, reserve in enumerate(mission_of(state).reserves):
        for side in () if reserve.fallen else sides_of(state, reserve.side):
            count = (len(forces.entries(state, side, WAITING)) * reserve.share + 49) // 100
            steps += [HoldBack(side, wave, left) for left in range(count, 0, -1)]
    return steps


class HoldBack(Step, frozen=True):
    side: Side
    wave: int
    left: int

    def run(self, play: Play) -> Steps:
        state = play.state
        waiting = forces.entries(state, self.side, WAITING)
        if len(waiting) < 2:
            return ()
        choices = [Choice(f"unit-{units[0]}", forces.name_of(state, units), units, unit=units[0]) for units in waiting]
        arrival = wording_of(state).arrival(mission_of(state).reserves[self.wave])
        title = f"Choose a unit to hold back ({self.left} to go)"
        hint = f"It comes on in your zone {arrival}."
        units = play.choose(Choose(side=self.side, topic="hold-back", title=title, hint=hint, choices=choices))
        for unit in units:
            state.withdraw(state.units[unit].figures, marks.HELD_BACK)
            marks.WAVE.set(state, unit, to=self.wave)
        play.tell(
            "{unit} stayed back, to come {arrival}.", self.side, unit=forces.name_of(state, units), arrival=arrival
        )
        return ()


def arrivals(state: State) -> list[Step]:
    steps: list[Step] = []
    for wave, reserve in enumerate(mission_of(state).reserves):
        for side in sides_of(state, reserve.side) if reserve.round <= state.affairs.turn else ():
            if reserve.fallen and state.units_of(side):
                fallen = [unit for (unit,) in forces.entries(state, side, GONE) if _may_return(state, unit)]
                steps += [ComeBack(unit, wave) for unit in fallen]
            held = forces.entries(state, side, marks.HELD_BACK)
            for units in ([unit for unit in entry if marks.WAVE.of(state, unit) == wave] for entry in held):
                if units:
                    steps.append(ComeOn(side, tuple(units), 1 if reserve.fallen else reserve.roll))
    return steps


def _may_return(state: State, unit: UnitId) -> bool:
    """Only a unit of the list, which was destroyed and has not come back before."""
    figures = [figure for figure in state.figures if figure.unit == unit]
    is_destroyed = all(figure.profile >= 0 and forces.is_lost(state, figure) for figure in figures)
    return bool(figures) and is_destroyed and not marks.RETURNED.is_on(state, unit)


def _rolls_to_come(play: Play, side: Side, name: str, need: int) -> bool:
    if need == 1:
        return True
    rolled = play.roll(successes("arrival", 1, need), side)
    template = "{unit} came." if rolled.result else "{unit} did not come yet."
    play.tell(template, side, dice=rolled.handfuls, unit=name)
    return bool(rolled.result)


class ComeBack(Step, frozen=True):
    unit: UnitId
    wave: int

    def run(self, play: Play) -> Steps:
        state = play.state
        figures, units = state.ruleset.muster(state.ruleset, state.setup)
        if self.unit >= len(units) or state.units[self.unit].figures:
            return ()
        fresh = units[self.unit]
        if not _rolls_to_come(play, fresh.owner, f"Fresh {fresh.name}", mission_of(state).reserves[self.wave].roll):
            return ()
        state.restore(fresh, [figures[figure] for figure in fresh.figures], marks.HELD_BACK)
        marks.RETURNED.set(state, self.unit)
        marks.WAVE.set(state, self.unit, to=self.wave)
        return (ComeOn(fresh.owner, (self.unit,)),)


class ComeOn(Step, frozen=True):
    side: Side
    units: tuple[UnitId, ...]
    need: int = 1

    def run(self, play: Play) -> Steps:
        state = play.state
        name = forces.name_of(state, self.units)
        if not _rolls_to_come(play, self.side, name, self.need):
            return ()
        arrival = rules_of(state).arrival
        order = replace(
            arrival(state, self.units) if arrival else plain_placing(self.units[0]),
            topic="deploy",
            title=f"Bring on {name}",
            zone=self.side,
            area="the deployment zone",
        )
        table = table_of(state)
        if not (table.has_room(order) if isinstance(order, GroupOrder) else table.can_do(order)):
            play.tell("{unit} found no room to come on, and must wait.", self.side, unit=name)
            return ()
        paths = table.place_figures(play, order) if isinstance(order, GroupOrder) else table.place(play, order)
        play.tell("{unit} came on from reserve.", self.side, paths=paths, unit=name)
        return ()
