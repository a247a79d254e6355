"""Missions in play, for every rule set."""
