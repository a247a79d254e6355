"""The hooks and conditions that this game's rules are written in."""

from typing import Final, Literal

from msgspec import Struct

from wartable.engine.circumstances import Circumstances
from wartable.engine.rules import Condition, Effect, Hook
from wartable.toolkit import ranges


class Situation(Struct, frozen=True, cache_hash=True):
    doing: Literal["melee", "shooting", "other"] = "other"
    charged: bool = False
    has_elevation: bool = False
    from_the_front: bool = True
    target_in_cover: bool = False
    inches: int = 0


AT_REST: Final = Situation()
BREATHING: Final = Situation("shooting")

in_melee = Condition("in-melee", lambda s: s.doing == "melee")
charged = Condition("charged", lambda s: s.charged, needs="a charge", arises=in_melee.test)
has_elevation = Condition("has-elevation", lambda s: s.has_elevation, needs="superior elevation", arises=in_melee.test)
shooting = Condition("shooting", lambda s: s.doing == "shooting")
from_over = ranges.from_over
within = ranges.within
being_hit = Condition("being-hit", lambda s: True, defending=True)
hit_from_the_front = Condition(
    "hit-from-the-front", lambda s: s.from_the_front, defending=True, needs="an attack from the front"
)
shot_in_cover = Condition(
    "shot-in-cover",
    lambda s: s.doing == "shooting" and s.target_in_cover,
    defending=True,
    needs="cover",
    arises=shooting.test,
)

TO_HIT = Hook("to-hit", "{:+} to hit")
TO_SAVE = Hook("to-save", "{:+} to save")
STRIKES_FIRST = Hook("strikes-first", "strikes first")
CRUSHES = Hook("crushes", "halves armor")
MOUNT_STRIKES = Hook("mount-strikes", "the mount strikes at Fighting Value {}")
MISSILE_RANGE = Hook("missile-range", "range {} in")
SHOOTS_AFTER_HALVES = Hook("shoots-after-halves", "shoots after {} halves of a move")
MOUNTED = Hook("mounted", "mounted")
FLIES = Hook("flies", "flies")
JUMPS = Hook("jumps", "jumps obstacles")
ENTANGLED = Hook("entangled", "half a move, and no charge")
LEADS = Hook("leads", "commands")
FRIGHTENS = Hook("frightens", "frightens those it touches")
TO_MORALE = Hook("to-morale", "{:+} to morale")
NEVER_CHECKS = Hook("never-checks", "never checks morale")
BREATH_FRIGHTENS = Hook("breath-frightens", "a morale check at -2")
BREATH_KILLS = Hook("breath-kills", "save or die")
LIGHTNING = Hook("lightning", "Missile Value {}, and halves armor")
CONTROLS_MINDS_ON = Hook("controls-minds-on", "works on 1-{}")
WIZARD_LEVEL = Hook("wizard-level", "level {}")

CIRCUMSTANCES = Circumstances(
    grounds=("wood", "hill", "rough", "graveyard"),
    keywords=("Hero", "Creature", "Mounted"),
    attack_hooks=(TO_HIT, TO_SAVE),
    own_hooks=(TO_MORALE, NEVER_CHECKS, STRIKES_FIRST, MISSILE_RANGE, BREATH_FRIGHTENS, BREATH_KILLS),
)

VOID: Final = "void"
FELLED: Final = "felled"
THIS_TURN: Final = "this turn"

_OF_AN_ATTACK = (TO_HIT, TO_SAVE, MOUNT_STRIKES, LIGHTNING)
_BREATHS = (BREATH_FRIGHTENS, BREATH_KILLS)


def never_met(effect: Effect) -> list[Condition]:
    """Those of an effect's conditions that cannot hold when its hook is read, which is mostly outside any attack."""
    if effect.hook in _OF_AN_ATTACK:
        return []
    if effect.hook is CRUSHES and effect.operation == "at_most":  # a condition can blunt a Crusher, but not grant one
        return []
    situation = BREATHING if effect.hook in _BREATHS else AT_REST
    return [condition for condition in effect.conditions if condition.defending or not condition.test(situation)]
