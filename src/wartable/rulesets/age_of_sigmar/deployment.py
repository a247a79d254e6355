"""Choosing sides of the table, setting the armies down, and naming the generals."""

from wartable import missions
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import WAITING, Lasting
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.steps import Step, Steps
from wartable.rulesets.age_of_sigmar import marks, movement, terrain
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.rules import abilities, core
from wartable.rulesets.age_of_sigmar.units import troop
from wartable.table.orders import PlaceOrder
from wartable.toolkit.deployment import choose_unit, next_side
from wartable.toolkit.lasting import bestow
from wartable.toolkit.moving import deploy
from wartable.toolkit.phases import unit_note
from wartable.toolkit.roll_offs import roll_off

ALL_BATTLE = "for the battle"


class ChooseEdges(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        side = roll_off(play, "to deploy first")
        return *missions.take_zones(play, other(side)), Deploy(side), *map(NameGeneral, SIDES)


class Deploy(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        side = next_side(state, self.side, WAITING)
        if side is None:
            return ()
        unit = choose_unit(play, side, WAITING, "deploy-unit", "Choose a unit to deploy")
        deploy(play, PlaceOrder(unit=unit, gait=terrain.ON_FOOT, formation=movement.COHERENCY), core.DEPLOYMENT.name)
        if not state.units_of(side, WAITING) and marks.FINISHED_FIRST.of(state) is None:
            marks.FINISHED_FIRST.set(state, to=SIDES.index(side))
        return (Deploy(other(side)),)


class NameGeneral(Step, frozen=True):
    """A side picks its general, if its list names none."""

    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        units = state.units_of(self.side)
        if not units or any(troop(state, unit.id).ask(v.COMMANDS).value for unit in units):
            return ()
        units.sort(key=lambda unit: abilities.HERO not in troop(state, unit.id).rules)
        choices = [Choice(f"unit-{unit.id}", unit.name, unit.id, unit_note(state, unit.id), unit.id) for unit in units]
        hint = "In each of your turns, the general can steady one unit nearby."
        unit = play.choose(
            Choose(side=self.side, topic="general", title="Name your general", hint=hint, choices=choices)
        )
        bestow(state, Lasting(unit, abilities.GENERAL.name, "General", ALL_BATTLE))
        play.tell("{unit} took command.", self.side, unit=state.units[unit].name)
        return ()
