"""The answers that a drag or a tap stands for."""

from wartable.toolkit.gestures import Chain, Follow, Gestures, Key

_PHASES = ("move", "shoot", "charge")
_RUN = Key("move", "run", warning="A unit that runs gives up shooting and charging.")


def _deed(phase: str, key: str) -> tuple[Key, Key]:
    return Key(f"{phase}-unit", "unit-{unit}"), Key(f"{phase}-deed", key)


GESTURES = Gestures(
    topics=tuple(f"{phase}-{what}" for phase in _PHASES for what in ("unit", "deed")),
    paces=(
        Chain("Move", (*_deed("move", "move"), Follow("move"))),
        Chain("Run", (*_deed("move", "move"), _RUN, Follow("move"))),
    ),
    charges=(Chain("Charge", _deed("charge", "charge-{target}")),),
    shots=(
        Chain("Shoot", _deed("shoot", "shoot-{target}")),
        *(Chain("Breathe on", _deed(phase, "breathe-{target}")) for phase in _PHASES),
    ),
)
