"""Battles for programs that learn to play. See docs/bots.md."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING

from wartable.armies.loading import load_army
from wartable.bots import Player
from wartable.engine.army import Army
from wartable.errors import SetupError

if TYPE_CHECKING:
    from wartable.learning.environment import BattleEnv


def env(
    red: Army | str = "highmark-750",
    blue: Army | str = "gloamwood-750",
    *,
    opponent: Player | None = None,
    scenario: str | None = None,
    options: Mapping[str, str] | None = None,
    render_mode: str | None = None,
) -> "BattleEnv":
    """A PettingZoo environment whose agents are "red" and "blue", or only "red" if a bot is the `opponent`."""
    if find_spec("pettingzoo") is None:
        raise SetupError("wartable.env needs PettingZoo: pip install pettingzoo")
    from wartable.learning.environment import BattleEnv

    one, another = (load_army(army) if isinstance(army, str) else army for army in (red, blue))
    return BattleEnv(one, another, opponent, scenario, options, render_mode)
