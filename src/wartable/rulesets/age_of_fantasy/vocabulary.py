"""The hooks, conditions and moments that this game's rules are written in."""

from collections.abc import Callable
from typing import Final, Literal

from msgspec import Struct

from wartable.engine.circumstances import Circumstances
from wartable.engine.play import Play
from wartable.engine.prompts import Choice
from wartable.engine.records import UnitId
from wartable.engine.rules import Condition, Hook, Moment, NumberedCondition
from wartable.engine.steps import Step
from wartable.toolkit import ranges

Doing = Literal["shooting", "melee", "spell", "advance", "rush", "charge", "other"]


class Situation(Struct, frozen=True, cache_hash=True):
    """What the acting unit is doing. `inches` is the length of its shot or charge, rounded up.

    The last five fields are filled in only if some rule depends on them, so that other attacks share a cached result.
    """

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
    long_shot: bool = False
    target_halved: bool = False
    target_fatigued: bool = False
    target_moved_this_round: bool = False
    target_near_terrain: bool = False


AT_REST: Final = Situation()

FAR_SHOT: Final = 9
FAR_CHARGE: Final = 6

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
far = Condition(
    "far",
    lambda s: s.inches > (FAR_CHARGE if s.charging else FAR_SHOT),
    needs=f"a shot from over {FAR_SHOT} in or a charge from over {FAR_CHARGE} in",
    arises=attacking.test,
)
long_shot = Condition("long-shot", lambda s: s.long_shot, needs="over half its range", arises=shooting.test)
target_strong = Condition("target-strong", lambda s: not s.target_halved, needs="a target above half strength")
target_weary = Condition("target-weary", lambda s: s.target_fatigued, needs="a Shaken or fatigued target")
target_near_terrain = Condition(
    "target-near-terrain", lambda s: s.target_near_terrain, needs="a target that is mostly within 1 in of terrain"
)

# Conditions on what is done to the bearer
being_hurt = Condition("being-hurt", lambda s: True, defending=True)
being_shot = Condition("being-shot", lambda s: s.doing == "shooting", defending=True)
being_struck = Condition("being-struck", lambda s: s.doing == "melee", defending=True)
being_charged = Condition("being-charged", lambda s: s.doing == "charge", defending=True)
by_a_spell = Condition("by-a-spell", lambda s: s.doing == "spell", defending=True, needs="a spell")
unmoved = Condition("unmoved", lambda s: not s.target_moved, defending=True, needs="its unit to stay still")
unmoved_this_round = Condition(
    "unmoved-this-round", lambda s: not s.target_moved_this_round, defending=True, needs="its unit to stay still"
)
fresh = Condition("fresh", lambda s: not s.target_fatigued, defending=True, needs="its unit not to be fatigued")
in_cover = Condition("in-cover", lambda s: s.in_cover, defending=True, needs="cover")
screened = Condition("screened", lambda s: s.screened, defending=True, needs="a screen", arises=shooting.test)

from_over = NumberedCondition(
    "from-over", lambda s, inches: s.inches > inches, needs="over {} in", arises=attacking.test
)
within = ranges.within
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
REROLL_BLOCKED_FOURS = Hook("reroll-blocked-fours", "4s that block are rolled again")
REROLL_BLOCKED_FIVES = Hook("reroll-blocked-fives", "5s that block are rolled again")
WOUNDS_ON_ONE = Hook("extra-wounds-on-one", "each 1 to block costs {} more")
WOUNDS_ON_TWO = Hook("extra-wounds-on-two", "each 2 that fails to block costs {} more")
MORALE_WOUNDS_ON_ONE = Hook("morale-wounds-on-one", "each 1 to block counts as {} more wounds, for morale alone")
WOUNDS_ON_SIX = Hook("extra-wounds-on-six", "each 6 to hit that is not blocked costs {} more")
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
LASHING_DICE = Hook("lashing-dice", "{} dice before its blows, which wound on 4+")
LIMITED = Hook("limited", "used once in a battle")
STRAFES = Hook("strafes", "used only on a unit that it moves through")
SHOOTS_AFTER_RUSHING = Hook("shoots-after-rushing", "can shoot after a Rush")
IMPACT_DENIED = Hook("impact-denied", "the charger loses {} Impact die")
BRACE = Hook("brace", "the charger loses {} Impact dice")
PARRY_DICE = Hook("parry-dice", "{} for each bearer, and a 6 cancels a hit")
STRIKES_LAST = Hook("strikes-last", "strikes after the defender")
ASSAULTS = Hook("assaults", "strikes in melee as well")
CANNOT_SHOOT = Hook("cannot-shoot", "cannot shoot")
MUST_ATTACK = Hook("must-attack", "must attack the nearest enemy that it can")
ATTACKS_ON_BLOCKED_ONE = Hook("extra-attacks-on-blocked-one", "each 1 to block gives {} more to attack with")
MORE_ATTACKS = Hook("more-attacks", "{} more attacks for its best melee weapon")
BACKFIRES = Hook("backfires", "each 1 to hit costs its own unit {}")
BACKFIRES_IN_FULL = Hook("backfires-in-full", "Blast and Deadly multiply its own wounds too")
RETALIATES = Hook("retaliates", "{} back for each wound that it takes in melee")
HITS_ON_DYING = Hook("hits-on-dying", "{} back if it is killed in melee")
CROSSING_DICE = Hook("crossing-dice", "{} dice at a unit that it moves through, which wound on a 6")
PARTING_DICE = Hook("parting-dice", "{} dice as it leaves a melee, which wound on a 6")
SURPRISE_DICE = Hook("surprise-dice", "{} dice as it first activates, which hit on 2+ at AP(1)")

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
STANDS_AT_A_COST = Hook("stands-at-a-cost", "passes a failed test, at a die for each wound left", of="unit")
REANIMATES_ON = Hook("reanimates-on", "gets each lost wound back on {}+ as it activates", best=min, of="unit")
RETURNS = Hook("returns", "comes again once, within {inches:g} in of an edge", of="unit")
AVENGED = Hook("avenged", "its friends have {:+} to hit whoever destroys its unit")
UNIQUE = Hook("unique", "an army has only one")
SPLITS = Hook("splits", "leaves another unit when it is destroyed")
SPAWNS = Hook("spawns", "brings another unit forth")

# Moving
MOVE = Hook("move", "{inches:+g} in of movement")
CANNOT_MOVE = Hook("cannot-move", "cannot move")
CANNOT_RUSH = Hook("cannot-rush", "can only Hold or Advance")
IGNORES_DIFFICULT = Hook("ignores-difficult", "not slowed by difficult ground")
IGNORES_TERRAIN = Hook("ignores-terrain", "ignores terrain")
PASSES_UNITS = Hook("passes-units", "moves through other units")
BLINKS = Hook("blinks", "can be placed {inches:g} in away, once an activation")
LEAPS = Hook("leaps", "can be placed up to {inches:g} in away by a D3, as it activates")
LEAP_DICE = Hook("leap-dice", "leaps by {} D3")
LEAPS_ON_FOOT = Hook("leaps-on-foot", "its leap is an ordinary move")
SETS_OUT = Hook("sets-out", "can be placed {inches:g} in away once it has deployed")
WITHDRAWS = Hook("withdraws", "can then move {inches:g} in, once a round")
DELAYS = Hook("delays", "can pass once a round, if the enemy has more units left to activate", of="unit")
AMBUSH_DISTANCE = Hook("ambush-distance", "ambushes over {inches:g} in from the enemy", best=min, of="unit")
REPELS_AMBUSH = Hook("repels-ambush", "ambushers keep over {inches:g} in away", of="unit")
VANISHES = Hook("vanishes", "can go back into ambush once, as its activation ends", of="unit")
REDEPLOYS = Hook("redeploys", "lets {} friendly units deploy again")
COORDINATES = Hook("coordinates", "a friend within {inches:g} in can activate next")

# Magic and powers
TOKENS_TO_LEND = Hook("tokens-to-lend", "gains {} a round, for casters within 12 in to spend")
CONDUCTS = Hook("conducts", "casters within {inches:g} in can cast from its place, at +1")
CASTS_TOGETHER = Hook("casts-together", "one of its bearers casts for them all")
RELAYS = Hook("relays", "a hero's powers reach between such units up to {inches:g} in apart")

CIRCUMSTANCES = Circumstances(
    grounds=("wood", "hill", "crag", "ruins", "field", "swamp", "river", "bridge"),
    attack_hooks=(
        TO_HIT,
        QUALITY,
        ONLY_SIXES_HIT,
        EXTRA_HITS_ON_SIX,
        EXTRA_HITS_ON_FIVE,
        EXTRA_ATTACKS_ON_SIX,
        EXTRA_ATTACKS_ON_FIVE,
        ARMOUR_PIERCING,
        PIERCING_ON_SIX,
        MORE_PIERCING_ON_SIX,
        PIERCING_TAKEN,
        HITS_PER_HIT,
        WOUNDS_PER_WOUND,
        TO_BLOCK,
        DEFENSE,
        REROLL_BLOCKED_SIXES,
        REROLL_BLOCKED_FIVES,
        REROLL_BLOCKED_FOURS,
        WOUNDS_ON_ONE,
        WOUNDS_ON_TWO,
        MORALE_WOUNDS_ON_ONE,
        WOUNDS_ON_SIX,
        IGNORES_REGENERATION,
        WARDS_ON,
        REGENERATES_ON,
        TO_REGENERATE,
    ),
    own_hooks=(TO_MORALE, SECOND_CHANCE_ON, MELEE_SCORE, STRIKES_FIRST, MOVE, RANGE, TO_CAST),
)

# Tags by which modifiers are cancelled
COVER: Final = "cover"
OBSTRUCTION: Final = "obstruction"

DEPLOYING: Moment[Choice[Step]] = Moment("deploying")
"""Other ways for a unit to deploy."""
DEPLOYED: Moment[Step] = Moment("deployed")
LINES_FORMED: Moment[Step] = Moment("lines-formed")
"""All have deployed but those that were set aside."""
ARMIES_DEPLOYED: Moment[Step] = Moment("armies-deployed")
ROUND_STARTS: Moment[Step] = Moment("round-starts")
CHOOSING: Moment[Choice[Step]] = Moment("choosing")
"""What a side, given by its index, could do in place of activating a unit."""
ACTIVATING: Moment[Step] = Moment("activating")
ACTING: Moment[Choice[Step]] = Moment("acting")
"""Other actions that a unit could take."""
AFTER_MOVING: Moment[Step] = Moment("after-moving")
CROSSING: Moment[Callable[[tuple[UnitId, ...]], Step]] = Moment("crossing")
"""What a unit does to the enemies that it has just moved through."""
CLOSED_IN: Moment[Step] = Moment("closed-in")
"""A unit is about to fight, and all have taken their places."""
ATTACKING: Moment[Callable[[Play, UnitId, Doing], None]] = Moment("attacking")
"""What is settled before a unit's dice are rolled, given its target and the kind of attack."""
HAS_SHOT: Moment[Step] = Moment("has-shot")
HAS_FOUGHT: Moment[Step] = Moment("has-fought")
HAS_ACTIVATED: Moment[Step] = Moment("has-activated")
MODELS_LOST: Moment[Step] = Moment("models-lost")

RESERVE: Final = "reserve"
SCOUTING: Final = "scouting"
ABOARD: Final = "aboard"
UNBORN: Final = "unborn"

# How long an effect lasts.
THIS_ACTIVATION: Final = "this activation"
THIS_ATTACK: Final = "this attack"
THIS_ROUND: Final = "this round"
NEXT_ACTIVATION: Final = "until it activates"
FOR_GOOD: Final = "for the battle"
WHILE_THERE: Final = "while it stays there"
IN_USE: Final = "for this action"
"""A one-use grant that has had its effect."""
# An effect with one of these three is a mark: the unit's attackers have the rule, and the unit does not.
MARKED: Final = "until it is attacked"
MARK_IN_USE: Final = "for this attack on it"
MARKED_FOR_GOOD: Final = "for every attack on it"
# An effect with one of these two names a weapon that is out of use.
USED_UP: Final = "used up"
HELD_BACK: Final = "held back"
