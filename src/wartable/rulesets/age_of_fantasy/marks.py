"""What this game notes on units, on figures and on the battle."""

from wartable.engine.marks import Count, Flag, Reference, SideMark

SHAKEN = Flag("shaken")
CARRIER = Reference("carrier")
"""The transport that the unit is aboard."""
LAST_TO_FALL = Reference("last_to_fall")
"""The figure that a destroyed unit lost last."""
SPELL_POINTS = Count("spell_points", "figure")
LAST_HURT_BY = Reference("last_hurt_by")
KILLS = Count("kills")
ROUNDS_STOOD = Count("rounds_stood")
AIM_TOKENS = Count("aim_tokens")
PIERCING_TOKENS = Count("piercing_tokens")
"""Both kinds of token lie on a unit, and its enemies spend them when they attack it."""
SINGLE_AIM_TOKENS = Count("single_aim_tokens")
SINGLE_PIERCING_TOKENS = Count("single_piercing_tokens")
"""How many of those tokens can be spent only one at a time."""
USED_IN_ROUND = Count("used_in_round", "figure")
"""The round in which the figure last used an ability. Each of its abilities has one such mark."""
HAS_ACTED = Flag("has_acted")
"""The unit has had its first activation, and so its chance of a surprise attack."""
VANISHED = Flag("vanished")
RETURNED = Flag("returned")
STORED_TOKENS = Count("stored_tokens", "figure")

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
MOVED_THIS_ROUND = Flag("moved_this_round")
PARTED = Flag("parted")
"""It has made its Retreating Strike."""
COORDINATED = Flag("coordinated")
FOR_THE_ROUND = (ACTIVATED, FATIGUED, ARRIVED, WITHDREW, DELAYED, MOVED_THIS_ROUND, PARTED, COORDINATED)
TRIED = Flag("tried", "figure")
"""The caster has tried a spell. There is one such mark for each spell."""

# For this activation
BLINKED = Flag("blinked")
RUSHED = Flag("rushed")
"""It has Rushed. This is noted only for a unit that has a rule by which it can then be placed."""
CHARGED_FROM = Count("charged_from")
"""The length of its charge, in whole inches."""
HURT = Flag("hurt")
SHOT_AT = Flag("attacked")
"""Shots have hurt it, and not only spells or terrain."""
SHOT_FROM_AFAR = Flag("shot_from_afar")
FOUGHT = Flag("fought")
LEFT_THE_FIGHT = Flag("left_the_fight")
SUFFERED = Count("suffered")
MORALE_WOUNDS = Count("morale_wounds")
"""Wounds that it has not taken, but that count toward losing a melee or having to test."""
BACKFIRED = Count("backfired")
"""The wounds that its own weapons have cost it, and that it has yet to take."""

# For this melee
STRUCK = Flag("struck")
DEALT = Count("dealt")

OPENER = SideMark("opener", "battle")
"""Who takes the first turn of the next round."""
OPENER_KNOWN = Flag("opener_known", "battle")
NEXT_UP = SideMark("next_up", "battle")
"""Who takes the first turn of this round."""
