"""The hooks and conditions that this game's rules are written in."""

from msgspec import Struct

from wartable.engine.rules import Condition, Hook


class Situation(Struct, frozen=True, cache_hash=True):
    """`mounted` and `hero` describe the figure that acts."""

    shooting: bool = False
    mounted: bool = False
    hero: bool = False
    raining: bool = False


shooting = Condition("shooting", lambda s: s.shooting)
in_melee = Condition("in-melee", lambda s: not s.shooting)
mounted = Condition("mounted", lambda s: s.mounted, needs="a horse")
on_foot = Condition("on-foot", lambda s: not s.mounted, needs="a figure on foot")
is_hero = Condition("is-hero", lambda s: s.hero, needs="a hero")
raining = Condition("raining", lambda s: s.raining)
being_hit = Condition("being-hit", lambda s: True, defending=True)

MOVE = Hook("move", "{inches:+g} in of movement")
RANGE = Hook("range", "range {inches:g} in")
TO_HIT = Hook("to-hit", "{:+} to hit")
TO_WOUND_ROLL = Hook("to-wound-roll", "{:+} to the wound roll")
TO_MORALE = Hook("to-morale", "{:+} to morale")
STANDS_FAST = Hook("stands-fast", "never leaves a melee")
