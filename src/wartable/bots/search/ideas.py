"""Orders that are worth a try in any game: each option of a choice, and moves with a purpose."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from wartable.bots.errands import errands
from wartable.engine.answers import Advice, Answer, Chosen, Moved
from wartable.engine.prompts import Choose, Move, Prompt
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.strategy import Idea, Tactic
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import Point, distance, middle, toward, veering

USUAL = Idea("", lambda _state, _prompt: None)
"""Whatever the tactician would do."""

MOST_CHOICES = 12
RUN = Chosen("run")
"""The aside by which a unit goes farther, in the games that have one."""
TRUST = 7
"""The log of odds that a whole army is worth, when the tactician weighs a move."""
PLAINLY_BAD = 0.4
Appraisal = Callable[[Point, bool], float]
"""What the tactician makes of a shift, at a walk or at a run, as a share of an army."""
_SIDEWAYS = ((60, "to work round"), (120, "to draw away from"))


def answering(label: str, prompt: Prompt[Any], state: State, answer: Answer) -> Idea:
    """The idea of giving one answer to this prompt, and leaving the rest to the tactician."""
    step, topic, unit = state.steps_run, prompt.topic, prompt.unit

    def tactic(state: State, asked: Prompt[Any]) -> Advice | None:
        return Advice(answer) if (state.steps_run, asked.topic, asked.unit) == (step, topic, unit) else None

    return Idea(label, tactic)


def repeating(answers: Sequence[Answer]) -> Idea:
    """The idea of giving these answers in turn, for as long as they are legal."""
    places: dict[tuple[int, str, str], int] = {}

    def tactic(state: State, prompt: Prompt[Any]) -> Advice | None:
        place = places.setdefault((state.steps_run, prompt.topic, prompt.title), len(places))
        return Advice(answers[place]) if place < len(answers) and not prompt.check(answers[place]) else None

    return Idea("", tactic)


def label_of(state: State, asked: Sequence[tuple[Prompt[Any], Advice, str]]) -> str:
    """An order in a few words, from its prompts, each with its answer and the name of its unit."""
    name = next((name for _, _, name in asked if name), "")
    parts = [_in_words(prompt, advice) for prompt, advice, _ in asked]
    parts = [part for part in dict.fromkeys(parts) if part and part != name]
    if len(parts) > 1 and parts[-1] == "Move":
        parts.pop()
    words = ", ".join(mid_sentence(state, part) if name or place else part for place, part in enumerate(parts))
    return f"{name}: {words}" if name and words else name or words


def mid_sentence(state: State, words: str) -> str:
    """With a small first letter, unless they begin with a unit's name."""
    return words if any(words.startswith(unit.name) for unit in state.units) else words[:1].lower() + words[1:]


def _in_words(prompt: Prompt[Any], advice: Advice) -> str:
    answer = advice.answer
    if isinstance(answer, Chosen):
        choices = (*prompt.asides, *(prompt.unproved if isinstance(prompt, Choose) else ()))
        return next(choice.label for choice in choices if choice.key == answer.key).partition(":")[0]
    if isinstance(answer, Moved):
        return (advice.reason.partition(".")[0] or "Move") if any(answer.paths) else "Stay put"
    return ""


def has_plain_ideas(prompt: Prompt[Any]) -> bool:
    return isinstance(prompt, Choose | Move)


def plain_ideas(state: State, prompt: Prompt[Any]) -> Iterator[Idea]:
    """The ideas to try in a rule set that has no `Strategy`."""
    if isinstance(prompt, Choose):
        yield from each_choice(state, prompt)
    elif isinstance(prompt, Move) and prompt.unit is not None:
        yield from unit_moves(state, prompt)
    else:
        yield from (answering("", prompt, state, answer) for answer in prompt.candidates())


def each_choice(state: State, prompt: Choose[Any]) -> Iterator[Idea]:
    for choice in prompt.choices[:MOST_CHOICES]:
        yield answering("", prompt, state, Chosen(choice.key))


def unit_moves(state: State, prompt: Move, appraise: Appraisal = lambda _shift, _runs: 0) -> Iterator[Idea]:
    """To stay, to make for the mission, to close, to draw off, and to take cover; but none that is plainly bad."""
    assert prompt.unit is not None
    here = state.centre(prompt.unit)
    moves = [("stay put", (0, 0), False)]
    for goal, aim, is_worth_a_run in _goals(state, prompt, here):
        shift = goal[0] - here[0], goal[1] - here[1]
        moves.append((f"move {aim}", shift, False))
        if is_worth_a_run and prompt.aside(RUN) and distance(here, goal) > prompt.reach + INCH:
            moves.append((f"run {aim}", shift, True))
    merits = [appraise(shift, runs) for _, shift, runs in moves]
    for (label, shift, runs), merit in zip(moves, merits, strict=True):
        if (misgiving := TRUST * (max(merits) - merit)) < PLAINLY_BAD:
            yield Idea(f"{state.units[prompt.unit].name}: {label}", _going(prompt, shift, runs=runs), misgiving)


def _goals(state: State, prompt: Move, here: Point) -> Iterator[tuple[Point, str, bool]]:
    unit = prompt.unit or 0
    for errand in sorted(errands(state, unit), key=lambda errand: errand.gap(here))[:2]:
        yield errand.at, errand.aim, True
    gaps = state.gaps(unit)
    enemies = sorted(state.units_of(other(prompt.side)), key=lambda enemy: gaps[enemy.id])
    for rank, enemy in enumerate(enemies[:3]):
        yield state.centre(enemy.id), f"to close with {enemy.name}", rank == 0
    for enemy in enemies[:1]:
        there = state.centre(enemy.id)
        yield toward(here, there, prompt.reach / 2), f"warily toward {enemy.name}", False
        yield toward(here, there, -2 * prompt.reach), f"to get away from {enemy.name}", gaps[enemy.id] < 12 * INCH
        for degrees, aim in _SIDEWAYS:
            for turn in (degrees, -degrees):
                yield veering(here, there, turn, prompt.reach), f"{aim} {enemy.name}", False
    if friends := [state.centre(each.id) for each in state.units_of(prompt.side) if each.id != unit]:
        yield middle(friends), "to keep with the army", False
    shelters = [piece.centre for piece in state.ground.pieces if "cover" in piece.traits]
    for shelter in sorted(shelters, key=lambda point: distance(here, point))[:1]:
        if distance(here, shelter) < prompt.reach + 2 * INCH:
            yield shelter, "to take cover", False


def _going(prompt: Move, shift: Point, *, runs: bool) -> Tactic:
    topic, unit = prompt.topic, prompt.unit

    def tactic(_state: State, asked: Prompt[Any]) -> Advice | None:
        if not isinstance(asked, Move) or (asked.topic, asked.unit) != (topic, unit):
            return None
        return Advice(RUN if runs and asked.aside(RUN) else asked.plan(shift))

    return tactic
