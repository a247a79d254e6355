"""A unit with its circumstances: all that its blows and its Morale Tests depend on. The odds make one with no table."""

from typing import NamedTuple

from wartable.dice.losses import Track
from wartable.engine.modifiers import Reckoning, reckon
from wartable.engine.records import UnitId
from wartable.engine.rules import Hook
from wartable.engine.state import State
from wartable.rulesets.merlin_rouge import marks, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.units import Kit, Troop, troop


class Fighter(NamedTuple):
    """The unit began the battle with `strength` models."""

    troop: Troop
    strength: int
    charged: bool = False
    in_rough: bool = False
    moved: bool = False
    in_cover: bool = False
    stormy: bool = False

    @property
    def track(self) -> Track:
        return self.troop.track

    def ask(self, kit: Kit, hook: Hook, base: int = 0) -> Reckoning:
        """Reckons a hook that bears on the unit's own tests, for one kind of its models."""
        now = v.Situation(
            charged=self.charged,
            moved=self.moved,
            cavalry=kit.profile.troop.is_cavalry,
            in_rough=self.in_rough,
            stormy=self.stormy,
            target_in_cover=self.in_cover,
        )
        return reckon(hook, base, now, kit.rules)

    def after(self, lost: int) -> "Fighter":
        return self._replace(troop=self.troop.after(lost))


def fighter(state: State, unit: UnitId) -> Fighter:
    return Fighter(
        troop(state, unit),
        state.units[unit].strength,
        charged=marks.CHARGED.is_on(state, unit),
        in_rough=terrain.in_rough(state, unit),
        moved=marks.MOVED.is_on(state, unit),
        in_cover=terrain.in_cover(state, unit),
        stormy=is_stormy(state),
    )


def is_stormy(state: State) -> bool:
    return 0 < marks.STORM_FROM.of(state) <= state.affairs.turn <= marks.STORM_UNTIL.of(state)
