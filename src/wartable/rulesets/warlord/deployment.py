"""Setting figures down: at the start, and by magic."""

from collections.abc import Sequence
from typing import Any

from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.course import IGNORED, clearances
from wartable.rulesets.warlord import terrain
from wartable.rulesets.warlord.rules.core import DEPLOYMENT
from wartable.rulesets.warlord.units import kit
from wartable.table.measured.placing import GroupPlace, forward
from wartable.toolkit.deployment import deploy_group
from wartable.toolkit.singles import side_of


def placing(state: State, figures: Sequence[FigureId], **particulars: Any) -> GroupPlace:
    """The first figure's player sets them down, anywhere that the largest of them can stand."""
    side, clearance = side_of(state, figures[0]), clearances(len(state.units), 0, 0)
    clearance[list(figures)] = IGNORED
    usual: dict[str, Any] = {"zone": state.setup.scenario.table, "area": "the table"}
    return GroupPlace(
        state=state,
        side=side,
        figures=figures,
        radii=[state.figures[figure].radius for figure in figures],
        terms=terrain.going(state, kit(state, max(figures, key=lambda figure: state.figures[figure].radius))),
        clearance=clearance,
        facing=forward(state, side),
        **(usual | particulars),
    )


class Deploy(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        side = deploy_group(play, self.side, placing, DEPLOYMENT.name)
        return (Deploy(other(side)),) if side else ()
