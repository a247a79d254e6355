"""Caster: gaining spell points, and casting."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from wartable import missions
from wartable.dice.mechanic import total
from wartable.dice.solver import solve
from wartable.engine.army import Special
from wartable.engine.modifiers import Reckoning
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE, Figure, FigureId, Lasting, UnitId
from wartable.engine.rules import STATED, Hook, Reason, Rule, Trigger, interpreted, supplied
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import grants, marks
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.actions import FreeAction
from wartable.rulesets.age_of_fantasy.attacks import Attack, forecast
from wartable.rulesets.age_of_fantasy.casualties import roll_attacks, suffer, take_recoil, wound_figures
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.singling import described, single_out
from wartable.rulesets.age_of_fantasy.spells import grimoire
from wartable.rulesets.age_of_fantasy.spells.bidding import take_bids
from wartable.rulesets.age_of_fantasy.spells.casters import (
    CASTER_NAME,
    bearers,
    casters,
    casting,
    conduits,
    gifted,
    group_of,
    hits_of,
    patients,
    pay,
    points,
    purse,
    situation_of,
    skill,
    spells_of,
    standpoint,
    targets_of,
    victims,
)
from wartable.rulesets.age_of_fantasy.spells.compulsions import Compel
from wartable.rulesets.age_of_fantasy.troops import Troop
from wartable.rulesets.age_of_fantasy.units import army_of, troop
from wartable.toolkit.lasting import UNTIL_USED, bestow

MOST_POINTS = 6


def _spell_choices(state: State, unit: UnitId, finished: Collection[FigureId] = ()) -> Iterator[Choice[Step]]:
    """Casters who have `finished` are left with only their powers."""
    own = [state.figures[caster] for caster in gifted(state) if state.figures[caster].unit == unit]
    silent = group_of(state, unit)[1:] if own else []
    own = [caster for caster in own if standpoint(state, caster.id) and caster.id not in silent]
    for caster in own:
        spare = 0 if caster.id in finished else purse(state, caster.id)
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


class GainSpellPoints(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        for each in gifted(state):
            for spell in marks.TRIED.subjects(state, each):
                marks.TRIED.about(spell).clear(state, each)
        for unit in marks.COMPELLED.holders(state):
            marks.COMPELLED.clear(state, unit)
        for caster, rating in casters(state).items():
            figure = state.figures[caster]
            if figure.status != GONE and rating:
                stored = min(MOST_POINTS, points(state, caster) + rating)
                marks.SPELL_POINTS.set(state, caster, to=stored)
                reasons = (CASTER.reason(rating=rating),)
                play.tell(
                    "{name} had {total:spell point}.", figure.owner, reasons=reasons, name=figure.name, total=stored
                )
        return ()


class GainTokens(Step, frozen=True):
    """For groups of casters, whose points lapse, and for the models that store tokens to lend."""

    def run(self, play: Play) -> Steps:
        state = play.state
        for member, (_, reasons) in bearers(state)[v.CASTS_TOGETHER].items():
            figure = state.figures[member]
            group = group_of(state, figure.unit)
            gained = min(MOST_POINTS, len(group)) if group[:1] == [member] else 0
            marks.SPELL_POINTS.set(state, member, to=gained)
            if gained:
                play.tell(
                    "{name} had {total:spell point}.", figure.owner, reasons=reasons, name=figure.name, total=gained
                )
        for lender, (gained, reasons) in bearers(state)[v.TOKENS_TO_LEND].items():
            figure = state.figures[lender]
            if figure.status != GONE:
                stored = min(MOST_POINTS, marks.STORED_TOKENS.of(state, lender) + gained)
                marks.STORED_TOKENS.set(state, lender, to=stored)
                play.tell(
                    "{name} had {total:token} to lend.", figure.owner, reasons=reasons, name=figure.name, total=stored
                )
        return ()


class TakeOver(Step, frozen=True):
    """The next of a group has the points of one who has `fallen`."""

    fallen: FigureId

    def run(self, play: Play) -> Steps:
        state = play.state
        for heir in group_of(state, state.figures[self.fallen].unit)[:1]:
            marks.SPELL_POINTS.add(state, heir, amount=points(state, self.fallen))
        marks.SPELL_POINTS.clear(state, self.fallen)
        return ()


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
        if spell.forces:
            return [Compel(self.caster, self.spell, target) for target in targets]
        missions.note(state, side, "spell")
        steps = [step for target in targets for step in _take_effect(play, caster, spell, target, self.origin)]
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


def _take_effect(play: Play, caster: Figure, spell: Spell, target: UnitId, origin: FigureId) -> Steps:
    state = play.state
    if spell.grants:
        until = v.MARKED if spell.marks else UNTIL_USED
        bestow(state, Lasting(target, spell.grants.name, spell.name, until, spell.grants.rating))
        if spell.grants.name != spell.name:
            _tell_of_grant(play, spell.grants, target, is_mark=spell.marks)
        return ()
    if spell.heals:
        _heal(play, caster, target, spell)
        return ()

    def dice(victim: Troop) -> tuple[Attack, ...]:
        return (hits_of(state.ruleset, state.setup.options, spell, victim, situation_of(state, origin, spell, target)),)

    for settle in v.ATTACKING.responses(state, caster.unit):
        settle(play, target, "spell")
    figure = None
    models = troop(state, target)
    name = state.units[target].name
    if spell.single:
        among = victims(state, origin, spell, target)
        figure, models, _ = single_out(play, caster.unit, target, spell.name, dice, optional=False, among=among)
    template = "{weapon} struck {target}: {count:hit}, {wounds:wound}."
    lost = roll_attacks(play, dice(models), models, template, (caster.unit, target), target=name)
    if lost or marks.MORALE_WOUNDS.of(state, target):
        marks.HURT.set(state, target)
    return (
        suffer(play, target, lost, caster.unit)
        if figure is None or not lost
        else wound_figures(play, target, {figure: lost})
    )


def _tell_of_grant(play: Play, rule: Special, unit: UnitId, *, is_mark: bool) -> None:
    record = play.state.units[unit]
    template = "{unit} was marked, to give its next attacker {rule}." if is_mark else "{unit} got {rule} for one use."
    reasons = (Reason(rule.name, str(rule)),)
    play.tell(template, record.controller, reasons=reasons, unit=record.name, rule=str(rule))


def _heal(play: Play, healer: Figure, unit: UnitId, spell: Spell) -> None:
    state = play.state
    choices = []
    for figure in patients(state, healer.id, unit, inches(spell.range)):
        name, note = described(state, figure.id)
        choices.append(Choice(f"figure-{figure.id}", name, figure, note, figure=figure.id))
    side = state.units[healer.unit].controller
    title = f"{spell.name}: which model?"
    hurt = play.choose(Choose(side=side, topic="patient", title=title, unit=healer.unit, choices=choices))
    rolled = play.roll(total("wounds healed", divided_by=2), healer.unit, unit, spell.name)
    healed = min(rolled.result, hurt.full_wounds - hurt.wounds)
    play.state.wound(hurt.id, -healed)
    play.tell("{name} got {healed:wound} back.", hurt.owner, dice=rolled.handfuls, name=hurt.name, healed=healed)


def _before_moving(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    for choice in _spell_choices(state, unit):
        cast = choice.value
        is_spell = isinstance(cast, Cast) and spells_of(state, cast.caster)[cast.spell].cost
        if is_spell and state.ruleset.numbers.casts_at_one_time:
            yield replace(choice, note=f"{choice.note} Casting now gives up casting after the move.")
        else:
            yield choice


def _after_moving(state: State, unit: UnitId) -> Iterator[Step]:
    if own := [caster for caster in gifted(state) if state.figures[caster].unit == unit]:
        at_one_time = state.ruleset.numbers.casts_at_one_time
        yield OfferSpells(unit, tuple(caster for caster in own if at_one_time and _has_cast(state, caster)))


def _has_cast(state: State, caster: FigureId) -> bool:
    return any(spells_of(state, caster)[index].cost for index in marks.TRIED.subjects(state, caster))


def _round_starts(state: State, _: int) -> Iterator[Step]:
    if gifted(state):
        yield GainSpellPoints()


def _tokens_fall_due(state: State, _: int) -> Iterator[Step]:
    if bearers(state)[v.CASTS_TOGETHER] or bearers(state)[v.TOKENS_TO_LEND]:
        yield GainTokens()


def _fallen_members(state: State, unit: UnitId) -> Iterator[Step]:
    for member in (state.figures[figure] for figure in bearers(state)[v.CASTS_TOGETHER]):
        if member.unit == unit and member.status == GONE and points(state, member.id):
            yield TakeOver(member.id)


PROCEDURES: dict[Hook, Sequence[Trigger]] = {
    v.CASTS_TOGETHER: [v.ROUND_STARTS.trigger(_tokens_fall_due), v.MODELS_LOST.trigger(_fallen_members)],
    v.TOKENS_TO_LEND: [v.ROUND_STARTS.trigger(_tokens_fall_due)],
}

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
        v.ROUND_STARTS.trigger(_round_starts),
        v.ACTING.trigger(_before_moving),
        v.AFTER_MOVING.trigger(_after_moving),
    ],
    icon="star",
)
