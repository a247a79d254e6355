"""The answers to prompts, and the other entries of a step's tape."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.sides import Side

Coordinate = Annotated[int, Meta(ge=-10_000_000, le=10_000_000)]
Spot = tuple[Coordinate, Coordinate]


class Chosen(Struct, frozen=True, tag="choose", tag_field="kind"):
    key: str


class Picked(Struct, frozen=True, tag="pick", tag_field="kind"):
    figures: tuple[int, ...]


class Placed(Struct, frozen=True, tag="place", tag_field="kind"):
    points: tuple[Spot, ...]


class Moved(Struct, frozen=True, omit_defaults=True, tag="move", tag_field="kind"):
    """A path for each of the prompt's figures: the points that it goes through after leaving its place.

    Where figures have a facing, `facings` gives some of them a new one, by figure id.
    """

    paths: tuple[Annotated[tuple[Spot, ...], Meta(max_length=64)], ...]
    facings: dict[int, Annotated[int, Meta(ge=0, lt=360)]] = {}


class Aimed(Struct, frozen=True, tag="aim", tag_field="kind"):
    """A drag from `at` to `toward`. In a click, they are the same."""

    at: Spot
    toward: Spot


class Thrown(Struct, frozen=True, omit_defaults=True, tag="dice", tag_field="kind"):
    """If the dice were only `counted`, each of the `faces` stands for any that does the same."""

    sides: int
    faces: tuple[int, ...]
    counted: bool = False


Value = tuple[int, ...]
"""An answer about a real table: yes or no, one of some options, or several."""


class Told(Struct, frozen=True, tag="tell", tag_field="kind"):
    """What the players say of a real table, by the names of the questions."""

    answers: dict[str, Value]


class Way(Struct, frozen=True, omit_defaults=True):
    """Where the computer sends something on a real table. The `best` way is left to whoever carries the order out.

    It goes `to` the `target` marker or unit, to the place `at`, or toward or away from the nearest enemy, and stops
    `short` of that. A single `figure` first tries `meeting` some enemies, in order. It may go only `half` a move.
    """

    to: Literal["best", "stay", "marker", "unit", "place", "nearest", "away"] = "best"
    target: int = 0
    at: Spot = (0, 0)
    short: int = 0
    figure: int | None = None
    meeting: tuple[int, ...] = ()
    half: bool = False


class Directed(Struct, frozen=True, tag="direct", tag_field="kind"):
    ways: tuple[Way, ...]


Answer = Chosen | Picked | Placed | Moved | Aimed | Thrown | Told | Directed


class Advice(Struct, frozen=True, omit_defaults=True, tag="answer", tag_field="kind"):
    """An answer, with its reason if a bot found it. It is `by` a side if the person in that seat gave it.

    One that is `joined` was given together with the answer before it, and one undo takes back both. On a real table,
    it names the prompt that it is an answer `to`, and the computer may leave `notes` for its later decisions.
    """

    answer: Answer
    reason: str = ""
    by: Side | None = None
    joined: bool = False
    to: str = ""
    notes: dict[str, int] = {}


Input = Advice | Thrown
