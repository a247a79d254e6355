"""The report tells what decided a battle. These are battles that release 1.0 stored, so their stories are fixed."""

import gzip
import html
import re
from functools import cache
from pathlib import Path

import pytest

from wartable import Battle, load_army
from wartable.armies.loading import read_army
from wartable.battles import saves
from wartable.battles.losses import named
from wartable.engine.play import Play
from wartable.reports import battle as report

STORED = Path(__file__).parents[1] / "promises" / "format-1"


def stored(name):
    return saves.decode(gzip.decompress((STORED / f"{name}.json.gz").read_bytes()), name)


@cache
def page(rules):
    return html.unescape(report.as_html(stored(f"{rules}.finished")))


def summary(rules):
    return dict(re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", page(rules)))


def test_objectives_are_numbered_and_their_changes_of_hands_are_told():
    assert summary("age-of-fantasy")["Objectives"].startswith("Red ended with objectives 1, 3, 4 and 5. Blue ended")
    assert "Red took objective 1 from Blue." in page("age-of-fantasy")
    last_map = page("age-of-fantasy").rpartition("<svg")[2]
    assert re.findall(r'class="marker">.*?>(\d)</text>', last_map) == list("12345")


def test_a_named_marker_goes_by_its_name_in_the_summary_and_in_the_bots_reasons():
    army = read_army("Guards [3] Q4+ D4+ | 100pts |\n3x Sword (A1)")
    battle = Battle(army, army, scenario="vip-escort", seats=("tactician", "tactician"), seed=1)
    text = html.unescape(report.as_html(battle.to_save()))
    for words in ("placed the envoy.", "to take the envoy", "took the envoy."):
        assert words in text
    assert "<dt>Objectives</dt>" in text
    assert "objective 1" not in text


def test_the_turning_point_names_the_round_and_the_heaviest_blow():
    text = summary("age-of-sigmar")["The turning point"]
    assert "Red gained most in round 2" in text
    assert "Blue lost 19 of the Pilgrim Spears to Red's Longbows: 2 fell, and 17 fled." in text


def test_the_heaviest_blow_is_a_whole_fight_though_it_took_several_steps():
    """Six fell to a spell, and two more to the same unit's darts."""
    assert "Blue lost 8 of the Thornlings" in summary("age-of-fantasy")["The turning point"]


def test_a_whole_unit_that_fell_is_not_read_as_part_of_anothers_count():
    army = read_army(
        "\n\n".join(f"{unit} Q4+ D4+ | 50pts |\nSword (A1)" for unit in ("Bows [6]", "Lancers [4]", "Ogre [1]"))
    )
    position = Battle(army, army, seats=("human", "human"), seed=1).to_save().checkpoint
    lost = [
        position.figures[each]
        for unit, count in zip(position.units, (2, 4, 1), strict=False)
        for each in unit.figures[:count]
    ]
    assert named(lost, position) == "Ogre, 2 of the Bows and all 4 of the Lancers"


def stories(rules):
    """For each passage, its lines: whether each is in bold, and its text."""
    passages = re.findall(r'<div class="passage">(.*?)</div>', page(rules), re.DOTALL)
    return [re.findall(r'<li class="\w* (action)?\w*">(.*?)</li>', passage) for passage in passages]


@pytest.mark.parametrize("rules", ["age-of-fantasy", "age-of-sigmar", "merlin-rouge"])
def test_every_heading_of_a_story_has_something_under_it(rules):
    outlines = ["".join("H" if is_bold else "." for is_bold, _ in story) for story in stories(rules)]
    assert any("H." in outline for outline in outlines)
    assert not [outline for outline in outlines if "HH" in outline or outline.endswith("H")]


def test_a_shot_stands_under_its_own_phase_though_the_log_does_not_announce_it():
    headings_of_shots = set()
    for story in stories("merlin-rouge"):
        for is_bold, text in story:
            if is_bold:
                heading = text
            elif " shot at " in text:
                headings_of_shots.add(heading)
    assert headings_of_shots == {"Shoot"}


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ("age-of-fantasy", "Blue lost 1 model to flight"),
        ("age-of-sigmar", "Blue had a unit routed 6 times and lost 23 models to flight"),
        ("index-card", "Red's whole force failed a morale test and broke"),
        ("merlin-rouge", "Red lost 2 models to flight"),
        ("warlord", "Red had a unit routed 12 times"),
    ],
)
def test_failures_of_morale_are_at_the_top(rules, told):
    assert told in summary(rules)["Morale"]


@pytest.mark.parametrize(
    ("rules", "spell"),
    [
        ("age-of-fantasy", "Oakskin"),
        ("age-of-sigmar", "Mystic Shield"),
        ("merlin-rouge", "Wall of Flames"),
        ("warlord", "Evoke Fortitude"),
    ],
)
def test_a_spell_that_did_no_damage_is_told(rules, spell):
    assert re.search(f"<b>Spell</b> <span>[^<]*{spell}", page(rules))


def test_luck_is_named_only_where_it_is_beyond_the_usual():
    assert summary("warlord")["Luck"].startswith("The attack dice favoured Blue, who lost all the same.")
    assert summary("age-of-fantasy")["Luck"].startswith("The attack dice were about even.")


def test_chapters_are_headed_in_the_games_own_word_and_short_turns_share_one():
    assert re.findall(r"<h2>((?:Round|Turn).*?)</h2>", page("age-of-fantasy")) == [f"Round {n}" for n in range(1, 5)]
    assert "<h2>Turn 2</h2>" in page("merlin-rouge")
    assert "<h2>Turns 1 to 3</h2>" in page("index-card")


def test_a_report_runs_no_step_and_serves_a_battle_that_has_hardly_begun(monkeypatch):
    army = load_army("highmark-750")
    begun = Battle(army, army, seats=("human", "human"), seed=1).to_save()
    monkeypatch.delattr(Play, "run_step")
    assert "This battle is not over" in report.as_html(begun)
    assert "The battle so far" in report.as_html(stored("warlord.half"))


def test_options_are_given_in_words():
    assert "<b>House charges: on.</b> Focused and Disordered charges" in page("age-of-sigmar")
    assert "house-charges" not in page("age-of-sigmar")


def test_centimetres_leave_a_name_as_it_was_typed():
    army = read_army("Bob's 6 in heels gang [3] Q4+ D4+ | 100pts |\n3x 9 in nail (A1)")
    battle = Battle(army, army, seats=("drill", "drill"), seed=1)
    battle.metric = True
    text = html.unescape(report.as_html(battle.to_save()))
    assert "Bob's 6 in heels gang deployed" in text
    assert "within 30.5 cm" in text
    assert not re.search("cm (heels|nail)", text)
