"""The answers that a drag or a tap stands for."""

from wartable.toolkit.gestures import Chain, Close, Follow, Gestures, Key

_ACTIVATE = Key("activate", "unit-{unit}")
_HOLD = Key("action", "hold")
_SHOOT = Key("target", "unit-{target}", repeats=True)
_NO_SPELL = Key("spell", "none", warning="It casts no spell. To cast first, move it without picking a target.")
_NO_ABILITY = Key("ability", "none", warning="It uses no special rule. To use one, move it without picking a target.")

GESTURES = Gestures(
    topics=("activate", "action"),
    stay=Chain("Hold", (_ACTIVATE, _HOLD)),
    paces=(
        Chain("Advance", (_ACTIVATE, Key("action", "advance"), Follow("move"))),
        Chain("Rush", (_ACTIVATE, Key("action", "rush"), Follow("move"))),
    ),
    charges=(Chain("Charge", (_ACTIVATE, Key("action", "charge-{target}"), Close("charge"))),),
    shots=(Chain("Shoot", (_ACTIVATE, _HOLD, _SHOOT)),),
    then_shoot=(_NO_SPELL, _NO_ABILITY, _SHOOT),
)
