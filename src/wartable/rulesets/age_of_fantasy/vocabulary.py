"""The hooks, conditions and moments that this game's rules are written in."""

from typing import Final, Literal

from msgspec import Struct

from wartable.engine.prompts import Choice
from wartable.engine.rules import Condition, Hook, Moment, NumberedCondition
from wartable.engine.steps import Step

Doing = Literal["shooting", "melee", "spell", "advance", "rush", "charge", "other"]


class Situation(Struct, frozen=True, cache_hash=True):
    """What the acting unit is doing. `inches` is the length of its shot or charge, rounded up."""

    doing: Doing = "other"
    charging: bool = False
    moved: bool = False
    fatigued: bool = False
    inches: int = 0
    target_moved: bool = False
    in_cover: bool = False
    screened: bool = False
    target_tough: int = 1
    target_defense: int = 6


AT_REST: Final = Situation()

# Conditions on the bearer's own actions
shooting = Condition("shooting", lambda s: s.doing == "shooting")
in_melee = Condition("in-melee", lambda s: s.doing == "melee")
attacking = Condition("attacking", lambda s: s.doing in ("shooting", "melee"))
after_an_attack = Condition("after-an-attack", attacking.test, needs="a test that shots or blows caused")
"""For a morale test: shots or blows caused it."""
charging = Condition("charging", lambda s: s.charging, needs="a charge", arises=in_melee.test)
has_moved = Condition("has-moved", lambda s: s.moved, needs="its unit to have moved", arises=shooting.test)
holding_still = Condition("holding-still", lambda s: not s.moved, needs="its unit to stay still", arises=shooting.test)
fatigued = Condition("fatigued", lambda s: s.fatigued, needs="fatigue", arises=in_melee.test)
advancing = Condition("advancing", lambda s: s.doing == "advance")
rushing_or_charging = Condition("rushing-or-charging", lambda s: s.doing in ("rush", "charge"))
rushing = Condition("rushing", lambda s: s.doing == "rush")
making_a_charge = Condition("making-a-charge", lambda s: s.doing == "charge")
taking_a_move_action = Condition("taking-a-move-action", lambda s: s.doing in ("advance", "rush", "charge"))

# Conditions on what is done to the bearer
being_hurt = Condition("being-hurt", lambda s: True, defending=True)
being_shot = Condition("being-shot", lambda s: s.doing == "shooting", defending=True)
being_struck = Condition("being-struck", lambda s: s.doing == "melee", defending=True)
being_charged = Condition("being-charged", lambda s: s.doing == "charge", defending=True)
by_a_spell = Condition("by-a-spell", lambda s: s.doing == "spell", defending=True, needs="a spell")
unmoved = Condition("unmoved", lambda s: not s.target_moved, defending=True, needs="its unit to stay still")
in_cover = Condition("in-cover", lambda s: s.in_cover, defending=True, needs="cover")
screened = Condition("screened", lambda s: s.screened, defending=True, needs="a screen", arises=shooting.test)

from_over = NumberedCondition(
    "from-over", lambda s, inches: s.inches > inches, needs="over {} in", arises=attacking.test
)
target_tough = NumberedCondition(
    "target-tough", lambda s, wounds: s.target_tough >= wounds, needs="a target of Tough({}) or more"
)
target_defense = NumberedCondition(
    "target-defense", lambda s, defense: s.target_defense <= defense, needs="a target of Defense {}+ or better"
)

# Attacks
QUALITY = Hook("quality", "Quality {}+", best=min)
TO_HIT = Hook("to-hit", "{:+} to hit")
ONLY_SIXES_HIT = Hook("only-sixes-hit", "only 6s hit")
EXTRA_HITS_ON_SIX = Hook("extra-hits-on-six", "each 6 to hit scores {} more")
EXTRA_HITS_ON_FIVE = Hook("extra-hits-on-five", "each 5 that hits scores {} more")
EXTRA_ATTACKS_ON_SIX = Hook("extra-attacks-on-six", "each 6 to hit rolls {} more")
EXTRA_ATTACKS_ON_FIVE = Hook("extra-attacks-on-five", "each 5 that hits rolls {} more")
ARMOUR_PIERCING = Hook("armour-piercing", "-{} to block")
PIERCING_ON_SIX = Hook("piercing-on-six", "6s to hit have AP({})")
MORE_PIERCING_ON_SIX = Hook("more-piercing-on-six", "6s to hit have {:+} AP")
PIERCING_TAKEN = Hook("piercing-taken", "{:+} AP, but not below 0")
DEFENSE = Hook("defense", "Defense {}+", best=min, of="target")
HITS_PER_HIT = Hook("hits-per-hit", "each hit counts {} times")
WOUNDS_PER_WOUND = Hook("wounds-per-wound", "each wound counts {} times, on one model")
TO_BLOCK = Hook("to-block", "{:+} to block")
REROLL_BLOCKED_SIXES = Hook("reroll-blocked-sixes", "6s to block are rolled again")
REROLL_BLOCKED_FIVES = Hook("reroll-blocked-fives", "5s that block are rolled again")
WOUNDS_ON_ONE = Hook("extra-wounds-on-one", "each 1 to block costs {} more")
WOUNDS_ON_TWO = Hook("extra-wounds-on-two", "each 2 that fails to block costs {} more")
IGNORES_REGENERATION = Hook("ignores-regeneration", "its wounds are not regenerated")
WARDS_ON = Hook("wards-on", "ignores wounds on {}+", best=min, of="target")
REGENERATES_ON = Hook("regenerates-on", "ignores wounds on {}+", best=min)
TO_REGENERATE = Hook("to-regenerate", "{:+} to regenerate")
RANGE = Hook("range", "{inches:+g} in of range")
NEEDS_NO_SIGHT = Hook("needs-no-sight", "needs no line of sight")
PICKS_A_MODEL = Hook("picks-a-model", "picks its victim")
STRIKES_FIRST = Hook("strikes-first", "strikes before the charger")
IMPACT_DICE = Hook("impact-dice", "{} for each model that charges")
HEAVY_IMPACT_DICE = Hook("heavy-impact-dice", "{} Impact dice, at AP(1)")
RAVAGE_DICE = Hook("ravage-dice", "{} dice that wound on a 6")
LIMITED = Hook("limited", "used once in a battle")
STRAFES = Hook("strafes", "used only on a unit that it moves through")
SHOOTS_AFTER_RUSHING = Hook("shoots-after-rushing", "can shoot after a Rush")
IMPACT_DENIED = Hook("impact-denied", "the charger loses {} Impact die")

# Spells
TO_CAST = Hook("to-cast", "{:+} to cast")
IN_DIFFICULT = Hook("in-difficult-terrain", "counts as being in difficult terrain", of="unit")
IN_DANGEROUS = Hook("in-dangerous-terrain", "counts as being in dangerous terrain", of="unit")

# Standing firm
WOUNDS = Hook("wounds", "takes {} wounds to kill")
JOINS_UP_TO = Hook("joins-up-to", "leads its unit and is wounded last")
MELEE_SCORE = Hook("melee-score", "{:+} to the melee result")
TO_MORALE = Hook("to-morale", "{:+} to morale", of="unit")
SECOND_CHANCE_ON = Hook("second-chance-on", "a failed test is saved on {}+", best=min, of="unit")
RALLIES_ON = Hook("rallies-on", "stops being Shaken on {}+ as a round begins", best=min, of="unit")
UNIQUE = Hook("unique", "an army has only one")
SPLITS = Hook("splits", "leaves another unit when it is destroyed")
SPAWNS = Hook("spawns", "brings another unit forth")

# Moving
MOVE = Hook("move", "{inches:+g} in of movement")
CANNOT_MOVE = Hook("cannot-move", "cannot move")
IGNORES_DIFFICULT = Hook("ignores-difficult", "not slowed by difficult ground")
IGNORES_TERRAIN = Hook("ignores-terrain", "ignores terrain")
PASSES_UNITS = Hook("passes-units", "moves through other units")
BLINKS = Hook("blinks", "can be placed {inches:g} in away, once an activation")
LEAPS = Hook("leaps", "can be placed up to {inches:g} in away by a D3, as it activates")
SETS_OUT = Hook("sets-out", "can be placed {inches:g} in away once it has deployed")
WITHDRAWS = Hook("withdraws", "can then move {inches:g} in, once a round")
DELAYS = Hook("delays", "can pass once a round, if the enemy has more units left to activate", of="unit")
AMBUSH_DISTANCE = Hook("ambush-distance", "ambushes over {inches:g} in from the enemy", best=min, of="unit")
REPELS_AMBUSH = Hook("repels-ambush", "ambushers keep over {inches:g} in away", of="unit")

# Tags by which modifiers are cancelled
COVER: Final = "cover"
OBSTRUCTION: Final = "obstruction"

DEPLOYING: Moment[Choice[Step]] = Moment("deploying")
"""Other ways for a unit to deploy."""
DEPLOYED: Moment[Step] = Moment("deployed")
ARMIES_DEPLOYED: Moment[Step] = Moment("armies-deployed")
ROUND_STARTS: Moment[Step] = Moment("round-starts")
CHOOSING: Moment[Choice[Step]] = Moment("choosing")
"""What a side, given by its index, could do in place of activating a unit."""
ACTIVATING: Moment[Step] = Moment("activating")
ACTING: Moment[Choice[Step]] = Moment("acting")
"""Other actions that a unit could take."""
AFTER_MOVING: Moment[Step] = Moment("after-moving")
HAS_SHOT: Moment[Step] = Moment("has-shot")
HAS_FOUGHT: Moment[Step] = Moment("has-fought")
MODELS_LOST: Moment[Step] = Moment("models-lost")

RESERVE: Final = "reserve"
SCOUTING: Final = "scouting"
ABOARD: Final = "aboard"
UNBORN: Final = "unborn"

# How long an effect lasts.
THIS_ACTIVATION: Final = "this activation"
THIS_ATTACK: Final = "this attack"
IN_USE: Final = "for this action"
"""A one-use grant that has had its effect."""
# These two are no rules of the unit's own, but are lent to its attackers.
MARKED: Final = "until it is attacked"
MARK_IN_USE: Final = "for this attack on it"
# These two name a weapon that is out of use.
USED_UP: Final = "used up"
HELD_BACK: Final = "held back"
