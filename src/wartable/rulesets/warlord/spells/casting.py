"""The chance for a side's wizards to cast, and for its creatures to seize a mind."""

from dataclasses import dataclass
from functools import lru_cache, partial

from wartable.dice.mechanic import Mechanic
from wartable.engine.play import Play
from wartable.engine.prompts import Choice
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.warlord import attacks, marks, thralls
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.offers import NOT_NOW, Offer
from wartable.rulesets.warlord.rules.abilities import MIND_CONTROL
from wartable.rulesets.warlord.spells import minds
from wartable.rulesets.warlord.spells.spell import Spell, Timing
from wartable.rulesets.warlord.units import Kit, can_act, is_routed, kit
from wartable.toolkit.singles import side_of, standing

_WHEN: dict[Timing, str] = {"movement": "before moving", "missiles": "before shooting", "rally": "when figures rally"}


@dataclass(kw_only=True)
class MagicOffer(Offer):
    timing: Timing


@lru_cache(maxsize=64)
def spells_of(ruleset: RuleSet) -> dict[str, Spell]:
    """The spells, by their names in army files. The mapping is shared: do not change it."""
    return {rule.written: rule for rule in ruleset.rules if isinstance(rule, Spell)}


def casting(wizard: Kit) -> Mechanic:
    return attacks.check("cast", wizard.ask(v.WIZARD_LEVEL).value + 1)


def known_spells(state: State, figure: FigureId) -> list[Spell]:
    own = kit(state, figure)
    return [spells_of(state.ruleset)[name] for name in own.profile.spells] if own.has(v.WIZARD_LEVEL) else []


def why_not(state: State, wizard: FigureId, spell: Spell, timing: Timing) -> str:
    """Why a wizard cannot cast a spell now; empty if he can."""
    if is_routed(state, wizard):
        return "cannot be cast by a routed wizard"
    if marks.CAST.is_on(state, wizard):
        return "would be a second spell in one turn"
    if timing not in spell.timings:
        return "is cast " + " or ".join(_WHEN[each] for each in spell.timings)
    return "" if spell.possible(state, wizard) else f"needs {spell.needs}"


def _note(roll: Mechanic, text: str) -> str:
    return f"Works {attacks.chance_to_pass(roll):.0%} of the time. {text}"


def _choices(state: State, figure: FigureId, timing: Timing) -> list[Choice[Step | None]]:
    if state.status(figure) != ON_TABLE or not can_act(state, figure):
        return []
    own = kit(state, figure)
    choices: list[Choice[Step | None]] = []
    for spell in known_spells(state, figure):
        if not why_not(state, figure, spell, timing):
            note = _note(casting(own), spell.whole_text)
            choices.append(Choice(f"cast-{spell.written}", spell.written, Cast(figure, spell.written), note))
    can_seize = timing == "movement" and own.has(v.CONTROLS_MINDS_ON) and not marks.USED_POWER.is_on(state, figure)
    if can_seize and minds.victims(state, figure, minds.CREATURE_RANGE):
        note = _note(minds.seizing(own), MIND_CONTROL.whole_text)
        choices.append(Choice("seize", "Seize a mind", minds.SeizeMind(figure), note))
    return choices


def _tell_why_not(play: Play, wizard: FigureId, timing: Timing) -> None:
    """A wizard with no spell to offer is not asked, so the log says why, at each spell's first chance in a turn."""
    state = play.state
    if state.status(wizard) != ON_TABLE or marks.CAST.is_on(state, wizard):
        return
    due = [spell for spell in known_spells(state, wizard) if spell.timings[0] == timing]
    if reasons := tuple(spell.unmet(why) for spell in due if (why := why_not(state, wizard, spell, timing))):
        play.tell(
            "{name} could cast no spell.", side_of(state, wizard), reasons=reasons, name=state.figures[wizard].name
        )


def _promises(state: State, step: "Cast | minds.SeizeMind") -> bool:
    if isinstance(step, Cast):
        return spells_of(state.ruleset)[step.spell].useful(state, step.wizard)
    return minds.has_no_thrall(state, step.creature)


def _is_gifted(state: State, figure: FigureId) -> bool:
    return kit(state, figure).has(v.WIZARD_LEVEL) or kit(state, figure).has(v.CONTROLS_MINDS_ON)


class OfferMagic(Step, frozen=True):
    """Magic is offered to each of a side's figures that has any, or to one `figure`."""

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
        choices = _choices(state, self.figure, self.timing)
        if not choices:
            _tell_why_not(play, self.figure, self.timing)
            return ()
        offer = MagicOffer(
            side=self.side,
            topic="spell",
            title=f"{state.figures[self.figure].name}: use magic {_WHEN[self.timing]}?",
            timing=self.timing,
            hint="A wizard whose spell fails does nothing else this turn.",
            unit=self.figure,
            choices=[*choices, NOT_NOW],
            promises=partial(_promises, state),
        )
        step = play.choose(offer)
        if step is None:
            return ()
        return step, OfferMoreMagic(self.side, self.timing, self.figure)


class OfferMoreMagic(Step, frozen=True):
    """After a figure's magic, more is offered to a mind that it has taken, and to itself if it has a power left."""

    side: Side
    timing: Timing
    figure: FigureId

    def run(self, play: Play) -> Steps:
        state = play.state
        able = [f for f in (*thralls.held_by(state, self.figure), self.figure) if _choices(state, f, self.timing)]
        offers = [OfferMagic(self.side, self.timing, figure) for figure in able]
        return [offer for offer in offers if offer not in state.agenda]


class Cast(Step, frozen=True):
    wizard: FigureId
    spell: str

    def run(self, play: Play) -> Steps:
        state = play.state
        spell = spells_of(state.ruleset)[self.spell]
        own = kit(state, self.wizard)
        if state.status(self.wizard) != ON_TABLE or not spell.possible(state, self.wizard):
            return ()  # an umpire has changed the table
        rolled = play.roll(casting(own), self.wizard, using=spell.name)
        marks.CAST.set(state, self.wizard)
        marks.SPENT.set(state, self.wizard, to=not rolled.result)
        reasons = own.ask(v.WIZARD_LEVEL).reasons
        play.tell(
            "{name} cast {spell}." if rolled.result else "{name} failed to cast {spell}.",
            side_of(state, self.wizard),
            dice=rolled.handfuls,
            reasons=(*reasons, spell.reason()) if rolled.result else reasons,
            name=state.figures[self.wizard].name,
            spell=spell.written,
        )
        (spell.happen if rolled.result else spell.backfire)(play, self.wizard, spell)
        thralls.release_minds(play)
        return ()
