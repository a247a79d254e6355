"""Rules that change how a model moves."""

from wartable.engine.rules import INTERPRETED, STATED, Rule, always, when
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import vocabulary as v

FAST = Rule(
    "Fast",
    text="It Advances 2 in farther, and Rushes or Charges 4 in farther.",
    basis=STATED,
    effects=[when(v.advancing).add(v.MOVE, inches(2)), when(v.rushing_or_charging).add(v.MOVE, inches(4))],
    icon="horse",
)
SLOW = Rule(
    "Slow",
    text="It Advances 2 in less, and Rushes or Charges 4 in less.",
    basis=STATED,
    effects=[
        when(v.advancing).add(v.MOVE, inches(-2), tag="slow"),
        when(v.rushing_or_charging).add(v.MOVE, inches(-4), tag="slow"),
    ],
)
FLYING = Rule(
    "Flying",
    text="Terrain does not stop, slow or harm it, though it cannot land on what is impassable. It still goes round "
    "other units.",
    basis=INTERPRETED,
    effects=[always.grant(v.IGNORES_TERRAIN), always.grant(v.IGNORES_DIFFICULT)],
    icon="wings",
)
IMMOBILE = Rule(
    "Immobile",
    text="It stays where it is set down: it can only Hold, and it neither closes in nor follows up.",
    basis=STATED,
    shared="any",
    effects=[always.grant(v.CANNOT_MOVE)],
    icon="engine",
)
STRIDER = Rule(
    "Strider",
    text="Difficult terrain does not slow it.",
    basis=STATED,
    effects=[always.grant(v.IGNORES_DIFFICULT)],
)
