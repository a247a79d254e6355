"""Procedures that any rule set may use: moves, placing, casualties, roll-offs, scenarios and terrain."""
