"""What this game notes on units, on figures and on the battle."""

from wartable.engine.marks import Count, Flag, Reference, SideMark

SHAKEN = Flag("shaken")
CARRIER = Reference("carrier")
"""The transport that the unit is aboard."""
LAST_TO_FALL = Reference("last_to_fall")
"""The figure that a destroyed unit lost last."""
SPELL_POINTS = Count("spell_points", "figure")

# Until the unit next activates
MOVED = Flag("moved")

# For this round
ACTIVATED = Flag("activated")
FATIGUED = Flag("fatigued")
ARRIVED = Flag("arrived")
"""It came by ambush."""
WITHDREW = Flag("withdrew")
DELAYED = Flag("delayed")
COMPELLED = Flag("compelled")
"""A spell or a power has moved it."""
TRIED = Flag("tried", "figure")
"""The caster has tried a spell. There is one such mark for each spell."""

# For this activation
BLINKED = Flag("blinked")
CHARGED_FROM = Count("charged_from")
"""The length of its charge, in whole inches."""
HURT = Flag("hurt")
SHOT_AT = Flag("attacked")
"""It was shots that hurt it."""
FOUGHT = Flag("fought")

# For this melee
STRUCK = Flag("struck")
DEALT = Count("dealt")

OPENER = SideMark("opener", "battle")
"""Who takes the first turn of the next round."""
OPENER_KNOWN = Flag("opener_known", "battle")
NEXT_UP = SideMark("next_up", "battle")
"""Who takes the first turn of this round."""
