"""Prices everything in a game at once, from one pool of battles, and searches for the builds that abuse the prices."""

from wartable.analysis.balancing.catalogues import Scope
from wartable.analysis.balancing.results import Balance, Build, FairPrice, Unpriced
from wartable.analysis.balancing.stages import Fight
from wartable.analysis.balancing.study import USUAL_BATTLES, Balancing, balance

__all__ = ["USUAL_BATTLES", "Balance", "Balancing", "Build", "FairPrice", "Fight", "Scope", "Unpriced", "balance"]
