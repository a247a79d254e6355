"""What the strategist tries in this game, and what it is told of a position."""

from importlib.resources import files

from wartable.bots.search.stances import blends, stances
from wartable.engine.records import FigureId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.strategy import Lull, Prowess, Strategy
from wartable.rulesets.warlord import attacks, command, marks, morale, pace, sequences, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.sequences import Fighter
from wartable.rulesets.warlord.spells.casting import OfferMagic
from wartable.rulesets.warlord.spells.teleportation import LeaveTheVoid
from wartable.rulesets.warlord.tactics import appraisal
from wartable.rulesets.warlord.units import kit

USUAL_SPELLS = 3


def _lull(state: State) -> Lull | None:
    """Before each side moves, and once both have."""
    step = state.agenda[-1]
    if isinstance(step, LeaveTheVoid):
        is_first = any(isinstance(later, LeaveTheVoid) for later in state.agenda[:-1])
        return Lull(step.side, int(not is_first), step.side if is_first else other(step.side))
    if (
        isinstance(step, OfferMagic)
        and step == OfferMagic(step.side, "missiles")
        and state.agenda[-2:-1] == [OfferMagic(other(step.side), "missiles")]
    ):
        return Lull(None, 2, step.side)
    return None


def _prowess(state: State, figure: FigureId) -> Prowess:
    own = kit(state, figure)
    usual = pace.usual_pace(own, aloft=own.has(v.FLIES))
    return Prowess(
        pace=usual.move,
        stride=usual.move / 2,
        charge=usual.charge,
        range=appraisal.longest_reach(own),
        wavers=morale.morale_check(own, in_command=True).fails,
        magic=len(own.profile.spells) / USUAL_SPELLS,
        leads=command.radius(state) if marks.LEADER.is_on(state, figure) else 0,
    )


def _harm(state: State, figure: FigureId, enemy: FigureId) -> tuple[float, float]:
    own = kit(state, figure)
    target = kit(state, enemy)
    blows = [
        sequences.strike(blow, Fighter(own), Fighter(target)) for blow in sequences.blows(own, state.setup.options)
    ]
    return attacks.felling_chance(tuple(blows)), appraisal.harm_from_afar(own, target)


STRATEGY = Strategy(
    ideas={"move": stances},
    blends=blends,
    lull=_lull,
    prowess=_prowess,
    harm=_harm,
    marks=[mark.name for mark in (marks.MOVED, marks.ROUTED, marks.CHARGED, marks.LEADER, marks.CAST, marks.MASTER)],
    sight=terrain.ALONG_THE_GROUND,
    cover=terrain.COVER,
    weights=files("wartable.rulesets.warlord") / "data" / "value.npz",
    doubt=0.01,
)
