"""Before the first card: random traits, and setting the forces down a group at a time."""

from collections.abc import Sequence
from typing import Any

from wartable.dice.roller import Handful
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId, Lasting
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.course import clearances
from wartable.rulesets.index_card import terrain
from wartable.rulesets.index_card.figures import kit
from wartable.rulesets.index_card.rules import traits
from wartable.rulesets.index_card.rules.core import DEPLOYMENT
from wartable.table.measured.placing import GroupPlace, forward
from wartable.toolkit.deployment import deploy_group
from wartable.toolkit.lasting import bestow
from wartable.toolkit.singles import side_of


class RollTrait(Step, frozen=True):
    figure: FigureId

    def run(self, play: Play) -> Steps:
        state, name = play.state, play.state.figures[self.figure].name
        faces, side = play.throw(1, 8, "a trait for", name), side_of(state, self.figure)
        options = traits.BY_ROLL[faces[0] - 1][:: -1 if kit(state, self.figure).profile.missile else 1]
        choices = [Choice(rule.name, rule.name, rule, rule.whole_text) for rule in options]
        trait = play.choose(Choose(side=side, topic="trait", title=f"A trait for {name}", choices=choices))
        bestow(state, Lasting(self.figure, trait.name, trait.name, "as rolled"))
        dice, reasons = (Handful("trait", "", faces, (), 8),), (traits.RANDOM.reason(), trait.reason())
        play.tell("{name} turned out to be {trait}.", side, dice=dice, reasons=reasons, name=name, trait=trait.name)
        return ()


def placing(state: State, figures: Sequence[FigureId], **particulars: Any) -> GroupPlace:
    """For figures of one profile."""
    side = side_of(state, figures[0])
    usual: dict[str, Any] = {"clearance": clearances(len(state.units), 0, 0), "facing": forward(state, side)}
    return GroupPlace(
        state=state,
        side=side,
        figures=figures,
        radii=[state.figures[figure].radius for figure in figures],
        terms=terrain.walking_terms(state)[kit(state, figures[0]).profile.mounted, False],
        **(usual | particulars),
    )


class Deploy(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        side = deploy_group(play, self.side, placing, DEPLOYMENT.name)
        return (Deploy(other(side)),) if side else ()
