"""Procedures that any rule set may use: melees, casualties, deployment, roll-offs, scenarios and results."""
