"""The Activation phase: leaders first, then every unit that their Influence did not reach."""

from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.geometry import measure
from wartable.geometry.lengths import inches, within
from wartable.rulesets.merlin_rouge.casualties import passes_test
from wartable.rulesets.merlin_rouge.profiles import TroopType
from wartable.rulesets.merlin_rouge.rules.core import ACTIVATION
from wartable.rulesets.merlin_rouge.spells import casting, flames
from wartable.rulesets.merlin_rouge.spells.spell import until_next_turn
from wartable.rulesets.merlin_rouge.troops import troop


def _head(state: State, unit: UnitId) -> TroopType:
    return troop(state, unit).groups[0][0].profile.troop


class BeginActivation(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        play.tell("{who:side}'s Activation", self.side, tone="action", who=self.side)
        state.update(
            lasting=tuple(effect for effect in state.affairs.lasting if effect.until != until_next_turn(self.side))
        )
        flames.put_out(play, self.side)
        return (ActivateNext(self.side),)


class ActivateNext(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        waiting = [unit.id for unit in state.units_of(self.side) if "tested" not in unit.marks]
        if not waiting:
            return ()
        unit = max(waiting, key=lambda each: _head(state, each).influence)
        passed = passes_test(play, unit, "{unit} activated.", "{unit} failed to activate.")
        woken = [unit, *_influenced(play, unit, waiting)] if passed else []
        state.mark_unit(unit, tested=1, idle=not passed)
        for each in woken:
            state.mark_unit(each, tested=1, active=1)
        figures = [caster for each in woken for caster in casting.casters(state) if state.figures[caster].unit == each]
        return *map(casting.CastSpells, figures), self


def _influenced(play: Play, unit: UnitId, waiting: list[UnitId]) -> list[UnitId]:
    state, head = play.state, _head(play.state, unit)
    leader = state.figures[state.units[unit].figures[0]]
    gaps = measure.group_gaps(state.bases[leader.id : leader.id + 1], state.bases, len(state.units))
    near = [
        each for each in waiting if each != unit and head.influence and within(gaps[each], inches(head.influence_range))
    ]
    chosen = near if len(near) <= head.influence else []
    while len(chosen) < min(head.influence, len(near)):
        rest = sorted((each for each in near if each not in chosen), key=lambda each: troop(state, each).morale.value)
        choices = [
            Choice(f"unit-{u}", state.units[u].name, u, f"Morale {troop(state, u).morale.value}", u) for u in rest
        ]
        title = f"{leader.name} can activate {head.influence - len(chosen)} more"
        chosen.append(
            play.choose(
                Choose(
                    side=leader.owner,
                    topic="influence",
                    title=title,
                    hint="The rest test by themselves.",
                    choices=choices,
                )
            )
        )
    if chosen:
        names, reasons = (
            ", ".join(state.units[each].name for each in chosen),
            (ACTIVATION.reason(f"Influence {head.influence}"),),
        )
        play.tell("{leader} activated {names}.", leader.owner, reasons=reasons, leader=leader.name, names=names)
    return chosen
