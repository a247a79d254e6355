"""What this game notes on figures and on the battle. Each figure is a unit of its own, which holds its marks."""

from wartable.engine.marks import Count, Flag, Reference

LEADER = Flag("leader")
ROUTED = Count("routed")
"""The turn in which the figure routed."""
FLED = Flag("fled")
MASTER = Reference("master")
"""The figure that controls its mind."""
LOST_WITH = Reference("lost_with")
"""The wizard who took it into the void."""
MET = Count("met")
"""One for each enemy: the last turn in which the two were in melee."""
FEARED = Count("feared")
"""One for each enemy: the last turn in which its touch forced a morale check."""

# For a figure that has fallen senseless
SENSELESS = Flag("senseless")
BODY = Reference("body")
"""The place of its marker in the list."""
RESCUED = Flag("rescued")
CAPTURED = Flag("captured")
FATE = Count("fate")
"""Its roll to recover after the battle."""

# For this turn
BEGAN_ENGAGED = Flag("began_engaged")
MOVED = Flag("moved")
HALVES_MOVED = Count("halves_moved")
"""One for up to half a move, two for more, and three for a charge."""
CHARGED = Flag("charged")
CAST = Flag("cast")
SPENT = Flag("spent")
"""Its spell failed, or it has just risen from the grave."""
USED_POWER = Flag("used_power")
SAW_A_FALL = Flag("saw_a_fall")
LANDING = Flag("landing")
THIS_TURN = (BEGAN_ENGAGED, MOVED, HALVES_MOVED, CHARGED, CAST, SPENT, USED_POWER, SAW_A_FALL, LANDING)

HALVED = Flag("halved", "battle")
"""One for each side: it has checked morale for being down to half."""
HITS_ON = Count("hits_on", "battle")
"""One for each door or wall: the hits that it has taken."""
EMPTIED = Flag("emptied", "battle")
"""One for each graveyard: its dead have risen."""
