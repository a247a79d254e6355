"""Readers for other tools' army lists."""

from wartable.rulesets.age_of_sigmar.importers.battlescribe import BATTLESCRIBE

IMPORTERS = (BATTLESCRIBE,)
