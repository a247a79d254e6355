"""The hooks, conditions and moments that this game's rules are written in."""

from typing import Final, Literal

from msgspec import Struct

from wartable.engine.play import Step
from wartable.engine.prompts import Choice
from wartable.engine.rules import Condition, Hook, Moment

Doing = Literal["shooting", "melee", "spell", "advance", "rush", "charge", "other"]


class Situation(Struct, frozen=True, cache_hash=True):
    """What the acting unit is doing. `inches` is the distance to its target, rounded up."""

    doing: Doing = "other"
    charging: bool = False
    moved: bool = False
    fatigued: bool = False
    inches: int = 0
    target_moved: bool = False
    in_cover: bool = False
    screened: bool = False


AT_REST: Final = Situation()

# Conditions on the bearer's own actions
shooting = Condition("shooting", lambda s: s.doing == "shooting")
in_melee = Condition("in-melee", lambda s: s.doing == "melee")
attacking = Condition("attacking", lambda s: s.doing in ("shooting", "melee"))
charging = Condition("charging", lambda s: s.charging)
has_moved = Condition("has-moved", lambda s: s.moved)
holding_still = Condition("holding-still", lambda s: not s.moved)
fatigued = Condition("fatigued", lambda s: s.fatigued)
advancing = Condition("advancing", lambda s: s.doing == "advance")
rushing_or_charging = Condition("rushing-or-charging", lambda s: s.doing in ("rush", "charge"))
taking_a_move_action = Condition("taking-a-move-action", lambda s: s.doing in ("advance", "rush", "charge"))

# Conditions on what is done to the bearer
being_hurt = Condition("being-hurt", lambda s: True, defending=True)
being_shot = Condition("being-shot", lambda s: s.doing == "shooting", defending=True)
unmoved = Condition("unmoved", lambda s: not s.target_moved, defending=True)
in_cover = Condition("in-cover", lambda s: s.in_cover, defending=True)
screened = Condition("screened", lambda s: s.screened, defending=True)


def from_over(inches: int) -> Condition:
    return Condition(f"from-over({inches})", lambda s: s.inches > inches)


# Attacks
QUALITY = Hook("quality", "Quality {}+", best=min)
TO_HIT = Hook("to-hit", "{:+} to hit")
ONLY_SIXES_HIT = Hook("only-sixes-hit", "only 6s hit")
EXTRA_HITS_ON_SIX = Hook("extra-hits-on-six", "each 6 to hit scores {} more")
ARMOUR_PIERCING = Hook("armour-piercing", "-{} to block")
PIERCING_ON_SIX = Hook("piercing-on-six", "6s to hit have AP({})")
HITS_PER_HIT = Hook("hits-per-hit", "each hit counts {} times")
WOUNDS_PER_WOUND = Hook("wounds-per-wound", "each wound counts {} times, on one model")
TO_BLOCK = Hook("to-block", "{:+} to block")
REROLL_BLOCKED_SIXES = Hook("reroll-blocked-sixes", "6s to block are rolled again")
REGENERATES_ON = Hook("regenerates-on", "ignores wounds on {}+", best=min)
TO_REGENERATE = Hook("to-regenerate", "{:+} to regenerate")
RANGE = Hook("range", "{inches:+g} in of range")
NEEDS_NO_SIGHT = Hook("needs-no-sight", "needs no line of sight")
PICKS_A_MODEL = Hook("picks-a-model", "picks its victim")
STRIKES_FIRST = Hook("strikes-first", "strikes before the charger")
IMPACT_DICE = Hook("impact-dice", "{} for each model that charges")
IMPACT_DENIED = Hook("impact-denied", "the charger loses {} Impact die")

# Standing firm
WOUNDS = Hook("wounds", "takes {} wounds to kill")
JOINS_UP_TO = Hook("joins-up-to", "leads its unit and is wounded last")
MELEE_SCORE = Hook("melee-score", "{:+} to the melee result")
TO_MORALE = Hook("to-morale", "{:+} to morale")
SECOND_CHANCE_ON = Hook("second-chance-on", "a failed test is saved on {}+", best=min)

# Moving
MOVE = Hook("move", "{inches:+g} in of movement")
CANNOT_MOVE = Hook("cannot-move", "cannot move")
IGNORES_DIFFICULT = Hook("ignores-difficult", "not slowed by difficult ground")
IGNORES_TERRAIN = Hook("ignores-terrain", "ignores terrain")

# Tags by which modifiers are cancelled
COVER: Final = "cover"
OBSTRUCTION: Final = "obstruction"

DEPLOYING: Moment[Choice[Step]] = Moment("deploying")
"""Other ways for a unit to deploy."""
ARMIES_DEPLOYED: Moment[Step] = Moment("armies-deployed")
ROUND_STARTS: Moment[Step] = Moment("round-starts")
ACTING: Moment[Choice[Step]] = Moment("acting")
"""Other actions that a unit could take."""
AFTER_MOVING: Moment[Step] = Moment("after-moving")
MODELS_LOST: Moment[Step] = Moment("models-lost")

RESERVE: Final = "reserve"
SCOUTING: Final = "scouting"
ABOARD: Final = "aboard"
