"""What this game notes on units, on figures and on the battle."""

from wartable.engine.marks import Count, Flag, SideMark

# For this turn
TESTED = Flag("tested")
"""The unit has had its chance to activate."""
ACTIVE = Flag("active")
IDLE = Flag("idle")
"""It failed to activate."""
ARRIVED = Flag("arrived")
"""It came by ambush."""
MOVED = Flag("moved")
RAN = Count("ran")
"""The inches that it rolled for its Run."""
SHOT = Flag("shot")
CHARGED = Flag("charged")
BLOODIED = Flag("bloodied")
"""It has lost a model."""
SELF_CONTROLLED = Flag("self_controlled")
"""Its own side cast Control on it."""
OF_THE_TURN = (TESTED, ACTIVE, IDLE, ARRIVED, MOVED, RAN, SHOT, CHARGED, BLOODIED, SELF_CONTROLLED)

CASTING_DICE = Count("dice", "figure")

# For this phase
PASSED = Flag("passed")
"""The unit will do nothing more, not even breathe fire."""

INITIATIVE = SideMark("initiative", "battle")
STORM_FROM = Count("storm_from", "battle")
STORM_UNTIL = Count("storm_until", "battle")
"""The storm's last turn."""


def tried(spell: str) -> Flag:
    """A caster has tried that spell in this turn."""
    return Flag(spell, "figure")
