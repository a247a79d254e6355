"""What a throw of dice is: tokens passing through named stages."""

from collections.abc import Mapping

from msgspec import Struct

Token = str
Tokens = tuple[Token, ...]
Totals = Mapping[Token, int]


class Die(Struct, frozen=True, cache_hash=True):
    """What one kind of token rolls in a stage. `faces[0]` holds the tokens that a 1 turns it into.

    `need` and `good` are for people: "4+", and the faces that its roller hopes for.
    """

    token: Token
    faces: tuple[Tokens, ...]
    need: str = ""
    good: tuple[int, ...] = ()

    @property
    def is_d3(self) -> bool:
        """Whether it is a d6 of which only the half counts."""
        faces = self.faces
        return not self.need and len(faces) == 6 and faces[::2] == faces[1::2] and len(set(faces)) == 3


class Stage(Struct, frozen=True, cache_hash=True):
    """Every waiting token that has a die here rolls it; the others pass by. If it `defends`, the target rolls."""

    name: str
    dice: tuple[Die, ...]
    defends: bool = False


class Fold(Struct, frozen=True):
    """A pure function of the totals, between two stages. Tokens that it does not read end there.

    `enough` promises that more than this many of one token give the same result as exactly this many, which keeps the
    solver's tables small.
    """

    name: str
    reads: Tokens
    enough: int | None

    def apply(self, counts: tuple[int, ...]) -> Totals:
        raise NotImplementedError


class Mechanic(Struct, frozen=True, cache_hash=True):
    """Tokens to `start` with, the stages that they pass through, and the token that counts as the `result`."""

    start: tuple[tuple[Token, int], ...]
    stages: tuple[Stage | Fold, ...]
    result: Token


def at_least(
    need: int, token: Token, *, passes: Tokens = (), fails: Tokens = (), six: Tokens | None = None, sides: int = 6
) -> Die:
    """A die that passes on `need` or more. A natural 6 gives `six`, where that is set."""
    faces = [passes if face >= need else fails for face in range(1, sides + 1)]
    if six is not None:
        faces[5] = six
    return Die(token, tuple(faces), f"{need}+" if need < sides else str(need), tuple(range(max(need, 1), sides + 1)))


def needed(number: int, modifier: int = 0) -> int:
    """The least face that passes. For games in which a 6 always does, and a 1 never."""
    return min(6, max(2, number - modifier))


def at_most(value: int, token: Token, *, passes: Tokens = (), fails: Tokens = ()) -> Die:
    """For roll-low games: a die that passes on `value` or less, but never on a 6."""
    value = max(0, min(5, value))
    need = "none" if value == 0 else "1" if value == 1 else f"1-{value}"
    return Die(
        token, tuple(passes if face <= value else fails for face in range(1, 7)), need, tuple(range(1, value + 1))
    )


def successes(name: str, dice: int, need: int) -> Mechanic:
    """How many of a handful show `need` or more."""
    return Mechanic((("die", dice),), (Stage(name, (at_least(need, "die", passes=("success",)),)),), "success")


def total(name: str, dice: int = 1, sides: int = 6, *, divided_by: int = 1) -> Mechanic:
    """The sum of a handful. A D3 is a d6 `divided_by` 2, rounded up."""
    faces = tuple(("pip",) * -(-face // divided_by) for face in range(1, sides + 1))
    return Mechanic((("die", dice),), (Stage(name, (Die("die", faces),)),), "pip")
