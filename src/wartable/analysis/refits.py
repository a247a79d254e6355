"""Refits the armies of a study whose prices a pack or an option has changed, and says what it did."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from wartable.analysis.trials import Match
from wartable.armies.generating import NEAR, stated_size
from wartable.armies.refitting import refit_in
from wartable.armies.workshop import Workshop
from wartable.engine.army import Army
from wartable.errors import ArmyError
from wartable.packs import settled, with_packs


class Refitted(Struct, frozen=True):
    """At the new prices, the `army` as written would `cost` so much. With these `changes` it has its `points`.

    In a comparison, `variant` is the one that has the new prices.
    """

    army: str
    limit: int
    cost: int
    points: int
    changes: tuple[str, ...]
    variant: str | None = None

    def __str__(self) -> str:
        prices = f"“{self.variant}”" if self.variant else "at these prices"
        fitted = f"{self.points:,} of {self.limit:,}"
        return f"{self.army} would cost {self.cost:,} points {prices}, so it is refitted to {fitted}"


Refits = tuple[Refitted, ...]


def under_packs(armies: Sequence[Army], options: Mapping[str, str]) -> tuple[list[Army], Refits]:
    """Each army that states a limit, and was written for the game's own prices, refitted to those of the packs."""
    fielded = list(armies)
    refits = []
    for place, army in enumerate(settled(armies, options).armies):
        if army.packs and army.limit:
            with suppress(ArmyError):  # it has troops that only a pack gives, so it was written for the pack
                (plain,) = settled([with_packs(army, ())], options).armies
                if not _is_written_for(army, plain) and (found := _refitted(plain, options, army, options)):
                    fielded[place] = found[0]
                    refits.append(found[1])
    return fielded, tuple(dict.fromkeys(refits))


def match_under_packs(match: Match) -> tuple[Match, Refits]:
    (red, blue), refits = under_packs((match.red, match.blue), match.options)
    return replace(match, red=red, blue=blue), refits


def over_their_limits(match: Match) -> Iterator[str]:
    """A caution for each army that a pack's prices have taken past its limit."""
    for army in settled((match.red, match.blue), match.options).armies:
        if army.packs and army.limit and (army.points or 0) > army.limit:
            with suppress(ArmyError):  # it has troops that only a pack gives, so it was written for the pack
                (plain,) = settled([with_packs(army, ())], match.options).armies
                if plain.points != army.points:
                    cost = f"{army.name} costs {army.points:,} points at these prices"
                    yield (
                        f"{cost}, over its limit of {army.limit:,}. It is not refitted, and fights as it is written."
                        " To fit it to its limit, tick “Refit armies” on the page, or give a command --refit."
                    )


def between(first: Match, second: Match, variants: tuple[str, str]) -> tuple[Match, Match, Refits]:
    """An army stays as it is in the variant that it was written for, and is refitted in the other."""
    matches = [first, second]
    priced = [settled((match.red, match.blue), match.options).armies for match in matches]
    refits = []
    for side, versions in zip(("red", "blue"), zip(*priced, strict=True), strict=True):
        own, other = (1, 0) if _is_written_for(versions[1], versions[0]) else (0, 1)
        if found := _refitted(versions[own], matches[own].options, versions[other], matches[other].options):
            matches[other] = replace(matches[other], **{side: found[0]})
            refits.append(replace(found[1], variant=variants[other]))
    return matches[0], matches[1], tuple(dict.fromkeys(refits))


def _fills_its_limit(army: Army) -> bool:
    return army.limit is not None and NEAR * army.limit <= (army.points or 0) <= army.limit


def _is_written_for(army: Army, rather_than: Army) -> bool:
    return _fills_its_limit(army) and not _fills_its_limit(rather_than)


def _refitted(
    old: Army, old_options: Mapping[str, str], new: Army, new_options: Mapping[str, str]
) -> tuple[Army, Refitted] | None:
    """Refits an army from its `old` prices to its `new` ones. None if it need not be refitted, or cannot be."""
    if old.points is None or new.points is None or old.points == new.points:
        return None
    size = stated_size(old)
    if old.limit is not None and old.points < NEAR * old.limit:  # it never meant to spend all its points
        if new.points <= old.limit:
            return None
        size = old.limit
    try:
        excused = Workshop(old, size, old_options).faults(old)
        workshop = Workshop(new, size, new_options)
        if old.points <= new.points <= size and workshop.faults(new) <= excused:
            return None
        made = refit_in(workshop, excused)
    except ArmyError:
        return None
    return (
        (made.army, Refitted(new.name, size, new.points, made.army.points or 0, made.changes)) if made.changes else None
    )
