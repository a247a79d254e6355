"""Caster: gaining spell points, casting, and both sides' bids on the roll."""

from collections.abc import Iterator, Mapping
from functools import partial

from wartable.dice.mechanic import Mechanic, needed, successes, total
from wartable.dice.solver import solve
from wartable.engine.modifiers import bearer
from wartable.engine.odds import Forecast
from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE, ON_TABLE, Figure, FigureId, Lasting, UnitId
from wartable.engine.rules import INTERPRETED, Reason, Rule
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import other
from wartable.engine.state import State, per_battle, per_position
from wartable.geometry import measure
from wartable.geometry.lengths import FAR, Length, inches, within
from wartable.rulesets.age_of_fantasy import terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.actions import FreeAction
from wartable.rulesets.age_of_fantasy.attacks import Attack, blast_is_capped, forecast, spell_attack
from wartable.rulesets.age_of_fantasy.casualties import roll_attacks, suffer, wound_figures
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.singling import single_out
from wartable.rulesets.age_of_fantasy.spells import grimoire
from wartable.rulesets.age_of_fantasy.troops import Troop, army_of, kits_by_figure, troop
from wartable.toolkit.lasting import UNTIL_USED, bestow
from wartable.toolkit.lists import held

MOST_POINTS = 6
BIDDING_RANGE = inches(18)


def casting(spell: Spell, shift: int = 0) -> Mechanic:
    return successes("cast", 1, needed(spell.works_on, shift))


def hits_of(ruleset: RuleSet, options: Mapping[str, str], spell: Spell, target: Troop) -> Attack:
    rules = bearer(held(ruleset, spell.special))
    return spell_attack(
        spell.name, spell.hits, rules, target.muster.guard, blast_is_capped(options), spell.rolls_for_sixes
    )


@per_battle
def casters(state: State) -> dict[FigureId, int]:
    """Each caster's rating."""
    return {f: kit.rules.rating(CASTER) for f, kit in enumerate(kits_by_figure(state)) if CASTER in kit.rules}


def points(figure: Figure) -> int:
    return figure.marks.get("spell_points", 0)


@per_battle
def _gifted(state: State) -> dict[FigureId, tuple[Spell, ...]]:
    """The spells and powers of each figure that has any."""
    found = {}
    for figure, kit in zip(state.figures, kits_by_figure(state), strict=True):
        known = (
            grimoire.known_spells(state.ruleset, army_of(state, figure.owner), kit.profile)
            if CASTER in kit.rules
            else ()
        )
        if spells := (*known, *grimoire.powers(kit.rules)):
            found[figure.id] = spells
    return found


def spells_of(state: State, caster: FigureId) -> tuple[Spell, ...]:
    return _gifted(state)[caster]


@per_position
def _seen_at(state: State, caster: FigureId, unit: UnitId) -> Length:
    if unit == state.figures[caster].unit:
        return 0
    return int(terrain.sight(state).nearest_seen(state.bases[caster : caster + 1], state.discs(unit), FAR)[0])


@per_position
def _gaps_from(state: State, caster: FigureId) -> list[Length]:
    return measure.group_gaps(state.bases[caster : caster + 1], state.bases, len(state.units))


def targets_of(state: State, caster: FigureId, spell: Spell) -> list[UnitId]:
    side, reach, gaps = (
        state.units[state.figures[caster].unit].controller,
        inches(spell.range),
        _gaps_from(state, caster),
    )
    near = [unit.id for unit in state.units_of(side if spell.friendly else other(side)) if within(gaps[unit.id], reach)]
    if spell.heals:
        return [unit for unit in near if _patient(state, caster, unit, reach) is not None]
    return [
        unit for unit in near if (spell.friendly and not spell.cost) or within(_seen_at(state, caster, unit), reach)
    ]


def _patient(state: State, healer: FigureId, unit: UnitId, reach: Length) -> FigureId | None:
    """The most hurt of a unit's models that is near enough."""
    hurt = [f for f in (state.figures[each] for each in state.units[unit].figures) if f.wounds < f.full_wounds]
    near = (figure for figure in hurt if within(_gap(state, state.figures[healer], figure), reach))
    return max(((figure.full_wounds - figure.wounds, figure.id) for figure in near), default=(0, None))[1]


def _spell_choices(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    own = [state.figures[caster] for caster in _gifted(state) if state.figures[caster].unit == unit]
    offered = set()
    for caster in own:
        if caster.status != ON_TABLE:
            continue
        for index, spell in enumerate(spells_of(state, caster.id)):
            if (
                spell.cost <= points(caster)
                and f"tried_{index}" not in caster.marks
                and targets_of(state, caster.id, spell)
            ):
                is_own = spell in army_of(state, caster.owner).spells
                text = (
                    grimoire.describe(spell, ruleset=state.ruleset) if is_own else state.ruleset.rule(spell.name).text
                )
                label = f"Cast {spell.name}" if spell.cost else f"Use {spell.name}"
                if spell.cost or spell not in offered:
                    yield Choice(f"cast-{caster.id}-{index}", label, Cast(caster.id, index), text)
                offered.add(spell)


class GainSpellPoints(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        for gifted in _gifted(state):
            state.mark_figure(gifted, **{mark: 0 for mark in state.figures[gifted].marks if mark.startswith("tried_")})
        for caster, rating in casters(state).items():
            figure = state.figures[caster]
            if figure.status != GONE:
                stored = min(MOST_POINTS, points(figure) + rating)
                state.mark_figure(caster, spell_points=stored)
                reasons = (CASTER.reason(rating=rating),)
                play.tell(
                    "{name} had {total:spell point}.", figure.owner, reasons=reasons, name=figure.name, total=stored
                )
        return ()


class OfferSpells(Step, frozen=True):
    """The chance to cast between moving and attacking."""

    unit: UnitId

    def run(self, play: Play) -> Steps:
        record = play.state.units[self.unit]
        choices: list[Choice[Step | None]] = [*_spell_choices(play.state, self.unit), Choice("none", "No spell", None)]
        title = f"{record.name}: cast a spell?"
        cast = play.choose(Choose(side=record.controller, topic="spell", title=title, unit=self.unit, choices=choices))
        return (cast, self) if cast else ()


class Cast(FreeAction, frozen=True):
    """`spell` is an index into the caster's spells."""

    caster: FigureId
    spell: int

    def run(self, play: Play) -> Steps:
        state = play.state
        caster, spell = state.figures[self.caster], spells_of(state, self.caster)[self.spell]
        side = state.units[caster.unit].controller
        targets = _choose_targets(play, caster, spell)
        state.mark_figure(caster.id, spell_points=points(caster) - spell.cost, **{f"tried_{self.spell}": 1})
        names = ", ".join(state.units[target].name for target in targets)
        cited = (Reason(spell.name, spell.name),)
        play.tell(
            "{name} began {spell} on {names}.", side, reasons=cited, name=caster.name, spell=spell.name, names=names
        )
        if spell.works_on > 1:
            shift, bids = _bidding(play, caster, spell) if spell.cost else (0, ())
            rolled, what = play.roll(casting(spell, shift)), "The spell" if spell.cost else "It"
            play.tell(
                "{what} worked." if rolled.result else "{what} failed.",
                side,
                dice=rolled.handfuls,
                reasons=bids,
                what=what,
            )
            if not rolled.result:
                return ()
        return [step for target in targets for step in _take_effect(play, caster, spell, target)]


def _spell_odds(state: State, caster: Figure, spell: Spell, target: UnitId) -> list[Forecast]:
    models = troop(state, target)
    attack = hits_of(state.ruleset, state.setup.options, spell, models)
    return [forecast(f"{spell.name}, if it works,", state.units[target].name, "cast", models, (attack,))]


def _choose_targets(play: Play, caster: Figure, spell: Spell) -> list[UnitId]:
    state = play.state
    chosen: list[UnitId] = []
    while len(chosen) < spell.targets:
        choices: list[Choice[tuple[Spell, UnitId] | None]] = [
            Choice(
                f"unit-{target}",
                state.units[target].name,
                (spell, target),
                unit=target,
                odds=partial(_spell_odds, state, caster, spell, target) if spell.hits else None,
            )
            for target in targets_of(state, caster.id, spell)
            if target not in chosen
        ]
        if chosen or not choices:
            choices.append(Choice("none", "No more", None))
        side, title = state.units[caster.unit].controller, f"{'Another' if chosen else 'A'} target for {spell.name}"
        picked = play.choose(Choose(side=side, topic="spell-target", title=title, unit=caster.unit, choices=choices))
        if picked is None:
            break
        chosen.append(picked[1])
    return chosen


def _bidding(play: Play, caster: Figure, spell: Spell) -> tuple[int, tuple[Reason, ...]]:
    """Each caster who can may give points. Nothing is paid or told until all have answered, so bids are blind."""
    state = play.state
    side, gaps = state.units[caster.unit].controller, _gaps_from(state, caster.id)
    bids: dict[FigureId, int] = {}
    for helper in (state.figures[figure] for figure in casters(state)):
        unit = state.units[helper.unit]
        if helper.status != ON_TABLE or not points(helper) or "shaken" in unit.marks:
            continue
        near = within(gaps[unit.id], BIDDING_RANGE) and within(_gap(state, helper, caster), BIDDING_RANGE)
        if near and _seen_at(state, helper.id, caster.unit) < FAR:
            own = sum(
                bid
                for figure, bid in bids.items()
                if state.units[state.figures[figure].unit].controller == unit.controller
            )
            bids[helper.id] = play.choose(
                _bid_choice(state, helper, caster, spell, own, +1 if unit.controller == side else -1)
            )
    reasons = []
    for figure, bid in bids.items():
        if bid:
            state.mark_figure(figure, spell_points=points(state.figures[figure]) - abs(bid))
            reasons.append(CASTER.reason(f"{bid:+} from {state.figures[figure].name}"))
    return sum(bids.values()), tuple(reasons)


def _gap(state: State, one: Figure, another: Figure) -> Length:
    return measure.gap(state.bases[one.id : one.id + 1], state.bases[another.id : another.id + 1])


def _bid_choice(state: State, helper: Figure, caster: Figure, spell: Spell, so_far: int, bid: int) -> Choose[int]:
    def chance(shift: int) -> str:
        return f"It works {solve(casting(spell, shift))[1]:.0%} of the time, before the other side's bids"

    most = min(points(helper), state.ruleset.numbers.largest_bid)
    more = [
        Choice(f"give-{n}", f"Spend {n} for {n * bid:+}", n * bid, chance(so_far + n * bid)) for n in range(2, most + 1)
    ]
    return Choose(
        side=state.units[helper.unit].controller,
        topic="bid" if spell.cost > 1 else "small-bid",
        title=f"{caster.name} is casting {spell.name}",
        hint=f"{helper.name} can {'help' if bid > 0 else 'hinder'} it with {most} of {points(helper)} spell points.",
        unit=helper.unit,
        choices=[
            Choice("keep", "Keep the point", 0, chance(so_far)),
            *[Choice("give", f"Spend it for {bid:+}", bid, chance(so_far + bid))] * bool(most),
            *more,
        ],
    )


def _take_effect(play: Play, caster: Figure, spell: Spell, target: UnitId) -> Steps:
    state = play.state
    if spell.grants:
        bestow(
            state,
            Lasting(
                target, spell.grants.name, spell.name, v.MARKED if spell.marks else UNTIL_USED, spell.grants.rating
            ),
        )
        return ()
    if spell.heals:
        _heal(play, caster, target, spell)
        return ()

    def dice(victim: Troop) -> tuple[Attack, ...]:
        return (hits_of(state.ruleset, state.setup.options, spell, victim),)

    figure, models, name = None, troop(state, target), state.units[target].name
    if spell.single:
        figure, models, _ = single_out(play, caster.unit, target, spell.name, dice, optional=False)
    template = "{weapon} struck {target}: {count:hit}, {wounds:wound}."
    lost = roll_attacks(play, dice(models), models, template, (caster.unit, target), target=name)
    if lost:
        state.mark_unit(target, hurt=1)
    return (
        suffer(play, target, lost, caster.unit)
        if figure is None or not lost
        else wound_figures(play, target, {figure: lost})
    )


def _heal(play: Play, healer: Figure, unit: UnitId, spell: Spell) -> None:
    patient = play.state.figures[_patient(play.state, healer.id, unit, inches(spell.range)) or 0]
    rolled = play.roll(total("d6, halved", divided_by=2))
    healed = min(rolled.result, patient.full_wounds - patient.wounds)
    play.state.wound(patient.id, -healed)
    play.tell("{name} got {healed:wound} back.", patient.owner, dice=rolled.handfuls, name=patient.name, healed=healed)


def _after_moving(state: State, unit: UnitId) -> Iterator[Step]:
    if any(state.figures[caster].unit == unit for caster in _gifted(state)):
        yield OfferSpells(unit)


def _round_starts(state: State, _: int) -> Iterator[Step]:
    if _gifted(state):
        yield GainSpellPoints()


CASTER: Rule = Rule(
    "Caster",
    text="It gains X spell points a round and can store 6. Before its unit attacks, it may pay for spells, trying each "
    "once: a spell works on 4+. First, every caster within 18 in who sees its unit, itself too, may secretly give one "
    "point for +1 or -1.",
    basis=INTERPRETED,
    rated=True,
    single=True,
    triggers=[
        v.ROUND_STARTS.trigger(_round_starts),
        v.ACTING.trigger(_spell_choices),
        v.AFTER_MOVING.trigger(_after_moving),
    ],
    icon="star",
)
