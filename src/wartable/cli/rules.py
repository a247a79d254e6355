"""`wartable rules`: the rule sets, one set's rules, or one rule."""

from typing import Annotated

import typer

from wartable.cli import terminal
from wartable.cli.arguments import Json, Packs, packs_from
from wartable.engine.rules import BASES, Rule
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.packs import rules_under
from wartable.reports.glossary import glossary
from wartable.rulesets import all_rulesets


def rules(
    rule_set: Annotated[str | None, typer.Argument(metavar="[SET]")] = None,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    edition: Annotated[str, typer.Option(help="For a set that has editions. By default, the oldest.")] = "",
    words: Annotated[
        bool, typer.Option("--words", help="List the words and numbers that a rule pack can use.")
    ] = False,
    packs: Packs = None,
    as_json: Json = False,
) -> None:
    """List the rule sets; or a set's rules, options and scenarios; or one rule."""
    if rule_set is None:
        sets = [{"name": found.name, "title": found.title, "credit": found.credit} for found in all_rulesets()]
        if as_json:
            terminal.show_json({"rule_sets": sets})
        else:
            terminal.show(terminal.table(["Name", "Game", "Credit"], (list(row.values()) for row in sets)))
        return
    ruleset = rules_under(rule_set, packs_from(packs, rule_set), edition)
    shown = ruleset.listed_rules if name is None else [ruleset.rule(name)]
    if words:
        grids = glossary(ruleset)
        if as_json:
            terminal.show_json({grid.title: grid.rows for grid in grids})
        else:
            terminal.show(*(terminal.table(grid.headings, grid.rows, grid.title) for grid in grids))
    elif as_json:
        listed = [_as_json(rule) for rule in shown]
        scenarios = [{"name": s.name, "title": s.title, "text": _described(s)} for s in ruleset.scenarios]
        deployments = _deployments(ruleset)
        terminal.show_json(
            {"rules": listed, "options": ruleset.options, "scenarios": scenarios, "deployments": deployments}
        )
    elif name is not None:
        [rule] = shown
        terminal.show(terminal.plain(rule.title, "bold"), rule.description, terminal.plain(BASES[rule.basis], "dim"))
        for clause in rule.clauses:
            terminal.show(clause.text, terminal.plain(BASES[clause.basis], "dim"))
    else:
        terminal.show(
            terminal.table(["Rule", "Kind", "Basis", ""], (row for r in shown for row in _rows(r)), ruleset.title),
            terminal.table(
                ["Option", "Values, default first", ""],
                ((o.name, ", ".join(o.values), o.text) for o in ruleset.options),
            ),
            terminal.table(["Scenario", ""], ((scenario.name, _described(scenario)) for scenario in ruleset.scenarios)),
        )
        if ruleset.deployments:
            rows = ((each["name"], each["text"]) for each in _deployments(ruleset))
            terminal.show(terminal.table(["Deployment", ""], rows))
        terminal.show(f"{ruleset.credit} Wartable is unofficial.")


def _described(scenario: Scenario) -> str:
    """The scenario's text, and any caution about its balance."""
    return f"{scenario.text} {scenario.mission.caution}".strip() if scenario.mission else scenario.text


def _deployments(ruleset: RuleSet) -> list[dict[str, str]]:
    return [{"name": d.name, "title": d.title, "family": d.family, "text": d.text} for d in ruleset.deployments]


def _as_json(rule: Rule) -> dict[str, object]:
    return {
        "name": rule.name,
        "kind": rule.kind,
        "basis": rule.basis,
        "text": rule.description,
        "clauses": rule.clauses,
        "rated": rule.rated,
    }


def _rows(rule: Rule) -> list[tuple[str, str, str, str]]:
    """A row for the rule, and one for each clause that we add to it."""
    ours = [("", "", clause.basis, clause.text) for clause in rule.clauses]
    return [(rule.title, rule.kind, rule.basis, rule.description), *ours]
