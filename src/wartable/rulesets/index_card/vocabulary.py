"""The hooks and conditions that this game's rules are written in."""

from typing import Literal

from msgspec import Struct

from wartable.engine.circumstances import Circumstances
from wartable.engine.rules import Condition, Hook
from wartable.toolkit import ranges

Doing = Literal["melee", "shooting", "falling", "other"]


class Situation(Struct, frozen=True, cache_hash=True):
    """`mounted` and `hero` describe the figure that acts."""

    doing: Doing = "other"
    mounted: bool = False
    hero: bool = False
    raining: bool = False
    inches: int = 0


shooting = Condition("shooting", lambda s: s.doing == "shooting")
in_melee = Condition("in-melee", lambda s: s.doing == "melee")
mounted = Condition("mounted", lambda s: s.mounted, needs="a horse")
on_foot = Condition("on-foot", lambda s: not s.mounted, needs="a figure on foot")
is_hero = Condition("is-hero", lambda s: s.hero, needs="a hero")
raining = Condition("raining", lambda s: s.raining, needs="rain")
from_over = ranges.from_over
within = ranges.within
being_hit = Condition("being-hit", lambda s: s.doing != "other", defending=True)

MOVE = Hook("move", "{inches:+g} in of movement")
RANGE = Hook("range", "range {inches:g} in")
TO_HIT = Hook("to-hit", "{:+} to hit")
TO_WOUND_ROLL = Hook("to-wound-roll", "{:+} to the wound roll")
TO_MORALE = Hook("to-morale", "{:+} to morale", of="unit")
STANDS_FAST = Hook("stands-fast", "never leaves a melee")

CIRCUMSTANCES = Circumstances(
    grounds=("wood", "hill", "river", "bridge", "rampart"),
    keywords=("Hero", "Character", "Grunt", "Mounted"),
    attack_hooks=(TO_HIT, TO_WOUND_ROLL),
    own_hooks=(TO_MORALE, STANDS_FAST, MOVE, RANGE),
)
