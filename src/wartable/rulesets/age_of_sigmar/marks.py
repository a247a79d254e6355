"""What this game notes on units and on the battle."""

from wartable.engine.marks import Count, Flag, Reference, SideMark
from wartable.engine.records import UnitId
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.toolkit import links

ROUTING = Flag("routing")
WINDED = Flag("winded")
"""The unit ran or charged in its side's latest turn."""

# For this turn
RAN = Flag("ran")
RETREATED = Flag("retreated")
SHOT = Flag("shot")
"""The unit has shot. It has one more such mark for each unit that it shot at."""
CHARGED = Flag("charged")
FRESH = Flag("fresh")
"""As the charge phase began, the unit was neither winded, routing nor in a combat."""
BRACED = Flag("braced")
"""The unit was fresh, and has been charged."""
SLAIN = Count("slain")
TRIES = Count("tries")
"""How often a wizard has tried to cast or to unbind."""
COMMANDED = Flag("commanded", "battle")

# For this phase
HURT = Count("hurt")
"""The wounds that the unit has lost."""

OPENER = SideMark("opener", "battle")
"""Who takes the first turn of this round."""
FINISHED_FIRST = Reference("finished_first", "battle")
"""Who finished deploying first, by their place in `SIDES`."""
ALWAYS_ASKED = {side: Flag("always_asked_to_pile_in", "battle").of_side(side) for side in SIDES}
"""For each side: it wants to be asked to pile in even when no model can get closer."""

_KEPT_BETWEEN_TURNS = (ROUTING.name, WINDED.name, links.ENGAGED.name, links.FOE.name)


def tried(spell: str) -> Flag:
    """A wizard has tried this spell in this turn."""
    return Flag(f"tried_{spell}")


def forget_the_turn(state: State, unit: UnitId) -> None:
    if this_turn := [name for name in state.units[unit].marks if not name.startswith(_KEPT_BETWEEN_TURNS)]:
        state.mark_unit(unit, **dict.fromkeys(this_turn, 0))
