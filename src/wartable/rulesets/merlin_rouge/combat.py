"""The Combat phase: everyone chooses, everyone rolls, and then the casualties are taken."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from wartable.engine.odds import Forecast
from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.rulesets.merlin_rouge import attacks, engagement, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.casualties import roll_attacks, suffer, wound_figures
from wartable.rulesets.merlin_rouge.troops import Kit, Troop, alone, attached_leader, troop
from wartable.toolkit import links


def situation(
    state: State, unit: UnitId, kit: Kit, target: UnitId, victim: Kit, *, charged: bool = False
) -> v.Situation:
    return v.Situation(
        "combat",
        charged=charged or "charged" in state.units[unit].marks,
        cavalry=kit.profile.troop.kind == "cavalry",
        in_rough=terrain.in_rough(state, unit),
        target_is_halted_cavalry=victim.profile.troop.kind == "cavalry" and "charged" not in state.units[target].marks,
    )


class Blows(NamedTuple):
    """Some of a unit's models against an enemy unit, or against the `leader` in it."""

    unit: UnitId
    kit: Kit
    models: int
    target: UnitId
    leader: FigureId | None = None
    fury: bool = False

    def victim(self, state: State) -> Troop:
        return troop(state, self.target) if self.leader is None else alone(state, self.leader)

    def victim_name(self, state: State) -> str:
        return state.units[self.target].name if self.leader is None else state.figures[self.leader].name

    def attack(self, state: State, *, charged: bool = False) -> Attack:
        victim = self.victim(state).body
        now = situation(state, self.unit, self.kit, self.target, victim, charged=charged)
        return attacks.blows(
            self.kit, self.models, victim, now, attacks.sixes_taint_all(state.setup.options), fury=self.fury
        )


def all_blows(state: State, unit: UnitId, target: UnitId) -> list[Blows]:
    models = troop(state, unit)
    return [Blows(unit, kit, count, target, fury=kit is models.body) for kit, count in models.groups]


def forecast(state: State, unit: UnitId, target: UnitId, *, charged: bool = False) -> Forecast:
    dice = [blows.attack(state, charged=charged) for blows in all_blows(state, unit, target)]
    return attacks.forecast(state.units[unit].name, state.units[target].name, "strike", troop(state, target), dice)


def _forecasts(state: State, plan: list[Blows]) -> list[Forecast]:
    return [
        attacks.forecast(b.kit.profile.name, b.victim_name(state), "strike", b.victim(state), [b.attack(state)])
        for b in plan
    ]


def _plans(state: State, whole: Blows) -> Choose[list[Blows]]:
    """All at one enemy; shared out evenly; or, for a lone figure, at a leader whom it touches."""
    record, foes = state.units[whole.unit], engagement.foes(state, whole.unit)
    plans: dict[str, tuple[str, list[Blows], UnitId | None]]
    plans = {f"unit-{foe}": (state.units[foe].name, [whole._replace(target=foe)], foe) for foe in foes}
    if 1 < len(foes) <= whole.models:
        shares = [len(range(index, whole.models, len(foes))) for index in range(len(foes))]
        split = [
            whole._replace(target=foe, models=n, fury=whole.fury and foe == foes[0])
            for foe, n in zip(foes, shares, strict=True)
        ]
        plans["split"] = ("Share them out", split, None)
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
            for blows in play.choose(_plans(state, whole))
        ]
        on_units: Counter[UnitId] = Counter()
        on_leaders: Counter[FigureId] = Counter()
        for blows in declared:
            lost = roll_attacks(
                play,
                [blows.attack(state)],
                "{source} fought {target}",
                blows.unit,
                blows.target,
                blows.victim_name(state),
            )
            if blows.leader is None:
                on_units[blows.target] += lost
            else:
                on_leaders[blows.leader] += lost
        attackers = {blows.target: blows.unit for blows in declared}
        for unit, lost in on_units.items():
            suffer(play, unit, lost, attackers[unit])
        for leader, lost in on_leaders.items():
            if lost and state.figures[leader].wounds:
                wound_figures(play, state.figures[leader].unit, {leader: lost})
        links.refresh(state)
        return ()
