"""What the kit has seen, and its failure."""

from collections import Counter
from dataclasses import dataclass, field

from wartable.dice.mechanic import Mechanic


class ConformanceError(AssertionError):
    """A rule set broke one of the engine's promises."""


@dataclass
class Findings:
    battles: int = 0
    prompts: int = 0
    questions: int = 0
    """About odds, each compared with play."""
    cited: Counter[str] = field(default_factory=Counter)
    """How many log lines each rule bore on."""
    mechanics: Counter[Mechanic] = field(default_factory=Counter)
