"""Mind Control, as a spell and as a creature's power (C14). A victim's mark `master` is its master's id, plus 1."""

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.rules import STATED, interpreted, supplied
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import Length, inches, within
from wartable.rulesets.warlord import attacks, casualties, morale, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.rules import abilities
from wartable.rulesets.warlord.spells.spell import RANGE, Spell
from wartable.rulesets.warlord.units import kit
from wartable.toolkit.singles import side_of

CREATURE_RANGE = inches(14)


def thralls(state: State, master: FigureId) -> list[FigureId]:
    return [figure for figure in terrain.everyone(state) if state.units[figure].marks.get("master") == master + 1]


def has_no_thrall(state: State, master: FigureId) -> bool:
    return not thralls(state, master)


def victims(state: State, master: FigureId, reach: Length) -> list[FigureId]:
    """Those who fight for the enemy, among them any friend whose mind has been taken."""
    return [foe for foe in terrain.enemies(state, master) if within(state.gaps(master)[foe], reach)]


def _pick(play: Play, master: FigureId, reach: Length) -> FigureId:
    state = play.state
    choices = [
        Choice(f"unit-{foe}", state.figures[foe].name, foe, f"Morale {kit(state, foe).profile.morale}", foe)
        for foe in victims(state, master, reach)
    ]
    return play.choose(
        Choose(side=side_of(state, master), topic="mind", title="Whose mind?", unit=master, choices=choices)
    )


def _enthral(play: Play, master: FigureId, victim: FigureId) -> None:
    state, side = play.state, side_of(play.state, master)
    name = state.figures[victim].name
    if state.figures[victim].owner == side:
        casualties.set_free(state, victim)
        play.tell("{name} was won back.", side, name=name)
    else:
        for earlier in thralls(state, master):
            casualties.set_free(state, earlier)
            play.tell("{name} was let go.", side, name=state.figures[earlier].name)
        state.hand_over(victim, side)
        state.mark_unit(victim, master=master + 1, routed=0)
        play.tell("{name} fell under the will of {master}.", side, name=name, master=state.figures[master].name)
    # Its new side moves it this turn, even if its old side has done so.
    state.mark_unit(victim, moved=0, charged=0, landing=0)
    casualties.release_minds(play)


def _by_spell(play: Play, wizard: FigureId, _spell: Spell) -> None:
    victim = _pick(play, wizard, RANGE)
    if not morale.passes(
        play, victim, "{name} resisted.", "{name} could not resist.", (MIND_CONTROL.reason("-1 to morale"),), 1
    ):
        _enthral(play, wizard, victim)


class SeizeMind(Step, frozen=True):
    creature: FigureId

    def run(self, play: Play) -> Steps:
        state = play.state
        if state.status(self.creature) != ON_TABLE or not victims(state, self.creature, CREATURE_RANGE):
            return ()  # an umpire has changed the table
        victim = _pick(play, self.creature, CREATURE_RANGE)
        value, reasons = kit(state, self.creature).ask(v.CONTROLS_MINDS_ON)
        rolled = play.roll(attacks.check("control", value))
        state.mark_unit(self.creature, used_power=1)
        names = state.figures[self.creature].name, state.figures[victim].name
        template, side = "{name} reached for the mind of {victim}.", side_of(state, self.creature)
        play.tell(template, side, dice=rolled.handfuls, reasons=reasons, name=names[0], victim=names[1])
        if rolled.result:
            _enthral(play, self.creature, victim)
        return ()


class BreakControl(Step, frozen=True):
    """C13: at plain Morale Value, in every morale phase."""

    def run(self, play: Play) -> Steps:
        state = play.state
        casualties.release_minds(play)
        for figure in terrain.everyone(state):
            if "master" in state.units[figure].marks:
                _struggle(play, figure)
                casualties.release_minds(play)
        return ()


def _struggle(play: Play, figure: FigureId) -> None:
    state = play.state
    record = state.figures[figure]
    own = kit(state, figure)
    mechanic = attacks.morale_check(own)
    rolled = None if mechanic is None else play.roll(mechanic)
    is_free = rolled is None or rolled.result > 0
    play.tell(
        "{name} broke free." if is_free else "{name} stayed in thrall.",
        record.owner,
        dice=() if rolled is None else rolled.handfuls,
        reasons=own.ask(v.NEVER_CHECKS).reasons,
        name=record.name,
    )
    if is_free:
        casualties.set_free(state, figure)


MIND_CONTROL: Spell = Spell(
    "Mind Control (spell)",
    text="A figure within 18 in must pass a morale check at -1, or the wizard moves it as he likes. It breaks free by "
    "rolling its morale in a morale phase.",
    basis=STATED,
    clauses=[interpreted("It is cast before moving, at an enemy."), supplied(abilities.ONE_THRALL)],
    possible=lambda state, wizard: bool(victims(state, wizard, RANGE)),
    useful=has_no_thrall,
    happen=_by_spell,
)
