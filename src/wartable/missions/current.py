"""The mission that a battle is played for: its length, and which side has which role."""

from wartable.engine.mission import Markers, Mission
from wartable.engine.mission_rules import MissionRules
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State, per_battle
from wartable.errors import SetupError
from wartable.missions import marks


def rules_for(ruleset: RuleSet) -> MissionRules:
    if ruleset.missions is None:
        raise SetupError(f"{ruleset.title} has its own ways to win, and plays no missions.")
    return ruleset.missions


def mission_for(ruleset: RuleSet, scenario: Scenario) -> Mission:
    return scenario.mission or rules_for(ruleset).usual(scenario)


def rounds_for(ruleset: RuleSet, scenario: Scenario) -> int:
    rules = rules_for(ruleset)
    return scenario.terms[rules.length] * rules.rounds_each


def rules_of(state: State) -> MissionRules:
    return rules_for(state.ruleset)


@per_battle
def mission_of(state: State) -> Mission:
    return mission_for(state.ruleset, state.setup.scenario)


@per_battle
def kinds_of_marker(state: State) -> dict[str, Markers]:
    """By name, which is each marker's `kind`. A game may put markers of other kinds on the table."""
    return {kind.name: kind for kind in mission_of(state).markers}


def last_round(state: State) -> int:
    """The number of the last round, as far as is known: a roll may add another."""
    return rounds_for(state.ruleset, state.setup.scenario) + marks.EXTRA_ROUNDS.of(state)


def has_roles(state: State) -> bool:
    return mission_of(state).attacker != "nobody"


def role_of(state: State, side: Side) -> str:
    """It is "attacker" or "defender", or empty if the mission has no roles or they are still to be rolled for."""
    attacker = state.affairs.attacker
    armies = state.setup.armies
    match mission_of(state).attacker:
        case "red":
            attacker = "red"
        case "larger":
            attacker = max(SIDES, key=lambda each: armies[each].points or armies[each].models)
    return "" if attacker is None else "attacker" if side == attacker else "defender"


def is_for(state: State, party: str, side: Side) -> bool:
    if party in ("both", "each"):
        return True
    if party == "outnumbered":
        armies = state.setup.armies
        return 3 * armies[other(side)].models >= 4 * armies[side].models
    return party == role_of(state, side)


def sides_of(state: State, party: str) -> list[Side]:
    return [side for side in SIDES if is_for(state, party, side)]
