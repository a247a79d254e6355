"""What an umpire's edit does to the battle."""

import pytest

from tests.web import skirmishes

STEADFAST = """rules = "age-of-sigmar"
[[unit]]
name = "Band 1"
move = 6
wounds = 9
bravery = 12
weapons = [{ name = "Axe", hit = "4+", wound = "4+" }]
"""


def merlin_rouge_combat(stage):
    battle = stage(skirmishes.merlin_rouge(2)).until("move-unit")
    battle.put("blue", "Band 1", 3, 23)
    battle.put("red", "Band 1", 3, 24)
    return battle


def age_of_sigmar_combat(stage):
    battle = stage(STEADFAST).until("movement-unit")
    enemy = battle.put("blue", "Band 1", 60, 19.5)
    band = battle.put("red", "Band 1", 60, 24)
    battle.until("charge-unit").act("gesture", gesture={"unit": band, "target": enemy})
    while not fighting(battle) or battle.view["prompt"]["topic"] != "hero":
        battle.idle(battle.view["prompt"])
    return battle


def fighting(battle):
    return "⚔" in [badge["symbol"] for badge in battle.view["units"][battle.unit("red", "Band 1")]["badges"]]


@pytest.mark.parametrize("parted", [False, True])
@pytest.mark.parametrize("combat", [merlin_rouge_combat, age_of_sigmar_combat])
def test_a_unit_that_is_moved_out_of_a_combat_neither_strikes_nor_is_struck(stage, combat, parted):
    battle = combat(stage)
    assert fighting(battle)
    if parted:
        battle.put("red", "Band 1", 30, 24)
    assert fighting(battle) != parted
    before = len(battle.view["lines"])
    for _ in range(8):
        if prompt := battle.view["prompt"]:
            battle.idle(prompt)
    since = [line["text"] for line in battle.view["lines"][before:]]
    assert any(text.startswith(("Turn", "Round")) for text in since)
    assert any(" fought " in text or " struck " in text for text in since) != parted, since


def test_a_figure_cannot_be_dropped_into_a_building(stage):
    battle = stage(skirmishes.merlin_rouge(1), layout=skirmishes.BUILT_UP).until("move-unit")
    before = battle.view
    assert "Building is in the way" in battle.act("umpire", edit={"figure": 0, "at": [36_000, 24_000]})["error"]
    assert battle.view == before
