"""The answers that a drag or a tap stands for."""

from wartable.toolkit.gestures import Chain, Close, Follow, Gestures, Key

_MOVER = Key("movement-unit", "unit-{unit}")
_SHOOTER = Key("shooting-unit", "unit-{unit}")
_CHARGER = Key("charge-unit", "unit-{unit}")
_GO_IN = (Key("charge-at", "charge-{target}"), Close("charge-move"))

GESTURES = Gestures(
    topics=("movement-unit", "shooting-unit", "charge-unit", "charge"),
    paces=(
        Chain("Move", (_MOVER, Follow("move"))),
        Chain(
            "Run",
            (_MOVER, Key("move", "run", warning="A unit that runs gives up shooting and charging."), Follow("move")),
        ),
    ),
    charges=(
        Chain("Charge", (_CHARGER, Key("charge", "charge-{target}"), *_GO_IN)),
        # In the standard game the target is named after the roll.
        Chain("Charge", (_CHARGER, Key("charge", "roll"), *_GO_IN)),
    ),
    shots=(Chain("Shoot", (_SHOOTER, Key("target", "unit-{target}", repeats=True))),),
)
