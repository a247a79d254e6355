"""A rules engine for tabletop fantasy wargames. These names are the public API; nothing else is."""

from wartable.analysis.odds import odds
from wartable.analysis.simulation import Simulation, simulate
from wartable.armies.loading import load_army
from wartable.battles.battle import Battle
from wartable.engine.odds import Forecast
from wartable.errors import ArmyError, IllegalAnswerError, PackError, SaveError, SetupError, WartableError
from wartable.packs import load_pack

__all__ = [
    "ArmyError",
    "Battle",
    "Forecast",
    "IllegalAnswerError",
    "PackError",
    "SaveError",
    "SetupError",
    "Simulation",
    "WartableError",
    "load_army",
    "load_pack",
    "odds",
    "simulate",
]
