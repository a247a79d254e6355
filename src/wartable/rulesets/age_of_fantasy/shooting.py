"""A unit's volley: who can shoot whom, declaring targets, and rolling it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from wartable.engine.odds import Forecast
from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, FigureId, UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import other
from wartable.engine.state import State, per_position
from wartable.geometry import measure
from wartable.geometry.lengths import FAR, Length, in_inches, whole_inches, within
from wartable.rulesets.age_of_fantasy import alternatives, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import (
    Attack,
    ability,
    blast_is_capped,
    deadly_first,
    forecast,
    range_against,
    range_of,
    weapon_attacks,
)
from wartable.rulesets.age_of_fantasy.casualties import put_away, roll_attacks, suffer, wound_figures
from wartable.rulesets.age_of_fantasy.profiles import Weapon
from wartable.rulesets.age_of_fantasy.troops import Arms, Troop, muster, troop

MOST_TARGETS = 2


class Volley(NamedTuple):
    """One kind of weapon at one unit, or at a `victim` in it."""

    shooter: UnitId
    target: UnitId
    arms: Arms
    victim: FigureId | None = None

    def troop(self, state: State) -> Troop:
        whole = troop(state, self.target)
        return whole if self.victim is None else whole.alone(state.units[self.target].figures.index(self.victim))

    def attacks(self, state: State) -> tuple[Attack, ...]:
        if self.victim is None:
            gap = state.gaps(self.shooter)[self.target]
            in_cover, screened = (
                terrain.in_cover(state, self.target),
                terrain.is_screened(state, self.target, self.shooter),
            )
        else:
            gap = measure.gap(state.discs(self.shooter), state.bases[self.victim : self.victim + 1])
            in_cover, screened = terrain.lone_cover(state, self.victim, self.shooter)
        situation = v.Situation(
            "shooting",
            moved="moved" in state.units[self.shooter].marks,
            inches=whole_inches(gap),
            target_moved="moved" in state.units[self.target].marks,
            in_cover=in_cover,
            screened=screened,
        )
        return weapon_attacks(
            self.arms, self.troop(state).muster.guard, situation, blast_is_capped(state.setup.options)
        )

    def target_name(self, state: State) -> str:
        return state.units[self.target].name if self.victim is None else state.figures[self.victim].name

    def forecasts(self, state: State) -> list[Forecast]:
        name = state.units[self.shooter].name

        def odds(now: State) -> Forecast:
            arms = _rearmed(state, now, self.shooter, self.arms)
            return forecast(
                name, self.target_name(now), "shoot", self.troop(now), self._replace(arms=arms).attacks(now)
            )

        return [alternatives.foreseen(state, self.shooter, alternatives.WHEN_SHOOTING, odds)]


def _rearmed(before: State, after: State, unit: UnitId, arms: Arms) -> Arms:
    """The same weapons in the same hands, with the rules that the unit has since gained."""
    pairs = zip(muster(before, unit).arms, muster(after, unit).arms, strict=True)
    now = {old: new for olds, news in pairs for old, new in zip(olds, news, strict=True)}
    return tuple((now[arm], count) for arm, count in arms)


@per_position
def volleys(state: State, unit: UnitId) -> dict[Weapon, list[Volley]]:
    """For each kind of ranged weapon, a volley at every unit that at least one of them can shoot."""
    found: dict[Weapon, list[Volley]] = {}
    if ranged := muster(state, unit).ranged:
        longest, gaps = max(range_of(arm).value for arm in ranged), state.gaps(unit)
        for enemy in state.units_of(other(state.units[unit].controller)):
            if within(gaps[enemy.id], longest):
                for weapon, arms in _in_reach(state, unit, enemy.figures, longest).items():
                    found.setdefault(weapon, []).append(Volley(unit, enemy.id, arms))
    return found


def _in_reach(state: State, unit: UnitId, targets: Sequence[FigureId], longest: Length) -> dict[Weapon, Arms]:
    """Each model needs its own range and sight."""
    discs, target_discs = state.discs(unit), state.bases.take(targets, axis=0)
    seen = terrain.sight(state).nearest_seen(discs, target_discs, longest).tolist()
    found: dict[Weapon, Arms] = {}
    for arm, carriers in muster(state, unit).ranged.items():
        gaps = measure.gaps(discs, target_discs).tolist() if ability(v.NEEDS_NO_SIGHT, arm) else seen
        reach = range_against(arm, muster(state, state.figures[targets[0]].unit).rules).value
        if count := sum(within(gaps[index], reach) for index in carriers):
            found[arm.weapon] = (*found.get(arm.weapon, ()), (arm, count))
    return found


def all_forecasts(state: State, unit: UnitId) -> list[Forecast]:
    """The odds against each unit that could be shot, with everything that reaches it."""
    by_target: dict[UnitId, Arms] = {}
    for options in volleys(state, unit).values():
        for volley in options:
            by_target[volley.target] = by_target.get(volley.target, ()) + volley.arms
    return [found for target, arms in by_target.items() for found in Volley(unit, target, arms).forecasts(state)]


class Shoot(Step, frozen=True):
    unit: UnitId
    rushed: bool = False

    def run(self, play: Play) -> Steps:
        state = play.state
        if state.status(self.unit) != ON_TABLE:
            return ()
        if volleys(state, self.unit):
            alternatives.roll(play, self.unit, alternatives.WHEN_SHOOTING)
        declared: list[Volley] = []
        for weapon, options in volleys(state, self.unit).items():
            targets = {volley.target for volley in declared}
            allowed = [volley for volley in options if len(targets | {volley.target}) <= MOST_TARGETS]
            if volley := play.choose(_target_choice(state, self.unit, weapon, allowed)):
                declared.append(play.choose(_victim_choice(state, volley)))
        # The fire is simultaneous: every volley's dice are fixed before any casualty is taken.
        haste = muster(state, self.unit).least(v.SHOOTS_AFTER_RUSHING).reasons if self.rushed else ()
        fixed = [(volley, _explained(state, volley, haste)) for volley in declared]
        steps: list[Step] = []
        for volley, attacks in fixed:
            if volley.victim is not None and volley.victim in state.units[volley.target].figures:
                lost = self._fire(play, volley, attacks)
                steps += wound_figures(play, volley.target, {volley.victim: lost} if lost else {})
        for target in dict.fromkeys(volley.target for volley in declared):
            attacks = deadly_first(a for volley, own in fixed if volley[1::2] == (target, None) for a in own)
            if attacks and state.units[target].figures:
                steps += suffer(play, target, self._fire(play, Volley(self.unit, target, ()), attacks), self.unit)
        alternatives.forget_rolls(state)
        put_away(state, self.unit, tuple(arm for volley in declared for arm in volley.arms))
        return *steps, *(v.HAS_SHOT.responses(state, self.unit) if declared else ())

    def _fire(self, play: Play, volley: Volley, attacks: Sequence[Attack]) -> int:
        state = play.state
        lost = roll_attacks(
            play,
            attacks,
            volley.troop(state),
            "{unit} shot at {target} with {weapon}: {count:attack}, {wounds:wound}.",
            (self.unit, volley.target),
            unit=state.units[self.unit].name,
            target=volley.target_name(state),
        )
        if lost:
            state.mark_unit(volley.target, hurt=1, attacked=1)
        return lost


class Strafe(Shoot, frozen=True, kw_only=True):
    """At one of the units that it has just moved through."""

    crossed: tuple[UnitId, ...]

    def run(self, play: Play) -> Steps:
        state = play.state
        arms = muster(state, self.unit).strafing if state.units[self.unit].figures else ()
        options = [Volley(self.unit, target, arms) for target in self.crossed if arms and state.units[target].figures]
        volley = play.choose(_target_choice(state, self.unit, arms[0][0].weapon, options)) if options else None
        if volley is None:
            return ()
        lost = self._fire(play, volley, _explained(state, volley, ability(v.STRAFES, arms[0][0])))
        put_away(state, self.unit, arms)
        return suffer(play, volley.target, lost, self.unit)


def _explained(state: State, volley: Volley, also: tuple[Reason, ...]) -> tuple[Attack, ...]:
    """A volley's attacks, citing also the rules that let it be aimed."""
    arm = volley.arms[0][0]
    aimed: tuple[Reason, ...] = (
        *also,
        *range_against(arm, muster(state, volley.target).rules).reasons,
        *ability(v.NEEDS_NO_SIGHT, arm),
        *ability(v.LIMITED, arm),
    )
    if volley.victim is not None:
        aimed += ability(v.PICKS_A_MODEL, arm)
    return tuple(Attack(a.name, a.count, a.blows, aimed + a.reasons) for a in volley.attacks(state))


def _target_choice(state: State, unit: UnitId, weapon: Weapon, options: list[Volley]) -> Choose[Volley | None]:
    choices: list[Choice[Volley | None]] = [
        Choice(
            f"unit-{volley.target}",
            f"Shoot {state.units[volley.target].name}",
            volley,
            note=in_inches(state.gaps(unit)[volley.target]),
            unit=volley.target,
            odds=partial(volley.forecasts, state),
        )
        for volley in options
    ]
    record = state.units[unit]
    choices.append(Choice("none", "Hold fire", None))
    title = f"{record.name}: a target for {weapon.name}"
    return Choose(side=record.controller, topic="target", title=title, unit=unit, choices=choices)


def _victim_choice(state: State, volley: Volley) -> Choose[Volley]:
    """The unit as a whole or, for a weapon that may, one of each kind of model in it."""
    target = state.units[volley.target]
    choices = [Choice("unit", "The unit as a whole", volley, odds=partial(volley.forecasts, state))]
    if len(target.figures) > 1 and all(ability(v.PICKS_A_MODEL, arm) for arm, _ in volley.arms):
        models, weapon = troop(state, target.id), volley.arms[0][0].weapon
        best: dict[object, Volley] = {}
        for index, figure in enumerate(target.figures):
            kind = (models.muster.kits[index], models.wounds[index])
            arms = _in_reach(state, volley.shooter, [figure], FAR).get(weapon, ())
            if sum(n for _, n in arms) > sum(n for _, n in best.get(kind, Volley(0, 0, ())).arms):
                best[kind] = Volley(volley.shooter, target.id, arms, figure)
        for aimed in best.values():
            victim = state.figures[aimed.victim or 0]
            rules = ", ".join(rule.label(x) for rule, x in aimed.troop(state).muster.kits[0].rules.held)
            note = rules if victim.wounds == victim.full_wounds else f"{rules}; {victim.wounds} left"
            choices.append(
                Choice(f"figure-{victim.id}", victim.name, aimed, note, odds=partial(aimed.forecasts, state))
            )
    side, title = state.units[volley.shooter].controller, f"Single out a model of {target.name}?"
    return Choose(side=side, topic="victim", title=title, unit=volley.shooter, choices=choices)
