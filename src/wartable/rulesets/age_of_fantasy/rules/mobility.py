"""Rules that change how a model moves."""

from wartable.engine.rules import STATED, Rule, always, interpreted, when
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
    text="It moves through obstacles, and terrain neither slows nor harms it.",
    basis=STATED,
    clauses=[interpreted("It cannot land on what is impassable, and other units are not obstacles that it can pass.")],
    effects=[always.grant(v.IGNORES_TERRAIN), always.grant(v.IGNORES_DIFFICULT)],
    icon="wings",
)
IMMOBILE = Rule(
    "Immobile",
    text="It never moves or charges.",
    basis=STATED,
    clauses=[interpreted("So its unit can only Hold, and neither closes in nor follows up.")],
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
