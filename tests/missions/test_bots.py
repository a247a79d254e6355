import pytest

from tests.missions.arena import BY_MARKERS, CENTRE, Stage, written
from tests.rulesets.age_of_fantasy.arena import unit
from tests.staging import at
from wartable import load_army
from wartable.battles.opening import opening_state
from wartable.bots import find_bot
from wartable.bots.errands import errands, importance, plain_errand
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Advice, Chosen
from wartable.engine.play import Play
from wartable.engine.position import play_out
from wartable.engine.prompts import Choose, Move
from wartable.geometry.lengths import INCH
from wartable.rulesets import find_ruleset

ARMIES = {
    "age-of-fantasy": "highmark-750",
    "age-of-sigmar": "dawn-crusade",
    "index-card": "barons-retinue",
    "merlin-rouge": "kings-muster",
    "warlord": "frost-host",
}
EVERY_GAME = pytest.mark.parametrize("rules", ARMIES)
BOTH_BOTS = pytest.mark.parametrize("bot", ["tactician", "drill"])


def idle(state, prompt, luck):
    """Neither moves nor attacks, so the other side's own choices settle the battle."""
    if isinstance(prompt, Move) and not prompt.check(prompt.stay):
        return Advice(prompt.stay)
    keys = [choice.key for choice in prompt.choices] if isinstance(prompt, Choose) else []
    refusals = [key for key in ("none", "end", "hold") if key in keys]
    return Advice(Chosen(refusals[0]) if refusals else next(prompt.candidates()))


@pytest.mark.long
@EVERY_GAME
@BOTH_BOTS
def test_a_bot_plays_a_mission_that_it_has_never_seen(rules, bot):
    """It must fetch a torch from one flank of its own half, and take it to the other, with no enemy on the way."""
    table = find_ruleset(rules).scenarios[0].table
    scenario = written(
        'attacker = "red"',
        'markers = [{ name = "torch", carried_by = "attacker" }]',
        'endings = [{ text = "the beacon was lit", needs = [{ count = "markers", where = "south-east" }] }]',
        'otherwise = "defender"',
        rules=rules,
        scenario=f"markers = [[{0.3 * table.width / INCH:.0f}, {0.7 * table.depth / INCH:.0f}]]",
    )
    state = opening_state(*[load_army(ARMIES[rules])] * 2, scenario, seed=1)
    play_out(state, SeededDice(1), {"red": find_bot(bot), "blue": idle})
    assert state.affairs.result.winner == "red"
    assert state.affairs.result.text.endswith("the beacon was lit.")


def set_up(rules, bot, seed):
    """On the same terrain each time."""
    state = opening_state(*[load_army(ARMIES[rules])] * 2, seed=0)
    while not state.units_of("red"):
        Play(state, SeededDice(seed), dict.fromkeys(("red", "blue"), find_bot(bot))).run_step()
    return state


@EVERY_GAME
@BOTH_BOTS
def test_deployment_varies_from_seed_to_seed(rules, bot):
    states = [set_up(rules, bot, seed) for seed in range(6)]
    assert len({state.centre(state.units_of("red")[0].id)[0] for state in states}) >= 3


@BOTH_BOTS
def test_markers_vary_from_seed_to_seed_but_not_within_one(bot):
    firsts = [set_up("age-of-fantasy", bot, seed).affairs.markers[0].at for seed in (0, 1, 2, 3, 0)]
    assert (len(set(firsts)), firsts[-1]) == (4, firsts[0])


def test_a_carrier_heads_home_and_both_sides_prize_it():
    stage = Stage(
        'markers = [{ name = "chest", carried_by = "both" }]',
        'exits = [{ where = "own-edge", carrying = true }]',
        'endings = [{ needs = [{ count = "markers", state = "carried-off" }] }]',
        red=[CENTRE, (5, 44)],
        markers=[CENTRE],
    )
    stage.end()
    state = stage.state
    assert [(errand.task, errand.at) for errand in errands(state, 0)] == [("bring", at(36, 47))]
    assert [errands(state, each)[0].task for each in (1, 2)] == ["escort", "hunt"]
    assert min(importance(state, "red", 0), importance(state, "blue", 0)) > importance(state, "blue", 1) == 1


def test_the_drill_goes_for_a_leader_that_the_mission_wants_dead():
    stage = Stage('endings = [{ needs = [{ count = "kills", who = "leader" }] }]', blue=[(5, 4), (unit("Hero"), 60, 4)])
    assert plain_errand(stage.state, 0).at == at(60, 4)


def test_a_marker_is_no_errand_for_a_unit_that_cannot_hold_it():
    red = [(5, 44), (unit("Hero"), 9, 44)]
    stage = Stage('markers = [{ who = "heroes" }]', BY_MARKERS, red=red, markers=[CENTRE])
    assert [len(errands(stage.state, each)) for each in (0, 1)] == [0, 1]


def test_the_drill_puts_off_a_marker_that_counts_only_at_the_end():
    stage = Stage("markers = [{}]", BY_MARKERS, red=[(36, 30)], markers=[CENTRE])
    assert plain_errand(stage.state, 0, stride=6 * INCH) is None
    stage.start(3)
    assert plain_errand(stage.state, 0, stride=6 * INCH).marker == 0
