"""House rules that take a number past anything in the games themselves."""

import pytest

from tests.packs.staging import CARD, rule
from wartable import Battle
from wartable.packs import rules_under
from wartable.packs.drafts import as_pack, as_toml, gallery
from wartable.rulesets import all_rulesets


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
