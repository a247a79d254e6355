"""Deploying and moving for a game with no special needs.

Units keep an inch from each other. Terrain with the trait "impassable" bars the way, and "slow" counts double.
"""

from typing import Any

from wartable.engine.play import Play
from wartable.engine.records import GONE, UnitId
from wartable.engine.state import State
from wartable.geometry.course import IGNORED, clearances, terms
from wartable.geometry.lengths import INCH, Length
from wartable.table.measured.group_moves import GroupMove, follow
from wartable.table.measured.placing import GroupPlace
from wartable.toolkit.deployment import arrive, unit_particulars


def _obstacles(state: State, unit: UnitId) -> dict[str, Any]:
    clearance, ground = clearances(len(state.units), 0, INCH), state.ground
    clearance[unit] = IGNORED
    return {
        "clearance": clearance,
        "terms": terms(ground, barred=ground.having("impassable"), slow=ground.having("slow")),
    }


def plain_deployment(play: Play, unit: UnitId) -> None:
    """Its player sets a unit down in their zone. The prompt's topic is "deploy"."""
    state, record = play.state, play.state.units[unit]
    zone: dict[str, Any] = {"zone": state.affairs.zones[record.controller], "area": "the deployment zone"}
    particulars = unit_particulars(state, unit) | _obstacles(state, unit) | zone
    prompt = GroupPlace(topic="deploy", title=f"Deploy {record.name}", rule="Deployment", **particulars)
    if prompt.possible:
        arrive(play, prompt, "{unit} deployed.")
    else:
        state.withdraw(record.figures, GONE)
        play.tell("{unit} found no room to deploy, and took no part.", record.controller, unit=record.name)


def plain_move(play: Play, unit: UnitId, reach: Length) -> None:
    """Its player moves a unit. The prompt's topic is "move"."""
    state, record = play.state, play.state.units[unit]
    prompt = GroupMove(
        state=state,
        side=record.controller,
        topic="move",
        title=f"Move {record.name}",
        unit=unit,
        figures=record.figures,
        reach=reach,
        action="a move",
        **_obstacles(state, unit),
    )
    paths, far = follow(state, record.figures, play.ask(prompt).paths)
    template = "{unit} moved {far:in}." if paths else "{unit} stayed."
    play.tell(template, record.controller, tone="action", paths=paths, unit=record.name, far=far)
