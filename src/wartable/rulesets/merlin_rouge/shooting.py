"""Who can shoot or breathe fire at whom, and with what dice."""

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import other
from wartable.engine.state import State, per_position
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches, over, within
from wartable.rulesets.merlin_rouge import attacks, engagement, landing, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.casualties import strike
from wartable.rulesets.merlin_rouge.units import Kit, Troop, not_applied, troop


def is_stormy(state: State) -> bool:
    return state.affairs.marks.get("storm_from", 0) <= state.affairs.turn <= state.affairs.marks.get("storm_until", -1)


def hidden_by(state: State, target: UnitId, shooter: UnitId) -> tuple[Reason, ...]:
    """Why a unit cannot be made out; empty if it can."""
    reasons, marks = troop(state, target).body.ask(v.HIDES).reasons, state.units[target].marks
    return (
        reasons
        if reasons and "moved" not in marks and "shot" not in marks and terrain.in_cover(state, target, shooter)
        else ()
    )


def why_not_hidden(target: Troop, *, in_cover: bool) -> tuple[Reason, ...]:
    """For a unit that is being shot at."""
    why = "needs a unit that has neither moved nor shot" if in_cover else "needs cover"
    return target.only_leader_has(v.HIDES) or not_applied(target.any_has(v.HIDES), why)


def can_shoot(state: State, unit: UnitId) -> bool:
    marks = state.units[unit].marks
    free = "active" in marks and "shot" not in marks and "ran" not in marks and not engagement.foes(state, unit)
    return free and not troop(state, unit).body.ask(v.CANNOT_SHOOT).value


def _shooters(state: State, unit: UnitId) -> list[tuple[Kit, int]]:
    moved = "moved" in state.units[unit].marks
    return [
        (kit, count)
        for kit, count in troop(state, unit).groups
        if (weapon := kit.profile.missile)
        and not (moved and weapon.must_stand)
        and not (weapon.crewed and count < kit.game.cannon_crew)
    ]


def _reach(state: State, unit: UnitId, fire: bool) -> int:
    if fire:
        return inches(max(kit.ask(v.BREATHES).value for kit, _ in troop(state, unit).groups))
    return inches(
        max((kit.profile.missile.range for kit, _ in _shooters(state, unit) if kit.profile.missile), default=0)
    )


@per_position
def in_sight(state: State, unit: UnitId, fire: bool) -> list[UnitId]:
    """The enemies that it could attack, if they were not hidden."""
    reach = _reach(state, unit, fire) if can_shoot(state, unit) else 0
    near = [
        enemy.id
        for enemy in state.units_of(other(state.units[unit].controller))
        if reach and within(state.gaps(unit)[enemy.id], reach)
    ]
    return [
        enemy
        for enemy in near
        if not engagement.foes(state, enemy) and within(terrain.seen_at(state, unit, enemy), reach)
    ]


class Shoot(Step, frozen=True):
    unit: UnitId
    target: UnitId
    fire: bool = False

    def dice(self, state: State) -> list[Attack]:
        target = troop(state, self.target)
        found = attacks.breaths(troop(state, self.unit), target) if self.fire else self._volleys(state, target)
        if not target.any_has(v.HIDES):
            return found
        seen = why_not_hidden(target, in_cover=terrain.in_cover(state, self.target, self.unit))
        return [attack.noting(seen) for attack in found]

    def _volleys(self, state: State, target: Troop) -> list[Attack]:
        gap = terrain.seen_at(state, self.unit, self.target)
        found = []
        for kit, count in _shooters(state, self.unit):
            reach = inches(kit.profile.missile.range if kit.profile.missile else 0)
            situation = v.Situation(
                "shooting",
                moved="moved" in state.units[self.unit].marks,
                stormy=is_stormy(state),
                long_range=over(gap, reach / 2),
                target_in_cover=terrain.in_cover(state, self.target, self.unit),
            )
            if within(gap, reach):
                found.append(
                    attacks.volley(kit, count, target, situation, attacks.sixes_taint_all(state.setup.options))
                )
        return found

    def forecasts(self, state: State) -> list[Forecast]:
        names = state.units[self.unit].name, state.units[self.target].name
        return [landing.forecast(*names, "shoot", troop(state, self.target), self.dice(state))]

    def run(self, play: Play) -> Steps:
        template = "{unit} breathed fire on {target}" if self.fire else "{unit} shot at {target} with {source}"
        dice = self.dice(play.state)
        play.state.mark_unit(self.unit, shot=1)
        strike(play, dice, template, self.unit, self.target)
        return ()


def shots(state: State, unit: UnitId, *, fire: bool) -> list[Shoot]:
    return [Shoot(unit, target, fire) for target in in_sight(state, unit, fire) if not hidden_by(state, target, unit)]
