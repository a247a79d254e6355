from random import Random

import pytest

from wartable import load_army
from wartable.battles.opening import opening_state
from wartable.bots import tactician
from wartable.bots.search import weighing
from wartable.conformance import __main__ as command
from wartable.conformance import soak
from wartable.conformance.findings import ConformanceError, Findings
from wartable.conformance.mixing import Kind, random_match
from wartable.conformance.refereeing import referee
from wartable.rulesets import all_rulesets, find_ruleset


@pytest.mark.parametrize("rules", [ruleset.name for ruleset in all_rulesets()])
def test_battles_of_the_mix_fight_to_the_end(rules):
    assert [soak.soak_battle(rules, number, "refereed").failure for number in range(1, 5)] == [""] * 4


def test_a_number_gives_the_same_match_with_its_house_rules_and_mission_in_force():
    kind = Kind("played", "generated", "made up", "made up", "")
    match, again = (random_match(find_ruleset("index-card"), kind, 1, Random(1)) for _ in range(2))
    assert match == again
    state = match.opening(real=False)
    assert state.setup.scenario.name == "our-mission"
    assert any(special.name.startswith("Knack") for unit in state.setup.armies["red"].units for special in unit.special)


def test_the_strategist_can_look_ahead_under_the_referee(monkeypatch):
    def stop_at_a_search(state, prompt, luck):
        assert not weighing.is_searched(state, prompt), "it would search"
        return tactician(state, prompt, luck)

    monkeypatch.setattr("wartable.conformance.refereeing.find_bot", lambda _: stop_at_a_search)
    state = opening_state(load_army("highmark-750"), load_army("highmark-750"), seed=1)
    with pytest.raises(ConformanceError, match="it would search"):
        referee(state, ("strategist", "strategist"), 1, Findings(), prompts=False)


def test_the_soak_goes_on_after_a_failure_and_counts_its_battles(monkeypatch, capsys):
    def jam(match, _random):
        assert match.seed != 8, "jammed"

    monkeypatch.setitem(soak._TRIALS, "played", jam)
    monkeypatch.setattr("sys.argv", ["conformance", "index-card", "3", "--first", "7", "--trial", "played"])
    with pytest.raises(SystemExit, match="True"):
        command.main()
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "index-card, battle 8, played: AssertionError: jammed"
    assert "trial: 3 played" in lines
    assert lines[-1] == "index-card: 1 of 3 battles failed."
