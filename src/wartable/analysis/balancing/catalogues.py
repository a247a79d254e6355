"""What is to be priced, and the units and armies that can be made of it.

A game with a point system has a `Formula`. An army book, or a game's bundled units, make a `Roster`. Either knows a
unit by a `Design`: a text that only it can read.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import fields, replace

from wartable.armies.books import one_of_each, open_book
from wartable.armies.generating import generate_army, size_of
from wartable.armies.stock import stock_armies
from wartable.engine.army import Army, Pack, Profile, Special, distinct
from wartable.engine.price_lists import Bill, Item, PriceList
from wartable.errors import ArmyError, SetupError
from wartable.files.fields import NOT_WRITTEN, read_record
from wartable.files.toml_writing import assignments
from wartable.packs import editions, resolved, rules_under, settled, with_packs
from wartable.packs.amending import VERSION
from wartable.packs.notices import stem
from wartable.packs.overlay import as_written
from wartable.rulesets import find_ruleset

Design = str
Lineup = dict[Design, int]
"""An army: how many it has of each."""

EXTRA_RULES = (4, 4, 2, 1)
"""How often a unit that is made up gets none, one, two and three more rules."""
TRIES = 8
HIGHEST_RATING = 6
MOST_UNITS = 6
MOST_FIGURES = 20
"""Of one army, so that a horde of something very cheap does not take all day. Its enemy is smaller to match."""
GENERATED_FILL = 0.985
"""A generated army spends about this share of its points."""

_REMEMBERED = 50_000


class Scope(Struct, frozen=True):
    """The game, under the `packs` whose prices count as listed. A `book` is a file's name and its content."""

    rules: str
    packs: tuple[Pack, ...] = ()
    options: tuple[tuple[str, str], ...] = ()
    book: tuple[str, bytes] | None = None


class Catalogue:
    """`typical` is a line-up whose cost is to stay as it is, which settles what a point is worth."""

    title: str
    items: Sequence[Item]
    typical: Lineup
    blank: Army
    most_units = MOST_UNITS

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.options = dict(scope.options)

    def bill(self, design: Design) -> Bill:
        raise NotImplementedError

    def describe(self, design: Design) -> str:
        raise NotImplementedError

    def models(self, design: Design) -> int:
        raise NotImplementedError

    def designs_in(self, army: Army) -> Lineup:
        """Those of its units that can be priced here."""
        raise NotImplementedError

    def draw(self, random: Random) -> Design:
        raise NotImplementedError

    def vary(self, design: Design, random: Random) -> Design:
        """A legal unit that is a step away, or else the same one."""
        raise NotImplementedError

    def can_stand_alone(self, design: Design) -> bool:
        """Whether it makes sense to build an army of nothing else."""
        return True

    def support(self, designs: Sequence[Design], random: Random | None) -> Lineup:
        """What an army of these needs besides. With `random`, it may get a leader that it could do without."""
        return {}

    def generated(self, points: int, random: Random, packs: Sequence[Pack]) -> Army:
        """An army such as a player might bring, under these further packs."""
        raise NotImplementedError

    def _written(self, prices: Mapping[str, int]) -> dict[str, Any]:
        """The tables of a pack that sets these prices."""
        raise NotImplementedError

    def pack(self, prices: Mapping[str, int]) -> Pack:
        """It sets those of the prices that are not as listed."""
        changed = {
            each.name: prices[each.name] for each in self.items if prices.get(each.name, each.listed) != each.listed
        }
        tables = self._written(changed)
        name = f"Fair prices for {self.title}"[:200]
        # Lists go first, since TOML would take them for a part of any table above them.
        parts = [
            assignments({"format": VERSION, "rules": self.scope.rules, "name": name}),
            *(assignments({key: table}) for key, table in tables.items() if table and isinstance(table, list)),
            *(f"[{key}]\n{assignments(table)}" for key, table in tables.items() if table and isinstance(table, dict)),
        ]
        return Pack(name, self.scope.rules, "\n".join(parts))

    def army(self, name: str, lineup: Lineup, packs: Sequence[Pack] = ()) -> Army:
        units = [unit for design, count in lineup.items() for unit in self._units(design, count)]
        names = distinct(unit.name for unit in units)
        named = tuple(replace(unit, name=own) for unit, own in zip(units, names, strict=True))
        return resolved(replace(self.blank, name=name, units=named, packs=(*self.scope.packs, *packs)))

    def _units(self, design: Design, count: int) -> list[Profile]:
        raise NotImplementedError


class Formula(Catalogue):
    """A design is a profile in JSON."""

    def __init__(self, scope: Scope, price_list: PriceList) -> None:
        super().__init__(scope)
        self._list = price_list
        self._ruleset = rules_under(scope.rules, scope.packs)
        self._chosen = self._ruleset.chosen_options(self.options)
        self._rules = [rule for rule in self._ruleset.rules if rule.kind == "special" and rule.effects]
        self.title = self._ruleset.title
        self.items = price_list.items(self._ruleset)
        self.most_units = MOST_FIGURES if price_list.singly else MOST_UNITS
        self.blank = self._ruleset.army_type(rules=scope.rules, units=())
        self._profile = lru_cache(_REMEMBERED)(self._read)
        self._bill = lru_cache(_REMEMBERED)(self._billed)
        self._is_sound = lru_cache(_REMEMBERED)(self._checked)
        self.typical = _total(map(self.designs_in, stock_armies(scope.rules)))

    def bill(self, design: Design) -> Bill:
        return self._bill(design)

    def describe(self, design: Design) -> str:
        return self._list.describe(self._profile(design))

    def models(self, design: Design) -> int:
        return self._profile(design).models

    def designs_in(self, army: Army) -> Lineup:
        return _total({self._design(unit): unit.models if self._list.singly else 1} for unit in army.units)

    def draw(self, random: Random) -> Design:
        bodies = (self._design(self._list.body(self._ruleset, random)) for _ in range(TRIES))
        design = next(filter(self._is_sound, bodies), self._design(self._list.leader))
        for _ in range(random.choices(range(len(EXTRA_RULES)), EXTRA_RULES)[0]):
            richer = (self._with_a_rule(self._profile(design), random) for _ in range(TRIES))
            design = self._first_sound(richer, design)
        return design

    def vary(self, design: Design, random: Random) -> Design:
        profile = self._profile(design)
        ways = (self._with_a_rule, self._without_a_rule, self._with_a_part, self._with_a_part)
        return self._first_sound((random.choice(ways)(profile, random) for _ in range(TRIES)), design)

    def can_stand_alone(self, design: Design) -> bool:
        return self._is_sound(design) and not getattr(self._profile(design), "reserve", False)

    def support(self, designs: Sequence[Design], random: Random | None) -> Lineup:
        profiles = [self._profile(design) for design in designs]
        extras = [escort for profile in profiles for escort in self._list.escort(profile)]
        design = self._ruleset.drafting.design
        if random and design and random.random() < 0.3:
            leader = design(self._ruleset, "leader", random)
            extras.append(read_record(self._ruleset, leader, self._ruleset.profile_type))
        elif self._problems(profiles):
            extras.append(self._list.leader)
        return dict.fromkeys(map(self._design, extras), 1)

    def generated(self, points: int, random: Random, packs: Sequence[Pack]) -> Army:
        size = min(round(points / GENERATED_FILL), size_of(self.scope.rules).largest)
        seed = random.getrandbits(48)
        return generate_army(self.scope.rules, size, seed, packs=(*self.scope.packs, *packs), options=self.options)

    def _written(self, prices: Mapping[str, int]) -> dict[str, Any]:
        return self._list.written(self._ruleset, prices)

    def _units(self, design: Design, count: int) -> list[Profile]:
        unit = msgspec.json.decode(design, type=self._ruleset.profile_type)
        unit = replace(unit, name=self.describe(design).partition(":")[0].lstrip("0123456789 "))
        return [replace(unit, models=count)] if self._list.singly else [unit] * count

    def _design(self, profile: Profile) -> Design:
        """Units that differ only in name, or in the order of their rules, have one design."""
        unwritten = {f.name: f.default for f in _fields(type(profile)) if f.name in (*NOT_WRITTEN, "points", "joins")}
        models = 1 if self._list.singly else profile.models
        special = tuple(sorted(profile.special, key=str))
        return msgspec.json.encode(replace(profile, name="Unit", models=models, special=special, **unwritten)).decode()

    def _read(self, design: Design) -> Profile:
        profile = msgspec.json.decode(design, type=self._ruleset.profile_type)
        return self._ruleset.resolve(self._ruleset, replace(self.blank, units=(profile,))).units[0]

    def _billed(self, design: Design) -> Bill:
        """A keyword, which does nothing by itself, is no item."""
        bill = self._list.bill(self._ruleset, self._profile(design), self._chosen)
        return {term: count for term, count in bill.items() if self._names.issuperset(term)}

    @cached_property
    def _names(self) -> set[str]:
        return {item.name for item in self.items}

    def _problems(self, profiles: Sequence[Profile]) -> list[str]:
        return self._ruleset.problems(self._ruleset, replace(self.blank, units=tuple(profiles)), self._chosen)

    def _checked(self, design: Design) -> bool:
        try:
            profile = self._profile(design)
        except (ArmyError, msgspec.ValidationError):
            return False
        leader = self._profile(self._design(self._list.leader))
        return self._list.is_sensible(self._ruleset, profile) and not self._problems([leader, profile])

    def _first_sound(self, profiles: Iterable[Profile], otherwise: Design) -> Design:
        designs = map(self._design, profiles)
        return next((each for each in designs if each != otherwise and self._is_sound(each)), otherwise)

    def _with_a_rule(self, profile: Profile, random: Random) -> Profile:
        rule = random.choice(self._rules)
        special = Special(rule.name, random.randint(1, HIGHEST_RATING) if rule.rated else None)
        return replace(profile, special=(*(each for each in profile.special if each.name != rule.name), special))

    def _without_a_rule(self, profile: Profile, random: Random) -> Profile:
        return replace(profile, special=tuple(random.sample(profile.special, max(0, len(profile.special) - 1))))

    def _with_a_part(self, profile: Profile, random: Random) -> Profile:
        """With one thing from another unit: a statistic, say, or its weapon, its size or its spells."""
        other = self._profile(self._design(self._list.body(self._ruleset, random)))
        parts = [name for name in other.__struct_fields__ if name not in (*NOT_WRITTEN, "points", "special")]
        part = random.choice([name for name in parts if getattr(other, name) != getattr(profile, name)] or ["name"])
        return replace(profile, **{part: getattr(other, part)})


class Roster(Catalogue):
    """A design is a unit's name. Each is priced whole, as it comes, with no upgrades."""

    def __init__(self, scope: Scope, title: str, army: Army) -> None:
        super().__init__(scope)
        army = settled([army], self.options).armies[0]
        priced = [(now, written) for now, written in zip(army.units, as_written(army).units, strict=True) if now.points]
        if len(priced) < 2:
            raise SetupError(f"{title} has too few units with prices: it takes two or more.")
        self.title = title
        self.blank = replace(as_written(army), limit=None, other_points=0)
        self._profiles = {unit.name: replace(unit, joins=None) for _, unit in priced}
        self.items = [Item(unit.name, "unit", unit.points or 0, least=1, most=100_000) for unit, _ in priced]
        self.typical = dict.fromkeys(self._profiles, 1)

    def bill(self, design: Design) -> Bill:
        return {(design,): 1}

    def describe(self, design: Design) -> str:
        return design

    def models(self, design: Design) -> int:
        return self._profiles[design].models

    def designs_in(self, army: Army) -> Lineup:
        known = {name.casefold(): name for name in self._profiles}
        names = (known.get(unit.name.casefold()) or known.get(stem(unit.name)) for unit in army.units)
        return dict(Counter(filter(None, names)))

    def draw(self, random: Random) -> Design:
        return random.choice(self.items).name

    def vary(self, design: Design, random: Random) -> Design:
        return self.draw(random)

    def generated(self, points: int, random: Random, packs: Sequence[Pack]) -> Army:
        """Of several mixes, the one that comes nearest to the points."""
        costs = {unit.name: unit.points or 1 for unit in self.army("", self.typical, packs).units}

        def mix() -> Lineup:
            taken: Counter[str] = Counter()
            while affordable := [name for name, cost in costs.items() if cost <= 1.05 * points - spent(taken)]:
                taken[random.choice(affordable)] += 1
            return dict(taken) or {min(costs, key=costs.__getitem__): 1}

        def spent(lineup: Lineup) -> int:
            return sum(costs[name] * count for name, count in lineup.items())

        nearest = min((mix() for _ in range(TRIES)), key=lambda lineup: abs(spent(lineup) - points))
        return self.army("A mixed army", nearest, packs)

    def _written(self, prices: Mapping[str, int]) -> dict[str, Any]:
        changed = [item for item in self.items if item.name in prices]
        changes = {each.name: round((prices[each.name] - each.listed) / self.models(each.name), 3) for each in changed}
        return {"price-changes": changes}

    def _units(self, design: Design, count: int) -> list[Profile]:
        return [self._profiles[design]] * count


_fields = lru_cache(fields)


def _total(lineups: Iterable[Lineup]) -> Lineup:
    total: Counter[Design] = Counter()
    for lineup in lineups:
        total.update(lineup)
    return dict(total)


@lru_cache(maxsize=4)
def catalogue_of(scope: Scope) -> Catalogue:
    ruleset = find_ruleset(scope.rules)
    if scope.book:
        origin, content = scope.book
        if ruleset.bookkeeping is None:
            raise SetupError(f"{origin}: {ruleset.title} has no army books. Leave the book out.")
        book = open_book(scope.rules, content, origin)
        return Roster(scope, book.title.name, one_of_each(book, scope.packs))
    if ruleset.price_list:
        return Formula(scope, ruleset.price_list)
    if size_of(scope.rules).measure != "points":
        raise SetupError(f"{ruleset.title} has no points to balance.")
    return Roster(scope, ruleset.title, _bundled_units(scope))


def _bundled_units(scope: Scope) -> Army:
    """One army with the first unit of each name, and every spell."""
    armies = stock_armies(scope.rules)
    units = {stem(unit.name): replace(unit, joins=None) for army in armies[::-1] for unit in army.units[::-1]}
    edition = editions.latest(find_ruleset(scope.rules), (army.edition for army in armies))
    army = replace(armies[0], units=tuple(units.values())[::-1], edition=edition)
    if spells := {spell.name: spell for each in armies for spell in getattr(each, "spells", ())}:
        army = replace(army, spells=tuple(spells.values()))
    return with_packs(resolved(army), scope.packs)
