"""Each game's guide: its goal and score, its quick start, its first battle, and the meanings of its words."""

import re
from dataclasses import replace

import msgspec
import pytest

from wartable import Battle, WartableError, missions
from wartable.battles import quick_starts, saves
from wartable.battles.guidance import guidance
from wartable.battles.guides import Guide, guide_of
from wartable.battles.pictures import picture_of
from wartable.engine.records import WAITING
from wartable.reports.glossary import glossary
from wartable.rulesets import all_rulesets, find_ruleset

EVERY_SET = pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.name)


def smallest_armies(ruleset):
    return [army for _, army in quick_starts.ready_made(ruleset.name)[:2]]


def tips(battle):
    return {tip.name: tip for tip in guidance(battle, ["red"]).tips}


@EVERY_SET
def test_every_condition_has_a_meaning_in_the_glossary(ruleset):
    meanings = guide_of(ruleset).conditions
    assert meanings.keys() == ruleset.vocabulary.conditions.keys()
    assert sorted(row[2] for row in glossary(ruleset)[0].rows) == sorted(meanings.values())


@EVERY_SET
def test_a_guide_names_only_steps_and_marks_that_its_game_has(ruleset):
    guide = guide_of(ruleset)
    signs = guide.signs
    lessons = guide.first_battle.lessons
    steps = {signs.turn, *signs.casting, *signs.spell_effects, *signs.flight}
    steps.update(step for lesson in lessons for step in lesson.steps)
    assert steps - {""} <= {step.__name__ for step in ruleset.steps}
    assert {*signs.broken, *(lesson.mark for lesson in lessons)} - {""} <= ruleset.badges.keys()
    assert len({lesson.name for lesson in lessons}) == len(lessons)


@EVERY_SET
def test_a_quick_start_is_deployed_and_at_the_first_move_with_nothing_to_undo(ruleset):
    battle = quick_starts.quick_battle(*smallest_armies(ruleset), "tactician")
    assert (battle.prompt.side, battle.last_answer()) == ("red", None)
    assert battle.prompt.topic in guide_of(ruleset).moving
    assert all(figure.status != WAITING for figure in battle.state.figures)
    assert "Blue is the computer (hard)" in tips(battle)["welcome"].text
    battle.delegate()
    assert tips(battle) == {}


@EVERY_SET
def test_a_first_battle_opens_with_every_unit_ready_and_unhurt(ruleset):
    battle = quick_starts.first_battle(ruleset)
    assert battle.prompt.topic in guide_of(ruleset).moving
    assert not any(line.harm for line in battle.lines)
    assert not any("idle" in unit.marks for unit in battle.state.units_of("red"))
    middle = battle.state.setup.scenario.table.centre[1]
    assert all(figure.at[1] > middle for figure in battle.state.figures if figure.owner == "red")


@EVERY_SET
def test_a_first_battle_is_short_and_has_a_lesson_for_every_prompt_and_for_what_happens(ruleset):
    battle = quick_starts.first_battle(ruleset)
    news = set()
    while battle.prompt:
        due = tips(battle).values()
        assert any(tip.instruction for tip in due), battle.prompt.topic
        news.update(tip.name for tip in due if not tip.instruction)
        battle.delegate()
    assert battle.position <= 60
    assert news > {"welcome"}
    assert list(tips(battle)) == ["farewell"]


def test_a_saved_first_battle_keeps_its_lessons_and_a_watcher_gets_none():
    battle = quick_starts.first_battle(find_ruleset("warlord"))
    opened = Battle.from_save(saves.decode(saves.encode(battle.to_save()), "The save"))
    assert guidance(opened, ["red"]).guided
    assert tips(opened) == tips(battle)
    assert guidance(opened, []).tips == []


@pytest.mark.parametrize(
    ("rules", "scenario"),
    [
        ("age-of-fantasy", "old-shrine"),
        ("age-of-sigmar", "three-beacons"),
        ("age-of-sigmar", "clash-of-arms"),
        ("merlin-rouge", "pitched-battle"),
        ("warlord", "border-raid"),
    ],
)
def test_the_score_is_the_one_that_the_rules_decide_by(rules, scenario):
    ruleset = find_ruleset(rules)
    usual = ruleset.scenario(scenario)
    short = msgspec.structs.replace(usual, terms=dict.fromkeys(usual.terms, 3))
    army = smallest_armies(ruleset)[1]
    battle = Battle(army, army, seats=("drill", "drill"), scenario=short, seed=3)
    score = missions.standing(battle.state).values
    stated = {int(number) for number in re.findall(r"\d+", battle.result.text)}
    assert stated == set(score.values()) != {0}
    assert battle.result.winner in (None, max(score, key=score.get))


def test_a_rule_set_with_no_guide_does_without(tmp_path):
    (tmp_path / "armies").mkdir()
    plain = replace(find_ruleset("warlord"), bundled_armies=tmp_path / "armies")
    assert (guide_of(plain), picture_of(plain)) == (Guide(), None)
    with pytest.raises(WartableError, match="no guided first battle"):
        quick_starts.first_battle(plain)
    battle = quick_starts.first_battle(find_ruleset("warlord"))
    battle.state.ruleset = plain
    goal = guidance(battle, ["red"]).goal
    assert (goal.short, goal.score) == ("Drive the enemy off", {"red": "0", "blue": "0"})
