"""Casters, and the six spells that we supply."""
