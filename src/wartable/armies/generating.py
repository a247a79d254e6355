"""Generates a legal army of a given size: a leader, a core, some support and a few singles, near to its points."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import Literal, NamedTuple

from msgspec.structs import replace

from wartable.armies import toml_format
from wartable.armies.book_generating import generate_from_book
from wartable.armies.books import open_book
from wartable.armies.recruits import Recruit, Recruiter, cost
from wartable.armies.stock import Table, stock_armies, stock_spells
from wartable.engine.army import MOST_UNITS, Army, Pack, Profile, distinct
from wartable.engine.ruleset import Role
from wartable.errors import ArmyError, SetupError
from wartable.files.fields import read_record
from wartable.packs import editions, resolved, rules_under, settled
from wartable.packs.overlay import as_written
from wartable.rulesets import find_ruleset

MOST_FIGURES = 500
"""The largest generated army, in a game with no points."""

LARGEST_MULTIPLE = 10
"""In a game with points, an army is at most this many times the usual size, so that it fits into a battle."""

FULL = 0.98
NEAR = 0.95
NEAR_ENOUGH = 0.8
"""Shares of the size. Filling stops at `FULL`. An army below `NEAR` is tried again, and below `NEAR_ENOUGH` refused."""

ATTEMPTS = 12
MISSES = 8
"""So many recruits in a row may fail to fit before a role is given up."""

DEAREST_SHARE = 0.4
NEVER_TOO_DEAR = 0.25
"""An entry may cost `DEAREST_SHARE` of this army, or `NEVER_TOO_DEAR` of a usual army, whichever is more."""

_EPITHETS = (
    "Amber Ashen Bitter Black Brazen Broken Copper Crimson Drowned Dusk Ember Far Gilded Grey Hollow Hungry Iron Last "
    "Lost Midnight Northern Pale Ragged Restless Salt Silent Thorn Thunder Wandering Winter"
)
_BANDS = "Array Band Banner Brotherhood Column Company Covenant Guard Host Hunt League Legion March Oath Vanguard Watch"


class Size(NamedTuple):
    """How a game measures an army. The `usual` size is that of its largest bundled army."""

    measure: Literal["points", "figures"]
    usual: int
    largest: int


@cache
def size_of(rules: str) -> Size:
    armies = stock_armies(rules)
    if not armies:
        raise SetupError(f"{find_ruleset(rules).title} has no bundled armies to take troops from.")
    usual = max(map(stated_size, armies))
    if armies[0].points is None:
        return Size("figures", usual, max(usual, MOST_FIGURES))
    return Size("points", usual, LARGEST_MULTIPLE * usual)


def stated_size(army: Army) -> int:
    """The size of game that an army is for: its limit, if it comes near to that, or else what it has."""
    size = army.points or army.models
    return army.limit if army.limit and NEAR * army.limit <= size <= army.limit else size


def generate_foe(army: Army, seed: int) -> Army:
    """An army of the same game, size, edition and packs."""
    edition = {"edition": army.edition} if army.edition else {}
    return generate_army(army.rules, stated_size(army), seed, packs=army.packs, options=edition)


def generate_army(
    rules: str,
    size: int | None = None,
    seed: int = 0,
    *,
    book: tuple[str, bytes | str] | None = None,
    packs: Sequence[Pack] = (),
    options: Mapping[str, str] | None = None,
) -> Army:
    """The same arguments give the same army. A `book` is a file's name and its content.

    >>> army = generate_army("warlord", 300, seed=1)
    >>> 285 <= army.points <= army.limit == 300
    True
    """
    base = find_ruleset(rules)
    measure, usual, largest = size_of(base.name)
    size = usual if size is None else size
    if not 1 <= size <= largest:
        meaning = "" if measure == "points" else f"{base.title} has no points, so its size is in figures. "
        raise SetupError(f"{meaning}A generated army has up to {largest:,} {measure}, and usually {usual:,}.")
    random = Random(seed)
    if book:
        return _from_book(base.name, size, random, book, packs)
    options = options or {}
    blank = _blank_army(base.name, random, packs, base.chosen_options(options).get("edition", ""))
    if measure == "points" and (army := _best_of_attempts(replace(blank, limit=size), size, random, options)):
        return army
    if army := _best_of_attempts(blank, size, random, options):
        if measure == "figures":
            return army
        why = f"No army of these troops meets the list rules for a game of {size:,} points, so it states no limit."
        return toml_format.assuming(army, [why])
    raise SetupError(f"No legal {base.title} army comes to about {size:,} {measure}. The usual size is {usual:,}.")


def _from_book(rules: str, size: int, random: Random, book: tuple[str, bytes | str], packs: Sequence[Pack]) -> Army:
    origin, content = book
    if find_ruleset(rules).bookkeeping is None:
        raise SetupError(
            f"{origin}: armies for {find_ruleset(rules).title} are not generated from books. Leave the book out."
        )
    opened = open_book(rules, content, origin)
    return generate_from_book(opened, f"{opened.title.name}: {_name(random)}", size, random, packs)


def _name(random: Random) -> str:
    return f"The {random.choice(_EPITHETS.split())} {random.choice(_BANDS.split())}"


def _blank_army(rules: str, random: Random, packs: Sequence[Pack], edition: str) -> Army:
    """An army with a name and every spell that a recruit may know, but no units."""
    base = find_ruleset(rules)
    stated = [edition] if edition in base.editions else [army.edition for army in stock_armies(rules)]
    edition = editions.latest(base, (*stated, *(pack.edition for pack in packs)))
    table: Table = {"rules": rules, "name": _name(random), "edition": edition, "units": []}
    if spells := stock_spells(rules):
        table["spells"] = spells
    return replace(toml_format.from_table(table, packs), packs=tuple(packs))


def _best_of_attempts(blank: Army, size: int, random: Random, options: Mapping[str, str]) -> Army | None:
    drafts = []
    for _ in range(ATTEMPTS):
        draft = Draft(blank, size, random, options)
        draft.fill()
        if draft.units and not draft.problems:
            drafts.append(draft)
            if draft.spent >= NEAR * size:
                break
    best = max(drafts, key=lambda draft: draft.spent, default=None)
    return best.finished() if best and best.spent >= NEAR_ENOUGH * size else None


class Draft:
    """An army in the making. No change is taken that overspends its `size`, or breaks a further list rule."""

    def __init__(self, blank: Army, size: int, random: Random, options: Mapping[str, str]) -> None:
        self._blank = blank
        self._size = size
        self._random = random
        self._ruleset = rules_under(blank.rules, blank.packs, blank.edition)
        self._options = self._ruleset.chosen_options(options)
        self._recruiter = Recruiter(self._ruleset, random)
        self._recruits: list[Recruit] = []
        self.units: list[Profile] = []
        self.problems = self._ruleset.problems(self._ruleset, blank, self._options)

    @property
    def spent(self) -> int:
        return sum(map(cost, self.units))

    def fill(self) -> None:
        roles = self._recruiter.roles
        if "leader" in roles and not self._recruit("leader"):
            return
        while self.problems and "core" in roles and self._recruit("core", mending=True):
            pass
        shares = {role: share for role, share in self._shares().items() if role in roles}
        while shares and self.spent < FULL * self._size:
            role = self._most_wanted(shares)
            if self._is_overgrown(role, shares) or not self._recruit(role):
                del shares[role]
        self._top_up()

    def finished(self) -> Army:
        """The army, with its lone models first, and only the spells that its units know."""
        army = replace(self._blank, units=tuple(sorted(self.units, key=lambda unit: unit.models > 1)))
        if spells := getattr(army, "spells", ()):
            known = {name for unit in army.units for name in getattr(unit, "spells", ())}
            army = replace(army, spells=tuple(spell for spell in spells if spell.name in known))
        return resolved(replace(as_written(army), packs=army.packs))

    def _shares(self) -> dict[Role, float]:
        """How the size is to be spent. Lone models, with the leader, get about what they do in a bundled army."""
        home = self._recruiter.home.units
        alone = sum(cost(unit) for unit in home if unit.models == 1) / sum(map(cost, home))
        alone *= self._random.uniform(0.7, 1)
        core = (1 - alone) * self._random.uniform(0.5, 0.7)
        return {"core": core, "support": 1 - alone - core, "single": alone}

    def _spent_on(self) -> Counter[Role]:
        spent: Counter[Role] = Counter()
        for recruit, unit in zip(self._recruits, self.units, strict=True):
            spent["single" if recruit.role == "leader" else recruit.role] += cost(unit)
        return spent

    def _most_wanted(self, shares: Mapping[Role, float]) -> Role:
        spent = self._spent_on()
        return min(shares, key=lambda role: spent[role] / (shares[role] or 1))

    def _is_overgrown(self, role: Role, shares: Mapping[Role, float]) -> bool:
        """What is left over goes to troops, and not to more and more lone models."""
        return (
            role == "single" and "core" in self._recruiter.roles and self._spent_on()[role] >= shares[role] * self._size
        )

    def _recruit(self, role: Role, *, mending: bool = False) -> bool:
        """If `mending`, only a unit that bears on a broken list rule will do."""
        for _ in range(MISSES):
            drawn = self._recruiter.draw(role, self._recruits)
            smallest = [recruit._replace(models=recruit.sizes[0]) for recruit in drawn]
            if self._add(drawn, mending) or (smallest != drawn and self._add(smallest, mending)):
                return True
        return False

    def _add(self, drawn: list[Recruit], mending: bool) -> bool:
        recruits = [*self._recruits, *drawn]
        names = distinct(recruit.unit["name"] for recruit in recruits)[len(self._recruits) :]
        added = []
        for recruit, name in zip(drawn, names, strict=True):
            if (unit := self._priced(recruit)) is None:
                return False
            added.append(replace(unit, name=name, joins=None if name == names[-1] else names[-1]))
        return self._take(recruits, [*self.units, *added], mending)

    def _top_up(self) -> None:
        """Spends what is left on more models, one at a time, in as few units as it can."""
        for index in self._random.sample(range(len(self.units)), len(self.units)):
            while self.spent < FULL * self._size and self._grow(index):
                pass

    def _grow(self, index: int) -> bool:
        recruit = self._recruits[index]
        recruit = recruit._replace(models=recruit.models + 1)
        if recruit.models not in recruit.sizes or (unit := self._priced(recruit)) is None:
            return False
        recruits = self._recruits.copy()
        recruits[index] = recruit
        units = self.units.copy()
        units[index] = replace(unit, name=units[index].name)
        return self._take(recruits, units)

    def _priced(self, recruit: Recruit) -> Profile | None:
        """None if it is illegal or too dear. It is priced beside the leader, or a game might make it the leader."""
        written = {key: value for key, value in recruit.written().items() if key != "joins"}
        leader = [replace(unit, joins=None) for unit in self.units[:1]]
        try:
            unit = read_record(self._ruleset, written, self._ruleset.profile_type)
            army = resolved(replace(self._blank, units=(*leader, unit)))
        except ArmyError:
            return None
        unit = settled([army], self._options).armies[0].units[-1]
        dearest = max(DEAREST_SHARE * self._size, NEVER_TOO_DEAR * size_of(army.rules).usual)
        return unit if cost(unit) <= dearest else None

    def _take(self, recruits: list[Recruit], units: list[Profile], mending: bool = False) -> bool:
        if len(units) > MOST_UNITS or sum(map(cost, units)) > self._size:
            return False
        problems = self._ruleset.problems(self._ruleset, replace(self._blank, units=tuple(units)), self._options)
        if len(problems) > len(self.problems) or (mending and problems == self.problems):
            return False
        self._recruits = recruits
        self.units = units
        self.problems = problems
        return True
