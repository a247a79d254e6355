"""Wizard's Duel."""

from functools import partial

from wartable.engine.odds import Forecast, Working
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId
from wartable.engine.rules import STATED, interpreted
from wartable.engine.state import State
from wartable.rulesets.warlord import attacks, casualties, strokes
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.spells.spell import RANGE, Spell
from wartable.rulesets.warlord.strokes import Stroke
from wartable.rulesets.warlord.units import Kit, kit
from wartable.table import table_of
from wartable.toolkit.singles import enemy_figures, side_of, standing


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
