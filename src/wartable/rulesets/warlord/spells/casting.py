"""The chance for a side's wizards to cast, and for its creatures to seize a mind."""

from wartable.dice.mechanic import Mechanic
from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.rulesets.warlord import attacks
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.figures import Kit, can_act, kit
from wartable.rulesets.warlord.rules.abilities import MIND_CONTROL
from wartable.rulesets.warlord.spells import minds
from wartable.rulesets.warlord.spells.spell import Spell, Timing
from wartable.toolkit.singles import side_of, standing


def spells_of(ruleset: RuleSet) -> dict[str, Spell]:
    """By their names in army files."""
    return {rule.written: rule for rule in ruleset.rules if isinstance(rule, Spell)}


def casting(wizard: Kit) -> Mechanic:
    return attacks.check("cast", wizard.ask(v.WIZARD_LEVEL).value + 1)


def _choices(state: State, figure: FigureId, timing: Timing) -> list[Choice[Step | None]]:
    own, marks, choices = kit(state, figure), state.units[figure].marks, list[Choice[Step | None]]()
    if state.status(figure) != ON_TABLE or not can_act(state, figure):
        return choices
    if own.has(v.WIZARD_LEVEL) and "cast" not in marks:
        spells = (spells_of(state.ruleset)[name] for name in own.profile.spells)
        usable = [spell for spell in spells if timing in spell.timings and spell.useful(state, figure)]
        choices += [
            Choice(f"cast-{spell.written}", spell.written, Cast(figure, spell.written), spell.text) for spell in usable
        ]
    if timing == "movement" and own.has(v.CONTROLS_MINDS_ON) and minds.victims(state, figure, minds.CREATURE_RANGE):
        choices.append(Choice("seize", "Seize a mind", minds.SeizeMind(figure), MIND_CONTROL.text))
    return choices


class OfferMagic(Step, frozen=True):
    """To each of a side's figures that has any, or to one `figure`."""

    side: Side
    timing: Timing
    figure: FigureId | None = None

    def run(self, play: Play) -> Steps:
        state = play.state
        if self.figure is None:
            gifted = (
                f
                for f in standing(state, self.side)
                if kit(state, f).has(v.WIZARD_LEVEL) or kit(state, f).has(v.CONTROLS_MINDS_ON)
            )
            return [OfferMagic(self.side, self.timing, figure) for figure in gifted]
        choices = [*_choices(state, self.figure, self.timing), Choice("none", "Not now", None)]
        title, hint = (
            f"{state.figures[self.figure].name}: use magic?",
            "A wizard whose spell fails does nothing else this turn.",
        )
        step = play.choose(
            Choose(side=self.side, topic="spell", title=title, hint=hint, unit=self.figure, choices=choices)
        )
        return (step,) if step else ()


class Cast(Step, frozen=True):
    wizard: FigureId
    spell: str

    def run(self, play: Play) -> Steps:
        state, spell, own = play.state, spells_of(play.state.ruleset)[self.spell], kit(play.state, self.wizard)
        rolled = play.roll(casting(own))
        state.mark_unit(self.wizard, cast=1, spent=not rolled.result)
        play.tell(
            "{name} cast {spell}." if rolled.result else "{name} failed to cast {spell}.",
            side_of(state, self.wizard),
            dice=rolled.handfuls,
            reasons=(*own.ask(v.WIZARD_LEVEL).reasons, *[spell.reason()] * rolled.result),
            name=state.figures[self.wizard].name,
            spell=spell.written,
        )
        (spell.happen if rolled.result else spell.backfire)(play, self.wizard, spell)
        return ()
