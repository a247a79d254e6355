"""The flow of play."""

from collections.abc import Sequence
from typing import cast

from cairn.rules import RANGE, Band, stones
from wartable import kit


def band_of(state: kit.State, unit: int) -> Band:
    return cast(Band, state.profile(state.figures[state.units[unit].figures[0]]))


class Begin(kit.Step, frozen=True):
    def run(self, play: kit.Play) -> Sequence[kit.Step]:
        state = play.state
        state.update(phase="Deployment", zones=dict(zip(kit.SIDES, state.setup.scenario.zones, strict=True)))
        return [*(Deploy(unit.id) for unit in state.units), Turn(1)]


class Deploy(kit.Step, frozen=True):
    unit: int

    def run(self, play: kit.Play) -> Sequence[kit.Step]:
        kit.plain_deployment(play, self.unit)
        return ()


class Turn(kit.Step, frozen=True):
    number: int

    def run(self, play: kit.Play) -> Sequence[kit.Step]:
        state = play.state
        left = {side: sum(len(unit.figures) for unit in state.units_of(side)) for side in kit.SIDES}
        if self.number > state.setup.scenario.terms["turns"] or not all(left.values()):
            result = kit.on_points(state, left)
            state.update(result=result)
            play.tell("{text}", result.winner, tone="heading", text=result.text)
            return ()
        state.update(turn=self.number, phase=f"Turn {self.number}")
        play.tell("Turn {number}", tone="heading", number=self.number)
        first = kit.roll_off(play, "to go first")
        units = [*state.units_of(first), *state.units_of(kit.other(first))]
        return [*(step(unit.id) for unit in units for step in (Walk, Pelt)), Turn(self.number + 1)]


class Walk(kit.Step, frozen=True):
    unit: int

    def run(self, play: kit.Play) -> Sequence[kit.Step]:
        if play.state.units[self.unit].figures:
            kit.plain_move(play, self.unit, kit.inches(6))
        return ()


class Pelt(kit.Step, frozen=True):
    unit: int

    def run(self, play: kit.Play) -> Sequence[kit.Step]:
        state, band = play.state, play.state.units[self.unit]
        table = kit.table_of(state)
        foes = [u for u in state.units_of(kit.other(band.owner)) if band.figures and table.within(band.id, u.id, RANGE)]
        if not foes:
            return ()
        choices = [kit.Choice(f"unit-{foe.id}", foe.name, foe, unit=foe.id) for foe in foes]
        foe = play.choose(kit.Choose(side=band.owner, topic="target", title="Pelt whom?", choices=choices))
        own, other = band_of(state, band.id), band_of(state, foe.id)
        gap = RANGE // 2 if table.within(band.id, foe.id, RANGE // 2) else RANGE
        dice, ask = stones(state.ruleset, own, len(band.figures), other, gap)
        rolled = play.roll(dice)
        toll = kit.Toll.of(dice, rolled.result, len(foe.figures))
        fallen = foe.figures[: toll.harm]
        for figure in fallen:
            state.wound(figure, 1)
        play.tell(
            "{band} pelted {foe}: {count} ran home.",
            band.owner,
            dice=rolled.handfuls,
            reasons=tuple(ask.reasons),
            attack=(band.id, foe.id),
            fallen=fallen,
            tolls=(toll,),
            band=band.name,
            foe=foe.name,
            count=toll.harm,
        )
        return ()
