import pytest

from wartable.armies.stock import stock_armies
from wartable.battles.opening import opening_state
from wartable.bots import tactician
from wartable.engine.prompts import Choice, Choose
from wartable.rulesets import all_rulesets


@pytest.mark.parametrize("rules", [ruleset.name for ruleset in all_rulesets()])
def test_the_tactician_reads_no_price_when_it_picks_its_reserves(rules, monkeypatch):
    army = stock_armies(rules)[0]
    state = opening_state(army, army, seed=1)
    choices = [Choice(f"unit-{unit.id}", unit.name, (unit.id,)) for unit in state.units if unit.owner == "red"]
    prompt = Choose(side="red", topic="hold-back", title="Hold back", choices=choices)
    picks = set()
    for sign in (1, -1):
        monkeypatch.setattr("wartable.missions.forces.worth", lambda _, unit, sign=sign: sign * unit)
        picks.add(tactician(state, prompt, None).answer)
    assert len(picks) == 1
