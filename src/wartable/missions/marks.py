"""What a mission keeps on the battle, on units and on figures, and where it can send a unit."""

from wartable.engine.marks import Count, Flag, Reference
from wartable.engine.mission import Happening, Who
from wartable.engine.sides import Side

HELD_BACK = "held-back"
EXITED = "exited"
AWAY = (HELD_BACK, EXITED)
"""The statuses of figures that are off the table, and not lost."""

SCORE = Count("score", "battle")
"""Each side has its own."""
EXTRA_ROUNDS = Count("extra-rounds", "battle")
CHOSEN_ENDING = Reference("chosen-ending", "battle")
"""Which of the optional endings a side plays for."""
WAVE = Reference("wave")
"""Which of the mission's reserves a unit is in."""
RETURNED = Flag("returned")
LOST_EARLIER = Flag("lost-earlier", "figure")
"""It was lost before this round began."""


def named(side: Side, who: Who) -> Reference:
    """The side's figure that the enemy has named, or one of the unit that it has named."""
    return Reference(who, "battle").of_side(side)


def tally(side: Side, event: Happening) -> Count:
    """How often it has happened in all, and `about` each round."""
    return Count(f"tally-{event}", "battle").of_side(side)
