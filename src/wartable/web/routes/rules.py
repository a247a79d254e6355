"""The routes of rule texts."""

from collections.abc import Iterable

from litestar import Router, get
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery
from msgspec import Struct

from wartable.engine.army import Army
from wartable.engine.rules import BASES, Rule
from wartable.engine.ruleset import RuleSet
from wartable.errors import WartableError
from wartable.packs.overlay import unlisted_rules
from wartable.web.shelf import Shelf


class ClauseText(Struct):
    text: str
    basis: str
    basis_text: str


class RuleText(Struct):
    name: str
    title: str
    text: str
    basis: str
    basis_text: str
    kind: str
    rated: bool = False
    clauses: list[ClauseText] = []


def _text_of(rule: Rule) -> RuleText:
    clauses = [ClauseText(clause.text, clause.basis, BASES[clause.basis]) for clause in rule.clauses]
    return RuleText(
        rule.name, rule.title, rule.description, rule.basis, BASES[rule.basis], rule.kind, rule.rated, clauses
    )


def texts_of(ruleset: RuleSet, armies: Iterable[Army] = ()) -> list[RuleText]:
    armies = list(armies)
    own = {name: text for army in armies for name, text in ruleset.own_rules(army).items()}
    return [
        *(
            RuleText(name, name, text, "listed", "It comes from the army's list.", "spell")
            for name, text in own.items()
        ),
        *map(_text_of, ruleset.rules),
        *(_text_of(rule) for army in armies for rule in unlisted_rules(ruleset, army)),
    ]


@get("/{rules:str}", sync_to_thread=True)
def rule_texts(
    rules: FromPath[str], shelf: NamedDependency[Shelf], edition: FromQuery[str] = "", only: FromQuery[str] = ""
) -> list[RuleText]:
    """A rule set's rules, under the packs that are in force; or `only` one, which may be made from its name."""
    ruleset = shelf.ruleset(rules, edition)
    if not only:
        return texts_of(ruleset)
    try:
        return [_text_of(ruleset.rule(only[:200]))]
    except WartableError:
        return []


ROUTER = Router("/api/rules", tags=["Rules"], route_handlers=[rule_texts])
