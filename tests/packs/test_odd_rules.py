"""House rules that take a number past anything in the games themselves."""

import pytest

from tests.packs.staging import CARD, GAMES, rule
from wartable import Battle
from wartable.battles.opening import opening_state
from wartable.conformance.findings import Findings
from wartable.conformance.refereeing import referee
from wartable.packs import rules_under
from wartable.packs.drafts import as_pack, as_toml, gallery
from wartable.rulesets import all_rulesets, find_ruleset


@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.name)
def test_the_whole_gallery_can_be_added_to_the_latest_edition(ruleset):
    drafts = [sample.draft for sample in gallery(ruleset)]
    pack = as_pack(ruleset, *(as_toml(ruleset, draft) for draft in drafts))
    amended = rules_under(ruleset.name, [pack], max(ruleset.editions, key=list(ruleset.editions).index, default=""))
    assert all(amended.has(draft.name) for draft in drafts)


def test_the_tactician_fights_on_where_nobody_can_be_wounded():
    army = CARD.army(CARD.pack(rule("to-wound-roll +6")), CARD.bow | {"special": ["Knack"]})
    battle = Battle(army, army, seats=("tactician", "tactician"), seed=1)
    assert battle.result


@pytest.mark.parametrize(
    ("change", "in_defence"), [("-9", False), ("= 1", True), pytest.param("+6", False, marks=pytest.mark.long)]
)
@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_battle_ends_though_a_rule_changes_every_number(game, change, in_defence):
    words = find_ruleset(game.rules).vocabulary
    defending = next(name for name, condition in words.conditions.items() if condition.defending)
    changes = [f"{hook.name} {change}" for hook in words.hooks.values() if not hook.is_switch]
    pack = game.pack(rule(*(f"if {defending}: {each}" if in_defence else each for each in changes)))
    army = game.army(pack, game.bow | {"special": [*game.bow.get("special", ()), "Knack"]}, {})
    state = opening_state(army, army, seed=1)
    assert all(figure.wounds > 0 for figure in state.figures)
    referee(state, ("tactician", "drill"), 1, Findings(), prompts=False)
    assert state.affairs.result
