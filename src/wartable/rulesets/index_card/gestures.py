"""What a drag stands for. One prompt moves all the figures, so no gesture needs a chain of answers."""

from wartable.toolkit.gestures import Gestures

GESTURES = Gestures(ramp="ramp")
