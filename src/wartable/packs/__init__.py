"""Rule packs: house rules as data. An army carries its packs, and its rule set is the one that they amend."""

from wartable.packs.reading import load_pack, read_pack
from wartable.packs.settling import Terms, resolved, rules_under, ruleset_of, settled, with_packs

__all__ = ["Terms", "load_pack", "read_pack", "resolved", "rules_under", "ruleset_of", "settled", "with_packs"]
