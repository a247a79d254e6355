"""A unit's volley: who can shoot whom, declaring targets, and rolling it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, FigureId, UnitId
from wartable.engine.rules import Hook
from wartable.engine.state import State, per_position
from wartable.engine.steps import Step, Steps
from wartable.rulesets.age_of_fantasy import alternatives, grants, marks, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attack_odds import forecast
from wartable.rulesets.age_of_fantasy.attacks import Attack, blast_is_capped, can_attack, deadly_first, weapon_attacks
from wartable.rulesets.age_of_fantasy.casualties import put_away, roll_attacks, suffer, take_recoil, wound_figures
from wartable.rulesets.age_of_fantasy.models import Arm, Arms, Models, reasons_for
from wartable.rulesets.age_of_fantasy.profiles import Weapon
from wartable.rulesets.age_of_fantasy.ranges import inches_between, range_against, range_of
from wartable.rulesets.age_of_fantasy.singling_out import described
from wartable.rulesets.age_of_fantasy.troops import Troop, with_target_if_needed
from wartable.rulesets.age_of_fantasy.units import models_of, must_attack_nearest, troop, with_marks_on_enemies
from wartable.table import Model, Who, table_of
from wartable.table.terrain import Cover
from wartable.toolkit.enemies import enemy_units

MOST_TARGETS = 2


class Volley(NamedTuple):
    """The shots of one kind of weapon at one unit, or at a `victim` in it."""

    shooter: UnitId
    target: UnitId
    arms: Arms
    victim: FigureId | None = None

    def troop(self, state: State) -> Troop:
        whole = troop(state, self.target)
        return whole if self.victim is None else whole.alone(state.units[self.target].figures.index(self.victim))

    def attacks(self, state: State) -> tuple[Attack, ...]:
        target: Who = self.target if self.victim is None else Model(self.victim)
        cover = table_of(state).cover(target, terrain.COVER, self.shooter)
        own = models_of(state, self.shooter)
        range_matters = own.depends_on(v.long_shot) or models_of(state, self.target).depends_on(v.long_shot)
        situation = v.Situation(
            "shooting",
            moved=marks.MOVED.is_on(state, self.shooter),
            inches=inches_between(state, self.shooter, target, self.arms if range_matters else ()),
            target_moved=marks.MOVED.is_on(state, self.target),
            in_cover=cover is Cover.INSIDE,
            screened=cover is Cover.SCREENED,
            target_moved_this_round=marks.MOVED_THIS_ROUND.is_on(state, self.target),
        )
        situation = with_target_if_needed(situation, own, terrain.target_of(state, self.shooter, self.target))
        guard = self.troop(state).models.guard
        return weapon_attacks(self.arms, guard, situation, blast_is_capped(state.setup.options))

    def target_name(self, state: State) -> str:
        return state.units[self.target].name if self.victim is None else state.figures[self.victim].name

    def forecasts(self, state: State) -> list[Forecast]:
        name = state.units[self.shooter].name

        def odds(now: State) -> Forecast:
            arms = _rearmed(models_of(state, self.shooter), models_of(now, self.shooter), self.arms)
            return forecast(
                name, self.target_name(now), "shoot", self.troop(now), self._replace(arms=arms).attacks(now)
            )

        return [alternatives.foreseen(state, self.shooter, self.target, alternatives.WHEN_SHOOTING, odds)]


def _rearmed(before: Models, after: Models, arms: Arms) -> Arms:
    """The same weapons in the same hands, with the rules that the unit has since gained."""
    pairs = zip(before.arms, after.arms, strict=True)
    now = {old: new for olds, news in pairs for old, new in zip(olds, news, strict=True)}
    return tuple((now[arm], count) for arm, count in arms)


@per_position
def volleys(state: State, unit: UnitId, rushed: bool = False) -> dict[Weapon, list[Volley]]:
    """For each kind of ranged weapon, a volley at every unit that at least one of them can shoot."""
    found: dict[Weapon, list[Volley]] = {}
    if may_shoot(state, unit, rushed):
        longest = max(range_of(arm).value for arm in with_marks_on_enemies(state, unit).ranged)
        enemies = enemy_units(state, unit)
        for enemy in table_of(state).units_within(unit, enemies, longest):
            by_weapon: dict[Weapon, list[Shooter]] = {}
            for shooter in _in_reach(state, unit, _ready(state, unit, enemy, rushed), enemy):
                by_weapon.setdefault(shooter.arm.weapon, []).append(shooter)
            for weapon, shooters in by_weapon.items():
                found.setdefault(weapon, []).append(Volley(unit, enemy, _arms(shooters)))
    return found


class Shooter(NamedTuple):
    """A weapon, and the index of the model that carries it."""

    arm: Arm
    model: int


def _arms(shooters: Iterable[Shooter]) -> Arms:
    return tuple(Counter(shooter.arm for shooter in shooters).items())


def may_shoot(state: State, unit: UnitId, rushed: bool) -> bool:
    if not models_of(state, unit).ranged:
        return False
    return not rushed or any(
        reasons_for(v.SHOOTS_AFTER_RUSHING, arm) for arm in with_marks_on_enemies(state, unit).ranged
    )


def _ready(state: State, unit: UnitId, target: UnitId, rushed: bool) -> dict[Arm, list[int]]:
    """After a Rush, only the models that have a rule for it can shoot."""
    ranged = models_of(state, unit).ranged
    if models_of(state, unit).has(v.CANNOT_SHOOT):
        situation = v.Situation("shooting", moved=marks.MOVED.is_on(state, unit))
        ranged = {arm: models for arm, models in ranged.items() if can_attack(arm, situation)}
    if not rushed:
        return ranged
    guard = models_of(state, target).guard
    return {arm: models for arm, models in ranged.items() if reasons_for(v.SHOOTS_AFTER_RUSHING, arm.against(guard))}


def _in_reach(state: State, unit: UnitId, ranged: Mapping[Arm, list[int]], target: Who) -> list[Shooter]:
    """Each model needs its own range and sight."""
    table = table_of(state)
    figures = state.units[unit].figures
    guard = models_of(state, state.figures[target.figure].unit if isinstance(target, Model) else target).guard
    found = []
    for arm, carriers in ranged.items():
        reach = range_against(arm, guard).value
        if reasons_for(v.NEEDS_NO_SIGHT, arm.against(guard), moved=marks.MOVED.is_on(state, unit)):
            able = table.models_within(unit, target, reach)
        else:
            able = table.in_range(unit, target, reach, terrain.SIGHT)
        found += [Shooter(arm, index) for index in carriers if figures[index] in able]
    return found


def all_forecasts(state: State, unit: UnitId, rushed: bool = False) -> list[Forecast]:
    """The odds against each unit that could be shot, with everything that reaches it."""
    by_target: dict[UnitId, Arms] = {}
    for options in volleys(state, unit, rushed).values():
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
        if options := volleys(state, self.unit, self.rushed):
            targets = dict.fromkeys(volley.target for volley in chain(*options.values()))
            alternatives.roll(play, self.unit, alternatives.WHEN_SHOOTING, targets)
        declared = self._prepare(play, self._declare(play))
        # The fire is simultaneous: every volley's dice are fixed before any casualty is taken.
        fixed = [(volley, _explained(state, volley, self.rushed)) for volley in declared]
        for volley in declared:
            _use_grants(state, volley, self.rushed)
        steps: list[Step] = []
        for volley, attacks in fixed:
            if volley.victim is not None and volley.victim in state.units[volley.target].figures:
                lost = self._fire(play, volley, attacks)
                steps += wound_figures(play, volley.target, {volley.victim: lost} if lost else {})
        for target in dict.fromkeys(volley.target for volley in declared):
            at_the_unit = (own for volley, own in fixed if volley.target == target and volley.victim is None)
            attacks = deadly_first(chain(*at_the_unit))
            if attacks and state.units[target].figures:
                steps += suffer(play, target, self._fire(play, Volley(self.unit, target, ()), attacks), self.unit)
        steps += take_recoil(play, self.unit)
        alternatives.forget_rolls(state)
        grants.spend(state)
        put_away(state, self.unit, tuple(arm for volley in declared for arm in volley.arms))
        return *steps, *(v.HAS_SHOT.responses(state, self.unit) if declared else ())

    def _declare(self, play: Play) -> list[Volley]:
        state = play.state
        declared: list[Volley] = []
        for weapon, options in volleys(state, self.unit, self.rushed).items():
            targets = {volley.target for volley in declared}
            allowed = [volley for volley in options if len(targets | {volley.target}) <= MOST_TARGETS]
            if must_attack_nearest(state, self.unit):
                nearest = table_of(state).nearest_first(self.unit, [volley.target for volley in allowed])[:1]
                chosen = next((volley for volley in allowed if volley.target in nearest), None)
                grants.use_own(state, self.unit, v.MUST_ATTACK)
            else:
                chosen = play.choose(_target_choice(state, self.unit, weapon, allowed))
            if chosen:
                declared += _pick_victims(play, chosen)
        return declared

    def _prepare(self, play: Play, declared: list[Volley]) -> list[Volley]:
        """Settle what comes before the dice, which may give the shooters more rules."""
        before = models_of(play.state, self.unit)
        for settle in v.ATTACKING.responses(play.state, self.unit):
            for target in dict.fromkeys(volley.target for volley in declared):
                settle(play, target, "shooting")
        after = models_of(play.state, self.unit)
        if after is before:
            return declared
        return [volley._replace(arms=_rearmed(before, after, volley.arms)) for volley in declared]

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
        if lost or marks.MORALE_WOUNDS.of(state, volley.target):
            distance_matters = models_of(state, volley.target).depends_on(v.far)
            if distance_matters and inches_between(state, self.unit, volley.target) > v.FAR_SHOT:
                marks.SHOT_FROM_AFAR.set(state, volley.target)
            marks.HURT.set(state, volley.target)
            marks.SHOT_AT.set(state, volley.target)
        return lost


class Strafe(Shoot, frozen=True, kw_only=True):
    """A unit shoots its Strafing weapons at one of the units that it has just moved through."""

    crossed: tuple[UnitId, ...]

    def run(self, play: Play) -> Steps:
        state = play.state
        arms = models_of(state, self.unit).strafing if state.units[self.unit].figures else ()
        options = [Volley(self.unit, target, arms) for target in self.crossed if arms and state.units[target].figures]
        volley = play.choose(_target_choice(state, self.unit, arms[0][0].weapon, options)) if options else None
        if volley is None:
            return ()
        strafes = reasons_for(v.STRAFES, arms[0][0])
        lost = self._fire(play, volley, [attack.citing(strafes) for attack in _explained(state, volley)])
        grants.spend(state)
        put_away(state, self.unit, arms)
        return *suffer(play, volley.target, lost, self.unit), *take_recoil(play, self.unit)


def _explained(state: State, volley: Volley, rushed: bool = False) -> tuple[Attack, ...]:
    """A volley's attacks, citing also the rules that let it be aimed."""
    arm = volley.arms[0][0]
    guard = models_of(state, volley.target).guard
    hooks = (*_aiming_hooks(volley, rushed), v.LIMITED)
    aimed = [
        reason
        for hook in hooks
        for reason in reasons_for(hook, arm.against(guard), moved=marks.MOVED.is_on(state, volley.shooter))
    ]
    reasons = (*range_against(arm, guard).reasons, *aimed)
    return tuple(attack.citing(reasons) for attack in volley.attacks(state))


def _aiming_hooks(volley: Volley, rushed: bool) -> Iterator[Hook]:
    if rushed:
        yield v.SHOOTS_AFTER_RUSHING
    yield v.NEEDS_NO_SIGHT
    if volley.victim is not None:
        yield v.PICKS_A_MODEL


def _use_grants(state: State, volley: Volley, rushed: bool) -> None:
    shooting = v.Situation("shooting")
    grants.use_own(state, volley.shooter, v.RANGE, *_aiming_hooks(volley, rushed), situation=shooting)
    grants.use_marks(state, volley.target, v.RANGE, *_aiming_hooks(volley, rushed), situation=shooting)
    grants.use_defences(state, volley.target, v.RANGE, shooting)


def _target_choice(state: State, unit: UnitId, weapon: Weapon, options: list[Volley]) -> Choose[Volley | None]:
    choices: list[Choice[Volley | None]] = [
        Choice(
            f"unit-{volley.target}",
            f"Shoot {state.units[volley.target].name}",
            volley,
            note=table_of(state).distance_in_words(unit, volley.target),
            unit=volley.target,
            odds=partial(volley.forecasts, state),
        )
        for volley in options
    ]
    record = state.units[unit]
    choices.append(Choice("none", "Hold fire", None))
    title = f"{record.name}: a target for {weapon.name}"
    return Choose(side=record.controller, topic="target", title=title, unit=unit, choices=choices)


def _pick_victims(play: Play, volley: Volley) -> list[Volley]:
    """Each sniper picks a victim in turn. One that picks the whole unit also decides for those just like it."""
    state = play.state
    target = state.units[volley.target]
    if len(target.figures) == 1 or not any(reasons_for(v.PICKS_A_MODEL, arm) for arm, _ in volley.arms):
        return [volley]
    shooters = _shooters(state, volley, target.id)
    aimed: dict[FigureId | None, list[Shooter]] = {}
    able = {figure: _shooters(state, volley, Model(figure)) for figure in target.figures}
    declined = set()
    for sniper in [each for each in shooters if reasons_for(v.PICKS_A_MODEL, each.arm)]:
        victims = tuple(figure for figure in target.figures if sniper in able[figure])
        if (sniper.arm, victims) in declined:
            continue
        victim = play.choose(_victim_choice(state, volley._replace(arms=_arms(shooters)), sniper)).victim
        if victim is None:
            declined.add((sniper.arm, victims))
        else:
            aimed.setdefault(victim, []).append(sniper)
            shooters.remove(sniper)
    if shooters:
        aimed[None] = shooters
    return [Volley(volley.shooter, target.id, _arms(group), victim) for victim, group in aimed.items()]


def _shooters(state: State, volley: Volley, target: Who) -> list[Shooter]:
    ranged = models_of(state, volley.shooter).ranged
    return _in_reach(state, volley.shooter, {arm: ranged[arm] for arm, _ in volley.arms}, target)


def _victim_choice(state: State, volley: Volley, sniper: Shooter | None = None) -> Choose[Volley]:
    """Any model that one sniper can shoot, or the unit as a whole for all that is left of the volley."""
    own = state.units[volley.shooter]
    target = state.units[volley.target]
    sniper = sniper or _shooters(state, volley, target.id)[0]
    choices = [Choice("unit", "The unit as a whole", volley, odds=partial(volley.forecasts, state))]
    for figure in target.figures:
        if sniper in _shooters(state, volley, Model(figure)):
            shot = Volley(own.id, target.id, ((sniper.arm, 1),), figure)
            name, note = described(state, figure)
            cover = table_of(state).cover(Model(figure), terrain.COVER, own.id).value
            note = f"{note}; {cover}" if note else cover.capitalize()
            odds = partial(shot.forecasts, state)
            choices.append(Choice(f"figure-{figure}", name, shot, note, odds=odds, figure=figure))
    title = f"{described(state, own.figures[sniper.model])[0]}: single out a model of {target.name}?"
    return Choose(side=own.controller, topic="victim", title=title, unit=own.id, choices=choices)
