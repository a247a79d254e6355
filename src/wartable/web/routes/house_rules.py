"""The routes of the form that builds a house rule from menus, and gives it to units."""

import re
from typing import Annotated

from litestar import Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromQuery, JSONBody
from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.analysis.rule_examples import Example, examples
from wartable.armies import giving
from wartable.armies.report import report
from wartable.armies.stock import stock_armies
from wartable.engine.army import MOST_UNITS
from wartable.engine.ruleset import RuleSet
from wartable.errors import PackError
from wartable.files.decoding import one_line
from wartable.files.toml_writing import assignments
from wartable.packs import drafts, read_pack, rules_under, ruleset_of, with_packs
from wartable.packs.drafts import Draft
from wartable.rulesets import find_ruleset
from wartable.web.army_source import ArmySource
from wartable.web.database import NotHereError
from wartable.web.rule_forms import KeptRule, RuleForm, rule_form
from wartable.web.shelf import Shelf


class Drafted(Struct, forbid_unknown_fields=True):
    """It is kept in the `pack` of that id, or else a new one, `in_place_of` the text that it last had there."""

    rules: str
    draft: Draft
    pack: str = ""
    in_place_of: str = ""


class Preview(Struct):
    """`text` is what players will read, and `toml` what the pack will hold."""

    text: str
    toml: str
    notices: list[str]
    examples: list[Example]


class Gift(Struct, forbid_unknown_fields=True):
    """The `army` is a kept one, which is changed, or a bundled one, of which a copy is kept."""

    army: ArmySource
    rule: str
    units: Annotated[tuple[str, ...], Meta(max_length=MOST_UNITS)] = ()


class Takers(Struct):
    """The units that could have a rule, each with whether it does."""

    units: dict[str, bool]


class Given(Struct):
    """`problems` are the list rules that the army now breaks, and did not before.

    An army that is `from_book` is made anew from that book when its choices are edited, and then loses the rule.
    """

    id: str
    name: str
    points_before: int | None
    points: int | None
    problems: list[str]
    from_book: bool


@get("/form", sync_to_thread=True)
def menus(rules: FromQuery[str], shelf: NamedDependency[Shelf]) -> RuleForm:
    """The words that a rule can be built from, with their meanings, a gallery of examples, and the player's own."""
    plain = find_ruleset(rules)
    return rule_form(shelf.ruleset(plain.name), plain, shelf.packs.all(plain.name))


@post("/preview", status_code=200, sync_to_thread=True)
def preview(data: JSONBody[Drafted], shelf: NamedDependency[Shelf]) -> Preview:
    """Check a draft, put it into words, and show what it does to some odds. Nothing is kept."""
    plain = find_ruleset(data.rules)
    packs = shelf.packs.in_force(plain.name)
    piece = drafts.as_toml(plain, data.draft)
    name = one_line(data.draft.name)
    with_it = [*packs, drafts.as_pack(plain, piece)]
    try:
        ruleset = rules_under(plain.name, with_it)
    except PackError as error:
        raise _without_its_place(error, name) from None
    rule = ruleset.rule(name)
    notices = [each for army in stock_armies(plain.name)[:1] for each in with_packs(army, with_it).notices]
    notices = [notice for notice in notices if notice.startswith(rule.name)]
    if not _was_just_kept(data) and rules_under(plain.name, packs).has(rule.name):
        notices.append(f"There is a {rule.name} already, and this will change it. For a new one, use another name.")
    return Preview(rule.description, piece, notices, examples(plain, packs, data.draft))


def _was_just_kept(data: Drafted) -> bool:
    """Whether the text that it would replace is of the same rule. Under another name, it is a new one."""
    return assignments({"name": one_line(data.draft.name)}) in data.in_place_of


def _without_its_place(error: PackError, name: str) -> PackError:
    """The error without its line number and key, since the form shows neither."""
    cause = re.sub(rf"^(line \d+, )?{re.escape(name[:60])}(, effects|, name)?[,:] ", "", str(error))
    return PackError(cause[:1].upper() + cause[1:])


@post("/", sync_to_thread=True)
def keep(data: JSONBody[Drafted], shelf: NamedDependency[Shelf]) -> KeptRule:
    """Add a draft to a pack, and put that in force. Sent twice, it is added once."""
    plain = find_ruleset(data.rules)
    piece = drafts.as_toml(plain, data.draft)
    was = _text_of(plain, data.pack, shelf)
    text = drafts.extended(was or drafts.new_pack(plain), piece, data.in_place_of if _was_just_kept(data) else "")
    item = shelf.packs.keep(read_pack(text), data.pack or None, was)
    return KeptRule(shelf.ruleset(plain.name).rule(one_line(data.draft.name)).name, item.id, item.name, piece)


def _text_of(ruleset: RuleSet, pack: str, shelf: Shelf) -> str | None:
    texts = {kept.id: kept.text for kept in shelf.packs.all(ruleset.name)}
    if pack and pack not in texts:
        raise NotHereError("That pack has been deleted. Keep the rule in another.")
    return texts.get(pack)


@post("/takers", status_code=200, sync_to_thread=True)
def takers(data: JSONBody[Gift], shelf: NamedDependency[Shelf]) -> Takers:
    """The units of an army that could be given a rule."""
    army = data.army.army("This army", shelf)
    rule = ruleset_of(army).rule(data.rule)
    return Takers({unit.name: giving.has(army, unit, rule) for unit in giving.may_have(army, rule)})


@post("/gifts", sync_to_thread=True)
def give(data: JSONBody[Gift], shelf: NamedDependency[Shelf]) -> Given:
    """Give a rule or a spell to some units, and keep the army."""
    kept = data.army.kept
    revision = shelf.armies.revision(kept) if kept else None
    before = data.army.army("This army", shelf)
    after = giving.given(before, data.rule, data.units)
    if not kept:
        after = replace(after, name=f"{after.name[:180]} (house rules)")
    old = report(before, {}).problems
    problems = [problem for problem in report(after, {}).problems if problem not in old]
    army_id = shelf.armies.keep(after, kept, revision)
    return Given(army_id, after.name, before.points, after.points, problems, bool(after.books))


ROUTER = Router("/api/house-rules", tags=["Rule packs"], route_handlers=[menus, preview, keep, takers, give])
