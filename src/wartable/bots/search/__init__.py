"""The strategist: one search for every game. It tries orders out by the real rules, and judges where they lead."""

from wartable.bots.search.strategist import strategist
from wartable.bots.search.value import chances, is_a_lull
from wartable.bots.search.weighing import BUDGET, Weighed, is_searched, weigh

__all__ = ["BUDGET", "Weighed", "chances", "is_a_lull", "is_searched", "strategist", "weigh"]
