"""Makes the copy of a rule set that some packs describe."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from msgspec import structs

from wartable.engine.army import Pack
from wartable.engine.ruleset import RuleSet
from wartable.errors import PackError
from wartable.files.toml_text import parse


def amended(ruleset: RuleSet, packs: Sequence[Pack]) -> RuleSet:
    """Later packs win."""
    for pack in packs:
        ruleset = _amended(ruleset, pack)
    return ruleset


@lru_cache(maxsize=64)
def _amended(ruleset: RuleSet, pack: Pack) -> RuleSet:
    if pack.rules != ruleset.name:
        raise PackError(f"The pack {pack.name} is for {pack.rules}, not {ruleset.name}.")
    chosen = ruleset.chosen_options(parse(pack.text).get("options", {}))
    options = [structs.replace(o, values=tuple(dict.fromkeys((chosen[o.name], *o.values)))) for o in ruleset.options]
    return replace(ruleset, options=options)
