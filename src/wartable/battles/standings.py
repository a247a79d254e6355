"""How a saved battle's mission stood, at any position of its history."""

from collections.abc import Mapping

import msgspec

from wartable import missions
from wartable.battles.saves import Save, armies_of, setup_of
from wartable.engine.records import Snapshot
from wartable.engine.state import State
from wartable.errors import WartableError
from wartable.packs import ruleset_of


def standings(save: Save, positions: Mapping[int, Snapshot]) -> dict[int, missions.Standing]:
    """No step is run. It is empty if the game is not installed, plays no missions, or no longer reads the armies."""
    try:
        armies = armies_of(save)
        ruleset = ruleset_of(armies["red"])
        setup = setup_of(save, ruleset, armies)
        found = {key: missions.standing(State(ruleset, setup, position, ())) for key, position in positions.items()}
    except (WartableError, msgspec.ValidationError):
        return {}
    return {key: standing for key, standing in found.items() if standing}
