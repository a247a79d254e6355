"""The opponent at a real table. It knows no positions: it asks a little, and gives orders in words.

Each game's part is its `RuleSet.spoken`.
"""

from typing import Any

from msgspec.structs import replace

from wartable.bots.objectives import UNMEASURED
from wartable.bots.spoken import temperament
from wartable.bots.spoken.placing import PLACING
from wartable.bots.spoken.wishes import is_open
from wartable.engine.answers import Advice
from wartable.engine.play import Luck
from wartable.engine.prompts import Prompt
from wartable.engine.state import State
from wartable.table.asked.cards import Direct

_SHARED = UNMEASURED | PLACING


def answer(state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
    tactic = state.ruleset.spoken.get(prompt.topic) or _SHARED.get(prompt.topic)
    advice = tactic(state, prompt) if tactic else None
    if advice is None or not is_open(prompt, advice):
        advice = Advice(next(prompt.candidates()))
    if isinstance(prompt, Direct) and not advice.reason and advice.answer != prompt.stay:
        advice = replace(advice, reason="Any way that the rules allow will do.")
    return replace(advice, notes=advice.notes | temperament.draw(state, prompt.side, luck))
