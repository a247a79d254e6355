"""The Combat phase: everyone chooses, everyone rolls, and then the casualties are taken."""

from collections import Counter
from collections.abc import Iterator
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
from wartable.rulesets.merlin_rouge import engagement, landing, marks, sequences, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.casualties import roll_attack, suffer, take_wounds
from wartable.rulesets.merlin_rouge.fighters import Fighter
from wartable.rulesets.merlin_rouge.sequences import Rank
from wartable.rulesets.merlin_rouge.units import Troop, attached_leader, some_of
from wartable.table import Model, table_of
from wartable.toolkit import links
from wartable.toolkit.phases import unit_note


class Blows(NamedTuple):
    """A `rank` of a unit's models strikes an enemy unit, or the `leader` in it."""

    unit: UnitId
    rank: Rank
    target: UnitId
    leader: FigureId | None = None

    def victim(self, state: State) -> Troop:
        return engagement.fighters(state, self.target) if self.leader is None else some_of(state, [self.leader])

    def victim_name(self, state: State) -> str:
        return state.units[self.target].name if self.leader is None else state.figures[self.leader].name

    def attack(self, state: State) -> Attack:
        enemy = in_combat(state, self.target)._replace(troop=self.victim(state))
        return sequences.combat_roll(state.setup.options, in_combat(state, self.unit), self.rank, enemy)


def in_combat(state: State, unit: UnitId) -> Fighter:
    """The unit as it fights, without any models that have strayed from its Combat."""
    return Fighter(
        engagement.fighters(state, unit),
        state.units[unit].strength,
        charged=marks.CHARGED.is_on(state, unit),
        in_rough=terrain.in_rough(state, unit),
    )


def forecast(state: State, unit: UnitId, target: UnitId, *, charged: bool = False) -> Forecast:
    own = in_combat(state, unit)
    enemy = in_combat(state, target)
    dice = sequences.blows(state.setup.options, own._replace(charged=charged or own.charged), enemy)
    return landing.forecast(state.units[unit].name, state.units[target].name, "strike", enemy.troop, dice)


class Combat(Step, frozen=True):
    first: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        units = (*state.units_of(self.first), *state.units_of(other(self.first)))
        engaged = {
            unit.id: engagement.in_the_fight(state, unit.id) for unit in units if engagement.foes(state, unit.id)
        }
        if engaged:
            state.update(phase=f"Turn {state.affairs.turn}: Combat")
            play.tell("Combat", tone="action")
        declared = [blows for unit in engaged for blows in _declare(play, unit)]
        on_units, on_leaders = _roll(play, declared)
        attackers = {blows.target: blows.unit for blows in declared}
        for unit, lost in on_units.items():
            suffer(play, unit, engaged[unit], lost, attackers[unit])
        for leader, lost in on_leaders.items():
            if lost and state.figures[leader].wounds:
                take_wounds(play, state.figures[leader].unit, {leader: lost})
        for unit, fought in engaged.items():
            survivors = set(state.units[unit].figures)
            if survivors and survivors.isdisjoint(fought):
                engagement.relink(state, unit)
        links.refresh(state)
        return ()


def _roll(play: Play, declared: list[Blows]) -> tuple[Counter[UnitId], Counter[FigureId]]:
    """Returns the casualties of each unit, and of each leader who was singled out. Nobody falls yet."""
    state = play.state
    on_units: Counter[UnitId] = Counter()
    on_leaders: Counter[FigureId] = Counter()
    for blows in declared:
        tally, victim = (on_units, blows.target) if blows.leader is None else (on_leaders, blows.leader)
        tally[victim] += roll_attack(
            play,
            blows.attack(state),
            "{source} fought {target}",
            blows.unit,
            blows.target,
            blows.victim(state),
            tally[victim],
            blows.victim_name(state),
        )
    return on_units, on_leaders


def _declare(play: Play, unit: UnitId) -> Iterator[Blows]:
    """Its player says whom each kind of model strikes."""
    state = play.state
    side = state.units[unit].controller
    for rank in sequences.ranks(engagement.fighters(state, unit)):
        title = f"A target in Combat for {rank.kit.profile.name}"
        choices = list(_plans(state, unit, rank))
        plan = play.choose(Choose(side=side, topic="blows", title=title, unit=unit, choices=choices))
        yield from plan or _shares(play, unit, rank)


def _plans(state: State, unit: UnitId, rank: Rank) -> Iterator[Choice[list[Blows]]]:
    """They may all strike one enemy, or be shared out. A lone figure may strike a leader whom it touches.

    An empty plan leaves the shares to be asked for.
    """

    def choice(key: str, label: str, plan: list[Blows], foe: UnitId | None = None) -> Choice[list[Blows]]:
        note = unit_note(state, foe) if foe is not None and plan[0].leader is None else ""
        return Choice(key, label, plan, note, unit=foe, odds=partial(_forecasts, state, plan))

    foes = engagement.foes(state, unit)
    for foe in foes:
        yield choice(f"unit-{foe}", state.units[foe].name, [Blows(unit, rank, foe)], foe)
    if 1 < len(foes) <= rank.models:
        each, spare = divmod(rank.models, len(foes))
        shares = {foe: each + 1 if place < spare else each for place, foe in enumerate(foes)}
        yield choice("split", "Share them out evenly", _shared(unit, rank, shares, foes[0] if rank.fury else None))
    if len(foes) > 1 and (rank.models > 1 or _has_fury(rank)):
        yield choice("shares", "Choose how many fight each", [])
    if rank.kit.profile.troop.is_single:
        striker = Model(state.units[unit].figures[0])
        for foe in foes:
            leader = attached_leader(state, foe)
            if leader is not None and table_of(state).in_contact(striker, Model(leader)):
                yield choice(f"figure-{leader}", state.figures[leader].name, [Blows(unit, rank, foe, leader)], foe)


def _forecasts(state: State, plan: list[Blows]) -> list[Forecast]:
    return [
        landing.forecast(
            blows.rank.kit.profile.name, blows.victim_name(state), "strike", blows.victim(state), [blows.attack(state)]
        )
        for blows in plan
    ]


def _has_fury(rank: Rank) -> bool:
    return rank.fury and reckon(v.FURY, 0, v.Situation("combat"), rank.kit.rules).value > 0


def _shared(unit: UnitId, rank: Rank, shares: dict[UnitId, int], furious: UnitId | None) -> list[Blows]:
    """So many models strike each enemy, and the `furious` one also gets the unit's extra dice."""
    return [
        Blows(unit, Rank(rank.kit, count, fury=foe == furious), foe)
        for foe, count in shares.items()
        if count or foe == furious
    ]


def _shares(play: Play, unit: UnitId, rank: Rank) -> list[Blows]:
    """Asks how many models fight each enemy, and which enemy gets the unit's extra dice."""
    state = play.state
    foes = engagement.foes(state, unit)

    def choose(title: str, choices: list[Choice[int]]) -> int:
        side = state.units[unit].controller
        return play.choose(Choose(side=side, topic="shares", title=title, unit=unit, choices=choices))

    shares = {}
    left = rank.models
    for foe in foes[:-1]:
        counts = [Choice(f"models-{count}", str(count), count) for count in range(left, -1, -1)]
        shares[foe] = choose(f"How many of {rank.kit.profile.name} fight {state.units[foe].name}?", counts)
        left -= shares[foe]
    shares[foes[-1]] = left
    furious = None
    if _has_fury(rank):
        enemies = [Choice(f"unit-{foe}", state.units[foe].name, foe, unit=foe) for foe in foes]
        furious = choose(f"A target for the extra Combat dice of {rank.kit.profile.name}", enemies)
    return _shared(unit, rank, shares, furious)
