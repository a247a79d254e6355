"""Spells that cover a circle. They catch friends too (C28)."""

from collections.abc import Sequence

from wartable.engine.play import Play
from wartable.engine.records import ON_TABLE, FigureId, Lasting
from wartable.engine.rules import STATED, always, supplied
from wartable.engine.state import State
from wartable.geometry.lengths import Length, in_inches, inches
from wartable.rulesets.warlord import morale, strokes
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.measured.templates import draw_circle
from wartable.rulesets.warlord.spells.spell import RANGE, Spell
from wartable.rulesets.warlord.strokes import Stroke
from wartable.rulesets.warlord.templates import CircleOrder
from wartable.rulesets.warlord.units import is_routed
from wartable.table import table_of
from wartable.toolkit.lasting import bestow
from wartable.toolkit.singles import enemy_figures, side_of, standing

SMALL = inches(3)
LARGE = inches(6)


def _in_reach(state: State, wizard: FigureId, figures: Sequence[FigureId], radius: Length) -> list[FigureId]:
    table = table_of(state)
    return table.nearest_first(wizard, table.units_within(wizard, figures, RANGE + radius))


def foes_in_reach(state: State, wizard: FigureId, radius: Length = SMALL) -> list[FigureId]:
    return _in_reach(state, wizard, enemy_figures(state, wizard), radius)


def friends_in_reach(state: State, wizard: FigureId) -> list[FigureId]:
    return _in_reach(state, wizard, standing(state, side_of(state, wizard)), SMALL)


def has_subjects(state: State, wizard: FigureId, *, friendly: bool) -> bool:
    return friendly or has_foes(state, wizard)


def routed_friends(state: State, wizard: FigureId) -> list[FigureId]:
    return _in_reach(state, wizard, [f for f in standing(state, side_of(state, wizard)) if is_routed(state, f)], SMALL)


def area(state: State, wizard: FigureId, spell: Spell) -> CircleOrder:
    radius = spell.radius
    if spell.happen is _fortitude:
        sought = routed_friends(state, wizard)
    else:
        sought = friends_in_reach(state, wizard) if spell.friendly else foes_in_reach(state, wizard, radius)
    return CircleOrder(
        side=side_of(state, wizard),
        topic="area",
        title=f"Aim {spell.name}",
        hint=f"The centre must be within {in_inches(RANGE)} of {state.figures[wizard].name}. It catches friends too.",
        told=f"Pick a point within {in_inches(RANGE)} of {state.figures[wizard].name}. "
        f"{spell.name} catches everyone within {in_inches(radius)} of it",
        wizard=wizard,
        spell=spell.written,
        reach=RANGE,
        radius=radius,
        sought=sought,
        drawn_as=draw_circle,
    )


def _caught(play: Play, wizard: FigureId, spell: Spell) -> Sequence[FigureId]:
    order = area(play.state, wizard, spell)
    caught = table_of(play.state).lay(play, order).under
    play.tell("{spell} caught {count:figure}.", order.side, spell=spell.written, count=len(caught))
    return caught


def _fear(play: Play, wizard: FigureId, spell: Spell) -> None:
    morale.check_or_rout(play, _caught(play, wizard, spell), (spell.reason(),))


def enchant(play: Play, wizard: FigureId, spell: Spell) -> None:
    """Its hits fall first. Whoever is left is driven back, and has its effects for the turn."""
    state = play.state
    caught = _caught(play, wizard, spell)
    if spell.hits:
        strokes.resolve(play, [blast(wizard, figure, spell) for figure in caught for _ in range(spell.hits)])
    for figure in [figure for figure in caught if state.status(figure) == ON_TABLE]:
        if spell.effects:
            bestow(state, Lasting(figure, spell.name, spell.name, v.THIS_TURN))
        if spell.moves:
            morale.drive_back(play, figure, inches(spell.moves), spell.reason())


def blast(wizard: FigureId, figure: FigureId, spell: Spell) -> Stroke:
    return Stroke(wizard, figure, "spell", (spell.reason(),))


def _storm(play: Play, wizard: FigureId, spell: Spell) -> None:
    order = area(play.state, wizard, spell)
    table_of(play.state).lay(play, order).leave("storm", f"Storm, {v.THIS_TURN}", ("storm",))
    play.tell("A storm broke.", order.side)


def _fortitude(play: Play, wizard: FigureId, spell: Spell) -> None:
    state = play.state
    for figure in [figure for figure in _caught(play, wizard, spell) if is_routed(state, figure)]:
        morale.rally(state, figure)
        play.tell("{name} rallied.", side_of(state, figure), name=state.figures[figure].name)


def has_foes(state: State, wizard: FigureId) -> bool:
    return bool(foes_in_reach(state, wizard))


AURA_OF_FEAR: Spell = Spell(
    "Aura of Fear",
    text="Before moving: everyone within 3 in of a point up to 18 in away checks morale.",
    basis=STATED,
    useful=has_foes,
    happen=_fear,
)
PHANTASMAL_VINES: Spell = Spell(
    "Phantasmal Vines",
    text="Before moving: this turn, everyone within 3 in of a point up to 18 in away has half a move and cannot "
    "charge.",
    basis=STATED,
    effects=[always.grant(v.ENTANGLED)],
    useful=has_foes,
    happen=enchant,
)
EVOKE_STORMS: Spell = Spell(
    "Evoke Storms",
    text="Before moving: this turn, a storm of 6 in radius, up to 18 in away, halves speed and stops all missiles.",
    basis=STATED,
    clauses=[supplied("Speed that is already halved is not halved again.")],
    useful=lambda state, wizard: bool(foes_in_reach(state, wizard, LARGE)),
    radius=LARGE,
    happen=_storm,
)
EVOKE_FORTITUDE: Spell = Spell(
    "Evoke Fortitude",
    text="When figures rally: all the routed within 3 in of a point up to 18 in away rally without a roll.",
    basis=STATED,
    timings=("rally",),
    useful=lambda state, wizard: bool(routed_friends(state, wizard)),
    happen=_fortitude,
)
