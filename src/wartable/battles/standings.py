"""How a saved battle's mission stood, at any position of its history."""

from collections.abc import Mapping

import msgspec

from wartable import missions
from wartable.battles.saves import Save
from wartable.engine.records import Snapshot
from wartable.engine.setup import Setup
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.errors import WartableError
from wartable.packs import ruleset_of
from wartable.rulesets import find_ruleset


def standings(save: Save, positions: Mapping[int, Snapshot]) -> dict[int, missions.Standing]:
    """No step is run. It is empty if the game is not installed, plays no missions, or no longer reads the armies."""
    try:
        army_type = find_ruleset(save.rules).army_type
        armies = {side: msgspec.json.decode(save.armies[side], type=army_type) for side in SIDES}
        ruleset = ruleset_of(armies["red"])
        setup = Setup(save.rules, ruleset.chosen_options(save.options), save.scenario, armies, save.real)
        found = {key: missions.standing(State(ruleset, setup, position, ())) for key, position in positions.items()}
    except (WartableError, msgspec.ValidationError):
        return {}
    return {key: standing for key, standing in found.items() if standing}
