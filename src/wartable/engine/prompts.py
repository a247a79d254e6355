"""The questions that a step can ask. Each can check any answer and suggest a few good ones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from wartable.engine.answers import Aimed, Answer, Chosen, Moved, Picked, Placed, Thrown
from wartable.engine.lazy import cached_property
from wartable.engine.odds import Forecast
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import Side
from wartable.engine.steps import Step
from wartable.geometry.lengths import Length
from wartable.geometry.shapes import Point, Rect

Reply = TypeVar("Reply", bound=Answer)
Value = TypeVar("Value", covariant=True)


class Refusal(Struct, frozen=True):
    """Why an answer is illegal: what was measured, the name of the rule, and the figure at fault if there is one."""

    text: str
    rule: str = ""
    figure: FigureId | None = None

    def __str__(self) -> str:
        return f"{self.rule}: {self.text}" if self.rule else self.text


@dataclass(unsafe_hash=True, slots=True)  # never changed, but a frozen one takes three times as long to make
class Choice(Generic[Value]):
    """One option. Clicking its `unit` or its `figure` on the table picks it; `odds` are worked out only for people."""

    key: str
    label: str
    value: Value
    note: str = ""
    unit: UnitId | None = None
    odds: Callable[[], Sequence[Forecast]] | None = None
    figure: FigureId | None = None
    proof: Callable[[], bool] | None = None
    """In a `Menu`: whether the choice is legal after all, where that takes long to find out."""

    def is_legal(self) -> bool:
        return self.proof is None or self.proof()


class Menu(Sequence[Choice[Value]]):
    """The legal choices among some `unproved` ones. A bot may weigh them all, and prove only the one it wants."""

    def __init__(self, unproved: Sequence[Choice[Value]]) -> None:
        self.unproved = unproved

    @cached_property
    def _legal(self) -> list[Choice[Value]]:
        return [choice for choice in self.unproved if choice.is_legal()]

    def __len__(self) -> int:
        return len(self._legal)

    def __iter__(self) -> Iterator[Choice[Value]]:
        return iter(self._legal)

    def __getitem__(self, index: Any) -> Any:
        return self._legal[index]


@dataclass(kw_only=True)
class Prompt(Generic[Reply]):
    """A question for the seat of `side`. `topic` is how bots tell the rule set's questions apart.

    `asides` are things that the seat may do first, such as changing a standing order. Taking one is a `Chosen`.
    The other side does not learn a `secret` answer until dice are rolled or the step ends.
    """

    answered_by: ClassVar[type[Struct]]

    side: Side
    topic: str
    title: str
    hint: str = ""
    unit: UnitId | None = None
    asides: Sequence[Choice[Step]] = ()
    secret: bool = False

    def aside(self, answer: Chosen) -> Choice[Step] | None:
        return next((aside for aside in self.asides if aside.key == answer.key), None)

    def check(self, answer: Answer) -> Refusal | None:
        """None if the answer is legal."""
        if self.asides and isinstance(answer, Chosen) and self.aside(answer):
            return None
        if not isinstance(answer, self.answered_by):
            return Refusal("That is an answer to another kind of question.")
        return self.refusal(answer)  # type: ignore[arg-type]

    def refusal(self, answer: Reply) -> Refusal | None:
        raise NotImplementedError

    def candidates(self) -> Iterator[Reply]:
        """Legal answers, at least one, the most natural first."""
        raise NotImplementedError

    def only_answer(self) -> Reply | None:
        """The answer, if there is no other. Such a prompt is not asked."""
        return None


@dataclass(kw_only=True)
class Choose(Prompt[Chosen], Generic[Value]):
    answered_by = Chosen

    choices: Sequence[Choice[Value]]

    @property
    def unproved(self) -> Sequence[Choice[Value]]:
        return self.choices.unproved if type(self.choices) is Menu else self.choices

    def refusal(self, answer: Chosen) -> Refusal | None:
        for choice in self.unproved:
            if choice.key == answer.key and choice.is_legal():
                return None
        return Refusal("That is not one of the options.")

    def candidates(self) -> Iterator[Chosen]:
        return (Chosen(choice.key) for choice in self.choices)

    def only_answer(self) -> Chosen | None:
        legal = list(islice(filter(Choice.is_legal, self.unproved), 2))
        return Chosen(legal[0].key) if len(legal) == 1 else None

    def value_of(self, answer: Chosen) -> Value:
        return next(choice.value for choice in self.unproved if choice.key == answer.key)


@dataclass(kw_only=True)
class Pick(Prompt[Picked]):
    """Pick `count` of the figures `among`. `judge` may refuse a pick that is well formed."""

    answered_by = Picked

    among: Sequence[FigureId]
    count: int
    suggested: tuple[FigureId, ...]
    judge: Callable[[tuple[FigureId, ...]], Refusal | None] = lambda _: None

    def refusal(self, answer: Picked) -> Refusal | None:
        picked = set(answer.figures)
        if len(picked) != self.count or len(answer.figures) != self.count:
            return Refusal(f"Pick {self.count}; you have picked {len(picked)}.")
        if not picked.issubset(self.among):
            return Refusal("One of those figures cannot be picked.")
        return self.judge(answer.figures)

    def candidates(self) -> Iterator[Picked]:
        yield Picked(self.suggested)

    def only_answer(self) -> Picked | None:
        return Picked(self.suggested) if self.count in (0, len(self.among)) else None


class Circle(Struct, frozen=True):
    at: Point
    radius: Length


@dataclass(kw_only=True)
class Place(Prompt[Placed]):
    """Set down a disc for each of the `radii`: figures, or a marker if `figures` is empty.

    `zone`, `inside` and `outside` show a person where; the check has the last word.
    """

    answered_by = Placed

    figures: Sequence[FigureId]
    radii: Sequence[Length]
    zone: Rect
    inside: Circle | None = None

    def outside(self) -> Sequence[Circle]:
        return ()

    def plan(self, centre: Point) -> Placed | None:
        """A legal answer at or near a point, if one is found."""
        raise NotImplementedError


@dataclass(kw_only=True)
class Move(Prompt[Moved]):
    """Give each figure a path that costs at most its reach. With `most`, they move singly, and only that many may."""

    answered_by = Moved

    figures: Sequence[FigureId]
    reach: Length
    most: int | None = None

    def reaches(self) -> list[Length]:
        """How far each figure may go. None is over `reach`."""
        return [self.reach] * len(self.figures)

    def plan(self, shift: Point) -> Moved:
        """A legal answer that takes the figures as nearly by `shift` as it can."""
        raise NotImplementedError

    def adjust(self, answer: Moved, goals: Mapping[FigureId, Point]) -> Moved:
        """The answer with some figures sent elsewhere. It may be illegal."""
        raise NotImplementedError

    def cost(self, answer: Moved) -> Length:
        """The most movement that any figure uses."""
        raise NotImplementedError

    def remarks(self, answer: Moved) -> list[str]:
        """What a person should know before making this move."""
        return []

    def forecasts(self, answer: Moved) -> list[Forecast]:
        """The odds of the attacks that this move would lead to or allow."""
        return []


@dataclass(kw_only=True)
class Aim(Prompt[Aimed]):
    """Lay a shape on the table. `inside` shows a person how far it may go; the check has the last word."""

    answered_by = Aimed

    inside: Circle | None = None

    def outline(self, answer: Aimed) -> Sequence[Point]:
        raise NotImplementedError

    def caught(self, answer: Aimed) -> Sequence[FigureId]:
        return ()


class LikeFaces(Struct, frozen=True):
    """Faces of a die that all do the same."""

    faces: tuple[int, ...]
    good: bool


@dataclass(kw_only=True)
class Roll(Prompt[Thrown]):
    """Throw your own dice, and give their faces. Where it is a card that is drawn, `names` has one for each face.

    `fair` is the table's own throw, for a player who leaves it to the table. Where there are `outcomes`, it is enough
    to count how many dice had each. They are the dice of the `roller`, who may not be the side that is asked.
    """

    answered_by = Thrown

    count: int
    sides: int
    fair: tuple[int, ...]
    names: Sequence[str] = ()
    outcomes: Sequence[LikeFaces] = ()
    roller: Side | None = None

    def refusal(self, answer: Thrown) -> Refusal | None:
        if answer.counted and not self.outcomes:
            return Refusal("Here it is the faces that matter, so give them.")
        if len(answer.faces) != self.count:
            return Refusal(f"Give {self.count} faces; you have given {len(answer.faces)}.")
        if answer.sides != self.sides or not all(1 <= face <= self.sides for face in answer.faces):
            return Refusal(f"Each face is from 1 to {self.sides}.")
        return None

    def candidates(self) -> Iterator[Thrown]:
        yield Thrown(self.sides, self.fair)
