"""Readers for other tools' army lists."""
