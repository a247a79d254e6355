"""What one unit of a list may take next, and what taking or dropping it does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from wartable.engine.army import WeaponCard
from wartable.engine.books import Edit, Offer, OfferedSection
from wartable.engine.rules import Reason
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError
from wartable.rulesets.age_of_fantasy import army_list
from wartable.rulesets.age_of_fantasy.importers import upgrades
from wartable.rulesets.age_of_fantasy.importers.records import Book, Gain, Listed, Option, Section
from wartable.rulesets.age_of_fantasy.importers.upgrades import Pick
from wartable.rulesets.age_of_fantasy.profiles import Weapon

Picks = tuple[Pick, ...]


@dataclass(frozen=True)
class Picking:
    """A combined unit has two `halves`. What changes every model is bought for both, and the rest for either."""

    ruleset: RuleSet
    book: Book
    unit: Listed
    halves: tuple[Picks, ...]

    def sections(self) -> list[OfferedSection]:
        return [
            OfferedSection(
                section.uid,
                section.heading,
                self._manner(section),
                tuple(self._offer(Pick(section, option)) for option in section.options),
            )
            for section in self._sections()
        ]

    def edited(self, edit: Edit) -> tuple["Picking", list[str]]:
        """A pick that has lost what it replaced or upgraded is dropped, with a note."""
        match edit.action:
            case "take":
                halves = self._taking(self._pick(edit))
            case "drop":
                halves = self._dropping(self._pick(edit))
            case "combine":
                halves = self._combining()
            case "separate":
                halves = self.halves[:1]
        kept = tuple(map(self._without_unmet, halves))
        lost = (pick for half, left in zip(halves, kept, strict=True) for pick in Counter(half) - Counter(left))
        notes = [f"{pick.option.name} is dropped: it needs {upgrades.needs(pick.section)}." for pick in lost]
        return replace(self, halves=kept), list(dict.fromkeys(notes))

    def _sections(self) -> list[Section]:
        """The sections on offer, and any others that an imported list picked from, so that the player can undo that."""
        sections = [*upgrades.sections_of(self.book, self.unit), *(p.section for half in self.halves for p in half)]
        return list({section.uid: section for section in sections}.values())

    def _pick(self, edit: Edit) -> Pick:
        for section in self._sections():
            for option in section.options:
                if (section.uid, option.uid) == (edit.section, edit.option):
                    return Pick(section, option)
        raise ArmyError(f"{self.unit.name[:80]} has no such upgrade in {self.book.title}.")

    def _manner(self, section: Section) -> Literal["one", "any", "number"]:
        halves = 1 if upgrades.is_for_every_model(section) else len(self.halves)
        if upgrades.most_of_one(section, self.unit.size) * halves > 1:
            return "any" if all(self._sole_rules(option) for option in section.options) else "number"
        return "one" if upgrades.most_in_all(section, self.unit.size) == 1 < len(section.options) else "any"

    def _offer(self, pick: Pick) -> Offer:
        try:
            self._taking(pick)
            refusal = ""
        except ArmyError as error:
            refusal = str(error)
        counts = [half.count(pick) for half in self.halves]
        for_both = upgrades.is_for_every_model(pick.section)
        return Offer(
            id=pick.option.uid,
            name=pick.option.name,
            gives=tuple(self._cards(pick.option.gains)),
            points=round(upgrades.price(self.unit, pick.option)) * (len(self.halves) if for_both else 1),
            taken=max(counts) if for_both else sum(counts),
            refusal=refusal,
        )

    def _cards(self, gains: Sequence[Gain]) -> Iterator[WeaponCard]:
        """A card with no name holds the rules, and each weapon has its own."""
        if rules := [gain for gain in gains if gain.attacks is None and gain.content is None]:
            yield WeaponCard("", "", tuple(map(self._label, rules)))
        for gain in gains:
            if gain.content is not None:
                yield from self._cards(gain.content)
            elif gain.attacks is not None:
                card = army_list.weapon_card(Weapon(gain.name, gain.attacks, gain.range, gain.count))
                yield WeaponCard(card.name, card.numbers, tuple(map(self._label, gain.special_rules)))

    def _label(self, rule: Gain) -> Reason:
        label = f"{rule.name}({rule.rating})" if rule.rating else rule.name
        if self.ruleset.has(rule.name):
            return Reason(rule.name, label)
        return Reason(rule.name, label, "(not modelled)", applied=False)

    def _taking(self, pick: Pick) -> tuple[Picks, ...]:
        """Where a section allows one pick, it takes the place of the last."""
        if pick.section not in upgrades.sections_of(self.book, self.unit):
            raise ArmyError("The book does not offer it to this unit.")
        halves = self.halves
        if self._manner(pick.section) == "one":
            halves = tuple(tuple(each for each in half if each.section != pick.section) for half in halves)
        if rule := self._doubled_rule(halves, pick):
            raise ArmyError(f"A unit may have only one {rule}.")
        longer = tuple(self._sorted((*half, pick)) for half in halves)
        refusals = [self._refusal(half, pick.section) for half in longer]
        if not upgrades.is_for_every_model(pick.section) and "" in refusals:
            roomy = refusals.index("")
            return (*halves[:roomy], longer[roomy], *halves[roomy + 1 :])
        if any(refusals):
            raise ArmyError(next(filter(None, refusals)))
        return longer

    def _refusal(self, picks: Picks, section: Section) -> str:
        if any(upgrades.excesses([pick for pick in picks if pick.section == section], self.unit.size)):
            return "No more may be picked here."
        if any(pick.section == section for pick in upgrades.applied(self.unit, picks).unmet):
            return f"It needs {upgrades.needs(section)}."
        return ""

    def _doubled_rule(self, halves: Sequence[Picks], pick: Pick) -> str:
        held = {name for half in halves for each in half for name in self._sole_rules(each.option)}
        return next((name for name in self._sole_rules(pick.option) if name in held), "")

    def _sole_rules(self, option: Option) -> list[str]:
        """The rules that an option gives, of which a unit may have only one."""
        known = filter(self.ruleset.has, _rule_names(option.gains))
        return [name for name in known if army_list.is_one_to_a_unit(self.ruleset.rule(name))]

    def _dropping(self, pick: Pick) -> tuple[Picks, ...]:
        halves = [list(half) for half in self.halves]
        holders = [half for half in halves if pick in half]
        for half in holders if upgrades.is_for_every_model(pick.section) else holders[-1:]:
            half.remove(pick)
        return tuple(map(tuple, halves))

    def _combining(self) -> tuple[Picks, ...]:
        if self.unit.size == 1:
            raise ArmyError(f"{self.unit.name[:80]} is a single model, and cannot be combined.")
        if len(self.halves) > 1:
            return self.halves
        return self.halves[0], tuple(pick for pick in self.halves[0] if upgrades.is_for_every_model(pick.section))

    def _sorted(self, picks: Picks) -> Picks:
        order = [section.uid for section in self._sections()]
        return tuple(sorted(picks, key=lambda pick: order.index(pick.section.uid)))

    def _without_unmet(self, picks: Picks) -> Picks:
        """A section that has too many picks is left for the player to choose from."""
        left = list(picks)
        for pick in upgrades.applied(self.unit, picks).unmet:
            if not any(upgrades.excesses([each for each in left if each.section == pick.section], self.unit.size)):
                left.remove(pick)
                return self._without_unmet(tuple(left))
        return picks


def _rule_names(gains: Sequence[Gain]) -> Iterator[str]:
    for gain in gains:
        if gain.content is not None:
            yield from _rule_names(gain.content)
        elif gain.attacks is None:
            yield gain.name
