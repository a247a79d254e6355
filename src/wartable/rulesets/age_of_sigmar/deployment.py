"""Choosing sides of the table, setting the armies down, and naming the generals."""

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE, WAITING, Lasting
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.steps import Step, Steps
from wartable.rulesets.age_of_sigmar import movement, terrain
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.rules import abilities, core
from wartable.rulesets.age_of_sigmar.troops import troop
from wartable.table.measured.group_moves import keeping_apart
from wartable.table.measured.placing import GroupPlace
from wartable.toolkit.deployment import arrive, choose_edge, choose_unit, next_side, unit_particulars
from wartable.toolkit.lasting import bestow
from wartable.toolkit.roll_offs import roll_off

ALL_BATTLE = "for the battle"


class ChooseEdges(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        side = roll_off(play, "to deploy first")
        choose_edge(play, other(side))
        return Deploy(side), *map(NameGeneral, SIDES)


class Deploy(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state, side = play.state, next_side(play.state, self.side, WAITING)
        if side is None:
            return ()
        unit = choose_unit(play, side, WAITING, "deploy-unit", "Choose a unit to deploy")
        record = state.units[unit]
        particulars = unit_particulars(state, unit)
        particulars.update(zone=state.affairs.zones[side], area="the deployment zone")
        prompt = GroupPlace(
            **particulars,
            topic="deploy",
            title=f"Deploy {record.name}",
            rule=core.DEPLOYMENT.name,
            clearance=keeping_apart(state, unit, 0),
            terms=terrain.on_foot(state),
            coherency=movement.COHERENCY,
        )
        if prompt.possible:
            arrive(play, prompt, "{unit} deployed.")
        else:
            state.withdraw(record.figures, GONE)
            play.tell("{unit} found no room to deploy, and took no part.", side, unit=record.name)
        if not state.units_of(side, WAITING) and "finished_first" not in state.affairs.marks:
            state.mark(finished_first=1 + SIDES.index(side))
        return (Deploy(other(side)),)


class NameGeneral(Step, frozen=True):
    """For an army whose list names none."""

    side: Side

    def run(self, play: Play) -> Steps:
        state, units = play.state, play.state.units_of(self.side)
        if not units or any(troop(state, unit.id).ask(v.COMMANDS).value for unit in units):
            return ()
        units.sort(key=lambda unit: abilities.HERO not in troop(state, unit.id).rules)
        choices = [Choice(f"unit-{unit.id}", unit.name, unit.id, unit=unit.id) for unit in units]
        unit = play.choose(Choose(side=self.side, topic="general", title="Name your general", choices=choices))
        bestow(state, Lasting(unit, abilities.GENERAL.name, "General", ALL_BATTLE))
        play.tell("{unit} took command.", self.side, unit=state.units[unit].name)
        return ()
