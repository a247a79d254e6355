"""Generates a list from an army book, by the choices that a player would make: a hero, troops, and some big things."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from wartable.armies.books import Listing, bookkeeping, built, listings, rules_for
from wartable.engine.army import Army, Pack, Profile
from wartable.engine.books import ArmyBook, Choice, Choices, Edit, Offer, OfferedSection, Role
from wartable.errors import ArmyError

SHARES: dict[Role, float] = {"hero": 0.18, "troops": 0.57, "single": 0.25}
"""How the points are meant to be spent."""

ATTEMPTS = 8
NEAR = 0.97
NEAR_ENOUGH = 0.8
"""Shares of the points. A list below `NEAR` is tried again, and one below `NEAR_ENOUGH` is refused."""

MISSES = 4
"""So many units in a row may fail to fit before a role is given up."""

SECTION_USED = 0.6
COMBINED = 0.5
"""Chances: that a new unit picks from a section, and that one which is small for the game is doubled."""

SMALL = 0.09
"""The share of the points under which a unit is small."""


def generate_from_book(book: ArmyBook, name: str, points: int, random: Random, packs: Sequence[Pack] = ()) -> Army:
    """A legal army that comes near to its `points`, and remembers its choices."""
    offered = listings(book, packs)
    best = None
    for attempt in range(ATTEMPTS):
        draft = _Draft(book, Choices(name, points, (book.title,)), random, packs, ambition=attempt / 2)
        draft.fill(offered)
        best = draft if best is None or draft.spent > best.spent else best
        if best.spent >= NEAR * points:
            break
    if best is None or best.spent < NEAR_ENOUGH * points:
        raise ArmyError(f"No legal army from {book.title} comes to about {points:,} points. Try another size.")
    return best.finished(offered)


class _Draft:
    """A list in the making. No change is taken that breaks a list rule.

    With more `ambition` it prefers dearer units, for a list that runs out of places before it runs out of points.
    """

    def __init__(self, book: ArmyBook, blank: Choices, random: Random, packs: Sequence[Pack], ambition: float) -> None:
        self._ambition = ambition
        self._book = book
        self._choices = blank
        self._random = random
        self._packs = packs
        self._points = blank.limit or 0
        self._ruleset = rules_for([book], packs)
        self._army: Army | None = None
        self._spent_on: Counter[Role] = Counter()

    @property
    def spent(self) -> int:
        return (self._army.points or 0) if self._army else 0

    def fill(self, offered: Sequence[Listing]) -> None:
        shares = {role: share * self._random.uniform(0.75, 1.25) for role, share in SHARES.items()}
        while shares:
            role = min(shares, key=lambda role: self._spent_on[role] / shares[role])
            has_its_share = role != "troops" and self._spent_on[role] >= shares[role] * self._points
            if has_its_share or not self._recruit([listing for listing in offered if listing.role == role]):
                del shares[role]
        self._top_up()
        self._join_heroes()

    def finished(self, offered: Sequence[Listing]) -> Army:
        """The army, with its units in the book's order."""
        places = {listing.purchase.unit: place for place, listing in enumerate(offered)}
        units = sorted(self._choices.units, key=lambda choice: places[choice.bought[0].unit])
        return built(replace(self._choices, units=tuple(units)), [self._book], self._packs)

    def _recruit(self, candidates: Sequence[Listing]) -> bool:
        """A unit that the list already has, or whose rules are not all played, is less likely."""
        copies = Counter(choice.bought[0].unit for choice in self._choices.units)
        candidates = [each for each in candidates if (each.card.points or 0) <= self._points - self.spent]
        weights = [
            0.3 ** min(9, copies[each.purchase.unit] + len(each.card.unmodelled))
            * max(1, each.card.points or 0) ** self._ambition
            for each in candidates
        ]
        for listing in self._random.choices(candidates, weights, k=MISSES) if candidates else ():
            plain = Choice(str(len(self._choices.units)), (listing.purchase,))
            before = self.spent
            if any(self._take((*self._choices.units, each)) for each in (self._fitted_out(plain, listing), plain)):
                self._spent_on[listing.role] += self.spent - before
                return True
        return False

    def _fitted_out(self, choice: Choice, listing: Listing) -> Choice:
        is_small = (listing.card.points or 0) < SMALL * self._points
        if listing.role == "troops" and is_small and self._random.random() < COMBINED:
            choice = self._edited(choice, Edit(choice.key, "combine"))
        for place in range(len(self._book.sections(self._ruleset, choice))):
            if self._random.random() < SECTION_USED:
                section = self._book.sections(self._ruleset, choice)[place]
                if offers := self._worth_taking(section):
                    choice = self._edited(choice, Edit(choice.key, "take", section.id, self._random.choice(offers).id))
        return choice

    def _worth_taking(self, section: OfferedSection) -> list[Offer]:
        """The offers that are allowed, that undo no other pick, and that Wartable plays."""
        if section.picks == "one" and any(offer.taken for offer in section.offers):
            return []
        return [
            offer
            for offer in section.offers
            if not offer.refusal
            and all(rule.applied for card in offer.gives for rule in card.special)
            and offer.points <= self._points - self.spent
        ]

    def _top_up(self) -> None:
        """Spends what is left on doubling troops, and then on upgrades."""
        places = self._random.sample(range(len(self._choices.units)), len(self._choices.units))
        for place in places:
            choice = self._choices.units[place]
            unit = self._army.units[place] if self._army else None
            if unit and unit.models > 1 and (unit.points or 0) <= self._points - self.spent:
                self._change(place, self._edited(choice, Edit(choice.key, "combine")))
        for place in places * 2:
            choice = self._choices.units[place]
            edits = [
                Edit(choice.key, "take", section.id, offer.id)
                for section in self._book.sections(self._ruleset, choice)
                for offer in self._worth_taking(section)
                if offer.points > 0
            ]
            if edits:
                self._change(place, self._edited(choice, self._random.choice(edits)))

    def _join_heroes(self) -> None:
        """A hero joins the unit that is most like him."""
        for place, choice in enumerate(self._choices.units):
            assert self._army
            units = self._army.units
            hosts = bookkeeping(self._book.rules).hosts(self._ruleset, self._army, place)
            for host in sorted(hosts, key=lambda host: self._unlikeness(units[place], units[host])):
                if self._change(place, replace(choice, joins=self._choices.units[host].key)):
                    break

    def _unlikeness(self, hero: Profile, host: Profile) -> tuple[int, int]:
        """By the rules that only one of them has, so that riders go with riders. A dearer unit wins a tie."""
        one, other = ({rule.name for rule in unit.special if rule.rating is None} for unit in (hero, host))
        return len(one ^ other), -(host.points or 0)

    def _edited(self, choice: Choice, edit: Edit) -> Choice:
        return self._book.edited(self._ruleset, choice, edit)[0]

    def _change(self, place: int, choice: Choice) -> bool:
        units = self._choices.units
        return choice != units[place] and self._take((*units[:place], choice, *units[place + 1 :]))

    def _take(self, units: tuple[Choice, ...]) -> bool:
        choices = replace(self._choices, units=units)
        army = built(choices, [self._book], self._packs)
        if self._ruleset.problems(self._ruleset, army, self._ruleset.chosen_options({})):
            return False
        self._choices = choices
        self._army = army
        return True
