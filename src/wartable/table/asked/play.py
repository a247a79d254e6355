"""Runs a step for a real table: it assumes, and has the players confirm before anything that cannot be taken back.

A corrected answer can add a prompt to the step, or take one away. So each answer on the tape names its prompt.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, NoReturn, cast

import msgspec

from wartable.dice.mechanic import Mechanic
from wartable.dice.roller import Rolled
from wartable.dice.sources import DiceSource
from wartable.engine.answers import Advice, Answer, Chosen, Input, Thrown, Told, Value
from wartable.engine.dice_requests import Purpose
from wartable.engine.play import NO_OPTIONS, Bot, Pause, Play, PlayOptions, acting_side
from wartable.engine.prompts import Choice, Choose, Prompt, Reply
from wartable.engine.records import Snapshot
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.errors import IllegalAnswerError
from wartable.table.asked import relevance
from wartable.table.asked.cards import CHECK_TABLE, NOT_POSSIBLE, Check, Direct
from wartable.table.asked.notebook import Doubt, Notebook, Supposition
from wartable.table.asked.places import ORDERS, digest, until_anyone_moves_or_falls
from wartable.table.asked.question import NO, YES, Question
from wartable.table.asked.relevance import Effect

_NUMBER = re.compile(r"\d+")

ROLLS_AHEAD = 60
"""The most rolls that a trial makes, since with loaded dice a roll-off never ends."""


class Outcome(NamedTuple):
    """What a step has come to: the position, the orders given, the dice wanted, and the prompt that it has reached."""

    snapshot: Snapshot
    agenda: list[Step]
    orders: list[str]
    rolls: list[object]
    prompt: str = ""
    menu: frozenset[str] = frozenset()

    def covers(self, other: "Outcome") -> bool:
        """Whether the other is the same, but for offering less."""
        return self[:-1] == other[:-1] and self.menu >= other.menu


class _Reached(Exception):  # noqa: N818 - it is not an error
    """A trial has got as far as the tape goes."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


class _Loaded(NamedTuple):
    """Dice that all come up `high`, or all low."""

    high: bool

    def faces(self, count: int, sides: int, _occasion: object, /) -> tuple[int, ...]:
        return (sides if self.high else 1,) * count


class _NoChoice(Exception):  # noqa: N818 - it is not an error
    """The players' answers have left a prompt with nothing to choose."""


def possibility(prompt: str, answer: Answer) -> str:
    """The name under which the players say whether an answer to a prompt is possible."""
    return f"possible {prompt} {answer.key if isinstance(answer, Chosen) else digest(repr(answer))}"


class PromptNames(Counter[str]):
    """Names the prompts of one step. It leaves out the numbers in their titles, which a correction may change."""

    def next(self, prompt: Prompt[Any]) -> str:
        kind = f"{prompt.side} {prompt.topic} {prompt.unit} {_NUMBER.sub('', prompt.title)}"
        self[kind] += 1
        return digest(f"{kind} {self[kind]}")


def occasion(play: Play) -> tuple[int, int]:
    """What the next dice are seeded by. It counts only dice, so that no answer changes what a seed rolls."""
    return play.state.steps_run, sum(_thrown(entry) is not None for entry in play.tape)


class AskedPlay(Play):
    """A `trial` asks nobody. It stops where the tape does or, if its dice are loaded, at the next prompt."""

    def __init__(
        self,
        state: State,
        dice: DiceSource,
        bots: Mapping[Side, Bot],
        tape: Sequence[Input] = (),
        options: PlayOptions = NO_OPTIONS,
        trial: Notebook | None = None,
    ) -> None:
        super().__init__(state, dice, bots, tape, options)
        entries = [entry for entry in self.tape if isinstance(entry, Advice)]
        self.notebook = trial or Notebook(state.affairs.facts, _told(entries))
        self.answered: dict[str, Advice] = {entry.to: entry for entry in entries if entry.to}
        self.last_answer = Advice(Told({}))
        """The answer to the latest prompt."""
        self._start = state.copy()
        self._is_trial = trial is not None
        self._names = PromptNames()
        self._prompts: dict[str, Prompt[Any]] = {}
        self._vouched: set[str] = set()
        """The prompts whose answers a player has said to be legal."""
        self._rolls: list[object] = []
        self._examined: set[str] = set()
        """The doubts that have been found not to matter to the dice ahead."""
        self.waiting_for = ""
        """The name of the prompt in hand."""
        self.notebook.announce = lambda words, side: self.tell("{words}", side, tone="order", words=words)
        state.forget_the_table()
        state.notebook = self.notebook

    def is_computer(self, side: Side) -> bool:
        return side in self._bots

    def run_step(self) -> Step:
        state = self.state
        self._step = step = state.agenda.pop()
        try:
            state.agenda.extend(reversed(step.run(self)))
        except _NoChoice:
            self.tell("As the table stands, nothing could be chosen.")
        self._settle()
        if (facts := self.notebook.lasting_facts(state)) != state.affairs.facts:
            state.update(facts=facts)
        state.notebook = None
        state.steps_run += 1
        return step

    # Prompts

    def ask(self, prompt: Prompt[Reply]) -> Reply:
        name = self._names.next(prompt)
        self._prompts[name] = prompt = self._without_the_impossible(prompt, name)
        advice = self.answered.get(name)
        if advice is None or prompt.check(advice.answer):
            if (only := prompt.only_answer()) is not None:
                return only
            if next(prompt.candidates(), None) is None:
                raise _NoChoice
            advice = self._decide(prompt, name)
        if advice.by or self.notebook.told.get(possibility(name, advice.answer)):
            self._vouched.add(name)
        if prompt.secret:
            self.secrets.append((self.tape.index(advice), prompt.side))
        if advice.reason:
            self.tell("{reason}", prompt.side, tone="thought", reason=advice.reason)
        self.notebook.keep(advice.notes)
        self.last_answer = advice
        return cast(Reply, advice.answer)

    def _without_the_impossible(self, prompt: Prompt[Reply], name: str) -> Prompt[Reply]:
        told = self.notebook.told
        if isinstance(prompt, Direct):
            prompt.refused = lambda answer: told.get(possibility(name, answer)) == NO
        elif isinstance(prompt, Choose) and told:
            left = [each for each in prompt.choices if told.get(possibility(name, Chosen(each.key))) != NO]
            if 0 < len(left) < len(prompt.choices):
                return cast(Prompt[Reply], replace(prompt, choices=left))
        return prompt

    def _decide(self, prompt: Prompt[Any], name: str) -> Advice:
        menu = frozenset(choice.key for choice in prompt.choices) if isinstance(prompt, Choose) else frozenset()
        self._settle(name, menu)
        self.waiting_for = name
        bot = self._bots.get(prompt.side) or self._options.orders.get((prompt.side, prompt.topic))
        if bot is None:
            self._ask_a_person(prompt, name)
        notebook = self.notebook
        notebook.survey, notebook.asked_by = self._survey, name
        try:
            advice = msgspec.structs.replace(bot(self.state, prompt, self.luck_of_decision()), to=name)
        finally:
            notebook.survey = None
        if refusal := prompt.check(advice.answer):
            raise IllegalAnswerError(f"The bot's answer to “{prompt.title}” was refused. {refusal}")
        if notebook.told.get(checked := possibility(name, advice.answer)):
            self.tape.append(Advice(Told({checked: YES})))
        self.tape.append(advice)
        return advice

    def _ask_a_person(self, prompt: Prompt[Any], name: str) -> NoReturn:
        doubts = [doubt for doubt in self.notebook.doubts.values() if doubt.question.form != "order"]
        if not doubts or not isinstance(prompt, Choose):
            raise Pause(prompt)
        if self.tape and self.tape[-1] == self.answered.get(name) and self.answered[name].answer == Chosen(CHECK_TABLE):
            raise Pause(Check(side=prompt.side, topic=CHECK_TABLE, title="How does the table stand?", doubts=doubts))
        note = "Say what is out of range, out of sight or in the way"
        check: Choice[Any] = Choice(CHECK_TABLE, "That is not how the table stands", None, note)
        raise Pause(replace(prompt, asides=[*prompt.asides, check]))

    def entry(self, prompt: Prompt[Any], advice: Advice) -> Advice:
        advice = msgspec.structs.replace(advice, by=advice.by or prompt.side)
        if isinstance(advice.answer, Told | Thrown):
            return advice
        if not isinstance(prompt, Check):
            return msgspec.structs.replace(advice, to=self.waiting_for)
        order = next(question for question in reversed(prompt.questions) if question.deed)
        if order.deed and advice.answer == Chosen(NOT_POSSIBLE):
            return msgspec.structs.replace(advice, answer=prompt.falls_short() or Told({order.deed.refusal: NO}))
        return msgspec.structs.replace(advice, to=order.name)

    # Dice

    def roll_together(self, mechanic: Mechanic, purposes: Sequence[Purpose]) -> list[Rolled]:
        self._rolls.append((mechanic, tuple(each._replace(need="") for each in purposes)))
        return super().roll_together(mechanic, purposes)

    def throw(
        self, count: int, sides: int, purpose: str = "", need: str = "", names: Sequence[object] = ()
    ) -> tuple[int, ...]:
        self._rolls.append((count, sides))
        return super().throw(count, sides, purpose, need, names)

    def _fair(self, count: int, sides: int) -> tuple[int, ...]:
        return self._dice.faces(count, sides, occasion(self))

    def _has_throw(self, count: int, sides: int, halved: bool = False) -> bool:
        """Dice that no longer fit, after a late correction, are thrown again."""
        while self._cursor < len(self.tape):
            if (thrown := _thrown(self.tape[self._cursor])) is None:
                self._cursor += 1
            elif len(thrown.faces) == count and (thrown.sides == sides or (halved and thrown.sides == 3)):
                return True
            else:
                self.tape[self._cursor :] = [entry for entry in self.tape[self._cursor :] if _thrown(entry) is None]
        if self._is_trial:
            if not isinstance(self._dice, _Loaded) or len(self._rolls) > ROLLS_AHEAD:
                raise _Reached(self._outcome())
        elif self.notebook.doubts.keys() - self._examined:
            self._look_ahead()
        return False

    # Confirming

    def _settle(self, prompt: str = "", menu: frozenset[str] = frozenset()) -> None:
        """Has the doubts confirmed at a prompt or the step's end. Of a menu's hopes, only the chosen one is checked."""
        if self._is_trial:
            raise _Reached(self._outcome(prompt, menu))
        if self.notebook.doubts:
            self._confirm(self._outcome(prompt, menu), self, self._dice, hopes_too=not prompt)

    def _look_ahead(self) -> None:
        """Has the doubts confirmed before dice, with those that will arise however they fall, to save later cards."""
        notebook = self.notebook
        low, outcome = self._trial(None, _Loaded(high=False))
        later = {name: doubt for name, doubt in low.notebook.doubts.items() if name not in notebook.doubts}
        if later:
            also = self._trial(None, _Loaded(high=True))[0].notebook.doubts
            now = until_anyone_moves_or_falls(self.state)
            for name, doubt in later.items():
                if name in also and doubt.question.kind != "report" and until_anyone_moves_or_falls(doubt.state) == now:
                    notebook.doubts[name] = doubt
        if outcome:
            self._confirm(outcome, low, _Loaded(high=False), hopes_too=True)
        else:
            self._confirm(self._outcome(), self, self._dice, hopes_too=True)
        self._examined.update(notebook.doubts)

    def _confirm(self, expected: Outcome, usual: "AskedPlay", dice: DiceSource, *, hopes_too: bool) -> None:
        """Shows a card if there is an order to carry out, or a doubt that could change how the `usual` run went."""
        notebook = self.notebook
        notebook.confirm_what_follows()

        def trial(suppose: Supposition) -> Effect:
            other, outcome = self._trial(suppose, dice)
            if outcome and expected.covers(outcome):
                return Effect.NONE
            return Effect.CHANGED if usual._vouched <= other._vouched else Effect.REFUTED

        doubts = list(notebook.doubts.values())
        shown = relevance.plain_that_matter([each for each in doubts if each.question.kind == "plain"], trial)
        if hopes_too:
            hopes = [question for question, _ in doubts if question.kind == "hopeful"]
            needed, confirmed = relevance.hopes_that_matter(hopes, trial)
            shown += needed
            for question in confirmed:
                notebook.confirm(question)
        shown = _without_the_implied(shown)
        reports = [question for question, _ in doubts if question.kind == "report"]
        if shown or any(not (question.deed and question.deed.quiet) for question in reports):
            self._show("", {question.name for question in (*shown, *reports)})

    def _outcome(self, prompt: str = "", menu: frozenset[str] = frozenset()) -> Outcome:
        orders = [question.name for question, _ in self.notebook.orders]
        return Outcome(self.state.snapshot(), self.state.agenda, orders, self._rolls, prompt, menu)

    def _trial(self, suppose: Supposition | None, dice: DiceSource) -> tuple["AskedPlay", Outcome | None]:
        notebook = self.notebook.for_a_trial(self._start.affairs.facts, suppose)
        trial = AskedPlay(self._start.copy(), dice, self._bots, self.tape, NO_OPTIONS, notebook)
        try:
            trial.run_step()
        except _Reached as reached:
            return trial, reached.outcome
        except (LookupError, ValueError, AssertionError, StopIteration):  # no table could stand as was supposed
            pass
        return trial, None

    def prompt_if(self, suppose: Supposition) -> Prompt[Any] | None:
        """The prompt in hand as it would be with other answers, if it would be asked at all."""
        return self._trial(suppose, self._dice)[0]._prompts.get(self.waiting_for)

    def _survey(self, title: str, doubts: list[Doubt]) -> None:
        self._show(title, {question.name for question, _ in doubts})

    def _show(self, title: str, names: set[str]) -> NoReturn:
        doubts = [doubt for name, doubt in self.notebook.doubts.items() if name in names]
        headings = {question.heading for question, _ in doubts if question.kind == "hopeful"}
        others = [doubt for name, doubt in self.notebook.doubts.items() if name not in names]
        deeds = [question.deed for question, _ in doubts if question.deed and not question.deed.quiet]
        deed = deeds[-1] if deeds else None
        side = deed.side if deed else acting_side(self._step, self.state) or SIDES[0]
        asides: list[Choice[Any]] = list(deed.asides) if deed else []
        if deed and deed.refusal:
            asides.append(Choice(NOT_POSSIBLE, "That is not possible", None, "You get the next best order"))
        raise Pause(
            Check(
                side=next((each for each in (side, *SIDES) if each not in self._bots), side),
                topic="order" if deed else "survey" if title else "table",
                title=title or ((deed.order.title or "Carry this out") if deed else "Check the table"),
                hint=deed.reason if deed else self._caution(doubts),
                unit=getattr(deed.order, "unit", None) if deed else None,
                asides=asides,
                doubts=doubts,
                related=[doubt for doubt in others if doubt.question.heading in headings],
            )
        )

    def _caution(self, doubts: Sequence[Doubt]) -> str:
        """A card's hint. A question may be found to matter only after a later order was carried out."""
        done = [state for question, state in self.notebook.orders if question.name in self.notebook.told]
        is_past = done and any(ORDERS.of(state) <= ORDERS.of(done[-1]) for _, state in doubts)
        if is_past:
            return "Answer as things stood before that last move."
        is_blind = any(question.blind for question, _ in doubts)
        return "Wartable cannot see where units have gone. Look at your table." if is_blind else ""


def _told(entries: Sequence[Advice]) -> dict[str, Value]:
    return {
        name: value for each in entries if isinstance(each.answer, Told) for name, value in each.answer.answers.items()
    }


def _thrown(entry: Input) -> Thrown | None:
    answer = entry.answer if isinstance(entry, Advice) else entry
    return answer if isinstance(answer, Thrown) else None


def _without_the_implied(shown: Sequence[Question]) -> list[Question]:
    """Nobody is asked whether a unit is within 24 in, and also how many models see it within 24 in."""

    def follows(question: Question, other: Question) -> bool:
        one, another = question.gap, other.gap
        if not one or not another or not one.is_all or one.pair != another.pair or question.usual != YES:
            return False
        within = another.bounds(other.usual)[1]
        return within < one.needs or (within == one.needs and not another.is_all)

    return [question for question in shown if not any(follows(question, other) for other in shown)]
