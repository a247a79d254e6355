import pytest

from wartable import load_army
from wartable.battles.opening import opening_state
from wartable.conformance.findings import Findings
from wartable.conformance.refereeing import referee
from wartable.missions.checks import Setting, mistakes
from wartable.missions.current import rounds_for
from wartable.missions.wording import mission_in_words
from wartable.rulesets import all_rulesets

MISSIONS = [(ruleset, scenario) for ruleset in all_rulesets() for scenario in ruleset.scenarios if scenario.mission]
NAMES = [scenario.name for _, scenario in MISSIONS]
PLAYERS = [("random", "drill"), ("drill", "tactician"), ("tactician", "random")]


@pytest.mark.parametrize(("ruleset", "scenario"), MISSIONS, ids=NAMES)
def test_a_bundled_mission_has_no_mistake_and_names_its_source(ruleset, scenario):
    setting = Setting(len(scenario.markers), rounds_for(ruleset, scenario), ruleset.missions.events)
    assert list(mistakes(scenario.mission, setting)) == []
    assert "second-hand" in scenario.mission.source.lower() or scenario.mission.source.startswith("Our own")
    assert any("you win" in sentence for sentence in mission_in_words(ruleset, scenario))


@pytest.mark.long
@pytest.mark.parametrize("seed", range(len(MISSIONS)), ids=NAMES)
def test_a_bundled_mission_passes_the_referee_with_the_armies_that_it_suggests(seed):
    _, scenario = MISSIONS[seed]
    state = opening_state(*map(load_army, scenario.mission.armies), scenario, seed=seed)
    referee(state, PLAYERS[seed % len(PLAYERS)], seed, Findings())
    assert state.affairs.result


@pytest.mark.parametrize(
    ("foe", "scenario", "graveyards"),
    [("grave-wardens", "border-raid", 2), ("sky-court", "border-raid", 0), ("grave-wardens", "haunted-chapel", 2)],
)
def test_a_warlord_table_has_graveyards_if_someone_can_summon_from_one(foe, scenario, graveyards):
    for seed in range(5):
        state = opening_state(load_army("frost-host"), load_army(foe), scenario, seed=seed)
        assert sum("graveyard" in piece.traits for piece in state.ground.pieces) == graveyards
