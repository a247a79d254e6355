"""What a seat is told beside the table: the goal, the score, who is playing, and any lessons that are due."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from wartable import missions
from wartable.battles.battle import HUMAN, Battle
from wartable.battles.guides import Lesson, guide_of
from wartable.battles.history import Record
from wartable.battles.quick_starts import FIRST_BATTLE, LEVELS
from wartable.engine.answers import Advice
from wartable.engine.sides import SIDES, Side, other

_FAREWELL = "That was a whole battle. The report tells what decided it, and Quick start gives you a full army."


class GoalView(Struct):
    """`short` fits a phone's header. `score` is empty if the rule set names no measure; `counts` says what it is."""

    short: str
    paragraphs: list[str]
    counts: str
    score: dict[Side, str]
    players: dict[Side, str]


class Tip(Struct):
    """It tells what to do at this prompt if it is an `instruction`, and otherwise what has just happened."""

    name: str
    text: str
    instruction: bool = False


class Guidance(Struct):
    """`tips` holds every one that fits this position. The client knows which of them the player has seen.

    `round` is the game's word for one.
    """

    position: int
    goal: GoalView
    guided: bool
    tips: list[Tip]
    standing: missions.Standing | None
    round: str


def guidance(battle: Battle, sides: Collection[Side]) -> Guidance:
    """What to tell someone who plays the `sides`."""
    plan = guide_of(battle.state.ruleset).first_battle
    tips = []
    guided = False
    if len(sides) == 1:
        tips = _welcome(battle, *sides)
        if plan and battle.state.setup.scenario.name == FIRST_BATTLE:
            guided = True
            tips += _lessons_due(battle, plan.lessons)
    standing = missions.standing(battle.state)
    goal = _goal(battle, sides, standing)
    return Guidance(battle.position, goal, guided, tips, standing, guide_of(battle.state.ruleset).round)


def _goal(battle: Battle, sides: Collection[Side], standing: missions.Standing | None) -> GoalView:
    state = battle.state
    scenario = state.setup.scenario
    players = {side: f"{state.setup.armies[side].name}, played by {_player(battle, side, sides)}" for side in SIDES}
    paragraphs = [f"{scenario.title}. {scenario.text}"]
    if standing is None:
        return GoalView(scenario.title, paragraphs, "", {}, players)
    if goal := guide_of(state.ruleset).goal(scenario):
        paragraphs.insert(0, goal.text)
    short = missions.mission_of(state).aim or scenario.title
    if result := battle.result:
        short = f"{result.winner.title()} won" if result.winner else "A draw"
        paragraphs.append(result.text)
    return GoalView(short, paragraphs, standing.counts, standing.scores, players)


def _player(battle: Battle, side: Side, sides: Collection[Side]) -> str:
    seat = battle.seats[side]
    if seat == HUMAN:
        return "you" if side in sides else "your friend" if sides else "a person"
    if battle.state.setup.scenario.name == FIRST_BATTLE:
        return "the computer (easy, with the weaker army)"
    return f"the computer ({LEVELS.get(seat, seat)})"


def _welcome(battle: Battle, side: Side) -> list[Tip]:
    """Greets a player who comes to armies that are already deployed, or to a friend's battle, until they first act."""
    state = battle.state
    foe = other(side)
    if battle.seats[foe] == HUMAN:
        is_due = not state.setup.real and battle.last_answer(side) is None
    else:
        is_due = not battle.position and state.affairs.turn > 0
    if not is_due:
        return []
    if state.setup.scenario.name == FIRST_BATTLE:
        return [Tip("welcome", f"You are {side.title()}, against the computer. {state.setup.scenario.text}")]
    names = {each: army.name for each, army in state.setup.armies.items()}
    text = f"You are {side.title()}: {names[side]}. {foe.title()} is {_player(battle, foe, [side])}: {names[foe]}."
    return [Tip("welcome", text)]


def _lessons_due(battle: Battle, lessons: Sequence[Lesson]) -> list[Tip]:
    if battle.prompt is None:
        return [Tip("farewell", _FAREWELL)]
    recent = _since_last_answer(battle.to_save().history)
    rolled = {step.step for step in recent if any(line.dice for line in step.lines)}
    marks = {mark for unit in battle.state.units if unit.figures for mark in unit.marks}
    return [
        Tip(lesson.name, lesson.text, instruction=bool(lesson.topics))
        for lesson in lessons
        if battle.prompt.topic in lesson.topics
        or rolled.intersection(lesson.steps)
        or lesson.mark in marks
        or 0 < lesson.turn <= battle.state.affairs.turn
    ]


def _since_last_answer(history: Sequence[Record]) -> Sequence[Record]:
    for index in reversed(range(len(history))):
        if any(isinstance(entry, Advice) and entry.by for entry in history[index].inputs):
            return history[index:]
    return history
