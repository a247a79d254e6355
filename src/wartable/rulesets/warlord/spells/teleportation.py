"""Teleportation, and the void that it can lose a wizard in."""

from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.rules import STATED, interpreted, supplied
from wartable.engine.sides import Side
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import INCH, inches
from wartable.rulesets.warlord import attacks, contact, deployment, marks, morale, thralls
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.spells.spell import Spell
from wartable.table import table_of
from wartable.table.figures import GroupOrder
from wartable.table.orders import Formation, Near
from wartable.toolkit.singles import side_of

RETURNS_WITHIN = inches(6)
TRAVELLING_TOGETHER = Formation(link=INCH // 2)


def _materialise(play: Play, party: list[FigureId], near: Near | None) -> None:
    """The wizard is the first of the party. They appear where the largest of them can stand."""
    state = play.state
    table = table_of(state)
    name = state.figures[party[0]].name
    order = GroupOrder(
        topic="teleport",
        title=f"Where does {name} appear?",
        figures=party,
        gait=deployment.gait_of(state, max(party, key=lambda figure: state.figures[figure].radius)),
        rule=TELEPORTATION.name,
        near=near,
        area="the ground within 6 in of where he vanished" if near else "the table",
        formation=TRAVELLING_TOGETHER,
    )
    if table.has_room(order):
        earlier = contact.all_contacts(state)
        paths = table.place_figures(play, order)
        for figure in party:
            marks.LOST_WITH.clear(state, figure)
            state.pose(figure, aloft=False)
        play.tell("{name} appeared.", side_of(state, party[0]), paths=paths, name=name)
        morale.spread_fear(play, earlier)
    else:
        template = "{name} found no room to appear, and stayed " + ("in the void." if near else "put.")
        play.tell(template, side_of(state, party[0]), reasons=(TELEPORTATION.unmet("needs room"),), name=name)


def _teleport(play: Play, wizard: FigureId, _spell: Spell) -> None:
    """C19: a second die is rolled for the void, and passengers share his fate."""
    state = play.state
    side = side_of(state, wizard)
    others = [figure for figure in contact.everyone(state) if figure != wizard]
    party = [wizard, *contact.touching(state, wizard, others)]
    rolled = play.roll(attacks.check("the way", 5), wizard)
    if rolled.result:
        play.tell("The teleportation held, and nobody was lost in the void.", side, dice=rolled.handfuls)
        _materialise(play, party, None)
        return
    state.withdraw(party, v.VOID)
    for figure in party:
        marks.LOST_WITH.set(state, figure, to=wizard)
    play.tell(
        "{name} was lost in the void.", side, dice=rolled.handfuls, fallen=tuple(party), name=state.figures[wizard].name
    )
    thralls.release_minds(play)


class LeaveTheVoid(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        lost = state.units_of(self.side, v.VOID)
        for wizard in [unit for unit in lost if marks.LOST_WITH.of(state, unit.id) == unit.id]:
            rolled = play.roll(attacks.check("return", 1), wizard.id)
            template = "{name} found the way back." if rolled.result else "{name} wandered in the void."
            play.tell(template, self.side, dice=rolled.handfuls, name=wizard.name)
            if rolled.result:
                party = [
                    each for each in marks.LOST_WITH.holders(state) if marks.LOST_WITH.of(state, each) == wizard.id
                ]
                party.remove(wizard.id)
                _materialise(play, [wizard.id, *party], Near(wizard.id, RETURNS_WITHIN))
        return ()


TELEPORTATION: Spell = Spell(
    "Teleportation",
    text="Before moving: the wizard, with anyone touching him, goes anywhere. A 6 loses him in the void, until he "
    "rolls a 1 in a later turn and returns within 6 in.",
    basis=STATED,
    clauses=[
        interpreted("The 6 is on a second die. His passengers share his fate, and the 6 in are from where he left."),
        supplied("They arrive on the ground."),
    ],
    happen=_teleport,
)
