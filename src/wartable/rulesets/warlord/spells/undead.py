"""Summon Undead."""

from functools import partial

from wartable.dice.mechanic import total
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE, FigureId
from wartable.engine.rules import STATED, supplied
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.rulesets.warlord import (
    deployment,
    marks,
)
from wartable.rulesets.warlord.profiles import ZOMBIE
from wartable.rulesets.warlord.spells.spell import RANGE, Spell
from wartable.rulesets.warlord.units import kit_of, recruit
from wartable.table import table_of
from wartable.table.figures import GroupOrder
from wartable.toolkit.singles import side_of

ZOMBIES = total("zombies", 3)


def graveyards(state: State, wizard: FigureId) -> list[int]:
    """C18: the graveyards in range whose dead have not risen yet."""
    near = table_of(state).pieces_near(wizard, ("graveyard",), RANGE)
    return [piece for piece in near if not marks.EMPTIED.about(piece).is_on(state)]


def _enlist_zombies(state: State, side: Side, count: int) -> list[FigureId]:
    """Makes the figures. They are not yet on the table, and can do nothing this turn."""
    figures = list(range(len(state.figures), len(state.figures) + count))
    earlier = sum(figure.profile < 0 for figure in state.figures)
    for member, number in enumerate(figures, start=earlier):
        figure, unit = recruit(number, side, kit_of(state.ruleset, ZOMBIE), -1, member)
        state.enlist(unit, [figure])
        marks.SPENT.set(state, number)
    return figures


def _summon(play: Play, wizard: FigureId, _spell: Spell, *, obedient: bool) -> None:
    state = play.state
    table = table_of(state)
    caster = side_of(state, wizard)
    choices = [
        Choice(f"graveyard-{piece}", f"The {table.piece_in_words(piece)} one", piece)
        for piece in graveyards(state, wizard)
    ]
    title = "From which graveyard do the dead rise?"
    graveyard = play.choose(Choose(side=caster, topic="graveyard", title=title, unit=wizard, choices=choices))
    side = caster if obedient else other(caster)
    rolled = play.roll(ZOMBIES, wizard)
    template = "{count} zombies rose, to serve {who:side}."
    play.tell(template, side, dice=rolled.handfuls, reasons=(SUMMON_UNDEAD.reason(),), count=rolled.result, who=side)
    figures = _enlist_zombies(state, side, rolled.result)
    order = GroupOrder(
        topic="zombies",
        title="Place the zombies",
        figures=figures,
        gait=deployment.gait_of(state, figures[0]),
        rule=SUMMON_UNDEAD.name,
        about=graveyard,
        area="the graveyard",
    )
    if table.has_room(order):
        marks.EMPTIED.about(graveyard).set(state)
        play.tell("The zombies clawed their way out.", side, paths=table.place_figures(play, order))
    else:
        state.withdraw(figures, GONE)
        play.tell("The zombies found no room, and sank back.", side)


SUMMON_UNDEAD: Spell = Spell(
    "Summon Undead",
    text="Before moving or shooting: 3d6 zombies (Fighting Value 2, Armor Value 3) rise from a graveyard within 18 in. "
    "If the casting fails, they rise for the enemy.",
    basis=STATED,
    clauses=[supplied("Each graveyard gives up its dead once, and they act from the next turn.")],
    price=20,
    timings=("movement", "missiles"),
    possible=lambda state, wizard: bool(graveyards(state, wizard)),
    needs="a graveyard within 18 in that still has its dead",
    happen=partial(_summon, obedient=True),
    backfire=partial(_summon, obedient=False),
)
