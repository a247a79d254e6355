"""How the Index Card tactician scores against opponents that are weaker still than `random`.

python benchmarks/index_card_handicaps.py [BATTLES]
"""

import sys
from typing import Any

from bot_strength import score

from wartable.analysis.intervals import share
from wartable.bots import BOTS, random
from wartable.engine.answers import Advice, Chosen
from wartable.engine.play import Luck
from wartable.engine.prompts import Prompt
from wartable.engine.state import State


def never_shoots(state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
    return Advice(Chosen("always-hold")) if prompt.topic == "volley" else random(state, prompt, luck)


def never_moves_or_shoots(state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
    """A move's first candidate is to stay."""
    return Advice(next(prompt.candidates())) if prompt.topic == "move" else never_shoots(state, prompt, luck)


HANDICAPPED = {"never shoots": never_shoots, "never moves or shoots": never_moves_or_shoots}
BOTS.update(HANDICAPPED)  # on import, so that the workers know them too


def main(battles: str = "800") -> None:
    for opponent in ("random", *HANDICAPPED):
        points, fought = score("index-card", opponent, int(battles))
        found = share(points, fought)
        print(f"{opponent}: {found.value:.1%} of {fought} (95%: {found.interval[0]:.1%} to {found.interval[1]:.1%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
