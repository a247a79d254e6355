"""The Combat phase: everyone chooses, everyone rolls, and then the casualties are taken."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from wartable.engine.modifiers import reckon
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.merlin_rouge import attacks, engagement, landing, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.casualties import roll_attack, suffer, wound_figures
from wartable.rulesets.merlin_rouge.units import Kit, Troop, attached_leader, some_of
from wartable.toolkit import links


class Blows(NamedTuple):
    """Some of a unit's models against an enemy unit, or against the `leader` in it."""

    unit: UnitId
    kit: Kit
    models: int
    target: UnitId
    leader: FigureId | None = None
    fury: bool = False

    def victim(self, state: State) -> Troop:
        return engagement.fighters(state, self.target) if self.leader is None else some_of(state, [self.leader])

    def victim_name(self, state: State) -> str:
        return state.units[self.target].name if self.leader is None else state.figures[self.leader].name

    def attack(self, state: State, *, charged: bool = False) -> Attack:
        fray = attacks.Fray(
            attacks.sixes_taint_all(state.setup.options),
            charged=charged or "charged" in state.units[self.unit].marks,
            target_charged="charged" in state.units[self.target].marks,
            in_rough=terrain.in_rough(state, self.unit),
        )
        return attacks.blows(self.kit, self.models, self.victim(state), fray, fury=self.fury)


def all_blows(state: State, unit: UnitId, target: UnitId) -> list[Blows]:
    models = engagement.fighters(state, unit)
    return [Blows(unit, kit, count, target, fury=kit is models.body) for kit, count in models.groups]


def forecast(state: State, unit: UnitId, target: UnitId, *, charged: bool = False) -> Forecast:
    dice = [blows.attack(state, charged=charged) for blows in all_blows(state, unit, target)]
    return landing.forecast(
        state.units[unit].name, state.units[target].name, "strike", engagement.fighters(state, target), dice
    )


def _forecasts(state: State, plan: list[Blows]) -> list[Forecast]:
    return [
        landing.forecast(b.kit.profile.name, b.victim_name(state), "strike", b.victim(state), [b.attack(state)])
        for b in plan
    ]


def _plans(state: State, whole: Blows) -> Choose[list[Blows]]:
    """All at one enemy; shared out evenly; or, for a lone figure, at a leader whom it touches.

    An empty plan leaves the shares to be asked for.
    """
    record, foes = state.units[whole.unit], engagement.foes(state, whole.unit)
    plans: dict[str, tuple[str, list[Blows], UnitId | None]]
    plans = {f"unit-{foe}": (state.units[foe].name, [whole._replace(target=foe)], foe) for foe in foes}
    if 1 < len(foes) <= whole.models:
        shares = [len(range(index, whole.models, len(foes))) for index in range(len(foes))]
        split = [
            whole._replace(target=foe, models=n, fury=whole.fury and foe == foes[0])
            for foe, n in zip(foes, shares, strict=True)
        ]
        plans["split"] = ("Share them out evenly", split, None)
    if len(foes) > 1 and (whole.models > 1 or _has_fury(whole)):
        plans["shares"] = ("Choose how many fight each", [], None)
    if whole.kit.profile.troop.is_single:
        for foe in foes:
            leader = attached_leader(state, foe)
            if leader is not None and engagement.touches(state, record.figures[0], [leader]):
                plans[f"figure-{leader}"] = (
                    state.figures[leader].name,
                    [whole._replace(target=foe, leader=leader)],
                    foe,
                )
    choices = [
        Choice(key, label, plan, unit=unit, odds=partial(_forecasts, state, plan))
        for key, (label, plan, unit) in plans.items()
    ]
    title = f"A target for the blows of {whole.kit.profile.name}"
    return Choose(side=record.controller, topic="blows", title=title, unit=whole.unit, choices=choices)


def _has_fury(whole: Blows) -> bool:
    return whole.fury and reckon(v.FURY, 0, v.Situation("combat"), whole.kit.rules).value > 0


def _shares(play: Play, whole: Blows) -> list[Blows]:
    """Asks how many models fight each enemy, and which enemy gets the unit's extra dice."""
    state = play.state
    foes = engagement.foes(state, whole.unit)

    def choose(title: str, choices: list[Choice[int]]) -> int:
        side = state.units[whole.unit].controller
        return play.choose(Choose(side=side, topic="shares", title=title, unit=whole.unit, choices=choices))

    shares, left = {}, whole.models
    for foe in foes[:-1]:
        counts = [Choice(f"models-{count}", str(count), count) for count in range(left, -1, -1)]
        shares[foe] = choose(f"How many of {whole.kit.profile.name} fight {state.units[foe].name}?", counts)
        left -= shares[foe]
    shares[foes[-1]] = left
    furious = None
    if _has_fury(whole):
        enemies = [Choice(f"unit-{foe}", state.units[foe].name, foe, unit=foe) for foe in foes]
        furious = choose("A target for the extra dice", enemies)
    plan = [whole._replace(target=foe, models=count, fury=foe == furious) for foe, count in shares.items()]
    return [blows for blows in plan if blows.models or blows.fury]


class Combat(Step, frozen=True):
    first: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        engaged = [
            u.id
            for side in (self.first, other(self.first))
            for u in state.units_of(side)
            if engagement.foes(state, u.id)
        ]
        if engaged:
            play.tell("Combat", tone="action")
        declared = [
            blows
            for unit in engaged
            for whole in all_blows(state, unit, unit)
            for blows in play.choose(_plans(state, whole)) or _shares(play, whole)
        ]
        on_units: Counter[UnitId] = Counter()
        on_leaders: Counter[FigureId] = Counter()
        for blows in declared:
            lost = roll_attack(
                play,
                blows.attack(state),
                "{source} fought {target}",
                blows.unit,
                blows.target,
                blows.victim(state),
                on_units[blows.target] if blows.leader is None else on_leaders[blows.leader],
                blows.victim_name(state),
            )
            if blows.leader is None:
                on_units[blows.target] += lost
            else:
                on_leaders[blows.leader] += lost
        attackers = {blows.target: blows.unit for blows in declared}
        fought = {unit: engagement.in_the_fight(state, unit) for unit in engaged}
        for unit, lost in on_units.items():
            suffer(play, unit, fought[unit], lost, attackers[unit])
        for leader, lost in on_leaders.items():
            if lost and state.figures[leader].wounds:
                wound_figures(play, state.figures[leader].unit, {leader: lost})
        for unit, figures in fought.items():
            survivors = set(state.units[unit].figures)
            if survivors and survivors.isdisjoint(figures):
                engagement.relink(state, unit)
        links.refresh(state)
        return ()
