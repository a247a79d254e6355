"""The report of a battle. It is made from the save without running a step, so an old battle keeps its story."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from wartable.analysis.terms import ResultTerms
from wartable.battles import maps
from wartable.battles.briefs import brief
from wartable.battles.guides import Guide, guide_of
from wartable.battles.mission_notes import is_objective
from wartable.battles.saves import Save
from wartable.battles.standings import standings
from wartable.engine.army import Army, Pack
from wartable.engine.events import Line
from wartable.engine.records import GONE, Marker
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import SIDES, Side
from wartable.errors import SaveError
from wartable.missions.current import rules_for
from wartable.packs import editions
from wartable.reports.centimetres import in_centimetres
from wartable.reports.incidents import Incident, Scene, incidents_of, is_heading, scenes_of, standing
from wartable.reports.rendering import render
from wartable.reports.summary import Summary
from wartable.rulesets import all_rulesets

MOST_CHAPTERS = 12
"""A battle of more turns than this has several in each chapter."""


class _Entry(msgspec.Struct):
    points: int | None = None
    models: int = 1


class _Army(msgspec.Struct):
    """What every rule set's armies have."""

    name: str = "Unnamed army"
    edition: str = ""
    notices: tuple[str, ...] = ()
    packs: tuple[Pack, ...] = ()
    units: tuple[_Entry, ...] = ()


class Passage(NamedTuple):
    """The actions, moves and losses of one turn. It has no `title` if it is the whole of its chapter, or opens it."""

    title: str
    lines: list[Line]


class Chapter(NamedTuple):
    """`lines` is everything. The `score`, the `models` left and the `objectives` are as it ends."""

    title: str
    picture: Markup
    incidents: list[Incident]
    passages: list[Passage]
    lines: list[Line]
    score: dict[Side, str]
    models: dict[Side, int]
    objectives: list[Marker]


class Account(NamedTuple):
    """One side's battle. `units` gives each name's models: how many there were, and how many were lost."""

    side: Side
    army: str
    harm: int
    expected: float
    units: list[tuple[str, int, int]]


class Setting(NamedTuple):
    """An option that the battle was played with, in words."""

    name: str
    value: str
    meaning: str


def as_html(save: Save) -> str:
    ruleset = next((ruleset for ruleset in all_rulesets() if ruleset.name == save.rules), None)
    guide = guide_of(ruleset) if ruleset else Guide()
    casualties = rules_for(ruleset).casualties if ruleset else (GONE,)
    try:
        armies = {side: msgspec.json.decode(save.armies[side], type=_Army) for side in SIDES}
        summary = _summary(save, guide)
        page = render(
            "battle.html",
            scenario=save.scenario,
            has_maps=not save.real,
            affairs=save.checkpoint.affairs,
            counts=summary.counts,
            standing=standings(save, {0: save.checkpoint}).get(0),
            round=guide.round,
            brief=brief(ruleset, save.scenario, save.checkpoint.affairs.zones) if ruleset else None,
            points=summary.points(),
            accounts=[_account(save, side, armies[side], casualties) for side in SIDES],
            chapters=_chapters(summary),
            terms=_terms(save, ruleset, list(armies.values())),
            settings=_settings(save, ruleset),
        )
    except (LookupError, ValueError) as error:
        raise SaveError(f"The save is damaged, so no report can be made ({error!r}).") from error
    if not save.metric:
        return page
    names = [name for army in save.armies.values() for name in _names_in(msgspec.json.decode(army))]
    names += [figure.name for figure in save.checkpoint.figures]
    # The page and its maps escape these signs in different ways, so a name is looked for in parts.
    return in_centimetres(page, [part for name in names for part in re.split("[&<>'\"]", name)])


def _names_in(part: object) -> Iterator[str]:
    """Of an army, its units and their weapons, however its game lays them out."""
    if isinstance(part, dict):
        if isinstance(name := part.get("name"), str):
            yield name
        part = list(part.values())
    if isinstance(part, list):
        for each in part:
            yield from _names_in(each)


def _summary(save: Save, guide: Guide) -> Summary:
    scenes = scenes_of(save)
    endings = {scene.turn: scene.after for scene in scenes if scene.turn}
    return Summary(save, scenes, incidents_of(scenes, guide.signs, save.scenario), guide, standings(save, endings))


def _settings(save: Save, ruleset: RuleSet | None) -> list[Setting]:
    """A save does not say which options were the usual ones, so all are given."""
    texts = {option.name: option.text for option in ruleset.options} if ruleset else {}
    return [
        Setting(name.replace("-", " ").capitalize(), value.replace("-", " "), texts.get(name, ""))
        for name, value in save.options.items()
        if name != "edition"
    ]


def _terms(save: Save, ruleset: RuleSet | None, armies: Sequence[_Army]) -> ResultTerms:
    return ResultTerms(
        rules=save.rules,
        game=ruleset.title if ruleset else save.rules,
        edition=save.options.get("edition", ""),
        packs=tuple(dict.fromkeys(pack.name for army in armies for pack in army.packs)),
        options={},
        scenario=save.scenario.title,
        deployment=save.scenario.deployment or None,
        seed=save.seed,
        warnings=editions.warnings(
            Army(rules=save.rules, name=army.name, edition=army.edition, notices=army.notices, units=())
            for army in armies
        ),
    )


def _chapters(summary: Summary) -> list[Chapter]:
    turns_in_each = max(1, math.ceil(summary.save.checkpoint.affairs.turn / MOST_CHAPTERS))
    groups = groupby(summary.scenes, key=lambda scene: math.ceil(scene.turn / turns_in_each))
    return [_chapter(list(scenes), summary) for _, scenes in groups]


def _chapter(scenes: Sequence[Scene], summary: Summary) -> Chapter:
    guide = summary.guide
    first = scenes[0].turn
    last = scenes[-1].turn
    title = f"{guide.round} {first}" if first == last else f"{guide.round}s {first} to {last}"
    position = scenes[-1].after
    lines = [line for scene in scenes for line in scene.record.lines]
    return Chapter(
        title=title if last else "Deployment",
        picture=Markup("" if summary.save.real else maps.draw(summary.save.scenario, position, lines if last else ())),
        incidents=[incident for incident in summary.incidents if first <= incident.turn <= last],
        passages=_passages(scenes, guide),
        lines=lines,
        score=summary.standings[last].scores if last in summary.standings else {},
        models={side: standing(position, side) for side in SIDES},
        objectives=[marker for marker in position.affairs.markers if is_objective(summary.save.scenario, marker)],
    )


def _passages(scenes: Sequence[Scene], guide: Guide) -> list[Passage]:
    """Splits a chapter by the sides' turns if it is one round, and by its rounds if it has several."""
    passages = [Passage("", [])]
    has_several = scenes[0].turn != scenes[-1].turn
    for scene in scenes:
        if has_several and scene.turn != scene.before.affairs.turn:
            passages.append(Passage(f"{guide.round} {scene.turn}", []))
        elif not has_several and scene.record.step == guide.signs.turn:
            passages.append(Passage(f"Turn {len(passages)}", []))
        lines = passages[-1].lines
        if not guide.signs.turn:
            lines += _heading_of_phase(scene, lines, guide)
        lines += (
            line for line in scene.record.lines if line.tone == "action" or line.paths or line.fallen or line.harm
        )
    told = (Passage(title, _without_empty_headings(lines)) for title, lines in passages)
    return [passage for passage in told if passage.lines]


def _heading_of_phase(scene: Scene, told: Sequence[Line], guide: Guide) -> list[Line]:
    """A log need not announce every phase, and its shots must not then stand under "Blue's Move"."""
    phase = scene.after.affairs.phase.partition(": ")[2]
    if scene.record.step in guide.signs.flight:
        phase = "Morale"
    elif not phase or scene.after.affairs.phase == scene.before.affairs.phase:
        return []
    heading = next(filter(is_heading, reversed(told)), None)
    return [Line(phase, tone="action")] if heading and phase not in heading.text else []


def _without_empty_headings(lines: Sequence[Line]) -> list[Line]:
    return [
        line
        for line, after in zip_longest(lines, lines[1:])
        if not is_heading(line) or (after and not is_heading(after))
    ]


def _account(save: Save, side: Side, army: _Army, casualties: Sequence[str]) -> Account:
    figures = [figure for figure in save.checkpoint.figures if figure.owner == side]
    names = {
        figure.profile: figure.name for figure in reversed((*save.opening.figures, *figures)) if figure.owner == side
    }
    models = Counter(figure.profile for figure in figures)
    lost = Counter(figure.profile for figure in figures if figure.status in casualties)
    lines = [line for line in save.lines if line.side == side]
    return Account(
        side=side,
        army=army.name,
        harm=sum(line.harm for line in lines),
        expected=sum(line.expected for line in lines),
        units=[(names[entry].removesuffix(" 1"), count, lost[entry]) for entry, count in models.items()],
    )
