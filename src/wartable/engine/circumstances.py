"""Conditions on who a unit is and where it stands: `in(wood)`, `enemy-in(wood)`, `is(Undead)`, `against(Undead)`.

A unit holds each of its circumstances as it holds a rule, though one with no effects. So they go wherever its rules go,
into play, the odds and the bots alike. It holds only those that some rule in force names: with no pack, none.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from wartable.engine.rules import HOUSE, Condition, Hook, Rule, anywhere
from wartable.engine.sharing import shared

About = Literal["ground", "keyword"]

PLACES: Final = {
    "wood": "in a wood",
    "hill": "on a hill",
    "crag": "on a crag",
    "ruins": "in ruins",
    "field": "in a field",
    "swamp": "in a swamp",
    "rough": "in rough ground",
    "river": "in a river",
    "bridge": "on a bridge",
    "rampart": "on a rampart",
    "graveyard": "in a graveyard",
}
"""How to say that a unit stands in each kind of terrain."""


class Word(NamedTuple):
    about: About
    of_enemy: bool
    meaning: str


WORDS: Final = {
    "in": Word("ground", False, "Most of the bearer's models stand in terrain of that kind."),
    "enemy-in": Word("ground", True, "The enemy that it attacks, or that attacks it, stands in such terrain."),
    "is": Word("keyword", False, "Most of the bearer's models have that keyword or special rule."),
    "against": Word("keyword", True, "The enemy that it attacks, or that attacks it, has that keyword or rule."),
}


@dataclass(frozen=True)
class Circumstances:
    """What a rule set offers of them.

    `grounds` are the kinds of terrain that can be stood in, and `keywords` those that units have by their profiles.
    `attack_hooks` are read with an enemy in view, and so can turn on it. `own_hooks` can turn only on their bearer.
    """

    grounds: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    attack_hooks: tuple[Hook, ...] = ()
    own_hooks: tuple[Hook, ...] = ()


def place(ground: str) -> str:
    return PLACES.get(ground, f"in {ground}")


@shared
def circumstance(about: About, value: str) -> Rule:
    """Rules are told apart by identity, so each is made once."""
    return Rule(_name(about, value), text="", basis=HOUSE, kind="part")


def _name(about: About, value: str) -> str:
    return f"{about}({value.casefold()})"


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class Requirement(Condition):
    """A condition that is tested against the bearer's rules, or its enemy's, and not against the situation."""

    word: str
    value: str
    wanted: bool = True

    @classmethod
    def of(cls, word: str, value: str, *, wanted: bool = True) -> "Requirement":
        about, of_enemy, _ = WORDS[word]
        if about == "ground":
            state = place(value) if wanted else f"not {place(value)}"
            needs = f"an enemy {state}" if of_enemy else f"{'' if wanted else 'not '}to be {place(value)}"
            wording = f"the enemy is {state}" if of_enemy else state
        elif of_enemy:
            needs = f"an enemy {'with' if wanted else 'without'} {value}"
            wording = f"against {needs}"
        else:
            needs = f"{'' if wanted else 'not '}to have {value}"
            wording = f"it {'has' if wanted else 'lacks'} {value}"
        name = f"{'' if wanted else 'not '}{word}({value})"
        return cls(name, anywhere, needs=needs, wording=wording, word=word, value=value, wanted=wanted)

    def __invert__(self) -> "Requirement":
        return self.of(self.word, self.value, wanted=not self.wanted)

    @property
    def about(self) -> About:
        return WORDS[self.word].about

    @property
    def of_enemy(self) -> bool:
        return WORDS[self.word].of_enemy

    def is_met(self, rules: Collection[str]) -> bool:
        """Whether someone who has the rules of these names meets it."""
        return (_name(self.about, self.value) in rules) == self.wanted


def requirements(rule: Rule) -> list[Requirement]:
    return [each for effect in rule.effects for each in effect.conditions if isinstance(each, Requirement)]


class Named(NamedTuple):
    """The circumstances that some rules name. `enemy_grounds` are those of the `grounds` that are asked of an enemy."""

    grounds: tuple[str, ...]
    enemy_grounds: frozenset[str]
    keywords: tuple[str, ...]

    @classmethod
    def by(cls, rules: Collection[Rule]) -> "Named":
        found = [each for rule in rules for each in requirements(rule)]
        return cls(
            tuple(dict.fromkeys(each.value for each in found if each.about == "ground")),
            frozenset(each.value for each in found if each.about == "ground" and each.of_enemy),
            tuple(dict.fromkeys(each.value.casefold() for each in found if each.about == "keyword")),
        )


def keyword_of(rule: Rule) -> str:
    """Every special rule is a keyword, without anything that it has in brackets."""
    return rule.name.partition("(")[0].strip()
