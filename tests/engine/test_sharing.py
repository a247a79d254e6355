"""Things that are told apart by identity stay the same, whatever a cache forgets and however many threads ask."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from wartable import load_army
from wartable.engine.modifiers import bearer
from wartable.engine.sharing import shared
from wartable.rulesets import find_ruleset
from wartable.rulesets.age_of_fantasy import models
from wartable.rulesets.age_of_sigmar import units


def test_threads_that_ask_at_once_get_one_object():
    together = Barrier(4)

    @shared
    class Thing:
        def __init__(self, name):
            together.wait(30)

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(Thing, ["one"] * 4))) == 1


@pytest.mark.parametrize(("name", "kits"), [("highmark-750", models.kits), ("barrow-legion", units.kits)])
def test_models_are_still_alike_once_the_caches_have_forgotten_them(name, kits):
    army = load_army(name)
    ruleset = find_ruleset(army.rules)
    before = kits(ruleset, army.units[0])
    kits.cache_clear()
    bearer.cache_clear()
    assert kits(ruleset, army.units[0]) == before
