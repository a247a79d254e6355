"""The six results of an ace."""

from collections.abc import Callable, Sequence
from functools import partial

from wartable.dice.mechanic import total
from wartable.dice.roller import Handful
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE, ON_TABLE, FigureId
from wartable.engine.rules import STATED, Rule, supplied, when
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.engine.words import counted
from wartable.geometry.lengths import INCH, inches
from wartable.rulesets.index_card import marks, siege, terrain
from wartable.rulesets.index_card import vocabulary as v
from wartable.rulesets.index_card.measured.arriving import along_edge
from wartable.rulesets.index_card.profiles import REINFORCEMENT
from wartable.rulesets.index_card.units import kit, recruit, shots
from wartable.table import table_of
from wartable.table.figures import GroupOrder
from wartable.toolkit.singles import standing

EDGE_DEPTH = inches(2.5)

OUT_OF_AMMO = Rule(
    "Out of Ammo",
    text="That side's last figure to shoot loses all its shots.",
    basis=STATED,
    clauses=[supplied("A tie is settled by lot, and nothing happens if that figure is gone.")],
    kind="event",
)
RAINSTORM = Rule(
    "Rainstorm",
    text="Shots carry only 6 in, and horses move 2 in less.",
    basis=STATED,
    clauses=[supplied("It rains on both sides, until the next ace.")],
    kind="event",
    effects=[when(v.raining).at_most(v.RANGE, inches(6)), when(v.raining, v.mounted).add(v.MOVE, inches(-2))],
)
RESUPPLY = Rule(
    "Resupply", text="That side picks one of its shooters, who has six shots again.", basis=STATED, kind="event"
)
ROUSING_SPEECH = Rule(
    "Rousing Speech",
    text="That side takes its next morale test at +1.",
    basis=STATED,
    clauses=[supplied("Several add up.")],
    kind="event",
)
MUTINY = Rule(
    "Mutiny",
    text="A figure, picked by lot from all but the leader, goes over to the enemy.",
    basis=STATED,
    clauses=[supplied("The ace's side loses it. It keeps its wounds, its shots and its trait.")],
    kind="event",
)
REINFORCEMENTS = Rule(
    "Reinforcements",
    text="A die's worth of troops join that side, on an edge of the table picked by lot.",
    basis=STATED,
    clauses=[
        supplied(
            "They are grunts on foot, in light armour, and keep 1 in from the enemy as they arrive. In a siege they "
            "come only on their own side of the wall."
        )
    ],
    kind="event",
)


def _by_lot(play: Play, figures: Sequence[FigureId]) -> FigureId:
    return figures[play.throw(1, len(figures))[0] - 1] if len(figures) > 1 else figures[0]


def _out_of_ammo(play: Play, side: Side) -> None:
    state = play.state
    turns = {unit.id: marks.SHOT_ON.of(state, unit.id) for unit in state.units if unit.controller == side}
    latest = max(turns.values(), default=0)
    if not latest:
        play.tell("Nobody lost any shots.", side, reasons=(OUT_OF_AMMO.unmet("needs a figure that has shot"),))
        return
    figure = _by_lot(play, [figure for figure, turn in turns.items() if turn == latest])
    if state.status(figure) != ON_TABLE:
        why = OUT_OF_AMMO.unmet("needs the last to shoot to be in action")
        play.tell("Nobody lost any shots.", side, reasons=(why,))
        return
    marks.SHOTS.clear(state, figure)
    play.tell("{name} had nothing left to shoot.", side, name=state.figures[figure].name)


def _rainstorm(play: Play, _: Side) -> None:
    marks.RAIN.set(play.state)
    play.tell("It began to rain: shots carry less far, and horses are slower.")


def _resupply(play: Play, side: Side) -> None:
    state = play.state
    shooters = [figure for figure in standing(state, side) if kit(state, figure).profile.missile]
    if all(shots(state, figure) >= state.ruleset.numbers.shots for figure in shooters):
        play.tell("No shooter was short of shots.", side)
        return
    choices = [
        Choice(f"unit-{f}", state.figures[f].name, f, f"{counted(shots(state, f), 'shot')} left", f)
        for f in sorted(shooters, key=lambda f: shots(state, f))
    ]
    figure = play.choose(Choose(side=side, topic="resupply", title="Who gets the new shots?", choices=choices))
    marks.SHOTS.set(state, figure, to=state.ruleset.numbers.shots)
    play.tell("{name} had {count:shot} again.", side, count=shots(state, figure), name=state.figures[figure].name)


def _rousing_speech(play: Play, side: Side) -> None:
    marks.SPEECHES.of_side(side).add(play.state)
    play.tell("{who:side} gained +1 to its next morale test.", side, who=side)


def _mutiny(play: Play, side: Side) -> None:
    state = play.state
    followers = [figure for figure in standing(state, side) if not marks.LEADER.is_on(state, figure)]
    if not followers:
        play.tell("There was nobody to turn.", side)
        return
    figure = _by_lot(play, followers)
    state.hand_over(figure, other(side))
    play.tell("{name} went over to {enemy:side}.", other(side), name=state.figures[figure].name, enemy=other(side))


def _edges(state: State, side: Side) -> tuple[str, ...]:
    """The edge for each face of the die. In a siege, each side keeps to its own side of the wall."""
    if not siege.is_siege(state):
        return "north", "east", "south", "west"
    own = "south" if side == siege.ATTACKER else "north"
    return own, "east", own, "west"


def _reinforcements(play: Play, side: Side) -> None:
    state = play.state
    rolled = play.roll(total("grunts"), side)
    faces = play.throw(1, 4, "the edge")
    edge = _edges(state, side)[faces[0] - 1]
    dice = (*rolled.handfuls, Handful("edge", "", faces, (), 4))
    play.tell("{count:grunt} came to the {edge} edge.", side, dice=dice, count=rolled.result, edge=edge)
    figures = list(range(len(state.figures), len(state.figures) + rolled.result))
    earlier = sum(figure.profile < 0 and figure.owner == side for figure in state.figures)
    for member, number in enumerate(figures, start=earlier):
        figure, unit = recruit(state.ruleset, number, side, REINFORCEMENT, -1, member)
        state.enlist(unit, [figure])
        marks.MOVED.set(state, number)
    order = GroupOrder(
        topic="reinforce",
        title=f"Place the reinforcements at the {edge} edge",
        drawn_as=partial(along_edge, edge, EDGE_DEPTH),
        figures=figures,
        gait=terrain.gait(state, figures[0]),
        rule=REINFORCEMENTS.name,
        area=f"the {edge} edge",
        from_enemy=INCH,
    )
    table = table_of(state)
    if table.has_room(order):
        play.tell("They took the field.", side, paths=table.place_figures(play, order))
    else:
        state.withdraw(figures, GONE)
        play.tell("They found no room, and turned back.", side)


_TABLE: tuple[tuple[Rule, Callable[[Play, Side], None]], ...] = (
    (OUT_OF_AMMO, _out_of_ammo),
    (RAINSTORM, _rainstorm),
    (RESUPPLY, _resupply),
    (ROUSING_SPEECH, _rousing_speech),
    (MUTINY, _mutiny),
    (REINFORCEMENTS, _reinforcements),
)


class Chance(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        if marks.RAIN.is_on(state) and state.setup.options["rain-lasts"] == "next-ace":
            marks.RAIN.clear(state)
            play.tell("The rain stopped.")
        rolled = play.roll(total("chance"), self.side)
        rule, happen = _TABLE[rolled.result - 1]
        play.tell("{rule}!", self.side, dice=rolled.handfuls, reasons=(rule.reason(),), rule=rule.name)
        happen(play, self.side)
        return ()
