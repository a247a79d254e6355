"""The steps that an agenda is made of."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct


class Step(Struct, frozen=True, tag=True, tag_field="step"):
    """One small piece of the rulebook. Its class name and fields are stored in saves."""

    def run(self, play: Any) -> "Steps":
        """Carry the step out with a `Play`, and return the steps that follow it, in order."""
        raise NotImplementedError


Steps = Sequence[Step]
