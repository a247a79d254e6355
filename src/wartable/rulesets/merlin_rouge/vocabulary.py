"""The hooks and conditions that this game's rules are written in."""

from typing import Final, Literal, get_args

from msgspec import Struct

from wartable.engine.circumstances import Circumstances
from wartable.engine.rules import Condition, Hook
from wartable.rulesets.merlin_rouge.profiles import Kind
from wartable.toolkit import ranges


class Situation(Struct, frozen=True, cache_hash=True):
    """It describes the acting unit, unless a field names the target. A unit that tests its Morale is both."""

    doing: Literal["shooting", "combat", "other"] = "other"
    charged: bool = False
    moved: bool = False
    cavalry: bool = False
    in_rough: bool = False
    stormy: bool = False
    long_range: bool = False
    target_in_cover: bool = False
    target_is_halted_cavalry: bool = False
    inches: int = 0


AT_REST: Final = Situation()

shooting = Condition("shooting", lambda s: s.doing == "shooting")
in_combat = Condition("in-combat", lambda s: s.doing == "combat")
attacking = Condition("attacking", lambda s: s.doing != "other")
charged = Condition("charged", lambda s: s.charged, needs="a charge", arises=in_combat.test)
has_moved = Condition("has-moved", lambda s: s.moved, needs="a move this turn", arises=shooting.test)
is_cavalry = Condition("is-cavalry", lambda s: s.cavalry, needs="a horse", arises=in_combat.test)
in_rough = Condition("in-rough", lambda s: s.in_rough, needs="rough ground", arises=in_combat.test)
stormy = Condition("stormy", lambda s: s.stormy, needs="a storm", arises=shooting.test)
from_over = ranges.from_over
within = ranges.within

being_hit = Condition("being-hit", lambda s: True, defending=True)
being_shot = Condition("being-shot", lambda s: s.doing == "shooting", defending=True)
in_cover = Condition("in-cover", lambda s: s.target_in_cover, defending=True, needs="cover", arises=shooting.test)
halted_cavalry = Condition(
    "halted-cavalry",
    lambda s: s.doing == "combat" and s.target_is_halted_cavalry,
    defending=True,
    needs="a horse that has not charged",
    arises=in_combat.test,
)

# Attacks
TO_HIT = Hook("to-hit", "{:+} to hit")
SHOTS_NEED = Hook("shots-need", "shots need {}")
DIE_OF_SHOTS = Hook("die-of-shots", "D{} shots")
EXTRA_SHOT_ON_SIX = Hook("extra-shot-on-six", "a 6 gives another shot")
COMBAT_DICE = Hook("combat-dice", "{:+} Combat dice")
RANDOM_DICE = Hook("random-dice", "rolls up to {} Combat dice")
FURY = Hook("fury", "+D6 Combat dice")
REROLLS_MISSES = Hook("rerolls-misses", "misses are rolled again")
REROLLS_UP_TO = Hook("rerolls-up-to", "a {} or less is rolled again")
D3_HITS_ON_SIX = Hook("d3-hits-on-six", "a 6 is D3 hits")
SAVE_AGAINST_SIX = Hook("save-against-six", "{:+} to save against a 6")
BREATHES = Hook("breathes", "3D6 hits within {} in")

# Saves
TO_SAVE = Hook("to-save", "{:+} to save")
NO_SHIELDS = Hook("no-shields", "shields do not count")
FIXED_SAVE = Hook("fixed-save", "saves on {}+, whatever the modifiers", best=min)
REROLLS_SAVES = Hook("rerolls-saves", "failed saves are rolled again")
SECOND_SAVE = Hook("second-save", "a further save on {}+", best=min)
POISON = Hook("poison", "a 1 to save costs double")
WOUNDS = Hook("wounds", "{} Wounds")
EXTRA_WOUNDS = Hook("extra-wounds", "{:+} Wounds")
HIDES = Hook("hides", "cannot be shot while still and in cover", of="unit")

# Morale
MORALE = Hook("morale", "{:+} Morale", of="unit")
TERRIFIES = Hook("terrifies", "chargers must test", of="unit")
CHARGES_WITHOUT_A_TEST = Hook("charges-without-a-test", "no test to charge", of="unit")
IGNORES_LOSSES = Hook("ignores-losses", "no test for losses", of="unit")

# Moving
MOVE = Hook("move", "{inches:+g} in of Movement")
OWN_MOVE = Hook("own-move", "moves {inches:g} in")
HALF_MOVE = Hook("half-move", "half Movement")
CANNOT_MOVE = Hook("cannot-move", "cannot Move", of="unit")
CANNOT_RUN = Hook("cannot-run", "cannot Run", of="unit")
CANNOT_SHOOT = Hook("cannot-shoot", "cannot Shoot", of="unit")
CANNOT_CHARGE = Hook("cannot-charge", "cannot Charge", of="unit")
TOO_AFRAID_TO_CHARGE = Hook("too-afraid-to-charge", "cannot Charge, or only half as far if Reckless", of="unit")
EXTRA_CHARGE_DIE = Hook("extra-charge-die", "rolls three dice and drops the lowest", of="unit")
SURE_FOOTED = Hook("sure-footed", "not slowed by the ground", of="unit")
FLIES = Hook("flies", "passes over everything", of="unit")
CONTROLLED = Hook("controlled", "the caster directs its move", of="unit")
AMBUSHES = Hook("ambushes", "may arrive from turn 2", of="unit")
CAN_BE_RAISED = Hook("can-be-raised", "may be raised or summoned", of="unit")
BASE_SIZE = Hook("base-size", "a base of {} in")
CASTING_DICE = Hook("casting-dice", "{}D6 a turn")

CIRCUMSTANCES = Circumstances(
    grounds=("wood", "hill", "ruins", "rough"),
    keywords=tuple(kind.title() for kind in get_args(Kind)),
    attack_hooks=(
        TO_HIT,
        SHOTS_NEED,
        EXTRA_SHOT_ON_SIX,
        COMBAT_DICE,
        REROLLS_MISSES,
        REROLLS_UP_TO,
        D3_HITS_ON_SIX,
        SAVE_AGAINST_SIX,
        TO_SAVE,
        NO_SHIELDS,
        FIXED_SAVE,
        REROLLS_SAVES,
        SECOND_SAVE,
        POISON,
    ),
    own_hooks=(MORALE, IGNORES_LOSSES, CHARGES_WITHOUT_A_TEST, MOVE),
)

# Tags by which modifiers are cancelled
ROUGH: Final = "rough"
HALTED: Final = "halted"

RESERVE: Final = "reserve"
THIS_TURN: Final = "this turn"
