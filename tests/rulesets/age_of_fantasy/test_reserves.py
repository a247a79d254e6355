from msgspec.structs import replace

from tests.rulesets.age_of_fantasy.arena import BOW, table, travelled, unit
from tests.staging import Run, at, box, drawn
from wartable.engine.answers import Placed
from wartable.engine.state import State
from wartable.geometry.lengths import millimetres
from wartable.rulesets.age_of_fantasy.actions import ChooseAction, actions
from wartable.rulesets.age_of_fantasy.deployment import Deploy
from wartable.rulesets.age_of_fantasy.rules.reserves import ambush_placing
from wartable.rulesets.age_of_fantasy.rules.transport import DeployAboard
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.turn import StartRound, TakeTurn, ready

ENEMY = (unit(weapon=BOW), 30, 20)
WAGON = (unit("Transport(6)", name="Wagon"), 30, 38)


def lying_in_wait(*terrain):
    state = table([unit("Ambush")], [ENEMY], terrain=terrain)
    Run(state, Deploy("red"), deploy_how="ambush")
    return state


def test_ambushers_arrive_from_round_two_and_may_wait():
    state = lying_in_wait()
    assert not Run(state, StartRound(1), until=TakeTurn).prompts
    Run(state, StartRound(2), until=TakeTurn, spring_ambush="none")
    assert state.status(0) == "reserve"
    Run(state, StartRound(3), until=TakeTurn)
    assert (state.status(0), "arrived" in state.units[0].marks) == ("table", True)


def test_ambush_is_measured_between_the_edges_of_bases():
    state = lying_in_wait()
    assert drawn(ambush_placing, state, 0).check(Placed((at(30, 30),))), "exactly 9 in is not over 9 in"
    assert drawn(ambush_placing, state, 0).check(Placed((at(30, 30.02),))) is None
    figures = tuple(replace(figure, radius=millimetres(16)) for figure in state.figures)
    state = State(state.ruleset, state.setup, replace(state.snapshot(), figures=figures), [])
    assert "8.94 in" in drawn(ambush_placing, state, 0).check(Placed((at(30, 30.2),))).text


def test_with_no_place_to_ambush_the_unit_stays_in_reserve():
    state = lying_in_wait(box(0, 0, 72, 19, "impassable"), box(0, 19.5, 72, 48, "impassable"))
    assert "no place" in Run(state, StartRound(2), until=TakeTurn).log
    assert state.status(0) == "reserve"


def test_rival_ambushers_roll_off_and_alternate():
    state = table([unit("Ambush"), unit("Ambush")], [unit("Ambush"), unit("Ambush")])
    Run(state, Deploy("red"), deploy_how="ambush")
    arrivals = Run(state, StartRound(2), dice=[1, 2], until=TakeTurn)
    assert [prompt.side for prompt in arrivals.asked("ambush")] == ["blue", "red", "blue", "red"]


def test_scouts_deploy_last_and_move_twelve_inches_whatever_the_ground():
    ground = [box(0, 30, 72, 33, "impassable"), box(0, 20, 72, 30, "difficult", "dangerous")]
    state = table([unit("Scout", name="Scouts"), unit()], [unit()], terrain=ground)
    spots = [lambda p: p.plan(at(5, 5)), lambda p: p.plan(at(5, 40)), Placed((at(30, 37),))]
    run = Run(state, Deploy("red"), deploy_how="scout", deploy=spots, scout=lambda prompt: prompt.plan(at(0, -20)))
    assert run.asked("deploy")[-1].title == "Deploy Scouts"
    assert travelled(state, 0, 30, 37) == 12


def test_a_transport_takes_only_those_who_fit():
    def may_ride(rider):
        return "embark-0" in [choice.key for choice in actions(table([WAGON, (rider, 30, 44)], [ENEMY]), 1)]

    hero = unit("Hero, Tough(6)", name="Chief")
    assert all(map(may_ride, [unit(models=6), unit("Tough(3)", models=2), unit(models=3, hero=hero)]))
    assert not any(
        map(
            may_ride,
            [unit(models=7), unit("Tough(3)", models=3), unit(models=4, hero=hero), unit("Tough(6)"), unit("Immobile")],
        )
    )


def test_a_unit_may_deploy_inside_board_and_get_out_within_six_inches():
    state = table([WAGON, unit(models=3, weapon=BOW)], [ENEMY])
    Run(state, Deploy("red"), deploy_how="aboard-0")
    assert state.status(1) == "aboard"
    leaving = Run(state, ChooseAction(1), action="disembark", disembark=lambda p: p.plan(at(30, 34)), dice=[1, 1, 1])
    assert (
        "outside the ground within 6 in"
        in leaving.asked("disembark")[0].check(Placed((at(30, 31.9), at(30, 33), at(30, 34.1)))).text
    )
    assert "shot at" in leaving.log
    Run(state, ChooseAction(1), action="embark-0")
    assert state.status(1) == "aboard"


def test_the_riders_of_a_wreck_are_shaken_and_test_for_danger():
    state = table([WAGON, unit(models=3)], [ENEMY])
    wreck = Run(state, DeployAboard(1, 0), Shoot(2), dice=[6, 1, 1, 2, 3])
    assert (state.status(1), wreck.models(1), "shaken" in wreck.marks(1)) == ("table", 2, True)


def test_riders_in_an_ambushing_transport_wait_with_it_and_count_for_no_marker():
    state = table([unit("Transport(6), Ambush"), unit(models=3)], [ENEMY])
    Run(state, Deploy("red"), deploy_how=["ambush", "aboard-0"])
    assert not ready(state, "red")
    Run(state, StartRound(2), until=TakeTurn)
    assert "arrived" in Run(state, ChooseAction(1), action="disembark").marks(1)


def test_the_riders_of_a_wreck_test_before_the_survivors_are_set_down():
    wreck = Run(table([WAGON, unit(models=3)], [ENEMY]), DeployAboard(1, 0), Shoot(2), dice=[6, 1, 1, 2, 3])
    assert len(wreck.asked("disembark")[0].figures) == 2
