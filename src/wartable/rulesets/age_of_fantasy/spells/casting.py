"""Caster: choosing a spell and its targets, and the casting roll."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from wartable import missions
from wartable.dice.solver import solve
from wartable.engine.modifiers import Reckoning
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import Figure, FigureId, UnitId
from wartable.engine.rules import STATED, Reason, Rule, interpreted, supplied
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.age_of_fantasy import grants, marks
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.actions import FreeAction
from wartable.rulesets.age_of_fantasy.attack_odds import forecast
from wartable.rulesets.age_of_fantasy.casualties import take_recoil
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.singling_out import described
from wartable.rulesets.age_of_fantasy.spells import grimoire
from wartable.rulesets.age_of_fantasy.spells.bidding import take_bids
from wartable.rulesets.age_of_fantasy.spells.casters import (
    CASTER_NAME,
    casting,
    conduits,
    group_of,
    hits_of,
    pay,
    situation_of,
    skill,
    spells_by_figure,
    spells_of,
    spendable_points,
    standpoint,
    targets_of,
)
from wartable.rulesets.age_of_fantasy.spells.compulsions import Compel
from wartable.rulesets.age_of_fantasy.spells.effects import take_effect
from wartable.rulesets.age_of_fantasy.spells.spell_points import gain_points
from wartable.rulesets.age_of_fantasy.units import army_of, troop


def _spell_choices(state: State, unit: UnitId, finished: Collection[FigureId] = ()) -> Iterator[Choice[Step]]:
    """Casters who have `finished` are left with only their powers."""
    own = [state.figures[caster] for caster in spells_by_figure(state) if state.figures[caster].unit == unit]
    silent = group_of(state, unit)[1:] if own else []
    own = [caster for caster in own if standpoint(state, caster.id) and caster.id not in silent]
    for caster in own:
        spare = 0 if caster.id in finished else spendable_points(state, caster.id)
        ways = [None, *(conduits(state, caster.id) if spare else ())]
        for index, spell in enumerate(spells_of(state, caster.id)):
            if spell.cost > spare or marks.TRIED.about(index).is_on(state, caster.id):
                continue
            for cast in (Cast(caster.id, index, conduit) for conduit in (ways if spell.cost else [None])):
                if targets_of(state, cast.origin, spell):
                    yield _choice(state, cast, spell, is_one_of_several=len(own) > 1)


def _choice(state: State, cast: "Cast", spell: Spell, *, is_one_of_several: bool) -> Choice[Step]:
    key = f"cast-{cast.caster}-{cast.spell}"
    label = f"Cast {spell.name}" if spell.cost else f"Use {spell.name}"
    if cast.conduit is not None:
        key += f"-{cast.conduit}"
        label += f" through {state.figures[cast.conduit].name}"
    if is_one_of_several:
        label += f" ({described(state, cast.caster)[0]})"
    chance = _chance_in_words(spell, skill(state, cast.caster, spell, cast.conduit).value)
    return Choice(key, label, cast, _text(state, state.figures[cast.caster], spell) + chance)


@lru_cache(maxsize=256)
def _chance_in_words(spell: Spell, shift: int) -> str:
    if spell.works_on <= 1:
        return ""
    bids = ", before any spell points are spent on the roll" if spell.cost else ""
    return f" It works {solve(casting(spell, shift))[1]:.0%} of the time{bids}."


def _text(state: State, caster: Figure, spell: Spell) -> str:
    if spell in army_of(state, caster.owner).spells:
        return grimoire.describe(spell, ruleset=state.ruleset)
    return state.ruleset.rule(spell.name).whole_text


class OfferSpells(Step, frozen=True):
    """The chance to cast between moving and attacking. Casters who have `finished` took their one chance earlier."""

    unit: UnitId
    finished: tuple[FigureId, ...] = ()

    def run(self, play: Play) -> Steps:
        record = play.state.units[self.unit]
        spells = _spell_choices(play.state, self.unit, self.finished)
        choices: list[Choice[Step | None]] = [*spells, Choice("none", "No spell", None)]
        title = f"{record.name}: cast a spell?"
        cast = play.choose(Choose(side=record.controller, topic="spell", title=title, unit=self.unit, choices=choices))
        return (cast, self) if cast else ()


class Cast(FreeAction, frozen=True):
    """`spell` is an index into the caster's spells. It may be cast from where a `conduit` stands."""

    caster: FigureId
    spell: int
    conduit: FigureId | None = None

    @property
    def origin(self) -> FigureId:
        return self.caster if self.conduit is None else self.conduit

    def run(self, play: Play) -> Steps:
        state = play.state
        caster = state.figures[self.caster]
        spell = spells_of(state, self.caster)[self.spell]
        side = state.units[caster.unit].controller
        targets = _choose_targets(play, caster, spell, self.origin)
        loans = pay(state, caster.id, spell.cost)
        marks.TRIED.about(self.spell).set(state, caster.id)
        names = ", ".join(state.units[target].name for target in targets)
        cited = (Reason(spell.name, spell.name), *loans)
        play.tell(
            "{name} tried {spell} on {names}.", side, reasons=cited, name=caster.name, spell=spell.name, names=names
        )
        if spell.works_on > 1 and not _works(
            play, caster, spell, targets, skill(state, caster.id, spell, self.conduit)
        ):
            return ()
        missions.note(state, side, "spell")
        if spell.forces:
            return [Compel(self.caster, self.spell, target) for target in targets]
        steps = [step for target in targets for step in take_effect(play, caster, spell, target, self.origin)]
        if spell.hits:
            steps += take_recoil(play, caster.unit)
            grants.spend(state)
        return steps


def _works(play: Play, caster: Figure, spell: Spell, targets: list[UnitId], own: Reckoning) -> bool:
    state = play.state
    shift, bids = take_bids(play, caster, spell, targets, own.value) if spell.cost else (0, ())
    rolled = play.roll(casting(spell, own.value + shift), caster.unit, using=spell.name)
    template = "{spell} worked." if rolled.result else "{spell} failed."
    side = state.units[caster.unit].controller
    play.tell(template, side, dice=rolled.handfuls, reasons=(*own.reasons, *bids), spell=spell.name)
    if own.reasons:
        grants.use_own(state, caster.unit, v.TO_CAST)
        grants.spend(state)
    return bool(rolled.result)


def _spell_odds(state: State, origin: FigureId, spell: Spell, target: UnitId) -> list[Forecast]:
    models = troop(state, target)
    attack = hits_of(state.ruleset, state.setup.options, spell, models, situation_of(state, origin, spell, target))
    return [forecast(f"{spell.name}, if it works,", state.units[target].name, "cast", models, (attack,))]


def _choose_targets(play: Play, caster: Figure, spell: Spell, origin: FigureId) -> list[UnitId]:
    state = play.state
    chosen: list[UnitId] = []
    while len(chosen) < spell.targets:
        choices: list[Choice[tuple[Spell, UnitId] | None]] = [
            Choice(
                f"unit-{target}",
                state.units[target].name,
                (spell, target),
                unit=target,
                odds=partial(_spell_odds, state, origin, spell, target) if spell.hits else None,
            )
            for target in targets_of(state, origin, spell)
            if target not in chosen
        ]
        if chosen or not choices:
            choices.append(Choice("none", "No more", None))
        side = state.units[caster.unit].controller
        title = f"{'Another' if chosen else 'A'} target for {spell.name}"
        picked = play.choose(Choose(side=side, topic="spell-target", title=title, unit=caster.unit, choices=choices))
        if picked is None:
            break
        chosen.append(picked[1])
    return chosen


def _before_moving(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    for choice in _spell_choices(state, unit):
        cast = choice.value
        is_spell = isinstance(cast, Cast) and spells_of(state, cast.caster)[cast.spell].cost
        if is_spell and state.ruleset.numbers.casts_at_one_time:
            yield replace(choice, note=f"{choice.note} Casting now gives up casting after the move.")
        else:
            yield choice


def _after_moving(state: State, unit: UnitId) -> Iterator[Step]:
    if own := [caster for caster in spells_by_figure(state) if state.figures[caster].unit == unit]:
        at_one_time = state.ruleset.numbers.casts_at_one_time
        yield OfferSpells(unit, tuple(caster for caster in own if at_one_time and _has_cast(state, caster)))


def _has_cast(state: State, caster: FigureId) -> bool:
    return any(spells_of(state, caster)[index].cost for index in marks.TRIED.subjects(state, caster))


CASTER: Rule = Rule(
    CASTER_NAME,
    text="It gains X spell points a turn and can store 6. At any time before it attacks, it may spend them on spells, "
    "each of which works on 4+. Every caster within 18 in, itself too, may give a point to make that roll +1 or -1.",
    basis=STATED,
    clauses=[
        interpreted("A turn is a round, and each caster gives at most one point."),
        supplied(
            "Each spell has a cost, needs a target in sight, and can be tried once a round. Points are given in "
            "secret, before the roll, and not by a Shaken unit."
        ),
    ],
    rated=True,
    single=True,
    triggers=[
        v.ROUND_STARTS.trigger(gain_points),
        v.ACTING.trigger(_before_moving),
        v.AFTER_MOVING.trigger(_after_moving),
    ],
    icon="star",
)
