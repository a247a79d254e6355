"""Missions in play: one evaluator of scoring and ending clauses, for every rule set. See docs/missions.md."""

from wartable.missions.aims import Goal, goals
from wartable.missions.current import has_roles, last_round, mission_for, mission_of, role_of
from wartable.missions.flow import STEPS, end_turn, open_mission, start_round, take_zones
from wartable.missions.holding import drop_markers
from wartable.missions.markers import set_markers
from wartable.missions.marks import AWAY
from wartable.missions.scoreboard import Standing, is_ahead, standing
from wartable.missions.scoring import note

__all__ = [
    "AWAY",
    "STEPS",
    "Goal",
    "Standing",
    "drop_markers",
    "end_turn",
    "goals",
    "has_roles",
    "is_ahead",
    "last_round",
    "mission_for",
    "mission_of",
    "note",
    "open_mission",
    "role_of",
    "set_markers",
    "standing",
    "start_round",
    "take_zones",
]
