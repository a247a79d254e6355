"""What a programmer does: a function as a bot, a position to look ahead in, and the PettingZoo environment."""

from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import wartable
from wartable import Battle, IllegalAnswerError, SetupError, bots, kit, load_army
from wartable.armies.loading import bundled
from wartable.rulesets import all_rulesets

ARMY = load_army("highmark-750")


def like_drill(state, prompt, luck):
    return bots.drill(state, prompt, luck)


def test_a_function_plays_as_the_name_does():
    own, named = (
        wartable.simulate(ARMY, ARMY, battles=2, bots=(bot, "random"), seed=1) for bot in (like_drill, "drill")
    )
    assert own.units == named.units
    assert own.bots == ("like_drill()", "random")


def test_a_function_gives_advice():
    battle = Battle(ARMY, ARMY, seed=1)
    assert battle.advice(like_drill) == battle.advice("drill")


def test_a_save_needs_its_function_again(tmp_path):
    battle = Battle(ARMY, ARMY, seats=("human", like_drill), seed=1)
    battle.save(path := tmp_path / "battle.json")
    with pytest.raises(SetupError, match=r"like_drill\(\).*bots"):
        Battle.load(path)
    resumed = Battle.load(path, bots=[like_drill])
    for each in (battle, resumed) * 4:
        each.delegate()
    assert resumed.lines == battle.lines


def test_what_cannot_be_a_bot_is_named():
    with pytest.raises(SetupError, match="3 is neither"):
        wartable.simulate(ARMY, ARMY, bots=(3, "drill"))
    with pytest.raises(SetupError, match="top of a module"):
        wartable.simulate(ARMY, ARMY, bots=(lambda *asked: like_drill(*asked), "drill"), jobs=2)


def test_looking_ahead_leaves_the_battle_as_it_was():
    battle = Battle(ARMY, ARMY, seed=1)
    before = battle.state.snapshot()
    position = start = battle.fork("red", seed=2)
    assert isinstance(position, kit.Position)
    while position.state.affairs.turn < 1:
        position = position.answered(next(position.prompt.candidates()))
    assert start.state.snapshot() == battle.state.snapshot() == before != position.state.snapshot()


# PettingZoo remarks on any environment whose observations are dictionaries, or whose agents are not numbered.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize(
    "rules", [pytest.param(each.name, marks=[pytest.mark.long] * bool(i)) for i, each in enumerate(all_rulesets())]
)
def test_pettingzoo_accepts_the_environment(rules):
    army = min((each for each in map(load_army, bundled()) if each.rules == rules), key=lambda each: each.models)
    api_test(wartable.env(army, army), num_cycles=40)
    seed_test(partial(wartable.env, army, army), num_cycles=10)


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.long
def test_pettingzoo_accepts_whole_battles_with_and_without_an_opponent():
    api_test(wartable.env(render_mode="ansi"))
    api_test(wartable.env(opponent=like_drill), num_cycles=200)
    seed_test(wartable.env)


def test_the_winner_is_rewarded_and_each_side_sees_its_own_view():
    env = wartable.env(ARMY, ARMY)
    env.reset(seed=3)
    asked = env.agent_selection
    assert env.observe(asked)["action_mask"].sum() == len(env.answers) > 1
    assert not env.observe(kit.other(asked))["action_mask"].any()
    assert not np.array_equal(env.observe("red")["observation"], env.observe("blue")["observation"])
    with pytest.raises(IllegalAnswerError, match="63 is not one"):
        env.step(63)
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], is_over, _, _ = env.last()
        if not is_over:
            env.answers[0] = env.battle.advice("tactician" if agent == "red" else "random").answer
        env.step(None if is_over else 0)
    assert (env.battle.result.winner, rewards) == ("red", {"red": 1, "blue": -1})
