"""The builder's fields explain themselves, in each game's own terms."""

import pytest

from wartable.armies.forms import form
from wartable.rulesets import all_rulesets, find_ruleset


def helps(fields, path=""):
    for field in fields:
        if field.kind == "table":
            yield from helps(field.fields, f"{path}{field.key}.")
        elif field.key != "name":
            yield f"{path}{field.key}", field.help


@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.name)
def test_every_field_has_help(ruleset):
    found = dict(helps(form(ruleset).fields))
    assert "units.models" in found
    assert [key for key, text in found.items() if not text] == []


def test_a_key_is_explained_by_the_record_that_has_it():
    sigmar = dict(helps(form(find_ruleset("age-of-sigmar")).fields))
    warlord = dict(helps(form(find_ruleset("warlord")).fields))
    assert "shooting phase" in sigmar["units.weapons.missile"]
    assert "Missile Value" in warlord["units.missile"]
    assert "by itself" in warlord["units.models"]
