"""Effects that a unit gains in play: by its kills, by standing firm, by keeping to terrain, or once at will."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, Lasting, UnitId
from wartable.engine.rules import Hook, Trigger
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.age_of_fantasy import marks, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.actions import FreeAction
from wartable.rulesets.age_of_fantasy.profiles import FantasyRule
from wartable.rulesets.age_of_fantasy.rules.abilities import mark_for_good
from wartable.rulesets.age_of_fantasy.units import at_full_strength, models_of
from wartable.toolkit.lasting import UNTIL_USED, bestow, end_on, lasting_on

STAGES: Mapping[str, Mapping[int, str]] = {
    "by-kills": {1: "(one kill)", 2: "(two kills)"},
    "by-rounds": {2: "(two rounds)", 4: "(four rounds)"},
    "by-wounds-ignored": {1: "tokens"},
    "by-blinking": {1: "(placed)"},
    "near-terrain": {1: "(near terrain)"},
    "once": {1: "(used)"},
}
"""For each way of gaining effects: the counts at which they are gained, and what they are then called."""


def _gaining(state: State, unit: UnitId, gained: str) -> list[FantasyRule]:
    return models_of(state, unit).gaining(gained) if state.units[unit].figures else []


def _grow(play: Play, unit: UnitId, gained: str, count: int, template: str) -> None:
    record = play.state.units[unit]
    for rule in _gaining(play.state, unit, gained):
        if part := dict(zip(STAGES[gained], rule.gains, strict=True)).get(count):
            bestow(play.state, Lasting(unit, part.name, rule.name, v.FOR_GOOD))
            play.tell(template, record.controller, reasons=(rule.reason_for(part),), unit=record.name)


class StandFirm(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        marks.ROUNDS_STOOD.add(play.state, self.unit)
        _grow(play, self.unit, "by-rounds", marks.ROUNDS_STOOD.of(play.state, self.unit), "{unit} grew stronger.")
        return ()


class CountKill(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        marks.KILLS.add(play.state, self.unit)
        _grow(play, self.unit, "by-kills", marks.KILLS.of(play.state, self.unit), "{unit} grew wilder for the kill.")
        return ()


class Avenge(Step, frozen=True):
    unit: UnitId
    killer: UnitId

    def run(self, play: Play) -> Steps:
        bonus, reasons = at_full_strength(play.state, self.unit).total(v.AVENGED)
        mark_for_good(play, self.killer, "aim-mark", bonus, reasons[0])
        return ()


class NoteGround(Step, frozen=True):
    """The table is asked who is near terrain as play goes on, so that attacks and their odds need not ask it."""

    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        end_on(state, self.unit, v.WHILE_THERE)
        rules = _gaining(state, self.unit, "near-terrain") if state.status(self.unit) == ON_TABLE else []
        if rules and terrain.is_mostly_near(state, self.unit):
            for rule in rules:
                bestow(state, Lasting(self.unit, rule.gains[0].name, rule.name, v.WHILE_THERE))
        return ()


class UseFeat(FreeAction, frozen=True):
    unit: UnitId
    rule: str

    def run(self, play: Play) -> Steps:
        rule = play.state.ruleset.rule(self.rule)
        assert isinstance(rule, FantasyRule)
        part = rule.gains[0]
        bestow(play.state, Lasting(self.unit, rule.name, rule.name, v.USED_UP))
        bestow(play.state, Lasting(self.unit, part.name, rule.name, UNTIL_USED))
        record = play.state.units[self.unit]
        reasons = (rule.reason_for(part),)
        play.tell("{unit} made a great effort.", record.controller, reasons=reasons, unit=record.name)
        return ()


def _feats(state: State, unit: UnitId, occasion: str) -> Iterator[FantasyRule]:
    """Those that a unit has yet to use, for a "move", an "attack" or its "defence"."""
    for rule in _gaining(state, unit, "once"):
        effect = rule.gains[0].effects[0]
        is_for = "defence" if effect.defending else "move" if effect.hook is v.MOVE else "attack"
        if is_for == occasion and rule.name not in models_of(state, unit).spent:
            yield rule


def _offer_moving_feats(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    for rule in _feats(state, unit, "move") if state.status(unit) == ON_TABLE else ():
        yield Choice(f"feat-{rule.name}", f"Use {rule.name}", UseFeat(unit, rule.name), rule.text)


def _ask_about_feats(unit: UnitId, play: Play, target: UnitId, doing: v.Doing) -> None:
    state = play.state
    feats = [] if doing == "spell" else [(unit, rule) for rule in _feats(state, unit, "attack")]
    for user, rule in (*feats, *((target, rule) for rule in _feats(state, target, "defence"))):
        enemy = target if user == unit else unit
        choices = [
            Choice("use", f"Use {rule.name}", True, rule.text, enemy),
            Choice("keep", "Keep it for later", False),
        ]
        title = f"{state.units[unit].name} is about to attack {state.units[target].name}"
        if play.choose(
            Choose(side=state.units[user].controller, topic="feat", title=title, unit=user, choices=choices)
        ):
            UseFeat(user, rule.name).run(play)


def _before_an_attack(_state: State, unit: UnitId) -> Iterator[Callable[[Play, UnitId, v.Doing], None]]:
    yield partial(_ask_about_feats, unit)


def _round_starts(state: State, _: int) -> Iterator[Step]:
    for unit in state.units:
        stands = state.status(unit.id) == ON_TABLE and not marks.SHAKEN.is_on(state, unit.id)
        if stands and _gaining(state, unit.id, "by-rounds"):
            yield StandFirm(unit.id)


def _destroyed(state: State, unit: UnitId) -> Iterator[Step]:
    killer = marks.LAST_HURT_BY.of(state, unit)
    if killer is not None and state.units[killer].figures and not state.units[unit].figures:
        if _gaining(state, killer, "by-kills"):
            yield CountKill(killer)
        if at_full_strength(state, unit).total(v.AVENGED).value > 0:
            yield Avenge(unit, killer)


def _note_all_ground(state: State, _: int) -> Iterator[Step]:
    return (step for unit in state.units for step in _note_ground(state, unit.id))


def _note_ground(state: State, unit: UnitId) -> Iterator[Step]:
    if _gaining(state, unit, "near-terrain") or any(each.until == v.WHILE_THERE for each in lasting_on(state, unit)):
        yield NoteGround(unit)


TRIGGERS: Mapping[str, Sequence[Trigger]] = {
    "by-kills": [v.MODELS_LOST.trigger(_destroyed)],
    "by-rounds": [v.ROUND_STARTS.trigger(_round_starts)],
    "near-terrain": [
        v.DEPLOYED.trigger(_note_ground),
        v.ACTIVATING.trigger(_note_all_ground),
        v.AFTER_MOVING.trigger(_note_ground),
        v.CLOSED_IN.trigger(_note_ground),
        v.HAS_ACTIVATED.trigger(_note_ground),
    ],
    "once": [v.ACTING.trigger(_offer_moving_feats), v.ATTACKING.trigger(_before_an_attack)],
}
PROCEDURES: dict[Hook, Sequence[Trigger]] = {v.AVENGED: TRIGGERS["by-kills"]}
