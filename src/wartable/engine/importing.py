"""How a rule set offers to read another tool's lists."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wartable.engine.army import Army

if TYPE_CHECKING:
    from wartable.engine.ruleset import RuleSet


@dataclass(frozen=True)
class Importer:
    """Reads another tool's text. `read` raises `ArmyError`, naming the line."""

    title: str
    recognises: Callable[[str], bool]
    read: Callable[["RuleSet", str], Army]
