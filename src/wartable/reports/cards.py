"""An army as cards to print, with the text of only those rules that it uses."""

from collections.abc import Mapping

from wartable.armies.report import report
from wartable.engine.army import Army
from wartable.engine.rules import Rule
from wartable.packs import ruleset_of
from wartable.reports.rendering import render


def as_html(army: Army, options: Mapping[str, str], *, served: bool = False) -> str:
    """A page that is `served` has a print button, and a way back."""
    found = report(army, options)
    ruleset = ruleset_of(army)
    cards = [unit.card for unit in found.units]
    cited = [reason for card in cards for reason in (*card.special, *(s for w in card.weapons for s in w.special))]
    own = ruleset.own_rules(army)
    texts = {}
    for name in sorted({reason.rule for reason in cited}):
        if name in own:
            texts[name] = own[name]
        elif ruleset.has(name):
            rule = ruleset.rule(name)
            texts |= {each.title: _in_full(each) for each in (rule, *(included for included, _ in rule.includes))}
    return render("cards.html", army=found, ruleset=ruleset, texts=texts, served=served)


def _in_full(rule: Rule) -> str:
    ours = " ".join(clause.text for clause in rule.clauses)
    return f"{rule.description} Our ruling: {ours}" if ours else rule.description
