import pytest

from tests.rulesets.age_of_fantasy import arena
from tests.rulesets.age_of_fantasy.arena import table, unit
from tests.staging import Run, box
from wartable import load_army
from wartable.battles.opening import opening_state
from wartable.bots import BOTS, tactician
from wartable.dice.sources import SeededDice
from wartable.engine.position import play_out
from wartable.engine.records import Marker
from wartable.rulesets.age_of_fantasy.actions import ChooseAction, action_move
from wartable.rulesets.age_of_fantasy.tactics import evaluation, plans
from wartable.rulesets.age_of_fantasy.tactics.outlook import Outlook
from wartable.rulesets.age_of_fantasy.units import fighter
from wartable.table.measured.prompting import move_for
from wartable.toolkit.options import options_of


def test_poor_infantry_charge_the_archers_not_the_monster_and_say_why():
    monster = unit("Tough(15)", name="Monster", defense=2, weapon="A6, AP(2)", points=400)
    archers = unit(name="Archers", models=5, defense=6, weapon=['24", A1', "A1"], points=80)
    state = table([(unit(models=10, quality=6), 30, 20)], [(monster, 27, 14), (archers, 34, 12)])
    [prompt] = Run(state, ChooseAction(0)).prompts
    advice = tactician(state, prompt, None)
    assert {"charge-1", "charge-2"} <= {choice.key for choice in prompt.choices}
    assert advice.answer.key == "charge-2"
    assert "Archers" in advice.reason


def advised(state):
    return lambda prompt: tactician(state, prompt, None).answer


def giant_before(ground):
    giant = unit("Tough(18)", name="Giant", weapon="A12")
    state = table([(giant, 36, 36)], [(giant, 36, 2)], terrain=[ground])
    state.update(markers=(Marker((36_000, 27_000), 3000),))
    return state


def test_a_giant_goes_round_lava():
    state = giant_before(box(34, 31, 38, 33, "dangerous"))
    Run(state, ChooseAction(0), action=advised(state), move=advised(state))
    assert state.centre(0)[1] < 30_000


def test_a_giant_advances_into_ruins_that_it_dare_not_rush():
    state = giant_before(box(20, 22, 52, 34, "treacherous"))
    assert "Giant advanced" in Run(state, ChooseAction(0), action=advised(state), move=advised(state)).log


@pytest.mark.long
def test_the_tactician_beats_random_play():
    army, winners = load_army("highmark-750"), []
    for seed in range(20):
        state = opening_state(army, army, seed=seed)
        play_out(state, SeededDice(seed), {"red": BOTS["tactician"], "blue": BOTS["random"]})
        winners.append(state.affairs.result.winner)
    assert winners.count("red") >= 17


def test_only_a_defenders_counter_weapon_is_expected_to_strike_first():
    guards = unit(models=10, quality=2, weapon=["A1, Counter", "A6"])
    state = table([unit(models=10, defense=6)], [guards])
    expected = evaluation.exchange(fighter(state, 0), fighter(state, 1), options_of(state), 0)
    survivors = 10 - 10 * (5 / 6) * (5 / 6)
    fresh = arena.odds(unit(models=10), guards).mean_wounds
    assert expected.dealt == pytest.approx(fresh * survivors / 10)


@pytest.mark.parametrize(("edge", "covered"), [(30.2, False), (31, True)])
def test_the_tactician_counts_cover_as_the_rules_do(edge, covered, monkeypatch):
    state = table([(unit(models=2), 30, 35)], [(unit(), 30, 5)], terrain=[box(25, 25, 35, edge, "cover")])
    view = Outlook(state, 0)
    seen = []
    monkeypatch.setattr(view, "footing", lambda _point, sheltered: seen.append(sheltered) or 0.0)
    move = move_for(state, action_move(state, 0, "advance"))
    plans._walked(view, plans.Idea(0, move.order, "advance", (30_000, 30_000), ""), move.plan((0, -5000)), 0)
    assert seen == [covered]


def test_the_cost_of_a_charge_counts_the_dangerous_ground_on_the_way():
    giant = unit("Tough(12)", name="Giant", weapon="A12, AP(4)", quality=2)
    wizard = unit("Caster(6)")
    state = table([(giant, 30, 20)], [(wizard, 30, 12)], terrain=[box(0, 14, 72, 17, "dangerous")])
    [prompt] = Run(state, ChooseAction(0)).prompts
    assert tactician(state, prompt, None).reason.endswith("and cost 2.0.")
