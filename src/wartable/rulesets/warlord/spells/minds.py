"""Mind Control, as a spell and as a creature's power (C14)."""

from wartable.dice.mechanic import Mechanic
from wartable.engine.marks import clear
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.rules import STATED, interpreted, supplied
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import Length, inches
from wartable.rulesets.warlord import (
    attacks,
    contact,
    marks,
    morale,
    thralls,
)
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.rules import abilities
from wartable.rulesets.warlord.spells.spell import RANGE, Spell
from wartable.rulesets.warlord.units import Kit, kit
from wartable.table import table_of
from wartable.toolkit.singles import enemy_figures, side_of

CREATURE_RANGE = inches(14)
SPELL_PENALTY = 1


def seizing(creature: Kit) -> Mechanic:
    return attacks.check("control", creature.ask(v.CONTROLS_MINDS_ON).value)


def has_no_thrall(state: State, master: FigureId) -> bool:
    return not thralls.held_by(state, master)


def victims(state: State, master: FigureId, reach: Length) -> list[FigureId]:
    """Those who fight for the enemy, among them any friend whose mind has been taken."""
    return table_of(state).units_within(master, enemy_figures(state, master), reach)


def _pick(play: Play, master: FigureId, reach: Length) -> FigureId:
    state = play.state
    choices = []
    for foe in victims(state, master, reach):
        note = f"Breaks free {1 - _struggling(kit(state, foe)).fails:.0%} of the time, in each morale phase"
        choices.append(Choice(f"unit-{foe}", state.figures[foe].name, foe, note, foe))
    title = f"{state.figures[master].name}: whose mind will you try to take?"
    return play.choose(Choose(side=side_of(state, master), topic="mind", title=title, unit=master, choices=choices))


def _enthral(play: Play, master: FigureId, victim: FigureId) -> None:
    state = play.state
    side = side_of(state, master)
    name = state.figures[victim].name
    if state.figures[victim].owner == side:
        thralls.set_free(state, victim)
        play.tell("{name} was won back.", side, name=name)
    else:
        for earlier in thralls.held_by(state, master):
            thralls.set_free(state, earlier)
            play.tell("{name} was let go.", side, name=state.figures[earlier].name)
        state.hand_over(victim, side)
        marks.MASTER.set(state, victim, to=master)
        marks.ROUTED.clear(state, victim)
        play.tell("{name} fell under the will of {master}.", side, name=name, master=state.figures[master].name)
    # Its new side moves it this turn, even if its old side has done so.
    clear(state, victim, marks.MOVED, marks.CHARGED, marks.LANDING)
    thralls.release_minds(play)


def _by_spell(play: Play, wizard: FigureId, _spell: Spell) -> None:
    victim = _pick(play, wizard, RANGE)
    reasons = (MIND_CONTROL.reason(f"-{SPELL_PENALTY} to morale"),)
    if not morale.passes(play, victim, "{name} resisted.", "{name} could not resist.", reasons, SPELL_PENALTY):
        _enthral(play, wizard, victim)


class SeizeMind(Step, frozen=True):
    creature: FigureId

    def run(self, play: Play) -> Steps:
        state = play.state
        if state.status(self.creature) != ON_TABLE or not victims(state, self.creature, CREATURE_RANGE):
            return ()  # an umpire has changed the table
        victim = _pick(play, self.creature, CREATURE_RANGE)
        own = kit(state, self.creature)
        rolled = play.roll(seizing(own), self.creature, victim)
        marks.USED_POWER.set(state, self.creature)
        play.tell(
            "{name} seized the mind of {victim}." if rolled.result else "{name} failed to seize the mind of {victim}.",
            side_of(state, self.creature),
            dice=rolled.handfuls,
            reasons=own.ask(v.CONTROLS_MINDS_ON).reasons,
            name=state.figures[self.creature].name,
            victim=state.figures[victim].name,
        )
        if rolled.result:
            _enthral(play, self.creature, victim)
        return ()


class BreakControl(Step, frozen=True):
    """In every morale phase, each enthralled figure tries to break free."""

    def run(self, play: Play) -> Steps:
        state = play.state
        thralls.release_minds(play)
        for figure in contact.everyone(state):
            if marks.MASTER.of(state, figure) is not None:
                _struggle(play, figure)
                thralls.release_minds(play)
        return ()


def _struggling(thrall: Kit) -> morale.MoraleCheck:
    """C13: it rolls against its plain Morale Value, however far its leaders are."""
    return morale.morale_check(thrall, in_command=True)


def _struggle(play: Play, figure: FigureId) -> None:
    state = play.state
    record = state.figures[figure]
    own = kit(state, figure)
    mechanic = _struggling(own).mechanic
    rolled = None if mechanic is None else play.roll(mechanic, figure)
    is_free = rolled is None or rolled.result > 0
    play.tell(
        "{name} broke free." if is_free else "{name} stayed in thrall.",
        record.owner,
        dice=() if rolled is None else rolled.handfuls,
        reasons=own.ask(v.NEVER_CHECKS).reasons,
        name=record.name,
    )
    if is_free:
        thralls.set_free(state, figure)


MIND_CONTROL: Spell = Spell(
    "Mind Control (spell)",
    text="A figure within 18 in must pass a morale check at -1, or the wizard moves it as he likes. It breaks free by "
    "rolling its morale in a morale phase.",
    basis=STATED,
    clauses=[interpreted("It is cast before moving, at an enemy."), supplied(abilities.ONE_THRALL)],
    possible=lambda state, wizard: bool(victims(state, wizard, RANGE)),
    needs="an enemy within 18 in",
    useful=has_no_thrall,
    happen=_by_spell,
)
