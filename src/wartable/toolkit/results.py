"""How a battle begins and ends, where several games do it alike."""

from collections.abc import Mapping

from wartable.engine.play import Play
from wartable.engine.records import Result
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.engine.steps import Steps


def on_points(state: State, scores: Mapping[Side, int]) -> Result:
    winner, loser = sorted(SIDES, key=scores.__getitem__, reverse=True)
    if scores[winner] == scores[loser]:
        return Result(None, f"A draw, at {scores[winner]} points each.")
    name = state.setup.armies[winner].name
    return Result(winner, f"{winner.title()} ({name}) won, {scores[winner]} points to {scores[loser]}.")


def begin_battle(play: Play) -> None:
    """Opens the log with the scenario's title and text."""
    scenario = play.state.setup.scenario
    play.state.update(phase="Deployment")
    play.tell("{title}", tone="heading", title=scenario.title)
    play.tell("{text}", text=scenario.text)


def end_battle(play: Play, result: Result) -> Steps:
    """Records the result and tells of it. No step follows."""
    play.state.update(result=result, phase="The battle is over")
    play.tell("{text}", result.winner, tone="heading", text=result.text)
    return ()
