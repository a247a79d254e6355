"""Before the first card: random traits, and setting the forces down a group at a time."""

from wartable.dice.roller import Handful
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId, Lasting
from wartable.engine.sides import Side, other
from wartable.engine.steps import Step, Steps
from wartable.rulesets.index_card import terrain
from wartable.rulesets.index_card.rules import traits
from wartable.rulesets.index_card.rules.core import DEPLOYMENT
from wartable.rulesets.index_card.units import kit
from wartable.toolkit.lasting import bestow
from wartable.toolkit.singles import deploy_next, side_of


class RollTrait(Step, frozen=True):
    figure: FigureId

    def run(self, play: Play) -> Steps:
        state = play.state
        name = state.figures[self.figure].name
        side = side_of(state, self.figure)
        faces = play.throw(1, 8, "a trait for", name)
        options = list(traits.BY_ROLL[faces[0] - 1])
        if kit(state, self.figure).profile.missile:
            options.reverse()  # Deadeye comes first for a shooter
        choices = [Choice(rule.name, rule.name, rule, rule.whole_text) for rule in options]
        trait = play.choose(Choose(side=side, topic="trait", title=f"A trait for {name}", choices=choices))
        bestow(state, Lasting(self.figure, trait.name, trait.name, "as rolled"))
        dice = (Handful("trait", "", faces, (), 8),)
        reasons = (traits.RANDOM.reason(), trait.reason())
        play.tell("{name} turned out to be {trait}.", side, dice=dice, reasons=reasons, name=name, trait=trait.name)
        return ()


class Deploy(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        side = deploy_next(play, self.side, terrain.gait, DEPLOYMENT.name)
        return (Deploy(other(side)),) if side else ()
