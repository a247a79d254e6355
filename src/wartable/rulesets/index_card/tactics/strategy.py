"""What the strategist tries in this game, and what it is told of a position."""

from importlib.resources import files

from wartable.bots.search.stances import blends, stances
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.engine.strategy import Lull, Prowess, Strategy
from wartable.geometry.lengths import INCH
from wartable.rulesets.index_card import marks, shooting, terrain, turn
from wartable.rulesets.index_card.tactics import evaluation
from wartable.rulesets.index_card.units import allowance, kit
from wartable.table.terrain import CoverRule


def _lull(state: State) -> Lull | None:
    """Before a card is drawn, and after its move."""
    step = state.agenda[-1]
    if isinstance(step, turn.DrawCard):
        return Lull(None, 0)
    return Lull(None, 1) if isinstance(step, shooting.Missiles) else None


def _prowess(state: State, figure: FigureId) -> Prowess:
    own = kit(state, figure)
    stride = allowance(state, figure)
    reach = shooting.range_of(own, state.setup.options).value if own.profile.missile else 0
    return Prowess(stride, stride, stride + INCH, reach)


def _harm(state: State, figure: FigureId, enemy: FigureId) -> tuple[float, float]:
    own = kit(state, figure)
    target = kit(state, enemy)
    wounds = state.figures[enemy].wounds
    shot = evaluation.chance(own, target, shooting=True) if own.profile.missile else 0
    return evaluation.chance(own, target) / wounds, shot / wounds


STRATEGY = Strategy(
    ideas={"move": stances},
    blends=blends,
    lull=_lull,
    prowess=_prowess,
    harm=_harm,
    marks=[mark.name for mark in (marks.MOVED, marks.SHOCKED, marks.LEADER, marks.SHOTS)],
    sight=terrain.SIGHT,
    cover=CoverRule(terrain=()),
    weights=files("wartable.rulesets.index_card") / "data" / "value.npz",
    doubt=0.02,
)
