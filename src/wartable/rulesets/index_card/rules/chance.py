"""The six results of an ace."""

from collections.abc import Callable, Sequence

from wartable.dice.mechanic import total
from wartable.dice.roller import Handful
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE, ON_TABLE, FigureId
from wartable.engine.rules import STATED, Rule, interpreted, supplied, when
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.course import AT_THE_END, clearances
from wartable.geometry.lengths import INCH, inches
from wartable.geometry.shapes import Point, Rect
from wartable.rulesets.index_card import deployment, siege
from wartable.rulesets.index_card import vocabulary as v
from wartable.rulesets.index_card.figures import kit, recruit, shots
from wartable.rulesets.index_card.profiles import REINFORCEMENT
from wartable.table.measured.placing import set_down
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
    clauses=[interpreted("It rains on both sides."), supplied("It lasts until the next ace.")],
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
    clauses=[interpreted("The ace's side loses it."), supplied("It keeps its wounds, its shots and its trait.")],
    kind="event",
)
REINFORCEMENTS = Rule(
    "Reinforcements",
    text="A die's worth of troops join that side, on an edge of the table picked by lot.",
    basis=STATED,
    clauses=[supplied("They are grunts on foot, in light armour, and keep 1 in from the enemy as they arrive.")],
    kind="event",
)


def _by_lot(play: Play, figures: Sequence[FigureId]) -> FigureId:
    return figures[play.throw(1, len(figures))[0] - 1] if len(figures) > 1 else figures[0]


def _out_of_ammo(play: Play, side: Side) -> None:
    state = play.state
    turns = {unit.id: unit.marks.get("shot_on", 0) for unit in state.units if unit.controller == side}
    last = [figure for figure, turn in turns.items() if turn and turn == max(turns.values())]
    if last and state.status(figure := _by_lot(play, last)) == ON_TABLE:
        state.mark_unit(figure, shots=0)
        play.tell("{name} had nothing left to shoot.", side, name=state.figures[figure].name)
    else:
        play.tell("It touched nobody.", side)


def _rainstorm(play: Play, _: Side) -> None:
    play.state.mark(rain=1)


def _resupply(play: Play, side: Side) -> None:
    state = play.state
    shooters = [figure for figure in standing(state, side) if kit(state, figure).profile.missile]
    if all(shots(state, figure) >= state.ruleset.numbers.shots for figure in shooters):
        play.tell("Nobody needed it.", side)
        return
    choices = [
        Choice(f"unit-{f}", state.figures[f].name, f, f"{shots(state, f)} left", f)
        for f in sorted(shooters, key=lambda f: shots(state, f))
    ]
    figure = play.choose(Choose(side=side, topic="resupply", title="Who gets the new shots?", choices=choices))
    state.mark_unit(figure, shots=state.ruleset.numbers.shots)
    play.tell("{name} had six shots again.", side, name=state.figures[figure].name)


def _rousing_speech(play: Play, side: Side) -> None:
    play.state.mark(**{f"{side}_speeches": play.state.affairs.marks.get(f"{side}_speeches", 0) + 1})


def _mutiny(play: Play, side: Side) -> None:
    state = play.state
    followers = [figure for figure in standing(state, side) if "leader" not in state.units[figure].marks]
    if not followers:
        play.tell("There was nobody to turn.", side)
        return
    figure = _by_lot(play, followers)
    state.hand_over(figure, other(side))
    play.tell("{name} went over to {enemy:side}.", other(side), name=state.figures[figure].name, enemy=other(side))


def _edges(state: State, side: Side) -> list[tuple[str, Rect, Point]]:
    """Each edge's name, the strip along it, and the way in. In a siege, each side keeps to its own side of the wall."""
    table = state.setup.scenario.table
    right, top, bottom = table.right, 0, table.bottom
    north = ("north", Rect(0, 0, right, EDGE_DEPTH), (0, 1))
    south = ("south", Rect(0, bottom - EDGE_DEPTH, right, bottom), (0, -1))
    if state.affairs.markers:
        wall = state.affairs.zones[other(siege.ATTACKER)].bottom
        north, south, top, bottom = (
            (south, south, wall, bottom) if side == siege.ATTACKER else (north, north, top, wall)
        )
    east = ("east", Rect(right - EDGE_DEPTH, top, right, bottom), (-1, 0))
    return [north, east, south, ("west", Rect(0, top, EDGE_DEPTH, bottom), (1, 0))]


def _reinforcements(play: Play, side: Side) -> None:
    state = play.state
    rolled, faces = play.roll(total("grunts")), play.throw(1, 4, "the edge")
    edge, zone, facing = _edges(state, side)[faces[0] - 1]
    dice = (*rolled.handfuls, Handful("edge", "", faces, (), 4))
    play.tell("{count:grunt} came to the {edge} edge.", side, dice=dice, count=rolled.result, edge=edge)
    figures = list(range(len(state.figures), len(state.figures) + rolled.result))
    earlier = sum(figure.profile < 0 and figure.owner == side for figure in state.figures)
    for member, number in enumerate(figures, start=earlier):
        figure, unit = recruit(state.ruleset, number, side, REINFORCEMENT, -1, member)
        state.enlist(unit, [figure])
        state.mark_unit(number, moved=1)
    clearance = clearances(len(state.units), 0, 0)
    clearance[standing(state, other(side)), AT_THE_END] = INCH
    prompt = deployment.placing(
        state, figures, topic="reinforce", title="Place the reinforcements", zone=zone, area=f"the {edge} edge",
        rule=REINFORCEMENTS.name, clearance=clearance, facing=facing,
    )  # fmt: skip
    if prompt.possible:
        play.tell("They took the field.", side, paths=set_down(state, figures, play.ask(prompt)))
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
        if "rain" in state.affairs.marks and state.setup.options["rain-lasts"] == "next-ace":
            state.mark(rain=0)
            play.tell("The rain stopped.")
        rolled = play.roll(total("chance"))
        rule, happen = _TABLE[rolled.result - 1]
        play.tell("{rule}!", self.side, dice=rolled.handfuls, reasons=(rule.reason(),), rule=rule.name)
        happen(play, self.side)
        return ()
