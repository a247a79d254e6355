"""The report of a battle. It is made from the save alone, so no rule runs, and an old battle keeps its story."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from wartable.analysis.terms import ResultTerms
from wartable.battles import history, maps
from wartable.battles.saves import Save
from wartable.engine.army import Pack
from wartable.engine.events import Line
from wartable.engine.records import GONE, Snapshot
from wartable.engine.sides import SIDES, Side
from wartable.errors import SaveError
from wartable.reports.rendering import render
from wartable.rulesets import all_rulesets


class _Named(msgspec.Struct):
    name: str = "Unnamed army"
    packs: tuple[Pack, ...] = ()


class Chapter(NamedTuple):
    """`story` is the actions, moves and losses; `lines` is everything."""

    title: str
    picture: Markup
    story: list[Line]
    lines: list[Line]


class Account(NamedTuple):
    """One side's battle. `units` gives each name's models: how many there were, and how many were lost."""

    side: Side
    army: str
    harm: int
    expected: float
    units: list[tuple[str, int, int]]


def as_html(save: Save) -> str:
    try:
        affairs = save.checkpoint.affairs
        accounts = [_account(save, side) for side in SIDES]
        return render(
            "battle.html",
            scenario=save.scenario,
            affairs=affairs,
            accounts=accounts,
            turns=_chapters(save),
            terms=str(_terms(save)),
        )
    except (LookupError, ValueError) as error:
        raise SaveError(f"The save is damaged, so no report can be made ({error!r}).") from error


def _terms(save: Save) -> ResultTerms:
    """A save does not say which options were the usual ones, so all are given."""
    packs = [pack.name for army in save.armies.values() for pack in msgspec.json.decode(army, type=_Named).packs]
    return ResultTerms(
        rules=save.rules,
        game=next((ruleset.title for ruleset in all_rulesets() if ruleset.name == save.rules), save.rules),
        edition=save.options.get("edition", ""),
        packs=tuple(dict.fromkeys(packs)),
        options={name: value for name, value in save.options.items() if name != "edition"},
        scenario=save.scenario.title,
        seed=save.seed,
    )


def _chapters(save: Save) -> list[Chapter]:
    turn, turns = 0, []
    for record in save.history:
        turn = record.affairs.turn if record.affairs else turn
        turns.append(turn)
    position: Snapshot = save.opening
    chapters = []
    for turn, pairs in groupby(zip(turns, save.history, strict=True), key=lambda pair: pair[0]):
        records = [record for _, record in pairs]
        position, lines = history.replayed(position, records), [line for r in records for line in r.lines]
        picture = Markup(maps.draw(save.scenario, position, lines))
        story = [line for line in lines if line.tone == "action" or line.paths or line.fallen or line.harm]
        chapters.append(Chapter(f"Turn {turn}" if turn else "Deployment", picture, story, lines))
    return chapters


def _account(save: Save, side: Side) -> Account:
    figures = [figure for figure in save.checkpoint.figures if figure.owner == side]
    names = {figure.profile: figure.name for figure in reversed(figures)}
    models = Counter(figure.profile for figure in figures)
    lost = Counter(figure.profile for figure in figures if figure.status == GONE)
    lines = [line for line in save.lines if line.side == side]
    return Account(
        side=side,
        army=msgspec.json.decode(save.armies[side], type=_Named).name,
        harm=sum(line.harm for line in lines),
        expected=sum(line.expected for line in lines),
        units=[(names[entry].removesuffix(" 1"), count, lost[entry]) for entry, count in models.items()],
    )
