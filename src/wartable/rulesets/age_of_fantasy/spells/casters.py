"""Who can cast what, at whom, and with what dice."""

from collections.abc import Mapping

from wartable.dice.mechanic import Mechanic, needed, successes
from wartable.engine.modifiers import bearer
from wartable.engine.records import Figure, FigureId, UnitId
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import other
from wartable.engine.state import State, per_battle, per_position
from wartable.geometry import measure
from wartable.geometry.lengths import FAR, Length, inches, within
from wartable.rulesets.age_of_fantasy import terrain
from wartable.rulesets.age_of_fantasy.attacks import Attack, blast_is_capped, spell_attack
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.spells import grimoire
from wartable.rulesets.age_of_fantasy.troops import Troop, army_of, kits_by_figure
from wartable.toolkit.lists import held

CASTER_NAME = "Caster"


def casting(spell: Spell, shift: int = 0) -> Mechanic:
    return successes("cast", 1, needed(spell.works_on, shift))


def hits_of(ruleset: RuleSet, options: Mapping[str, str], spell: Spell, target: Troop) -> Attack:
    rules = bearer(held(ruleset, spell.special))
    return spell_attack(
        spell.name, spell.hits, rules, target.muster.guard, blast_is_capped(options), spell.rolls_for_sixes
    )


@per_battle
def casters(state: State) -> dict[FigureId, int]:
    """Each caster's rating."""
    rule = state.ruleset.rule(CASTER_NAME)
    return {f: kit.rules.rating(rule) for f, kit in enumerate(kits_by_figure(state)) if rule in kit.rules}


def points(figure: Figure) -> int:
    return figure.marks.get("spell_points", 0)


@per_battle
def gifted(state: State) -> dict[FigureId, tuple[Spell, ...]]:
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
    return gifted(state)[caster]


@per_position
def seen_at(state: State, caster: FigureId, unit: UnitId) -> Length:
    if unit == state.figures[caster].unit:
        return 0
    return int(terrain.sight(state).nearest_seen(state.bases[caster : caster + 1], state.discs(unit), FAR)[0])


@per_position
def gaps_from(state: State, caster: FigureId) -> list[Length]:
    return measure.group_gaps(state.bases[caster : caster + 1], state.bases, len(state.units))


def targets_of(state: State, caster: FigureId, spell: Spell) -> list[UnitId]:
    side, reach, gaps = (
        state.units[state.figures[caster].unit].controller,
        inches(spell.range),
        gaps_from(state, caster),
    )
    near = [unit.id for unit in state.units_of(side if spell.friendly else other(side)) if within(gaps[unit.id], reach)]
    if spell.heals:
        return [unit for unit in near if patient(state, caster, unit, reach) is not None]
    return [unit for unit in near if (spell.friendly and not spell.cost) or within(seen_at(state, caster, unit), reach)]


def patient(state: State, healer: FigureId, unit: UnitId, reach: Length) -> FigureId | None:
    """The most hurt of a unit's models that is near enough."""
    hurt = [f for f in (state.figures[each] for each in state.units[unit].figures) if f.wounds < f.full_wounds]
    near = (figure for figure in hurt if within(gap_between(state, state.figures[healer], figure), reach))
    return max(((figure.full_wounds - figure.wounds, figure.id) for figure in near), default=(0, None))[1]


def gap_between(state: State, one: Figure, another: Figure) -> Length:
    return measure.gap(state.bases[one.id : one.id + 1], state.bases[another.id : another.id + 1])
