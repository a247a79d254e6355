"""The chance for a side's wizards to cast, and for its creatures to seize a mind."""

from functools import partial

from wartable.dice.mechanic import Mechanic
from wartable.engine.play import Play
from wartable.engine.prompts import Choice
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.warlord import attacks, casualties
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.offers import NOT_NOW, Offer
from wartable.rulesets.warlord.rules.abilities import MIND_CONTROL
from wartable.rulesets.warlord.spells import minds
from wartable.rulesets.warlord.spells.spell import Spell, Timing
from wartable.rulesets.warlord.units import Kit, can_act, kit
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
        usable = [spell for spell in spells if timing in spell.timings and spell.possible(state, figure)]
        choices += [
            Choice(f"cast-{spell.written}", spell.written, Cast(figure, spell.written), spell.whole_text)
            for spell in usable
        ]
    can_seize = timing == "movement" and own.has(v.CONTROLS_MINDS_ON) and "used_power" not in marks
    if can_seize and minds.victims(state, figure, minds.CREATURE_RANGE):
        choices.append(Choice("seize", "Seize a mind", minds.SeizeMind(figure), MIND_CONTROL.whole_text))
    return choices


def _promises(state: State, step: "Cast | minds.SeizeMind") -> bool:
    if isinstance(step, Cast):
        return spells_of(state.ruleset)[step.spell].useful(state, step.wizard)
    return minds.has_no_thrall(state, step.creature)


def _is_gifted(state: State, figure: FigureId) -> bool:
    return kit(state, figure).has(v.WIZARD_LEVEL) or kit(state, figure).has(v.CONTROLS_MINDS_ON)


class OfferMagic(Step, frozen=True):
    """To each of a side's figures that has any, or to one `figure`."""

    side: Side
    timing: Timing
    figure: FigureId | None = None

    def run(self, play: Play) -> Steps:
        state = play.state
        if self.figure is None:
            gifted = [figure for figure in standing(state, self.side) if _is_gifted(state, figure)]
            return [OfferMagic(self.side, self.timing, figure) for figure in gifted]
        if side_of(state, self.figure) != self.side:
            return ()
        offer = Offer(
            side=self.side,
            topic="spell",
            title=f"{state.figures[self.figure].name}: use magic?",
            hint="A wizard whose spell fails does nothing else this turn.",
            unit=self.figure,
            choices=[*_choices(state, self.figure, self.timing), NOT_NOW],
            promises=partial(_promises, state),
        )
        step = play.choose(offer)
        if step is None:
            return ()
        return step, OfferMoreMagic(self.side, self.timing, self.figure)


class OfferMoreMagic(Step, frozen=True):
    """After a figure's magic: to a mind that it has just taken, and to itself if it has a power left."""

    side: Side
    timing: Timing
    figure: FigureId

    def run(self, play: Play) -> Steps:
        state = play.state
        able = [f for f in (*minds.thralls(state, self.figure), self.figure) if _choices(state, f, self.timing)]
        offers = [OfferMagic(self.side, self.timing, figure) for figure in able]
        return [offer for offer in offers if offer not in state.agenda]


class Cast(Step, frozen=True):
    wizard: FigureId
    spell: str

    def run(self, play: Play) -> Steps:
        state, spell, own = play.state, spells_of(play.state.ruleset)[self.spell], kit(play.state, self.wizard)
        if state.status(self.wizard) != ON_TABLE or not spell.possible(state, self.wizard):
            return ()  # an umpire has changed the table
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
        casualties.release_minds(play)
        return ()
