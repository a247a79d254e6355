"""Readers for other tools' army lists."""

from wartable.rulesets.age_of_fantasy.importers.army_forge_json import ARMY_FORGE_JSON
from wartable.rulesets.age_of_fantasy.importers.army_forge_text import ARMY_FORGE_TEXT

IMPORTERS = (ARMY_FORGE_TEXT, ARMY_FORGE_JSON)
