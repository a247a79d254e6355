import dataclasses
import json

import pytest
from msgspec.structs import replace

from wartable import Battle, IllegalAnswerError, SaveError, SetupError, load_army
from wartable.armies.loading import read_army
from wartable.battles import battle as battle_module
from wartable.battles import saves
from wartable.battles.views import view
from wartable.engine.answers import Advice, Chosen, Picked, Thrown
from wartable.missions.marks import EXTRA_ROUNDS
from wartable.rulesets import find_ruleset

RED, BLUE = load_army("highmark-750"), load_army("gloamwood-750")
BOTS = ("tactician", "drill")


def until(topic, seed=2):
    battle = Battle(RED, BLUE, seed=seed)
    while battle.prompt.topic != topic:
        battle.delegate()
    return battle


def test_one_seed_gives_one_battle():
    logs = [Battle(RED, BLUE, seats=BOTS, seed=seed).lines for seed in (1, 1, 2)]
    assert logs[0] == logs[1] != logs[2]


@pytest.mark.parametrize("seats", ["human", ("human",), ("human", "drill", "drill")])
def test_a_battle_has_two_seats(seats):
    with pytest.raises(SetupError, match="two seats"):
        Battle(RED, BLUE, seats=seats)


def test_the_heading_counts_a_round_that_a_roll_has_added():
    army = load_army("dawn-crusade")
    battle = Battle(army, army, seats=("human", "human"), scenario="might-is-right", seed=1)
    battle.state.update(turn=6, phase="Round 6")
    EXTRA_ROUNDS.set(battle.state, to=1)
    assert view(battle, sides=()).heading == "Round 6 of 6"


def test_an_illegal_answer_changes_nothing():
    battle = until("action")
    before = saves.encode(battle.to_save())
    for answer in (Chosen("fly"), Picked((1,))):
        with pytest.raises(IllegalAnswerError):
            battle.answer(answer)
    assert saves.encode(battle.to_save()) == before


def test_an_answer_can_be_taken_back_until_the_other_side_acts():
    battle = until("action")
    title, lines = battle.prompt.title, battle.lines
    battle.answer(Chosen("rush"))
    battle.undo()
    assert (battle.prompt.title, battle.lines) == (title, lines)
    while not any(line.side == "blue" and line.tone == "action" for line in battle.lines[len(lines) :]):
        battle.delegate()
    with pytest.raises(IllegalAnswerError, match="Nothing can be taken back"):
        battle.undo()


def test_a_reload_never_rolls_again_and_a_live_save_has_no_seed(tmp_path):
    battle = Battle(RED, BLUE, seats=("human", "human"))
    while not any(isinstance(entry, Thrown) for entry in battle.to_save().tape):
        battle.delegate()
    battle.save(tmp_path / "battle.json")
    assert all(Battle.load(tmp_path / "battle.json").lines == battle.lines for _ in range(5))
    assert json.loads((tmp_path / "battle.json").read_bytes())["seed"] is None


def test_a_finished_battle_keeps_its_ending_when_the_rules_change(monkeypatch):
    battle = Battle(RED, BLUE, seats=BOTS, seed=1)
    changed = dataclasses.replace(find_ruleset(RED.rules), rules=())
    monkeypatch.setattr(battle_module, "ruleset_of", lambda _: changed)
    reopened = Battle.from_save(battle.to_save())
    assert (reopened.lines, reopened.result) == (battle.lines, battle.result)


def test_a_step_that_no_longer_fits_restarts_with_a_notice():
    battle = until("action")
    reopened = Battle.from_save(replace(battle.to_save(), tape=(Advice(Chosen("an order since withdrawn")),)))
    assert reopened.prompt.title == battle.prompt.title
    assert "starts again" in reopened.lines[-1].text


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-100], "cut short"),
        (lambda data: b'{"name": "x"}', "not a battle saved by Wartable"),
        (lambda data: data.replace(b'"version":3', b'"version":4'), "save format 4"),
        (lambda data: data.replace(b'"history"', b'"story"'), "damaged"),
        (lambda data: data.replace(b'"ChooseAction"', b'"Dance"'), "damaged"),
    ],
)
def test_a_bad_save_is_refused_by_its_cause(spoil, message):
    with pytest.raises(SaveError, match=message):
        Battle.from_save(saves.decode(spoil(saves.encode(until("action").to_save())), "battle.json"))


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "battle.json").write_text("old")
    monkeypatch.setattr(saves.os, "fsync", full_disk)
    with pytest.raises(SaveError, match="No space left"):
        until("action").save(tmp_path / "battle.json")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("battle.json", "old")]


@pytest.mark.parametrize(("models", "message"), [(1001, "at most 1,000 a side"), (900, "too big to deploy")])
def test_an_army_that_cannot_fit_is_refused(models, message):
    with pytest.raises(SetupError, match=message):
        Battle(read_army(f"Horde [{models}] Q5+ D5+ | 10pts |\nClub (A1)"), BLUE)
