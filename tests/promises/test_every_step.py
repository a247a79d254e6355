"""Saves by release 1.0, one to a line, whose agendas hold every kind of step that it had. Never rewrite them."""

import json
import lzma
from pathlib import Path

import pytest

from wartable import Battle
from wartable.battles import saves

FOLDER = Path(__file__).parent / "format-1" / "every-step"
KINDS_OF_STEP = {"age-of-fantasy": 44, "age-of-sigmar": 24, "index-card": 15, "merlin-rouge": 18, "warlord": 17}
SAVES = {rules: lzma.decompress((FOLDER / f"{rules}.jsonl.xz").read_bytes()).splitlines() for rules in KINDS_OF_STEP}
EVERY_SAVE = pytest.mark.parametrize(("rules", "number"), [(r, n) for r in SAVES for n in range(len(SAVES[r]))])


@pytest.mark.parametrize("rules", SAVES)
def test_the_saves_hold_every_kind_of_step(rules):
    kinds = {step["step"] for save in SAVES[rules] for step in json.loads(save)["agenda"]}
    assert len(kinds) == KINDS_OF_STEP[rules]


def opened(rules, number):
    battle = Battle.from_save(saves.decode(SAVES[rules][number], rules))
    battle.set_own_dice(False)
    return battle


@EVERY_SAVE
def test_each_opens_with_its_story_and_plays_on(rules, number):
    history = json.loads(SAVES[rules][number])["history"]
    story = [line["text"] for step in history for line in step.get("lines", ())]
    battle = opened(rules, number)
    for _ in range(10):
        if battle.prompt:
            battle.answer(battle.advice("drill").answer)
    assert [line.text for line in battle.lines[: len(story)]] == story
    assert len(battle.lines) > len(story)


@pytest.mark.long
@EVERY_SAVE
def test_each_plays_to_the_end(rules, number):
    battle = opened(rules, number)
    while battle.prompt:
        battle.answer(battle.advice("drill").answer)
    assert battle.result
