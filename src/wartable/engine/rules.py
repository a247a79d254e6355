"""Special rules, and the vocabulary of conditions and effects that most of them are written in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, Final, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

Basis = Literal["stated", "interpreted", "supplied", "house"]
STATED: Final = "stated"
INTERPRETED: Final = "interpreted"
SUPPLIED: Final = "supplied"
HOUSE: Final = "house"

BASES: dict[Basis, str] = {
    STATED: "The source text says so.",
    INTERPRETED: "The source text implies it, or can be read in several ways and we chose one.",
    SUPPLIED: "The source text is silent: this comes from the base game, or from us.",
    HOUSE: "This is a house rule, from a rule pack.",
}


class Clause(Struct, frozen=True):
    """A sentence that we add to a rule. It has a basis of its own, so that it does not pass for the author's."""

    text: str
    basis: Basis


def interpreted(text: str) -> Clause:
    return Clause(text, INTERPRETED)


def supplied(text: str) -> Clause:
    return Clause(text, SUPPLIED)


Kind = Literal["core", "special", "spell", "event", "part"]
"""A part is one alternative within another rule, and is not listed by itself."""

Operation = Literal["replace", "add", "cancel", "at_least", "at_most"]
Sharing = Literal["bearer", "any", "most", "all"]

PENALTY: Final = "penalty"
"""The tag of every modifier that subtracts, unless it is tagged as its bearer's `OWN` failing."""
OWN: Final = "own"
BONUS: Final = "bonus"
"""The tag of every modifier that adds."""


class Rating(Enum):
    RATING = "X"


RATING: Final = Rating.RATING
"""As an effect's value: the X of `Name(X)`."""


class Reason(Struct, frozen=True):
    """How a rule bore on something, for the log: `Reason("AP", "AP(2)", "-2 to block")`.

    If it was not `applied`, the `effect` says why not.
    """

    rule: str
    label: str
    effect: str = ""
    applied: bool = True

    def __str__(self) -> str:
        return f"{self.label}: {self.effect}" if self.effect else self.label


@dataclass(frozen=True, eq=False, slots=True)
class Hook:
    """A number that rules can change. `phrase` words a change to it; `best` settles rival replacements.

    A value fills `{}` in the phrase as it is, and `{inches}` as a length. Only a hook whose phrase shows a sign can
    go below 0. One that is `of` the "unit" is read from what the models share, and one of the "target" always works
    against its bearer's attacker.
    """

    name: str
    phrase: str
    best: Callable[[Iterable[int]], int] = max
    of: Literal["model", "unit", "target"] = "model"

    @property
    def is_length(self) -> bool:
        return "{inches" in self.phrase

    @property
    def is_signed(self) -> bool:
        return ":+" in self.phrase

    @property
    def is_switch(self) -> bool:
        return "{" not in self.phrase


def anywhere(_: Any) -> bool:
    return True


@dataclass(frozen=True, eq=False, slots=True)
class Condition:
    """A test of the rule set's situation. A `defending` one turns an effect against its bearer's attacker.

    When it keeps a rule from applying, players are told what it `needs` ("a charge"), in any situation where it
    `arises`. A condition that only says which kind of roll is meant, such as "shooting", has no `needs`. Its
    `wording` is for a rule's text, where its name would read badly.
    """

    name: str
    test: Callable[[Any], bool]
    defending: bool = False
    needs: str = field(default="", kw_only=True)
    arises: Callable[[Any], bool] = field(default=anywhere, kw_only=True)
    wording: str = field(default="", kw_only=True)

    def __invert__(self) -> "Condition":
        return replace(
            self,
            name=f"not {self.name}",
            test=lambda situation: not self.test(situation),
            needs=self.needs and f"anything but {self.needs}",
            wording=self.wording and f"not {self.wording}",
        )

    @property
    def in_words(self) -> str:
        return self.wording or self.name.replace("-", " ")


@dataclass(frozen=True, eq=False, slots=True)
class NumberedCondition:
    """A condition that takes a number, as in `from_over(9)`. The number fills `{}` in what it `needs`.

    One that `is_a_range` is the length of a shot, in inches, and is known only in the dice of that shot.
    """

    name: str
    test: Callable[[Any, int], bool]
    defending: bool = False
    needs: str = field(default="", kw_only=True)
    arises: Callable[[Any], bool] = field(default=anywhere, kw_only=True)
    wording: str = field(default="", kw_only=True)
    is_a_range: bool = field(default=False, kw_only=True)

    def __call__(self, number: int) -> Condition:
        return _Numbered(
            f"{self.name}({number})",
            lambda situation: self.test(situation, number),
            self.defending,
            needs=self.needs.format(number),
            arises=self.arises,
            wording=self.wording.format(number),
            word=self,
            number=number,
        )

    def numbers_in(self, conditions: Iterable[Condition]) -> set[int]:
        """The numbers that it has been given, among some conditions."""
        return {each.number for each in conditions if isinstance(each, _Numbered) and each.word is self}


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class _Numbered(Condition):
    word: NumberedCondition
    number: int


def ranges_in(conditions: Iterable[Condition]) -> set[int]:
    """The lengths of shot that some conditions name, in inches."""
    return {each.number for each in conditions if isinstance(each, _Numbered) and each.word.is_a_range}


@dataclass(frozen=True, slots=True)
class Effect:
    conditions: tuple[Condition, ...]
    operation: Operation
    hook: Hook
    value: int | Rating = 0
    tag: str = ""
    ratings: tuple[int, ...] = ()

    def at(self, *ratings: int) -> "Effect":
        """The same, but only where the rule has one of these ratings: a spell's levels, say."""
        return replace(self, ratings=ratings)

    @property
    def defending(self) -> bool:
        """Whether it works on its bearer's attacker. What changes the unit's own tests and moves never does."""
        if self.hook.of == "model":
            return any(condition.defending for condition in self.conditions)
        return self.hook.of == "target"


@dataclass(frozen=True, slots=True)
class When:
    """Conditions that wait for their effect. Effects apply in the order of these methods."""

    conditions: tuple[Condition, ...]

    def replace(self, hook: Hook, value: int | Rating) -> Effect:
        return Effect(self.conditions, "replace", hook, value)

    def add(self, hook: Hook, value: int | Rating, *, tag: str = "") -> Effect:
        return Effect(self.conditions, "add", hook, value, tag)

    def cancel(self, hook: Hook, tag: str) -> Effect:
        """Ignore every addition that carries the tag."""
        return Effect(self.conditions, "cancel", hook, tag=tag)

    def at_least(self, hook: Hook, value: int | Rating) -> Effect:
        return Effect(self.conditions, "at_least", hook, value)

    def at_most(self, hook: Hook, value: int | Rating) -> Effect:
        return Effect(self.conditions, "at_most", hook, value)

    def grant(self, hook: Hook) -> Effect:
        """Switch on a hook that is only ever on or off."""
        return self.at_least(hook, 1)


def when(*conditions: Condition) -> When:
    return When(conditions)


always = when()

Response = TypeVar("Response")
Responder = Callable[[Any, int], Iterable[Response]]
"""Is given the state and a moment's subject, which is usually a unit."""


class _Responding(Protocol):
    responders: "Mapping[Moment[Any], list[Responder[Any]]]"


@dataclass(frozen=True, eq=False, slots=True)
class Moment(Generic[Response]):
    """A point in the flow of play at which rules with a procedure may add steps or options."""

    name: str

    def trigger(self, respond: Responder[Response]) -> "Trigger":
        return Trigger(self, respond)

    def responses(self, state: _Responding, subject: int = -1) -> list[Response]:
        return [response for respond in state.responders.get(self, ()) for response in respond(state, subject)]


@dataclass(frozen=True, slots=True)
class Trigger:
    moment: Moment[Any]
    respond: Responder[Any]


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Rule:
    """Everything about one rule. All of its `text` has its `basis`; what we add to that goes in its `clauses`.

    `shared` says who benefits in a unit of several models: its `bearer` alone, or the whole unit if `any`, `most` or
    `all` of them have it. A `single` rule is carried by one model unless the list says how many. An `icon` marks its
    bearer on the table.

    Whoever has it also has the rules that it `includes`, at the ratings given. It does nothing without the rule that it
    `needs`. Rules of one `family` do not stack: the strongest counts. `pack` names the rule pack that last changed it.
    One that `is_keyword` is there for other rules to name.
    """

    name: str
    text: str = field(kw_only=True)
    basis: Basis = field(kw_only=True)
    clauses: Sequence[Clause] = field(default=(), kw_only=True)
    kind: Kind = "special"
    effects: Sequence[Effect] = ()
    triggers: Sequence[Trigger] = ()
    rated: bool = False
    shared: Sharing = "bearer"
    single: bool = False
    icon: str = ""
    includes: "Sequence[tuple[Rule, int | None]]" = field(default=(), kw_only=True)
    needs: str = field(default="", kw_only=True)
    family: str = field(default="", kw_only=True)
    pack: str = field(default="", kw_only=True)
    is_keyword: bool = field(default=False, kw_only=True)
    variant: "Callable[[str], Rule] | None" = field(default=None, kw_only=True)
    """Makes the rule that other words in its brackets stand for, as in `Name(D3, instead)`, or raises `ArmyError`."""

    @property
    def title(self) -> str:
        return f"{self.name}(X)" if self.rated else self.name

    @property
    def description(self) -> str:
        """Its text, and whatever its kind of rule adds: a price, say."""
        return self.text

    @property
    def whole_text(self) -> str:
        """Its text and its clauses together, for pages that show no basis."""
        return " ".join([self.text, *(clause.text for clause in self.clauses)])

    def label(self, rating: int | None) -> str:
        return self.name if rating is None else f"{self.name}({rating})"

    def reason(self, effect: str = "", rating: int | None = None) -> Reason:
        return Reason(self.name, self.label(rating), effect)

    def unmet(self, why: str, rating: int | None = None) -> Reason:
        """Tells why it did not apply: "needs a charge"."""
        return Reason(self.name, self.label(rating), why, applied=False)
