"""Who can cast what, at whom, and with what dice."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from wartable.dice.mechanic import Mechanic, needed, successes
from wartable.engine.modifiers import Reckoning, bearer, reckon
from wartable.engine.records import ON_TABLE, Figure, FigureId, UnitId
from wartable.engine.rules import Hook, Reason
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import other
from wartable.engine.state import State, per_battle, per_position
from wartable.geometry.lengths import FAR, Length, inches
from wartable.rulesets.age_of_fantasy import marks, terrain, troops
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import SPELL, Attack, blast_is_capped, spell_attack
from wartable.rulesets.age_of_fantasy.models import Kit, words_of
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.spells import grimoire
from wartable.rulesets.age_of_fantasy.troops import Fighter, Troop
from wartable.rulesets.age_of_fantasy.units import army_of, carrier_of, fighter, kits_by_figure, models_of
from wartable.table import Model, table_of
from wartable.toolkit.lists import held

CASTER_NAME = "Caster"
LENDING_RANGE = inches(12)
BUFF_RANGE = 12


def casting(spell: Spell, shift: int = 0) -> Mechanic:
    return successes("cast", 1, needed(spell.works_on, shift))


def skill(state: State, caster: FigureId, spell: Spell, conduit: FigureId | None = None) -> Reckoning:
    """What a caster's rules, its staff and any conduit add to its casting roll. They do nothing for a power."""
    if not spell.cost:
        return Reckoning(0)
    own = models_of(state, state.figures[caster].unit).best(kits_by_figure(state)[caster], v.TO_CAST)
    if conduit is None:
        return own
    name = _own(state, conduit, v.CONDUCTS).reasons[0].rule
    return Reckoning(own.value + 1, (*own.reasons, Reason(name, name, "+1 to cast")))


def _own(state: State, figure: FigureId, hook: Hook) -> Reckoning:
    return reckon(hook, 0, v.AT_REST, kits_by_figure(state)[figure].rules)


def hits_of(
    ruleset: RuleSet, options: Mapping[str, str], spell: Spell, target: Troop, situation: v.Situation = SPELL
) -> Attack:
    rules = bearer(held(ruleset, spell.special))
    capped = blast_is_capped(options)
    return spell_attack(spell.name, spell.hits, rules, target.models.guard, capped, spell.rolls_for_sixes, situation)


def against(target: Fighter, *, long_shot: bool) -> v.Situation:
    """The situation of a spell's hits, for rules that depend on the target or the range."""
    return troops.with_target(replace(SPELL, long_shot=long_shot), target)


def situation_of(state: State, origin: FigureId, spell: Spell, target: UnitId) -> v.Situation:
    words = words_of(bearer(held(state.ruleset, spell.special)))
    if words.isdisjoint(each.name for each in (v.long_shot, v.target_strong, v.target_weary, v.target_near_terrain)):
        return SPELL
    here = standpoint(state, origin) or Model(origin)
    is_far = v.long_shot.name in words and not table_of(state).within(here, target, inches(spell.range / 2))
    is_near = v.target_near_terrain.name in words and terrain.is_mostly_near(state, target)
    return against(fighter(state, target)._replace(near_terrain=is_near), long_shot=is_far)


def rating_among(caster: Kit, unit: Sequence[Kit], ruleset: RuleSet) -> int:
    """The spell points that a model gains in a round, if it casts for its unit."""
    if v.CASTS_TOGETHER in caster.rules.acting:
        return sum(v.CASTS_TOGETHER in kit.rules.acting for kit in unit)
    return caster.rules.rating(ruleset.rule(CASTER_NAME))


@per_battle
def casters(state: State) -> dict[FigureId, int]:
    """Each caster's rating. It is 0 for each member of a group, of which only one casts at a time."""
    rule = state.ruleset.rule(CASTER_NAME)
    kits = enumerate(kits_by_figure(state))
    return {f: kit.rules.rating(rule) for f, kit in kits if rule in kit.rules or v.CASTS_TOGETHER in kit.rules.acting}


def group_of(state: State, unit: UnitId) -> list[FigureId]:
    """Those of a unit's living models that cast together. The first casts for them all."""
    return [figure for figure in state.units[unit].figures if figure in bearers(state)[v.CASTS_TOGETHER]]


def is_caster(state: State, figure: FigureId) -> bool:
    if figure in bearers(state)[v.CASTS_TOGETHER]:
        return group_of(state, state.figures[figure].unit)[:1] == [figure]
    return figure in casters(state)


@per_battle
def bearers(state: State) -> dict[Hook, dict[FigureId, Reckoning]]:
    """The figures that have each of the rules that serve casters."""
    kits = list(enumerate(kits_by_figure(state)))
    return {
        hook: {figure: _own(state, figure, hook) for figure, kit in kits if hook in kit.rules.acting}
        for hook in (v.CASTS_TOGETHER, v.TOKENS_TO_LEND, v.CONDUCTS)
    }


def _serving(state: State, caster: FigureId, hook: Hook) -> Iterator[FigureId]:
    """The models of other friendly units that have a rule for a caster to use, and are near enough."""
    own = state.units[state.figures[caster].unit]
    for figure, found in bearers(state)[hook].items():
        unit = state.units[state.figures[figure].unit]
        is_able = unit.id != own.id and unit.controller == own.controller and not marks.SHAKEN.is_on(state, unit.id)
        if is_able and are_within(state, caster, figure, found.value if hook.is_length else LENDING_RANGE):
            yield figure


def conduits(state: State, caster: FigureId) -> list[FigureId]:
    return list(_serving(state, caster, v.CONDUCTS))


def spendable_points(state: State, caster: FigureId) -> int:
    """A caster's own spell points, and the tokens that it can borrow."""
    if not bearers(state)[v.TOKENS_TO_LEND] or not is_caster(state, caster):
        return points(state, caster)
    lenders = _serving(state, caster, v.TOKENS_TO_LEND)
    return points(state, caster) + sum(marks.STORED_TOKENS.of(state, lender) for lender in lenders)


def pay(state: State, caster: FigureId, cost: int) -> tuple[Reason, ...]:
    """Spend a caster's own points first, and then borrowed tokens. The reasons name any lender."""
    owed = max(0, cost - points(state, caster))
    marks.SPELL_POINTS.add(state, caster, amount=owed - cost)
    reasons = []
    for lender in list(_serving(state, caster, v.TOKENS_TO_LEND)) if owed else ():
        if lent := min(owed, marks.STORED_TOKENS.of(state, lender)):
            marks.STORED_TOKENS.add(state, lender, amount=-lent)
            owed -= lent
            why = bearers(state)[v.TOKENS_TO_LEND][lender].reasons[0]
            reasons.append(Reason(why.rule, why.label, f"{lent} from {state.figures[lender].name}"))
    return tuple(reasons)


def points(state: State, caster: FigureId) -> int:
    return marks.SPELL_POINTS.of(state, caster)


@per_battle
def spells_by_figure(state: State) -> dict[FigureId, tuple[Spell, ...]]:
    """The spells and powers of each figure that has any."""
    found = {}
    for figure, kit in zip(state.figures, kits_by_figure(state), strict=True):
        known = (
            grimoire.known_spells(state.ruleset, army_of(state, figure.owner), kit.profile)
            if figure.id in casters(state)
            else ()
        )
        if spells := (*known, *grimoire.powers(kit.rules)):
            found[figure.id] = spells
    return found


def spells_of(state: State, caster: FigureId) -> tuple[Spell, ...]:
    return spells_by_figure(state)[caster]


def standpoint(state: State, caster: FigureId) -> Model | None:
    """What a caster measures and sees from: itself, or its transport. None if that is off the table."""
    figure = state.figures[caster]
    if figure.status == v.ABOARD:
        figure = carrier_of(state, figure.unit)
    return Model(figure.id) if figure.status == ON_TABLE else None


def sees(state: State, caster: FigureId, unit: UnitId, reach: Length = FAR) -> bool:
    """A unit in a transport is seen if that is."""
    if state.status(unit) == v.ABOARD:
        unit = carrier_of(state, unit).unit
    looker = standpoint(state, caster)
    if looker is None:
        return False
    return unit == state.figures[looker.figure].unit or bool(
        table_of(state).in_range(looker, unit, reach, terrain.SIGHT)
    )


def are_within(state: State, one: FigureId, another: FigureId, reach: Length) -> bool:
    here = standpoint(state, one)
    there = standpoint(state, another)
    return here is not None and there is not None and table_of(state).within(here, there, reach)


@per_position
def targets_of(state: State, caster: FigureId, spell: Spell) -> list[UnitId]:
    own = state.units[state.figures[caster].unit]
    reach = inches(spell.range)
    units = [unit.id for unit in state.units_of(own.controller if spell.friendly else other(own.controller))]
    near = table_of(state).units_within(standpoint(state, caster) or Model(caster), units, reach)
    if spell.friendly and state.figures[caster].status == v.ABOARD:
        near.append(own.id)
    if spell.friendly and not spell.cost and spell.range == BUFF_RANGE:
        near += [unit for unit in _relayed(state, caster, units) if unit not in near]
    if spell.heals:
        return [unit for unit in near if patients(state, caster, unit, reach)]
    if spell.forces == "drain":
        near = [unit for unit in near if drained(state, spell, unit)]
    if spell.once_a_round:
        near = [unit for unit in near if not marks.COMPELLED.is_on(state, unit)]
    return [unit for unit in near if not spell.needs_sight or sees(state, caster, unit, reach)]


def victims(state: State, caster: FigureId, spell: Spell, unit: UnitId) -> list[FigureId]:
    """The models of a target that a spell could pick out: each must itself be in range, and seen if that is needed."""
    table = table_of(state)
    here = standpoint(state, caster) or Model(caster)
    reach = inches(spell.range)
    figures = state.units[unit].figures
    if len(figures) == 1:
        return list(figures)
    if spell.needs_sight:
        able = [figure for figure in figures if table.in_range(here, Model(figure), reach, terrain.SIGHT)]
    else:
        able = [figure for figure in figures if table.within(here, Model(figure), reach)]
    return able or list(figures)


def _relayed(state: State, hero: FigureId, friends: Sequence[UnitId]) -> list[UnitId]:
    """The units that a hero's powers reach, because both they and his own have a rule for it."""
    own = state.figures[hero].unit
    if (
        not models_of(state, own).has(v.RELAYS)
        or not kits_by_figure(state)[hero].is_hero
        or state.status(own) != ON_TABLE
    ):
        return []
    linked = [unit for unit in friends if models_of(state, unit).has(v.RELAYS)]
    return table_of(state).units_within(own, linked, models_of(state, own).most(v.RELAYS).value)


def drained(state: State, spell: Spell, unit: UnitId) -> dict[FigureId, int]:
    """The spell points that a spell would take from each of a unit's models. Whoever has most loses first."""
    holders = sorted(state.units[unit].figures, key=lambda figure: -points(state, figure))
    left = spell.amount if spell.forces == "drain" else 0
    losses = {}
    for figure in holders[:1] if spell.single else holders:
        if lost := min(left, points(state, figure)):
            losses[figure] = lost
            left -= lost
    return losses


def patients(state: State, healer: FigureId, unit: UnitId, reach: Length) -> list[Figure]:
    """Those of a unit's models that are hurt and near enough, the most hurt first."""
    hurt = [f for f in (state.figures[each] for each in state.units[unit].figures) if f.wounds < f.full_wounds]
    near = (figure for figure in hurt if are_within(state, healer, figure.id, reach))
    return sorted(near, key=lambda figure: (figure.wounds - figure.full_wounds, -figure.id))
