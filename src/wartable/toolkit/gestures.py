"""What a rule set's prompts mean for someone who drags a unit or points at an enemy.

A gesture is a chain of ordinary answers. A rule set lists its chains as `GESTURES`, in a module called `gestures`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Key:
    """Takes this choice or aside in a prompt of the `topic`. The `key` may name the `{unit}` and the `{target}`.

    It `repeats` if the prompt can come again, as for each weapon. `warning` says what taking it gives up.
    """

    topic: str
    key: str
    repeats: bool = False
    warning: str = ""


@dataclass(frozen=True)
class Follow:
    """Answers a move prompt of the `topic` by following the drag."""

    topic: str


@dataclass(frozen=True)
class Close:
    """Answers a move prompt of the `topic` by the shortest way to the target."""

    topic: str


Link = Key | Follow | Close


@dataclass(frozen=True)
class Chain:
    """The answers that do one thing, in order. A link whose prompt is not asked is passed over."""

    verb: str
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Gestures:
    """The choices of the `topics` can be made by gesture.

    A drag takes the first of the `paces` that gets there, so they are listed slowest first. A drop on an enemy takes
    one of the `charges`, and pointing at one takes one of the `shots`. The links of `then_shoot` follow a pace's.
    Choices whose keys are `idle` do nothing. A figure reaches high ground by a piece with the `ramp` trait.
    """

    topics: tuple[str, ...] = ()
    stay: Chain | None = None
    paces: tuple[Chain, ...] = ()
    charges: tuple[Chain, ...] = ()
    shots: tuple[Chain, ...] = ()
    then_shoot: tuple[Link, ...] = ()
    idle: tuple[str, ...] = ("none", "end")
    ramp: str = ""
