"""Caster: gaining spell points, casting, and both sides' bids on the roll."""

from collections.abc import Iterator, Mapping
from functools import partial

from wartable.dice.mechanic import Mechanic, needed, successes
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
from wartable.rulesets.age_of_fantasy.casualties import roll_attacks, suffer
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.spells import grimoire
from wartable.rulesets.age_of_fantasy.troops import Troop, army_of, kits_by_figure, profile_of, troop
from wartable.toolkit.lasting import UNTIL_USED, bestow
from wartable.toolkit.lists import held

MOST_POINTS = 6
CASTS_ON = 4
BIDDING_RANGE = inches(18)


def casting(shift: int = 0) -> Mechanic:
    return successes("cast", 1, needed(CASTS_ON, shift))


def hits_of(ruleset: RuleSet, options: Mapping[str, str], spell: Spell, target: Troop) -> Attack:
    rules = bearer(held(ruleset, spell.special))
    return spell_attack(spell.name, spell.hits, rules, target.muster.guard, blast_is_capped(options))


@per_battle
def casters(state: State) -> dict[FigureId, int]:
    """Each caster's rating."""
    return {f: kit.rules.rating(CASTER) for f, kit in enumerate(kits_by_figure(state)) if CASTER in kit.rules}


def points(figure: Figure) -> int:
    return figure.marks.get("spell_points", 0)


def spells_of(state: State, caster: FigureId) -> tuple[Spell, ...]:
    figure = state.figures[caster]
    return grimoire.known_spells(army_of(state, figure.owner), profile_of(state, figure))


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
    return [unit for unit in near if within(_seen_at(state, caster, unit), reach)]


def _spell_choices(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    own = [state.figures[caster] for caster in casters(state) if state.figures[caster].unit == unit]
    for caster in own:
        if caster.status != ON_TABLE:
            continue
        for index, spell in enumerate(spells_of(state, caster.id)):
            if (
                spell.cost <= points(caster)
                and f"tried_{index}" not in caster.marks
                and targets_of(state, caster.id, spell)
            ):
                text = state.ruleset.rule(spell.name).text if spell in grimoire.SPELLS else grimoire.describe(spell)
                yield Choice(f"cast-{caster.id}-{index}", f"Cast {spell.name}", Cast(caster.id, index), text)


class GainSpellPoints(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        for caster, rating in casters(state).items():
            figure = state.figures[caster]
            if figure.status != GONE:
                total = min(MOST_POINTS, points(figure) + rating)
                state.mark_figure(caster, **dict.fromkeys(figure.marks, 0) | {"spell_points": total})
                reasons = (CASTER.reason(rating=rating),)
                play.tell(
                    "{name} had {total:spell point}.", figure.owner, reasons=reasons, name=figure.name, total=total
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
        shift, bids = _bidding(play, caster, spell)
        rolled = play.roll(casting(shift))
        template = "The spell worked." if rolled.result else "The spell failed."
        play.tell(template, side, dice=rolled.handfuls, reasons=bids)
        return (
            [step for target in targets for step in _take_effect(play, caster, spell, target)] if rolled.result else ()
        )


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
    """Each caster who can may give one point. Nothing is paid or told until all have answered, so bids are blind."""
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
            state.mark_figure(figure, spell_points=points(state.figures[figure]) - 1)
            reasons.append(CASTER.reason(f"{bid:+} from {state.figures[figure].name}"))
    return sum(bids.values()), tuple(reasons)


def _gap(state: State, one: Figure, another: Figure) -> Length:
    return measure.gap(state.bases[one.id : one.id + 1], state.bases[another.id : another.id + 1])


def _bid_choice(state: State, helper: Figure, caster: Figure, spell: Spell, so_far: int, bid: int) -> Choose[int]:
    def chance(shift: int) -> str:
        return f"It works {solve(casting(shift))[1]:.0%} of the time, before the other side's bids"

    return Choose(
        side=state.units[helper.unit].controller,
        topic="bid" if spell.cost > 1 else "small-bid",
        title=f"{caster.name} is casting {spell.name}",
        hint=f"{helper.name} can {'help' if bid > 0 else 'hinder'} it with one of {points(helper)} spell points.",
        unit=helper.unit,
        choices=[
            Choice("keep", "Keep the point", 0, chance(so_far)),
            Choice("give", f"Spend it for {bid:+}", bid, chance(so_far + bid)),
        ],
    )


def _take_effect(play: Play, caster: Figure, spell: Spell, target: UnitId) -> Steps:
    state = play.state
    if spell.grants:
        bestow(state, Lasting(target, spell.grants.name, spell.name, UNTIL_USED, spell.grants.rating))
        return ()
    models = troop(state, target)
    attack = hits_of(state.ruleset, state.setup.options, spell, models)
    template = "{weapon} struck {target}: {count:hit}, {wounds:wound}."
    lost = roll_attacks(play, [attack], models, template, (caster.unit, target), target=state.units[target].name)
    if lost:
        state.mark_unit(target, hurt=1)
    return suffer(play, target, lost, caster.unit)


def _after_moving(state: State, unit: UnitId) -> Iterator[Step]:
    if any(state.figures[caster].unit == unit for caster in casters(state)):
        yield OfferSpells(unit)


def _round_starts(state: State, _: int) -> Iterator[Step]:
    if casters(state):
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
