"""A mission that several games play when a scenario has none written."""

from wartable.engine.mission import Comparison, Ending, Markers, Measure, Mission, Need, Score
from wartable.engine.mission_rules import ENEMY_BEATEN
from wartable.engine.setup import Scenario


def for_points_and_prize(scenario: Scenario, aim: str, score_name: str, tie: str) -> Mission:
    """Beat the enemy, or destroy more points. Whoever alone is at the scenario's markers adds its `prize` to those."""
    scores = [Score(when="end", per=Measure(count="kills", by="points"), quiet=True)]
    prize = scenario.terms.get("prize", 0) if scenario.markers else 0
    if prize:
        alone = Need(count="markers"), Need(count="forces", whose="enemy", marker="prize", at_most=0)
        needs = alone if len(scenario.markers) > 1 else alone[:1]
        scores.append(Score(name="The prize", when="end", points=prize, needs=needs, quiet=True))
    return Mission(
        aim=aim,
        score_name=score_name,
        markers=(Markers(name="prize", stays=False, quiet=True),) if scenario.markers else (),
        scores=tuple(scores),
        endings=(Ending(needs=ENEMY_BEATEN, tie=tie),),
        decide=(Comparison(count="score"),),
    )
