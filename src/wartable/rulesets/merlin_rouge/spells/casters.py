"""Who can cast what, and at whom."""

from wartable.engine.records import ON_TABLE, FigureId, UnitId
from wartable.engine.rules import STATED, interpreted
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import SIDES
from wartable.engine.state import State, per_battle
from wartable.engine.words import counted
from wartable.geometry.lengths import in_inches
from wartable.rulesets.merlin_rouge import engagement, marks
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.spells.spell import RANGE, Spell
from wartable.rulesets.merlin_rouge.units import kit
from wartable.table import Model, table_of

DISPELL = Spell(
    "Dispell",
    text="Cast as soon as an enemy succeeds with a spell. It always needs 5+, and from level 2 it stops that spell.",
    basis=STATED,
    clauses=[interpreted("It spends this turn's dice, reaches a caster within 16 in, and cannot be dispelled.")],
    first=2,
    on="nothing",
    allows=lambda _state, _caster, _unit: False,
)


def spell_named(ruleset: RuleSet, name: str) -> Spell:
    spell = ruleset.rule(name)
    assert isinstance(spell, Spell)
    return spell


@per_battle
def casters(state: State) -> list[FigureId]:
    return [figure.id for figure in state.figures if kit(state, figure.id).ask(v.CASTING_DICE).value]


def casters_in(state: State, unit: UnitId) -> list[FigureId]:
    """A unit's surviving figures who have a spell to cast in their Activation."""
    return [caster for caster in casters(state) if caster in state.units[unit].figures and own_spells(state, caster)]


def dice_left(state: State, caster: FigureId) -> int:
    return marks.CASTING_DICE.of(state, caster)


def why_not_try(state: State, caster: FigureId, spell: Spell) -> str:
    """Why a caster cannot try a spell on any target; empty if he can."""
    if marks.tried(spell.name).is_on(state, caster):
        return "has been tried in this turn"
    if (dice := dice_left(state, caster)) < spell.first:
        return f"needs {counted(spell.first, 'die')}, and the caster has {dice}"
    if not spell.in_contact and engagement.touches_enemy(state, caster):
        return "cannot be cast in contact with the enemy"
    return ""


def why_not(state: State, caster: FigureId, spell: Spell) -> str:
    """Why a caster cannot cast a spell now, in words that follow its name; empty if he can."""
    if hindrance := why_not_try(state, caster, spell):
        return hindrance
    if targets(state, caster, spell):
        return ""
    return f"needs {spell.requires or f'a target within {in_inches(RANGE)}'}"


def own_spells(state: State, caster: FigureId) -> list[Spell]:
    """The spells that a caster casts in his own Activation, which is all but Dispell."""
    return [spell_named(state.ruleset, name) for name in kit(state, caster).profile.spells if name != DISPELL.name]


def knows_dispell(state: State, caster: FigureId) -> bool:
    return state.figures[caster].status == ON_TABLE and DISPELL.name in kit(state, caster).profile.spells


def can_dispell(state: State, caster: FigureId) -> bool:
    return knows_dispell(state, caster) and not why_not_try(state, caster, spell_named(state.ruleset, DISPELL.name))


def targets(state: State, caster: FigureId, spell: Spell) -> list[UnitId]:
    """The units that a spell can be cast on. Those on the side that it is meant for come first."""
    figure = state.figures[caster]
    if spell.on == "nothing":
        return [figure.unit] if spell.allows(state, caster, figure.unit) else []
    sides = [side for side in SIDES if spell.is_meant_for(figure.owner, side)]
    if spell.either_side:
        sides += [side for side in SIDES if side not in sides]
    units = [unit.id for side in sides for unit in state.units_of(side)]
    near = table_of(state).units_within(Model(caster), units, RANGE)
    return [unit for unit in near if spell.allows(state, caster, unit)]
