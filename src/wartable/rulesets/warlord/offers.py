"""A choice of spells or powers, in which a person sees every legal one and a bot only the promising."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from wartable.engine.answers import Chosen
from wartable.engine.lazy import cached_property
from wartable.engine.prompts import Choice, Choose

NOT_NOW = Choice("none", "Not now", None)


@dataclass(kw_only=True)
class Offer(Choose[Any]):
    """One of its choices is `NOT_NOW`. `promises` says whether any other's value could achieve something."""

    promises: Callable[[Any], bool]

    @cached_property
    def promising(self) -> list[Choice[Any]]:
        return [choice for choice in self.choices if choice is not NOT_NOW and self.promises(choice.value)]

    def candidates(self) -> Iterator[Chosen]:
        return (Chosen(choice.key) for choice in (*self.promising, NOT_NOW))
