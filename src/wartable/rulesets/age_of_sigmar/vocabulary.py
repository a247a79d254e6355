"""The hooks and conditions that this game's rules are written in."""

from typing import Final, Literal, NamedTuple

from msgspec import Struct

from wartable.engine.circumstances import Circumstances
from wartable.engine.rules import Condition, Effect, Hook
from wartable.toolkit import ranges


class Situation(Struct, frozen=True, cache_hash=True):
    """Of the acting unit, unless a field names the target. In a test of its leadership, it is its own target."""

    doing: Literal["shooting", "melee", "test", "other"] = "other"
    charged: bool = False
    into_combat: bool = False
    target_in_cover: bool = False
    inches: int = 0


AT_REST: Final = Situation()


def _outside_an_attack(situation: Situation) -> bool:
    return situation.doing in ("test", "other")


shooting = Condition("shooting", lambda s: s.doing == "shooting", needs="a shot", arises=_outside_an_attack)
in_melee = Condition("in-melee", lambda s: s.doing == "melee", needs="a blow in melee", arises=_outside_an_attack)
charged = Condition("charged", lambda s: s.charged, needs="a charge", arises=lambda s: s.doing in ("melee", "test"))
into_combat = Condition(
    "into-combat", lambda s: s.into_combat, needs="a target that is in a combat", arises=shooting.test
)
from_over = ranges.from_over
within = ranges.within
being_hit = Condition("being-hit", lambda s: True, defending=True)
being_shot = Condition("being-shot", shooting.test, defending=True, needs="a shot", arises=_outside_an_attack)
in_cover = Condition(
    "in-cover", lambda s: s.target_in_cover, defending=True, needs="cover", arises=lambda s: s.doing != "other"
)


class Mortals(NamedTuple):
    """The hooks of the mortal wounds that a 6 gives, on one kind of roll."""

    flat: Hook
    d3: Hook
    d6: Hook
    instead: Hook

    @classmethod
    def on(cls, roll: str) -> "Mortals":
        return cls(
            Hook(f"mortals-on-{roll}", f"a 6 to {roll} deals {{}} mortal"),
            Hook(f"d3-mortals-on-{roll}", f"a 6 to {roll} deals {{}}D3 mortal"),
            Hook(f"d6-mortals-on-{roll}", f"a 6 to {roll} deals {{}}D6 mortal"),
            Hook(f"six-to-{roll}-ends-attack", "and the attack ends"),
        )


# Attacks
ATTACKS = Hook("attacks", "{:+} attacks")
TO_HIT = Hook("to-hit", "{:+} to hit")
TO_WOUND = Hook("to-wound", "{:+} to wound")
REND = Hook("rend", "{:+} Rend")
DAMAGE = Hook("damage", "{:+} Damage")
REROLL_HIT_ONES = Hook("reroll-hit-ones", "1s to hit are rolled again")
REROLL_HITS = Hook("reroll-hits", "misses are rolled again")
REROLL_WOUND_ONES = Hook("reroll-wound-ones", "1s to wound are rolled again")
REROLL_WOUNDS = Hook("reroll-wounds", "failed wound rolls are rolled again")
EXTRA_HITS = Hook("extra-hits", "a 6 to hit scores {} more")
MORTALS_ON_HIT = Mortals.on("hit")
MORTALS_ON_WOUND = Mortals.on("wound")
NATURAL_SIXES = Hook("natural-sixes", "only a natural 6 counts as one")

# Saves
TO_SAVE = Hook("to-save", "{:+} to save", of="target")
REROLL_SAVE_ONES = Hook("reroll-save-ones", "1s to save are rolled again", of="target")
WARD = Hook("ward", "ignores damage on {}+", best=min, of="target")

# Leadership. Those that name battleshock are converted by H22.
BRAVERY = Hook("bravery", "{:+} Bravery", of="unit")
IS_MIGHTY = Hook("is-mighty", "tests on unmodified Leadership", of="unit")
IGNORES_BATTLESHOCK = Hook("ignores-battleshock", "its wounds do not count", of="unit")
HALVES_BATTLESHOCK = Hook("halves-battleshock", "each model lost to fear counts twice", of="unit")
REROLLS_BATTLESHOCK = Hook("rerolls-battleshock", "a failed test is rolled again", of="unit")
TO_BATTLESHOCK = Hook("to-battleshock", "{:+} to the battleshock roll", of="unit")
EXTRA_FLEE = Hook("extra-flee", "{} more flee on a failed test", of="unit")

# Moving and magic
MOVE = Hook("move", "{inches:+g} in of Move", of="unit")
TO_CHARGE = Hook("to-charge", "{:+} to charge", of="unit")
REROLLS_CHARGES = Hook("rerolls-charges", "a failed charge is rolled again", of="unit")
FLIES = Hook("flies", "passes over models and scenery", of="unit")
COMMANDS = Hook("commands", "commands the army", of="unit")
CASTS = Hook("casts", "may cast {} each turn", of="unit")
TO_CAST = Hook("to-cast", "{:+} to cast and unbind", of="unit")

_OF_A_TEST = (
    BRAVERY,
    IS_MIGHTY,
    IGNORES_BATTLESHOCK,
    HALVES_BATTLESHOCK,
    REROLLS_BATTLESHOCK,
    TO_BATTLESHOCK,
    EXTRA_FLEE,
)
CIRCUMSTANCES = Circumstances(
    grounds=("wood", "hill", "ruins"),
    attack_hooks=(
        TO_HIT,
        TO_WOUND,
        ATTACKS,
        REND,
        DAMAGE,
        REROLL_HIT_ONES,
        REROLL_HITS,
        REROLL_WOUND_ONES,
        REROLL_WOUNDS,
        EXTRA_HITS,
        *MORTALS_ON_HIT,
        *MORTALS_ON_WOUND,
        NATURAL_SIXES,
        TO_SAVE,
        REROLL_SAVE_ONES,
        WARD,
    ),
    own_hooks=(*_OF_A_TEST, MOVE, TO_CHARGE, REROLLS_CHARGES, TO_CAST),
)

_TESTS = [Situation("test", charge, target_in_cover=cover) for charge in (False, True) for cover in (False, True)]


def never_met(effect: Effect) -> list[Condition]:
    """Those of an effect's conditions that cannot hold when its hook is read, such as `in-melee` in a test."""
    if effect.hook.of != "unit":
        return []
    situations = _TESTS if effect.hook in _OF_A_TEST else [AT_REST]
    return [condition for condition in effect.conditions if not any(map(condition.test, situations))]
