"""Casting, and the eight spells."""
