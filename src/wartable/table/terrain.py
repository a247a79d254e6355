"""How a rule set says what terrain does to sight, cover and movement. It names the traits that its pieces have."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

from wartable.geometry.lengths import FAR, Length


class Tall(NamedTuple):
    """The pieces with a trait that are `over` one height and `up_to` another."""

    trait: str
    over: Length = -1
    up_to: Length = FAR


class OfKind(NamedTuple):
    """The pieces of one kind, such as woods, whatever their traits."""

    kind: str


Terrain = tuple[str | Tall | OfKind, ...]
"""The pieces that have any of these traits, or are of any of these kinds."""

Extent = Literal["partly", "mostly", "wholly"]
"""How much of a base is in a piece."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Sightlines:
    """What stops a line of sight.

    No line crosses what is `solid`. `dense` pieces are seen into and out of, but not through, and `deep` ones through
    for 3 in. A line from or to a `vantage` passes one obstacle. `low` pieces are seen over, but screen whoever is
    behind. Lines run between the centres of bases and, with `tangents`, along their edges too.
    """

    solid: Terrain = ()
    dense: Terrain = ()
    deep: Terrain = ()
    vantage: Terrain = ()
    low: Terrain = ()
    tangents: bool = True
    units_block: bool = True


class Cover(Enum):
    OPEN = "in the open"
    INSIDE = "in cover"
    SCREENED = "screened"
    """In cover only by counting the models that are behind something."""


@dataclass(frozen=True, eq=False, kw_only=True)
class CoverRule:
    """A unit has cover if some `share` of its models are so far `inside` the terrain, or behind what `screens`.

    A lone model need only be mostly inside.
    """

    terrain: Terrain
    share: Literal["half", "most", "all"] = "most"
    inside: Extent = "mostly"
    screens: Sightlines | None = None


class Gait(NamedTuple):
    """How terrain and other units treat a moving model.

    It cannot enter what is `barred`, or end in what allows `no_stopping`. Crossing the edge of a `climbed` piece costs
    that piece's height, and distance in a `slow` one counts double.
    """

    barred: Terrain = ()
    no_stopping: Terrain = ()
    climbed: Terrain = ()
    slow: Terrain = ()
    passes_units: bool = False
