"""An army as cards to print, with the text of only those rules that it uses."""

from collections.abc import Iterable, Mapping, Sequence

from wartable.armies.giving import spells_known
from wartable.armies.report import UnitReport, report
from wartable.engine.army import Army
from wartable.engine.rules import Rule
from wartable.engine.ruleset import RuleSet
from wartable.packs import ruleset_of
from wartable.reports.rendering import render


def as_html(army: Army, options: Mapping[str, str], *, served: bool = False) -> str:
    """A page that is `served` has a print button, and a way back."""
    found = report(army, options)
    ruleset = ruleset_of(army)
    cards = [unit.card for unit in found.units]
    cited = [reason for card in cards for reason in (*card.special, *(s for w in card.weapons for s in w.special))]
    spells = [spell for profile in army.units for spell in spells_known(army, profile)]
    return render(
        "cards.html",
        army=found,
        source=army,
        units=_leaders_first(found.units),
        ruleset=ruleset,
        spells=_texts(ruleset, army, spells),
        rules=_texts(ruleset, army, sorted({reason.rule for reason in cited}.difference(spells))),
        served=served,
    )


def _leaders_first(units: Sequence[UnitReport]) -> list[UnitReport]:
    """The list's order, but a hero's card comes just before that of the unit that he joins."""
    places = {unit.name: place for place, unit in enumerate(units)}
    return sorted(units, key=lambda unit: (places.get(unit.joins or "", places[unit.name]), not unit.joins))


def _texts(ruleset: RuleSet, army: Army, names: Iterable[str]) -> dict[str, str]:
    own = ruleset.own_rules(army)
    texts = {}
    for name in names:
        if name in own:
            texts[name] = own[name]
        elif ruleset.has(name):
            rule = ruleset.rule(name)
            texts |= {each.title: _in_full(each) for each in (rule, *(included for included, _ in rule.includes))}
    return texts


def _in_full(rule: Rule) -> str:
    ours = " ".join(clause.text for clause in rule.clauses)
    return f"{rule.description} Our ruling: {ours}" if ours else rule.description
