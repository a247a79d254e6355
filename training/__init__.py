"""Trains the strategist's value for a rule set, by self-play. See docs/strategist.md."""
