"""Rule packs: house rules as data. An army carries its packs, and its rule set is the one that they amend."""

from wartable.packs.amending import amended
from wartable.packs.reading import load_pack, read_pack
from wartable.packs.settling import Terms, ruleset_of, settled, with_packs

__all__ = ["Terms", "amended", "load_pack", "read_pack", "ruleset_of", "settled", "with_packs"]
