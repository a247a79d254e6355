"""Morale thresholds in words, for a record sheet."""

from wartable.engine.words import counted


def at_half(whole: int, noun: str) -> str:
    """
    >>> at_half(11, "model"), at_half(1, "wound")
    ('Tests morale when down to 5 models', '')
    """
    return f"Tests morale when down to {counted(whole // 2, noun)}" if whole > 1 else ""
