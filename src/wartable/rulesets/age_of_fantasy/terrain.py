"""What terrain does to sight, cover, movement and safety. data/scenarios.toml gives each kind of piece its traits."""

from collections.abc import Sequence

from wartable.engine.play import Play
from wartable.engine.records import FigureId, UnitId
from wartable.engine.state import State
from wartable.engine.steps import Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import grants, marks
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import Attack, hazard_attack
from wartable.rulesets.age_of_fantasy.casualties import roll_attacks, suffer
from wartable.rulesets.age_of_fantasy.rules import core
from wartable.rulesets.age_of_fantasy.troops import Fighter
from wartable.rulesets.age_of_fantasy.units import fighter, models_of, troop
from wartable.table import table_of
from wartable.table.orders import Travel
from wartable.table.terrain import CoverRule, Gait, Sightlines, Tall, Terrain

STEP_HEIGHT = inches(1)
CLIMB_HEIGHT = inches(3)
NEAR = inches(1)

IMPASSABLE: Terrain = ("impassable", Tall("elevated", over=CLIMB_HEIGHT))
OBSTACLES: Terrain = ("impassable", "elevated")
DIFFICULT: Terrain = ("difficult",)
SLOPES: Terrain = ("uphill",)
DANGEROUS: Terrain = ("dangerous",)
UNSTABLE: Terrain = ("treacherous",)
DANGEROUS_IN_HASTE: Terrain = (*DANGEROUS, *UNSTABLE)
ANY: Terrain = ("impassable", "blocking", "dense", "cover", "difficult", "uphill", "elevated", *DANGEROUS_IN_HASTE)

SIGHT = Sightlines(solid=("blocking",), dense=("dense",), vantage=("vantage",), low=("cover",))
COVER = CoverRule(terrain=("cover",), share="most", inside="wholly", screens=SIGHT)

ON_FOOT = Gait(barred=IMPASSABLE, climbed=(Tall("elevated", STEP_HEIGHT, CLIMB_HEIGHT),))
FLYING = Gait(no_stopping=IMPASSABLE)


def is_mostly_near(state: State, unit: UnitId) -> bool:
    return table_of(state).mostly_near(unit, ANY, NEAR)


def target_of(state: State, attacker: UnitId, target: UnitId) -> Fighter:
    """A unit that is being attacked. The table is asked about its ground only if some rule depends on that."""
    found = fighter(state, target)
    near = v.target_near_terrain
    if found.troop.models.depends_on(near) or models_of(state, attacker).depends_on(near):
        return found._replace(near_terrain=is_mostly_near(state, target))
    return found


def dangerous_ground(*, hasty: bool) -> Terrain:
    """What is dangerous to cross. Treacherous ground is so only to a Rush or a Charge."""
    return DANGEROUS_IN_HASTE if hasty else DANGEROUS


def endangered(state: State, travel: Travel, *, hasty: bool) -> list[FigureId]:
    """The models that start a move on dangerous ground, or cross it. An edition may judge haste by the distance."""
    if limit := state.ruleset.numbers.unstable_over:
        crossing = [*travel.entered(DANGEROUS), *travel.entered_going_over(UNSTABLE, inches(limit))]
    else:
        crossing = travel.entered(dangerous_ground(hasty=hasty))
    return sorted({*travel.started_in(DANGEROUS), *crossing})


def standing_in_danger(state: State, unit: UnitId) -> list[FigureId]:
    return table_of(state).standing_in(unit, DANGEROUS)


def at_risk(state: State, unit: UnitId, figures: Sequence[FigureId]) -> Sequence[FigureId]:
    """The models that test: these, or all of a unit that counts as being in dangerous terrain."""
    return state.units[unit].figures if v.IN_DANGEROUS in models_of(state, unit).rules.acting else figures


def danger(state: State, unit: UnitId, figures: Sequence[FigureId], *, avoidable: bool = True) -> Attack | None:
    """A dangerous terrain test for some of a unit's models. None if they all ignore terrain."""
    models = models_of(state, unit)
    everyone = zip(state.units[unit].figures, models.kits, models.each(v.IGNORES_TERRAIN), strict=True)
    dice = sum(
        kit.wounds for figure, kit, ignores in everyone if figure in figures and not (avoidable and ignores.value)
    )
    if dice and state.ruleset.numbers.danger_is_for == "unit":
        dice = state.wounds_left(unit)
    return hazard_attack(core.DANGEROUS.name, dice, models.guard) if dice else None


def take_danger_test(play: Play, unit: UnitId, figures: Sequence[FigureId], *, avoidable: bool = True) -> Steps:
    state = play.state
    record = state.units[unit]
    if not record.figures or not (figures := at_risk(state, unit, figures)):
        return ()
    imperilled = models_of(state, unit).most(v.IN_DANGEROUS).reasons
    grants.use_own(state, unit, v.IN_DANGEROUS)
    test = danger(state, unit, figures, avoidable=avoidable)
    if test is None:
        reasons = models_of(state, unit).each(v.IGNORES_TERRAIN)[record.figures.index(figures[0])].reasons
        play.tell(
            "{unit} ignored the dangerous ground.", record.controller, reasons=(*imperilled, *reasons), unit=record.name
        )
        grants.use_own(state, unit, v.IGNORES_TERRAIN)
        return ()
    template = "{weapon} cost {unit} {wounds:wound}."
    lost = roll_attacks(play, [test.citing(imperilled)], troop(state, unit), template, (unit, unit), unit=record.name)
    grants.spend(state)
    if lost:
        marks.HURT.set(state, unit)
    return suffer(play, unit, lost)
