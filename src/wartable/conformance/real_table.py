"""Trials of a real table: against the same battle on the screen, with answers at random, and against `drill`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from wartable.battles.opening import opening_state
from wartable.bots import drill, find_bot, tactician
from wartable.conformance.findings import ConformanceError
from wartable.conformance.hidden_table import HiddenTable
from wartable.conformance.refereeing import check_progress
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Advice, Answer, Chosen, Told, Value
from wartable.engine.army import Army
from wartable.engine.play import Bot, Luck, Play
from wartable.engine.position import Position
from wartable.engine.prompts import Choose, Prompt, Reply
from wartable.engine.setup import Scenario
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.table.asked.cards import CHECK_TABLE, Casualties, Check
from wartable.table.asked.play import AskedPlay, PromptNames, occasion
from wartable.table.asked.question import YES, Question

MOST_ANSWERS = 400
"""In one step. Any more is a dead end."""


@dataclass(frozen=True)
class Match:
    red: Army
    blue: Army
    seed: int
    scenario: str | Scenario | None = None
    options: dict[str, str] = field(default_factory=dict)

    def opening(self, *, real: bool) -> State:
        return opening_state(self.red, self.blue, self.scenario, self.options, self.seed, real=real)


Person = Callable[[Position, AskedPlay], Answer]
Turn = tuple[Position, Answer]


def _turns(
    match: Match, bots: dict[Side, Bot], person: Person, hidden: HiddenTable | None, kind: type[AskedPlay] = AskedPlay
) -> Iterator[Turn]:
    """Each position in which a person answers, and last the final one, with an empty answer."""
    watch = hidden.catch_up if hidden else None
    position = Position(match.opening(real=True), SeededDice(match.seed), bots, watch=watch, kind=kind)
    while prompt := position.prompt:
        play = position.play
        assert isinstance(play, AskedPlay)
        if len(play.tape) >= MOST_ANSWERS:
            raise ConformanceError(f"a dead end, at “{prompt.title}”")
        check_progress(position.checkpoint)
        answer = hidden.answer(prompt, play) if hidden and isinstance(prompt, Check) else person(position, play)
        yield position, answer
        position = position.answered(answer, watch)
    check_progress(position.state)
    yield position, Told({})


def _end_of(turns: Iterator[Turn]) -> State:
    for position, _ in turns:
        state = position.state
    return state


def _true_to_the_table(position: Position, wanted: Answer | None) -> Answer:
    """A person who cannot find what they want on the menu says how the table stands."""
    assert position.prompt
    return Chosen(CHECK_TABLE) if wanted is None or position.prompt.check(wanted) else wanted


# The same choices and dice


def on_both_tables(match: Match, bot: str = "drill") -> tuple[State, State]:
    """How a battle between bots ends on the screen, and how it ends when people repeat it with miniatures."""
    choices: dict[tuple[int, int, str], Answer] = {}
    moves: dict[tuple[int, str], Answer] = {}

    class Recorded(Play):
        def run_step(self) -> Any:
            self.names = PromptNames()
            return super().run_step()

        def ask(self, prompt: Prompt[Reply]) -> Reply:
            answer = super().ask(prompt)
            name = self.names.next(prompt)
            choices[*occasion(self), name] = moves[self.state.steps_run, name] = answer
            return answer

        def _fair(self, count: int, sides: int) -> tuple[int, ...]:
            return self._dice.faces(count, sides, occasion(self))

    bots = dict.fromkeys(SIDES, find_bot(bot))
    screen = Position(match.opening(real=False), SeededDice(match.seed), bots, in_place=True, kind=Recorded).state

    def hand(state: State, prompt: Prompt[Any], _luck: Luck) -> Advice:
        """A move that the screen did not offer was not made."""
        return Advice(moves.get((state.steps_run, PromptNames().next(prompt))) or getattr(prompt, "stay"))  # noqa: B009

    def person(position: Position, play: AskedPlay) -> Answer:
        return _true_to_the_table(position, choices.get((*occasion(play), play.waiting_for)))

    return screen, _end_of(_turns(match, {}, person, HiddenTable(match.opening(real=True), hand)))


def differences(screen: State, real: State) -> list[str]:
    found = [
        f"{one.name} has {one.wounds} left, and is {one.status}; with miniatures, {another.wounds} and {another.status}"
        for one, another in zip(screen.figures, real.figures, strict=False)
        if (one.wounds, one.status) != (another.wounds, another.status)
    ]
    if screen.affairs.result != real.affairs.result or len(screen.figures) != len(real.figures):
        found.append(f"The result is {screen.affairs.result}; with miniatures, {real.affairs.result}")
    return found


def check_repeating(match: Match, bot: str = "drill") -> None:
    if found := differences(*on_both_tables(match, bot)):
        raise ConformanceError("; ".join(found))


# Answers at random


def at_random(match: Match, computer: Side | None = None) -> State:
    """Every answer is legal in form, and need not agree with any other."""
    random = Random(match.seed)
    doubt = random.choice((0.1, 0.3, 0.6))

    def any_answer(question: Question) -> Value:
        values = [option.value for option in question.options]
        if question.form == "order" or random.random() > (doubt / 5 if question.rare else doubt):
            return question.usual
        if question.form == "yes":
            return () if question.usual else YES
        if question.form == "one":
            return tuple(random.sample(values, 1))
        most = min(len(values), question.most or len(values))
        return tuple(random.sample(values, min(most, random.choice((0, 1, 1, 2, most)))))

    def person(position: Position, _play: AskedPlay) -> Answer:
        prompt = position.prompt
        assert prompt
        if prompt.asides and random.random() < 0.05:
            return Chosen(random.choice(prompt.asides).key)
        if isinstance(prompt, Check):
            return Told({question.name: any_answer(question) for question, _ in (*prompt.doubts, *prompt.related)})
        answer: Answer = random.choice(list(prompt.candidates()))
        return answer

    return _end_of(_turns(match, {computer: tactician} if computer else {}, person, None))


# The opponent


class Tireless(AskedPlay):
    """Before dice, it shows all of very many doubts. The hidden table answers them sooner than they are sifted."""

    MANY = 40

    def _look_ahead(self) -> None:
        self.notebook.confirm_what_follows()
        if len(self.notebook.doubts) > self.MANY:
            self._show("", set(self.notebook.doubts))
        super()._look_ahead()


def against_drill(match: Match, computer: Side, kind: type[AskedPlay] = AskedPlay) -> Iterator[Turn]:
    """The computer gives orders in words, and `drill`, which sees the hidden table, plays the other side."""
    hidden = HiddenTable(match.opening(real=True), drill)

    def opponent(state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
        return hidden.casualties(state, prompt) if isinstance(prompt, Casualties) else tactician(state, prompt, luck)

    return _turns(match, {computer: opponent}, partial(as_drill, hidden), hidden, kind)


def as_drill(hidden: HiddenTable, position: Position, play: AskedPlay) -> Answer:
    """A person's choice: that of `drill`, which sees the hidden table."""
    prompt = position.prompt
    if isinstance(prompt, Casualties):
        return hidden.casualties(position.state, prompt).answer
    hidden.catch_up(None, play)
    if isinstance(prompt, Choose) and play.notebook.doubts:
        prompt = hidden.true_prompt(play)
    if prompt is None or next(prompt.candidates(), None) is None:
        return Chosen(CHECK_TABLE)
    true = hidden.true_state(position.state).copy()
    return _true_to_the_table(position, prompt.only_answer() or drill(true, prompt, play.luck_of_decision()).answer)
