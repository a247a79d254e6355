"""Casting, and the 21 spells by theme."""
