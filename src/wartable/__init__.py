"""A rules engine for tabletop fantasy wargames. These names are the public API; nothing else is."""

from importlib import import_module
from typing import TYPE_CHECKING

from wartable.errors import ArmyError, IllegalAnswerError, PackError, SaveError, SetupError, WartableError

_HOMES = {
    "Balance": "analysis.balancing",
    "Battle": "battles.battle",
    "Forecast": "engine.odds",
    "Improvement": "analysis.improving",
    "Simulation": "analysis.simulation",
    "balance": "analysis.balancing",
    "env": "learning",
    "improve": "analysis.improving",
    "load_army": "armies.loading",
    "load_pack": "packs",
    "odds": "analysis.odds",
    "simulate": "analysis.simulation",
}
"""Each loads when it is first named, so that the command and its workers are ready for Ctrl+C at once."""

if TYPE_CHECKING:
    from wartable.analysis.balancing import Balance, balance
    from wartable.analysis.improving import Improvement, improve
    from wartable.analysis.odds import odds
    from wartable.analysis.simulation import Simulation, simulate
    from wartable.armies.loading import load_army
    from wartable.battles.battle import Battle
    from wartable.engine.odds import Forecast
    from wartable.learning import env
    from wartable.packs import load_pack
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "ArmyError",
    "Balance",
    "Battle",
    "Forecast",
    "IllegalAnswerError",
    "Improvement",
    "PackError",
    "SaveError",
    "SetupError",
    "Simulation",
    "WartableError",
    "balance",
    "env",
    "improve",
    "load_army",
    "load_pack",
    "odds",
    "simulate",
]
