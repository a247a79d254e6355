"""What one unit could do to another in a turn, with a volley and a charge, by the gap between them."""

import math
from functools import lru_cache

from wartable.geometry.lengths import INCH, Length, whole_inches
from wartable.rulesets.age_of_sigmar import charging
from wartable.rulesets.age_of_sigmar.engagement import BASED
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.tactics import evaluation
from wartable.rulesets.age_of_sigmar.tactics.evaluation import Valued
from wartable.toolkit.options import FrozenOptions

VOLLEY_STEP = 3 * INCH
"""Volleys are valued at gaps this far apart."""


class Threat:
    """It takes the target to be fresh when the charge comes. Beyond its `reach` it gains nothing.

    Make one with `threat`, so that equal ones are shared, with all that they have worked out.
    """

    def __init__(
        self,
        own: Valued,
        radius: float,
        target: Valued,
        target_is_engaged: bool,
        charge_range: Length,
        options: FrozenOptions,
    ) -> None:
        self._own = own
        self._width = 2 * radius
        self._target = target
        self._share_of_its_blows = 0.5 if target_is_engaged else 1
        self._options = options
        locked = target_is_engaged and house.in_force(dict(options), "charges")
        self._range = -1 if locked else own.troop.longest_range or -1
        self._charge_range = charge_range
        self._volleys: dict[int, float] = {}
        self._charges: dict[int, float] = {}
        self.reach = max(self._range, charge_range)

    def gain(self, gap: float, *, sees: bool = True) -> float:
        gain = 0.0
        if sees and gap <= self._range:
            steps = math.ceil(gap / VOLLEY_STEP)
            if steps not in self._volleys:
                self._volleys[steps] = evaluation.volley(self._own.troop, self._target, 3 * steps - 2, self._options)
            share_in_range = min(1.0, 0.4 + (self._range - gap) / self._width)
            gain = share_in_range * self._volleys[steps]
        if gap <= self._charge_range:
            roll = whole_inches(gap + INCH - BASED)
            if roll not in self._charges:
                self._charges[roll] = self._charge(gap)
            gain += self._charges[roll]
        return gain

    def _charge(self, gap: float) -> float:
        dealt, taken = evaluation.fight(self._own, self._target, self._options, charged=True, braced=True)
        worth = max(0.0, dealt - 0.8 * self._share_of_its_blows * taken)
        return charging.chance_of_reaching(self._own.troop, gap + INCH) * worth


threat = lru_cache(maxsize=8192)(Threat)
