"""Mind Control, as a spell and as a creature's power (C14). A victim's mark `master` is its master's id, plus 1."""

from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId
from wartable.engine.rules import INTERPRETED
from wartable.engine.state import State
from wartable.geometry.lengths import Length, inches, within
from wartable.rulesets.warlord import attacks, casualties, morale, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.figures import kit
from wartable.rulesets.warlord.spells.spell import RANGE, Spell
from wartable.toolkit.singles import side_of

CREATURE_RANGE = inches(14)


def victims(state: State, master: FigureId, reach: Length) -> list[FigureId]:
    """None while it has one already."""
    if any(state.units[figure].marks.get("master") == master + 1 for figure in terrain.everyone(state)):
        return []
    free = [foe for foe in terrain.enemies(state, master) if "master" not in state.units[foe].marks]
    return [foe for foe in free if within(state.gaps(master)[foe], reach)]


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
    state.hand_over(victim, side)
    state.mark_unit(victim, master=master + 1, routed=0)
    play.tell(
        "{name} fell under the will of {master}.",
        side,
        name=state.figures[victim].name,
        master=state.figures[master].name,
    )


def _by_spell(play: Play, wizard: FigureId, _spell: Spell) -> None:
    victim = _pick(play, wizard, RANGE)
    if not morale.passes(
        play, victim, "{name} resisted.", "{name} could not resist.", (MIND_CONTROL.reason("-1 to morale"),), 1
    ):
        _enthral(play, wizard, victim)


class SeizeMind(Step, frozen=True):
    creature: FigureId

    def run(self, play: Play) -> Steps:
        state, victim = play.state, _pick(play, self.creature, CREATURE_RANGE)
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
        for figure in [figure for figure in terrain.everyone(state) if "master" in state.units[figure].marks]:
            record, rolled = (
                state.figures[figure],
                play.roll(attacks.check("morale", kit(state, figure).profile.morale)),
            )
            play.tell(
                "{name} broke free." if rolled.result else "{name} stayed in thrall.",
                record.owner,
                dice=rolled.handfuls,
                name=record.name,
            )
            if rolled.result:
                casualties.set_free(state, figure)
        return ()


MIND_CONTROL: Spell = Spell(
    "Mind Control (spell)",
    text="Before moving: a figure within 18 in must pass a morale check at -1, or serve the wizard until it passes one "
    "in a morale phase.",
    basis=INTERPRETED,
    useful=lambda state, wizard: bool(victims(state, wizard, RANGE)),
    happen=_by_spell,
)
