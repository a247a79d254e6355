"""Teleportation and the void, raising the dead, and the duel."""

from functools import partial

from wartable.dice.mechanic import total
from wartable.engine.odds import Forecast, Working
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE, FigureId
from wartable.engine.rules import STATED, interpreted, supplied
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import INCH, inches
from wartable.rulesets.warlord import (
    attacks,
    casualties,
    contact,
    deployment,
    marks,
    morale,
    strokes,
    thralls,
)
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.profiles import ZOMBIE
from wartable.rulesets.warlord.spells.spell import RANGE, Spell
from wartable.rulesets.warlord.strokes import Stroke
from wartable.rulesets.warlord.units import Kit, kit, kit_of, recruit
from wartable.table import table_of
from wartable.table.figures import GroupOrder
from wartable.table.orders import Formation, Near
from wartable.toolkit.singles import enemy_figures, side_of, standing

RETURNS_WITHIN = inches(6)
TRAVELLING_TOGETHER = Formation(link=INCH // 2)
ZOMBIES = total("zombies", 3)


def _materialise(play: Play, party: list[FigureId], near: Near | None) -> None:
    """The wizard is the first of the party. They appear where the largest of them can stand."""
    state = play.state
    table = table_of(state)
    name = state.figures[party[0]].name
    order = GroupOrder(
        topic="teleport",
        title=f"Where does {name} appear?",
        figures=party,
        gait=deployment.gait_of(state, max(party, key=lambda figure: state.figures[figure].radius)),
        rule=TELEPORTATION.name,
        near=near,
        area="the ground within 6 in of where he vanished" if near else "the table",
        formation=TRAVELLING_TOGETHER,
    )
    if table.has_room(order):
        earlier = contact.all_contacts(state)
        paths = table.place_figures(play, order)
        for figure in party:
            marks.LOST_WITH.clear(state, figure)
            state.pose(figure, aloft=False)
        play.tell("{name} appeared.", side_of(state, party[0]), paths=paths, name=name)
        morale.spread_fear(play, earlier)
    else:
        template = "{name} found no room to appear, and stayed " + ("in the void." if near else "put.")
        play.tell(template, side_of(state, party[0]), reasons=(TELEPORTATION.unmet("needs room"),), name=name)


def _teleport(play: Play, wizard: FigureId, _spell: Spell) -> None:
    """C19: a second die is rolled for the void, and passengers share his fate."""
    state = play.state
    side = side_of(state, wizard)
    others = [figure for figure in contact.everyone(state) if figure != wizard]
    party = [wizard, *contact.touching(state, wizard, others)]
    rolled = play.roll(attacks.check("the way", 5), wizard)
    if rolled.result:
        play.tell("The teleportation held, and nobody was lost in the void.", side, dice=rolled.handfuls)
        _materialise(play, party, None)
        return
    state.withdraw(party, v.VOID)
    for figure in party:
        marks.LOST_WITH.set(state, figure, to=wizard)
    play.tell(
        "{name} was lost in the void.", side, dice=rolled.handfuls, fallen=tuple(party), name=state.figures[wizard].name
    )
    thralls.release_minds(play)


class LeaveTheVoid(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        lost = state.units_of(self.side, v.VOID)
        for wizard in [unit for unit in lost if marks.LOST_WITH.of(state, unit.id) == unit.id]:
            rolled = play.roll(attacks.check("return", 1), wizard.id)
            template = "{name} found the way back." if rolled.result else "{name} wandered in the void."
            play.tell(template, self.side, dice=rolled.handfuls, name=wizard.name)
            if rolled.result:
                party = [
                    each for each in marks.LOST_WITH.holders(state) if marks.LOST_WITH.of(state, each) == wizard.id
                ]
                party.remove(wizard.id)
                _materialise(play, [wizard.id, *party], Near(wizard.id, RETURNS_WITHIN))
        return ()


TELEPORTATION: Spell = Spell(
    "Teleportation",
    text="Before moving: the wizard, with anyone touching him, goes anywhere. A 6 loses him in the void, until he "
    "rolls a 1 in a later turn and returns within 6 in.",
    basis=STATED,
    clauses=[
        interpreted("The 6 is on a second die. His passengers share his fate, and the 6 in are from where he left."),
        supplied("They arrive on the ground."),
    ],
    happen=_teleport,
)


def graveyards(state: State, wizard: FigureId) -> list[int]:
    """C18: each gives up its dead once."""
    near = table_of(state).pieces_near(wizard, ("graveyard",), RANGE)
    return [piece for piece in near if not marks.EMPTIED.about(piece).is_on(state)]


def _enlist_zombies(state: State, side: Side, count: int) -> list[FigureId]:
    """They are not yet on the table, and can do nothing this turn."""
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


def rivals(state: State, wizard: FigureId) -> list[FigureId]:
    """Any other wizard in range, enemies first."""
    others = [*enemy_figures(state, wizard), *standing(state, side_of(state, wizard))]
    wizards = [figure for figure in others if figure != wizard and kit(state, figure).has(v.WIZARD_LEVEL)]
    return table_of(state).units_within(wizard, wizards, RANGE)


def duel_forecast(wizard: Kit, rival: Kit, chance_to_cast: float = 1) -> Forecast:
    theirs, ours = (chance_to_cast * chance for chance in attacks.duel_odds(wizard, rival))
    working = (Working(f"{rival.profile.name} falls {theirs:.1%} of the time, and {wizard.profile.name} {ours:.1%}"),)
    return Forecast(
        wizard.profile.name,
        rival.profile.name,
        "cast",
        (1 - theirs, theirs),
        (1 - theirs, theirs),
        working,
        (1,),
        own_wounds=(1 - ours, ours),
        own_kills=(1 - ours, ours),
    )


def _duel_odds(state: State, wizard: FigureId, rival: FigureId) -> list[Forecast]:
    return [duel_forecast(kit(state, wizard), kit(state, rival))]


def _duel(play: Play, wizard: FigureId, _spell: Spell) -> None:
    state = play.state
    choices = []
    for each in rivals(state, wizard):
        theirs = kit(state, each)
        note = f"Has {theirs.ask(v.WIZARD_LEVEL).value}d6 fireballs. {theirs.defence_in_words}"
        odds = partial(_duel_odds, state, wizard, each)
        choices.append(Choice(f"unit-{each}", state.figures[each].name, each, note, each, odds))
    title = f"{state.figures[wizard].name}: challenge which wizard to a duel?"
    rival = play.choose(Choose(side=side_of(state, wizard), topic="rival", title=title, unit=wizard, choices=choices))
    left = {}
    for figure in (wizard, rival):
        rolled = play.roll(attacks.fireballs(kit(state, figure)), figure)
        left[figure] = rolled.result
        play.tell(
            "{name} had {count:fireball}.",
            side_of(state, figure),
            dice=rolled.handfuls,
            name=state.figures[figure].name,
            count=rolled.result,
        )
    fallen: list[FigureId] = []
    while not fallen and any(left.values()):
        for one, another in ((wizard, rival), (rival, wizard)):
            volley = attacks.duel_round(kit(state, one), kit(state, another), left[one])
            if left[one] and strokes.roll(play, Stroke(one, another, "fireball"), volley):
                fallen.append(another)
            left[one] = max(0, left[one] - attacks.FIREBALLS_A_ROUND)
    casualties.fell(play, fallen)


WIZARDS_DUEL: Spell = Spell(
    "Wizard's Duel",
    text="Before moving or shooting: a duel with a wizard within 18 in. Each has a die of fireballs for each level, "
    "and both throw up to three a round, hitting on 1-3, until one falls or the fireballs run out. "
    "Saves are as usual.",
    basis=STATED,
    clauses=[interpreted("Each throws as many as he may, and it goes on while either has any left.")],
    price=20,
    timings=("movement", "missiles"),
    possible=lambda state, wizard: bool(rivals(state, wizard)),
    needs="another wizard within 18 in",
    useful=lambda state, wizard: any(rival in enemy_figures(state, wizard) for rival in rivals(state, wizard)),
    happen=_duel,
)
