"""What an Index Card force holds."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from wartable.engine.army import Army, Profile

NAME = "index-card"

Armour = Literal["unarmoured", "light", "medium", "heavy"]

ARMOUR_CLASS: dict[Armour, int] = {"unarmoured": 3, "light": 4, "medium": 5, "heavy": 6}


class Fighter(Profile, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """Every one of its `models` fights singly. `special` holds its trait."""

    type: Literal["hero", "character", "grunt"] = "grunt"
    armour: Armour = "unarmoured"
    mounted: bool = False
    missile: bool = False
    leader: bool = False

    field_help: ClassVar[dict[str, str]] = {
        "models": "How many such figures there are. Each moves and fights by itself.",
        "special": "Its trait, if it has one.",
        "type": "A hero takes two wounds to put out of action, and also moves on a face card. Others take one.",
        "armour": "What an enemy needs to hit it in melee: 3+ if unarmoured, 4+ in light, 5+ in medium, 6 in heavy.",
        "mounted": "It rides, so it moves farther, but cannot climb.",
        "missile": "It can shoot, a few times in a battle, on turns when it has not moved.",
        "leader": "It leads the force, whose morale tests are at -1 once it has fallen.",
    }

    @property
    def hits(self) -> int:
        return 2 if self.type == "hero" else 1


class Force(Army, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    units: tuple[Fighter, ...]


REINFORCEMENT = Fighter(name="Reinforcements", models=6, armour="light")


class Numbers(Struct, frozen=True):
    """Moves are in inches."""

    foot_move: Annotated[float, Meta(ge=1, le=24)] = 3
    horse_move: Annotated[float, Meta(ge=1, le=24)] = 6
    shots: Annotated[int, Meta(ge=1, le=100)] = 6
