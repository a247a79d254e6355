"""An army book as the builder uses it. The importer makes the army, from the choices written as a saved list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from wartable.engine.army import BookTitle, Purchase, Upgrade
from wartable.engine.books import Choice, Choices, Edit, OfferedSection, Role
from wartable.engine.importing import Source
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError
from wartable.rulesets.age_of_fantasy.books.picking import Picking
from wartable.rulesets.age_of_fantasy.importers import aliases, army_forge_json, loadouts, upgrades
from wartable.rulesets.age_of_fantasy.importers.records import Book, Listed, Roster, Selected
from wartable.rulesets.age_of_fantasy.importers.upgrades import Pick
from wartable.rulesets.age_of_fantasy.models import kits
from wartable.rulesets.age_of_fantasy.profiles import NAME, FantasyArmy, FantasyProfile

MOST_PACKAGES = 2000
MOST_OFFERS = 500


@dataclass(frozen=True)
class FantasyBook:
    record: Book
    rules: str = NAME

    @property
    def title(self) -> BookTitle:
        return self.record.title

    @property
    def units(self) -> list[Purchase]:
        return [loadouts.purchase(self.record.uid, unit, ()) for unit in self.record.units]

    def sections(self, ruleset: RuleSet, choice: Choice) -> list[OfferedSection]:
        return self._picking(ruleset, choice).sections()

    def edited(self, ruleset: RuleSet, choice: Choice, edit: Edit) -> tuple[Choice, list[str]]:
        picking, notes = self._picking(ruleset, choice).edited(edit)
        bought = (loadouts.purchase(self.record.uid, picking.unit, half) for half in picking.halves)
        return replace(choice, bought=tuple(bought)), notes

    def found_again(self, choice: Choice) -> tuple[Choice | None, list[str]]:
        bought = []
        notes = []
        for purchase in choice.bought:
            unit = self._successor(purchase)
            if unit is None:
                return None, ["it is no longer in the book, and is left out"]
            picks = [self._pick_again(unit, upgrade) for upgrade in purchase.upgrades]
            notes += [
                f"“{upgrade.label}” is no longer offered, and is left out"
                for upgrade, pick in zip(purchase.upgrades, picks, strict=True)
                if pick is None
            ]
            bought.append(loadouts.purchase(self.record.uid, unit, filter(None, picks)))
        return replace(choice, bought=tuple(bought)), list(dict.fromkeys(notes))

    def _successor(self, purchase: Purchase) -> Listed | None:
        same_id = [unit for unit in self.record.units if unit.id == purchase.unit]
        same_name = [unit for unit in self.record.units if unit.name.casefold() == purchase.name.casefold()]
        return next(iter(same_id + same_name), None)

    def _pick_again(self, unit: Listed, upgrade: Upgrade) -> Pick | None:
        """Finds an upgrade in a new version of the book: by its ids, or its label, or its name if that is unique."""
        for section in upgrades.every_section(self.record):
            for option in section.options if section.uid == upgrade.section else ():
                if option.uid == upgrade.option:
                    return Pick(section, option)
        offered = [Pick(s, option) for s in upgrades.sections_of(self.record, unit) for option in s.options]
        same = [pick for pick in offered if pick.option.uid == upgrade.option or pick.label == upgrade.label]
        alike = [pick for pick in offered if upgrade.label.endswith(f": {pick.option.name}")]
        return same[0] if same else alike[0] if len(alike) == 1 else None

    def _picking(self, ruleset: RuleSet, choice: Choice) -> Picking:
        """Halves that are not of one unit cannot be edited together, so the first stands for both."""
        record = aliases.resolved(ruleset, self.record)
        found = [loadouts.looked_up(listed, record) for listed in _as_listed(choice)]
        unit = found[0][0]
        return Picking(ruleset, record, unit, tuple(tuple(picks) for each, picks in found if each.id == unit.id))


def role(ruleset: RuleSet, profile: FantasyProfile) -> Role:
    if kits(ruleset, profile)[0].is_hero:
        return "hero"
    return "troops" if profile.models > 1 else "single"


def open_book(source: Source) -> FantasyBook:
    record = army_forge_json.read_book(source.tree)
    if not record.units:
        raise ArmyError("this army book has no units.")
    if len({unit.id for unit in record.units}) < len(record.units):
        raise ArmyError("its units do not each have an id of their own. Save it from Army Forge again.")
    if len(record.upgrade_packages) > MOST_PACKAGES:
        raise ArmyError(f"it has {len(record.upgrade_packages):,} packages of upgrades; the most is {MOST_PACKAGES:,}.")
    for unit in record.units:
        if sum(len(section.options) or 1 for section in upgrades.sections_of(record, unit)) > MOST_OFFERS:
            raise ArmyError(f"{unit.name[:80]} is offered over {MOST_OFFERS} upgrades, which is the most.")
    return FantasyBook(record)


def army_of(ruleset: RuleSet, books: Sequence[FantasyBook], choices: Choices) -> FantasyArmy:
    units = tuple(listed for choice in choices.units for listed in _as_listed(choice))
    used = [book.record for book in books if any(unit.army_id == book.record.uid for unit in units)]
    system = used[0].game_system_id if used else ""
    roster = Roster(name=choices.name, game_system=system, points_limit=choices.limit or 0, units=units)
    return army_forge_json.army_of(ruleset, roster, used)


def _as_listed(choice: Choice) -> Iterator[Listed]:
    host = f"0:{choice.joins}" if choice.joins and len(choice.bought) == 1 else ""
    for half, purchase in enumerate(choice.bought):
        yield Listed(
            id=purchase.unit,
            army_id=purchase.book,
            custom_name=choice.name,
            selected_upgrades=tuple(Selected(upgrade_id=u.section, option_id=u.option) for u in purchase.upgrades),
            selection_id=f"{half}:{choice.key}",
            join_to_unit=f"0:{choice.key}" if half else host,
            combined=half > 0,
        )
