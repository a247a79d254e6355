"""What this game notes on figures and on the battle. Each figure is a unit, which holds its marks."""

from wartable.engine.marks import Count, Flag

LEADER = Flag("leader")
SHOCKED = Flag("shocked")
MOVED = Flag("moved")
"""It has moved this turn."""
SHOTS = Count("shots")
SHOT_ON = Count("shot_on")
"""The turn on which it last shot."""

RAIN = Flag("rain", "battle")
GATE_SIXES = Count("gate_sixes", "battle")

# One of each for each side
SPEECHES = Count("speeches", "battle")
TESTED = Count("tested", "battle")
"""The hardest morale test that it has taken: 2 at half strength, and 3 at a third."""
BROKEN = Flag("broken", "battle")
GATEHOUSE_HELD = Count("gatehouse", "battle")
"""The turns running for which it has had the gatehouse to itself."""
