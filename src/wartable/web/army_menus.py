"""The armies that a page offers, at their prices under the packs in force."""

from functools import lru_cache

from wartable.armies.loading import read_army
from wartable.battles.quick_starts import ready_made
from wartable.engine.army import Army, Pack
from wartable.errors import WartableError
from wartable.packs import with_packs
from wartable.web.armies import KeptArmy
from wartable.web.army_source import ArmySource
from wartable.web.shelf import Shelf


def ready_made_as_played(rules: str, shelf: Shelf) -> list[tuple[str, Army]]:
    """One that the packs make unplayable stays on offer, so that choosing it says why."""
    armies = []
    for name, army in ready_made(rules):
        try:
            armies.append((name, ArmySource(bundled=name).army(name, shelf)))
        except WartableError:
            armies.append((name, army))
    return armies


def kept_as_priced(rules: str, shelf: Shelf) -> list[KeptArmy]:
    packs = tuple(shelf.packs.in_force(rules))
    return [
        army._replace(points=_points(shelf.armies.library.content(army.id), packs)) for army in shelf.armies.all(rules)
    ]


@lru_cache(maxsize=1024)
def _points(text: str, packs: tuple[Pack, ...]) -> int | None:
    try:
        return with_packs(read_army(text, packs=packs, forgiving=True), packs).points
    except WartableError:
        return None
