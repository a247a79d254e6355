import pytest

from tests.rulesets.age_of_fantasy.arena import table, unit
from tests.staging import Run, at, box
from wartable import load_army
from wartable.battles.opening import opening_state
from wartable.engine.answers import Placed
from wartable.engine.records import Marker
from wartable.missions.markers import PlaceObjective
from wartable.rulesets.age_of_fantasy.deployment import ChooseEdges, SetDown
from wartable.rulesets.age_of_fantasy.turn import Activate, Begin, EndRound, StartRound


def activations(run):
    return [line.text for line in run.lines if line.tone == "action"]


def test_sides_alternate_and_the_first_to_finish_opens_the_next_round():
    state = table(
        [(unit(name=name), x, 40) for name, x in (("A", 10), ("B", 20), ("C", 30))], [(unit(name="Z"), 60, 5)]
    )
    assert activations(Run(state, StartRound(3))) == [*"AZBC", "End of round 3", *"ZABC", "End of round 4"]


def test_a_shaken_unit_spends_its_activation_rallying():
    state = table([(unit(), 10, 40)], [(unit(), 60, 5)])
    state.mark_unit(0, shaken=1)
    rally = Run(state, Activate(0))
    assert not rally.prompts
    assert "shaken" not in rally.marks(0)


@pytest.mark.parametrize(
    ("red_y", "blue_y", "mark", "owner"),
    [
        (23.5, 5, "", "red"),
        (23.6, 5, "", "blue"),
        (23, 17, "", None),
        (23, 17, "shaken", "blue"),
        (23, 5, "arrived", "blue"),
    ],
)
def test_seizing_a_marker_that_blue_held(red_y, blue_y, mark, owner):
    state = table([(unit(), 30, red_y)], [(unit(), 30, blue_y)])
    state.update(turn=4, markers=(Marker(at(30, 20), 3000, "blue"),))
    state.mark_unit(0, **{mark: bool(mark)})
    Run(state, EndRound())
    assert state.affairs.markers[0].owner == state.affairs.result.winner == owner


def test_wiping_out_the_enemy_is_not_a_win():
    state = table([(unit(), 10, 40)], [(unit(), 30, 5)])
    state.update(markers=(Marker(at(30, 20), 3000, "blue"),))
    state.wound(1, 1)
    Run(state, StartRound(4))
    assert state.affairs.result.winner == "blue"


def test_players_place_d3_plus_two_markers_over_nine_inches_apart():
    refusals = []

    def place(prompt):
        refusals.extend(prompt.check(Placed((point,))) for point in (at(36, 5), at(45, 24)))
        return prompt.plan(at(36, 24)) or next(prompt.candidates())

    state = opening_state(load_army("highmark-750"), load_army("gloamwood-750"), seed=3)
    placing = Run(state, Begin(), dice=[4, 3, 3, 2, 5], objective=place, until=ChooseEdges)
    assert [prompt.side for prompt in placing.prompts] == ["blue", "red", "blue", "red"]
    assert "between the deployment zones" in refusals[0].text
    assert "must be over 9 in" in refusals[3].text


def test_the_roll_off_winner_takes_an_edge_and_the_sides_alternate():
    state = table([unit(name="A"), unit(name="B")], [unit(name="Y"), unit(name="Z")])
    deployment = Run(state, ChooseEdges(), dice=[2, 6], edge="south")
    assert [prompt.title[-1] for prompt in deployment.asked("deploy")] == [*"YAZB"]
    assert all((figure.at[1] > 36_000) == (figure.owner == "blue") for figure in state.figures)


def test_a_unit_deploys_wholly_inside_its_zone():
    [prompt] = Run(table([unit()], [unit()]), SetDown(0)).prompts
    assert "0.1 in outside the deployment zone" in prompt.check(Placed((at(30, 36.4),))).text


def test_an_objective_that_does_not_fit_is_left_out_with_a_word():
    state = table([unit()], [unit()])
    state.set_terrain([box(0, 0, 72, 48, "impassable")])
    assert "no room for another objective" in Run(state, PlaceObjective("red")).log
