"""Teleportation and the void, raising the dead, and the duel."""

from functools import partial

from wartable.dice.mechanic import total
from wartable.engine.odds import Forecast, Working
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose, Circle
from wartable.engine.records import GONE, FigureId
from wartable.engine.rules import STATED, interpreted, supplied
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import INCH, inches, touching, within
from wartable.geometry.measure import Coherency
from wartable.geometry.shapes import distance
from wartable.rulesets.warlord import attacks, casualties, deployment, morale, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.casualties import Stroke
from wartable.rulesets.warlord.profiles import ZOMBIE
from wartable.rulesets.warlord.spells.spell import RANGE, Spell
from wartable.rulesets.warlord.units import Kit, kit, kit_of, recruit
from wartable.table.measured.placing import set_down
from wartable.toolkit.singles import side_of, standing

RETURNS_WITHIN = inches(6)
TRAVELLING_TOGETHER = Coherency(INCH // 2)


def _materialise(play: Play, party: list[FigureId], inside: Circle | None) -> None:
    state = play.state
    title, area = f"Where does {state.figures[party[0]].name} appear?", "the ground within 6 in of where he vanished"
    prompt = deployment.placing(
        state,
        party,
        topic="teleport",
        title=title,
        rule=TELEPORTATION.name,
        inside=inside,
        area=area,
        coherency=TRAVELLING_TOGETHER,
    )
    if prompt.possible:
        earlier = morale.all_contacts(state)
        paths = set_down(state, party, play.ask(prompt))
        for figure in party:
            state.mark_unit(figure, lost_with=0)
            state.pose(figure, aloft=False)
        play.tell("{name} appeared.", prompt.side, paths=paths, name=state.figures[party[0]].name)
        morale.spread_fear(play, earlier)


def _teleport(play: Play, wizard: FigureId, _spell: Spell) -> None:
    """C19: a second die is rolled for the void, and passengers share his fate."""
    state, side, gaps = play.state, side_of(play.state, wizard), play.state.gaps(wizard)
    beside = [figure for figure in terrain.everyone(state) if figure != wizard and touching(gaps[figure])]
    party = [wizard, *(figure for figure in beside if terrain.on_one_level(state, wizard, figure))]
    rolled = play.roll(attacks.check("the way", 5))
    if rolled.result:
        play.tell("The way held.", side, dice=rolled.handfuls)
        _materialise(play, party, None)
        return
    state.withdraw(party, v.VOID)
    for figure in party:
        state.mark_unit(figure, lost_with=wizard + 1)
    play.tell(
        "{name} was lost in the void.", side, dice=rolled.handfuls, fallen=tuple(party), name=state.figures[wizard].name
    )
    casualties.release_minds(play)


class LeaveTheVoid(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        for unit in [unit for unit in state.units_of(self.side, v.VOID) if unit.marks.get("lost_with") == unit.id + 1]:
            rolled = play.roll(attacks.check("return", 1))
            template = "{name} found the way back." if rolled.result else "{name} wandered in the void."
            play.tell(template, self.side, dice=rolled.handfuls, name=unit.name)
            if rolled.result:
                wizard = state.figures[unit.id]
                others = [
                    each.id for each in state.units if each.id != unit.id and each.marks.get("lost_with") == unit.id + 1
                ]
                _materialise(play, [unit.id, *others], Circle(wizard.at, wizard.radius + RETURNS_WITHIN))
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
    record = state.figures[wizard]
    near = terrain.pieces_near(state, record.at, record.radius + RANGE, "graveyard")
    return [index for index in near if f"emptied_{index}" not in state.affairs.marks]


def _summon(play: Play, wizard: FigureId, _spell: Spell, *, obedient: bool) -> None:
    state, caster = play.state, side_of(play.state, wizard)
    pieces, middle = state.ground.pieces, state.setup.scenario.table.centre[0]
    choices = [
        Choice(f"graveyard-{i}", f"The {'west' if pieces[i].centre[0] < middle else 'east'}ern one", i)
        for i in graveyards(state, wizard)
    ]
    index = play.choose(Choose(side=caster, topic="graveyard", title="Which graveyard?", unit=wizard, choices=choices))
    side, rolled = caster if obedient else other(caster), play.roll(total("zombies", 3))
    template = "{count} zombies rose, to serve {who:side}."
    play.tell(template, side, dice=rolled.handfuls, reasons=(SUMMON_UNDEAD.reason(),), count=rolled.result, who=side)
    figures, earlier = (
        list(range(len(state.figures), len(state.figures) + rolled.result)),
        sum(f.profile < 0 for f in state.figures),
    )
    for member, number in enumerate(figures, start=earlier):
        figure, unit = recruit(number, side, kit_of(state.ruleset, ZOMBIE), -1, member)
        state.enlist(unit, [figure])
        state.mark_unit(number, spent=1)
    yard = Circle(
        pieces[index].centre, round(max(distance(pieces[index].centre, corner) for corner in pieces[index].outline))
    )
    prompt = deployment.placing(
        state,
        figures,
        topic="zombies",
        title="Place the zombies",
        rule=SUMMON_UNDEAD.name,
        inside=yard,
        area="the graveyard",
    )
    if prompt.possible:
        state.mark(**{f"emptied_{index}": 1})
        play.tell("They clawed their way out.", side, paths=set_down(state, figures, play.ask(prompt)))
    else:
        state.withdraw(figures, GONE)
        play.tell("They found no room, and sank back.", side)


SUMMON_UNDEAD: Spell = Spell(
    "Summon Undead",
    text="Before moving or shooting: 3d6 zombies (FV 2, AV 3) rise from a graveyard within 18 in. If the casting "
    "fails, they rise for the enemy.",
    basis=STATED,
    clauses=[supplied("Each graveyard gives up its dead once, and they act from the next turn.")],
    price=20,
    timings=("movement", "missiles"),
    possible=lambda state, wizard: bool(graveyards(state, wizard)),
    happen=partial(_summon, obedient=True),
    backfire=partial(_summon, obedient=False),
)


def rivals(state: State, wizard: FigureId) -> list[FigureId]:
    """Any other wizard in range, enemies first."""
    others = [*terrain.enemies(state, wizard), *standing(state, side_of(state, wizard))]
    wizards = [figure for figure in others if figure != wizard and kit(state, figure).has(v.WIZARD_LEVEL)]
    return [figure for figure in wizards if within(state.gaps(wizard)[figure], RANGE)]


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
    choices = [
        Choice(f"unit-{r}", state.figures[r].name, r, unit=r, odds=partial(_duel_odds, state, wizard, r))
        for r in rivals(state, wizard)
    ]
    rival = play.choose(
        Choose(side=side_of(state, wizard), topic="rival", title="Challenge whom?", unit=wizard, choices=choices)
    )
    left = {}
    for figure in (wizard, rival):
        rolled = play.roll(attacks.fireballs(kit(state, figure)))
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
            if left[one] and casualties.roll(play, Stroke(one, another, "fireball"), volley):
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
    useful=lambda state, wizard: any(rival in terrain.enemies(state, wizard) for rival in rivals(state, wizard)),
    happen=_duel,
)
