"""What a rule set tells newcomers: its goal, its first battle, and the meanings of its words.

It is all data, in a `guide.toml` beside the set's folder of bundled armies. A set may have none.
"""

from functools import lru_cache
from importlib.resources.abc import Traversable

import msgspec
from msgspec import Struct

from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.engine.sides import Side

Spot = tuple[float, float]
"""In inches, from the table's north-west corner."""


class Goal(Struct, frozen=True, forbid_unknown_fields=True):
    """How to win a scenario that has no mission written. A goal `with_markers` is only for those that have some."""

    text: str
    with_markers: bool = False


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    """A line of teaching, and when it is due.

    That is at a prompt of one of the `topics`; after one of the `steps` has rolled dice; when a unit has the `mark`;
    or from the start of a `turn`.
    """

    name: str
    text: str
    topics: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    mark: str = ""
    turn: int = 0


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    """A piece of one of the kinds of terrain that the set's scenarios have."""

    kind: str
    outline: tuple[Spot, ...]


class Force(Struct, frozen=True, forbid_unknown_fields=True):
    """An army file's text, where each of its entries stands, and choice keys by topic, for before the first move."""

    army: str
    places: dict[str, Spot]
    answers: dict[str, str] = {}


class FirstBattle(Struct, frozen=True, forbid_unknown_fields=True):
    """Red has the south half of the table, and is the player."""

    title: str
    text: str
    table: Spot
    terms: dict[str, int]
    seed: int
    forces: dict[Side, Force]
    lessons: tuple[Lesson, ...]
    markers: tuple[Spot, ...] = ()
    terrain: tuple[Feature, ...] = ()


class Signs(Struct, frozen=True, forbid_unknown_fields=True):
    """The steps and marks by which a battle report finds things in a save.

    `turn` begins one side's turn, where a round has several. `casting` steps try a spell, and `spell_effects` follow
    them. Those who leave the table in a `flight` step have fled. `broken` gives a unit's marks for a failed morale
    test, each with its word, and `army_broken` is the battle's mark for a whole side's.
    """

    turn: str = ""
    casting: tuple[str, ...] = ()
    spell_effects: tuple[str, ...] = ()
    flight: tuple[str, ...] = ()
    broken: dict[str, str] = {}
    army_broken: str = ""


class Guide(Struct, frozen=True, forbid_unknown_fields=True):
    """`round` is the game's word for one, and `moving` holds the topics of the prompts at which a player can move.

    `last_round` is the scenario's term that limits the rounds, where the set's phases do not say it themselves.
    `markers` names the kinds of marker that are not objectives.
    """

    round: str = "Turn"
    last_round: str = ""
    moving: tuple[str, ...] = ()
    markers: dict[str, str] = {}
    goals: tuple[Goal, ...] = ()
    signs: Signs = Signs()
    conditions: dict[str, str] = {}
    first_battle: FirstBattle | None = None

    def goal(self, scenario: Scenario) -> Goal | None:
        fitting = (goal for goal in self.goals if scenario.markers or not goal.with_markers)
        return None if scenario.mission else next(fitting, None)


def data_file(ruleset: RuleSet, name: str) -> Traversable:
    """A file beside the set's folder of bundled armies. It may not exist."""
    return ruleset.bundled_armies.joinpath("..", name)


@lru_cache(maxsize=32)
def guide_of(ruleset: RuleSet) -> Guide:
    file = data_file(ruleset, "guide.toml")
    return msgspec.toml.decode(file.read_bytes(), type=Guide) if file.is_file() else Guide()
