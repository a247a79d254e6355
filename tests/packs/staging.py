"""One archer against one soldier, in any of the five games, under a pack."""

from typing import NamedTuple

import tomli_w
from msgspec.structs import replace

import wartable
from tests.staging import at
from wartable.armies.loading import read_army
from wartable.battles.opening import opening_state
from wartable.engine.state import State
from wartable.packs import read_pack
from wartable.rulesets.age_of_fantasy.shooting import Shoot as FantasyShot
from wartable.rulesets.age_of_sigmar.shooting import Shoot as SigmarShot
from wartable.rulesets.index_card.shooting import Missiles as CardShots
from wartable.rulesets.merlin_rouge.shooting import Shoot as RougeShot
from wartable.rulesets.warlord.shooting import Missiles as WarlordShots


class Game(NamedTuple):
    """The archer's `shot` misses on a `near_miss`, but with +1 to hit it hits, and the `rest` of the dice kill."""

    rules: str
    soldier: dict
    bow: dict
    shot: object
    near_miss: int
    rest: tuple[int, ...]
    morale: str = "to-morale"

    def __str__(self):
        return self.rules

    def pack(self, *pieces):
        return read_pack(f'rules = "{self.rules}"\n' + "\n".join(pieces))

    def army(self, pack, *units):
        tables = [{"name": f"Unit {number}"} | self.soldier | unit for number, unit in enumerate(units)]
        return read_army(tomli_w.dumps({"rules": self.rules, "unit": tables}), packs=[pack])

    def table(self, pack, red, blue, terrain=()):
        """`red` and `blue` are lists of (fields, x, y), for units of one model."""
        armies = (self.army(pack, *(fields for fields, _, _ in side)) for side in (red, blue))
        fresh = opening_state(*armies, None, None, 0)
        state = State(fresh.ruleset, fresh.setup, replace(fresh.snapshot(), terrain=tuple(terrain)), [])
        state.update(turn=2, zones=dict(zip(("red", "blue"), state.setup.scenario.zones, strict=True)))
        state.place(range(len(red) + len(blue)), [at(x, y) for _, x, y in (*red, *blue)])
        if self is ROUGE:
            state.mark_unit(0, active=1)
        return state

    def odds(self, pack, attacker, target, **situation):
        ours, theirs = (self.army(pack, each).unit("Unit 0") for each in (attacker, target))
        return wartable.odds(ours, theirs, **situation)


def rule(*effects, name="Knack"):
    return "[[rule]]\n" + tomli_w.dumps({"name": name, "effects": list(effects)})


_SIGMAR_BOW = {"name": "Bow", "missile": True, "range": 24, "hit": 4, "wound": 4}
FANTASY = Game(
    "age-of-fantasy",
    {"quality": 4, "defense": 4, "points": 10, "weapons": [{"name": "Club"}]},
    {"weapons": [{"name": "Bow", "range": 24}]},
    FantasyShot(0),
    3,
    (1,),
)
SIGMAR = Game(
    "age-of-sigmar",
    {"move": 5, "bravery": 6, "weapons": [{"name": "Club", "hit": 4, "wound": 4}]},
    {"weapons": [_SIGMAR_BOW]},
    SigmarShot(0),
    3,
    (6,),
    "bravery",
)
CARD = Game("index-card", {}, {"missile": True}, CardShots(), 5, (1,))
ROUGE = Game("merlin-rouge", {"profile": "Levy"}, {"profile": "Retinue Archers"}, RougeShot(0, 1), 3, (2,), "morale")
WARLORD = Game(
    "warlord", {"fighting": 3, "armor": 2, "morale": 3}, {"missile": 2, "special": ["Bow"]}, WarlordShots(), 3, (6,)
)
GAMES = (FANTASY, SIGMAR, CARD, ROUGE, WARLORD)

CASTERS = {
    FANTASY.rules: {"special": ["Caster(2)"], "spells": ["Charm"]},
    SIGMAR.rules: {"special": ["Wizard(1)"]},
    ROUGE.rules: {"profile": "Captain", "special": ["Magical(2)"], "spells": ["Charm"]},
    WARLORD.rules: {"special": ["Wizard(Intermediate)"], "spells": ["Charm"]},
}
TOUGH = {
    FANTASY.rules: {"special": ["Tough(3)"]},
    SIGMAR.rules: {"wounds": 3},
    ROUGE.rules: {"profile": "Lord"},
    WARLORD.rules: {"type": "hero", "constitution": 2},
}
