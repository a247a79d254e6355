"""What a model does to another unit before it attacks, other than a spell or a power: tokens, storms and the like."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from wartable.dice.mechanic import successes
from wartable.engine.modifiers import bearer
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, FigureId, Lasting, UnitId
from wartable.engine.rules import RATING, SUPPLIED, Reason, Rule, when
from wartable.engine.sides import other
from wartable.engine.state import State, per_battle
from wartable.engine.steps import Step, Steps
from wartable.engine.words import counted
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import grants, marks, movement, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.actions import FreeAction
from wartable.rulesets.age_of_fantasy.attacks import Attack, blast_is_capped, spell_attack
from wartable.rulesets.age_of_fantasy.casualties import roll_attacks, suffer
from wartable.rulesets.age_of_fantasy.profiles import Ability, FantasyRule
from wartable.rulesets.age_of_fantasy.units import kits_by_figure, models_of, troop
from wartable.table import Model, table_of
from wartable.toolkit.lasting import add_to_rating
from wartable.toolkit.lists import held

ARTILLERY_MOVE = inches(9)

SIGHTED = Rule(
    "Sighted",
    text="Attacks on it have +X to hit.",
    basis=SUPPLIED,
    kind="part",
    rated=True,
    effects=[when(v.attacking).add(v.TO_HIT, RATING)],
)
WEAK_SPOT = Rule(
    "Weak Spot",
    text="Attacks on it have X more AP.",
    basis=SUPPLIED,
    kind="part",
    rated=True,
    effects=[when(v.attacking).add(v.ARMOUR_PIERCING, RATING)],
)

_TOKENS = {"aim-token": marks.AIM_TOKENS, "piercing-token": marks.PIERCING_TOKENS}
_SPENT_SINGLY = {"aim-token": marks.SINGLE_AIM_TOKENS, "piercing-token": marks.SINGLE_PIERCING_TOKENS}
_BONUSES = {"aim": (SIGHTED, "+{} to hit"), "piercing": (WEAK_SPOT, "{} more AP")}


def _bonus(does: str) -> tuple[Rule, str]:
    return _BONUSES[does.partition("-")[0]]


@per_battle
def _abilities(state: State) -> dict[FigureId, list[tuple[FantasyRule, int | None]]]:
    found = {
        figure: [(rule, x) for rule, x in kit.rules.ratings.items() if isinstance(rule, FantasyRule) and rule.ability]
        for figure, kit in enumerate(kits_by_figure(state))
    }
    return {figure: rules for figure, rules in found.items() if rules}


def _targets(state: State, figure: FigureId, ability: Ability) -> list[UnitId]:
    table = table_of(state)
    side = state.units[state.figures[figure].unit].controller
    reach = inches(ability.range)
    if ability.does == "moves-artillery":
        friends = [unit.id for unit in state.units_of(side) if not marks.SHAKEN.is_on(state, unit.id)]
        guns = [
            unit for unit in friends if any(rule.name == "Artillery" for rule in models_of(state, unit).fantasy_rules)
        ]
        return table.units_within(Model(figure), guns, reach)
    near = table.units_within(Model(figure), [unit.id for unit in state.units_of(other(side))], reach)
    return near if ability.does == "hits" else table.seen_by(Model(figure), near, terrain.SIGHT, reach)


def _choices(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    for figure, rules in _abilities(state).items():
        if state.figures[figure].unit != unit or state.figures[figure].status != ON_TABLE:
            continue
        for index, (rule, rating) in enumerate(rules):
            assert rule.ability
            used = marks.USED_IN_ROUND.about(index).of(state, figure)
            is_spent = used if rule.ability.once_a_battle else used and used == state.affairs.turn
            if not is_spent and _targets(state, figure, rule.ability):
                yield Choice(
                    f"ability-{figure}-{index}", f"Use {rule.label(rating)}", UseAbility(figure, index), rule.text
                )


class OfferAbilities(Step, frozen=True):
    """The chance to use them between moving and attacking."""

    unit: UnitId

    def run(self, play: Play) -> Steps:
        record = play.state.units[self.unit]
        choices: list[Choice[Step | None]] = [*_choices(play.state, self.unit), Choice("none", "Not now", None)]
        title = f"{record.name}: use a special rule?"
        used = play.choose(
            Choose(side=record.controller, topic="ability", title=title, unit=self.unit, choices=choices)
        )
        return (used, self) if used else ()


class UseAbility(FreeAction, frozen=True):
    """`ability` is an index into those of the figure."""

    figure: FigureId
    ability: int

    def run(self, play: Play) -> Steps:
        state = play.state
        rule, rating = _abilities(state)[self.figure][self.ability]
        ability = rule.ability
        assert ability
        marks.USED_IN_ROUND.about(self.ability).set(state, self.figure, to=state.affairs.turn)
        reason = rule.reason(rating=rating)
        first = self._pick(play, rule, ()) if ability.targets != "any" else None
        times = self._roll(play, ability, reason) if ability.dice else rating or 1
        steps: list[Step] = []
        picked: list[UnitId] = []
        for _ in range(times):
            is_settled = first is not None and (not picked or ability.targets == "one" or picked.count(first) > 1)
            may_repeat = ability.targets == "any" or (ability.targets == "one-or-different" and len(picked) == 1)
            target = first if is_settled else self._pick(play, rule, () if may_repeat else tuple(picked))
            if target is None:
                break
            picked.append(target)
            steps += self._work(play, ability, target, reason)
        return steps

    def _pick(self, play: Play, rule: FantasyRule, taken: tuple[UnitId, ...]) -> UnitId | None:
        state = play.state
        assert rule.ability
        own = state.units[state.figures[self.figure].unit]
        targets = [unit for unit in _targets(state, self.figure, rule.ability) if unit not in taken]
        return pick_target(play, own.id, targets, f"A target for {rule.name}") if targets else None

    def _roll(self, play: Play, ability: Ability, reason: Reason) -> int:
        figure = play.state.figures[self.figure]
        rolled = play.roll(successes(reason.rule, ability.dice, ability.works_on), figure.unit)
        template = "{name} succeeded {times:time}." if rolled.result else "{name} failed."
        play.tell(
            template, figure.owner, dice=rolled.handfuls, reasons=(reason,), name=figure.name, times=rolled.result
        )
        return rolled.result

    def _work(self, play: Play, ability: Ability, target: UnitId, reason: Reason) -> Steps:
        state = play.state
        unit = state.figures[self.figure].unit
        name = state.units[target].name
        if ability.does == "hits":
            rules = bearer(held(state.ruleset, ability.special))
            victim = troop(state, target)
            capped = blast_is_capped(state.setup.options)
            sixes_matter = v.EXTRA_HITS_ON_SIX in rules.acting or v.MORE_PIERCING_ON_SIX in rules.acting
            attack = spell_attack(
                reason.rule, ability.hits, rules, victim.models.guard, capped, sixes_matter, v.AT_REST
            )
            return attack_with(play, unit, target, [attack.citing((reason,))])
        if ability.does == "moves-artillery":
            title = f"{name}: {reason.label}"
            move = replace(
                movement.order(state, target, ARTILLERY_MOVE), topic="reposition", title=title, action=reason.label
            )
            travel = table_of(state).move(play, move)
            movement.note_move(play, target, travel, "{unit} was hauled {far:in}.", (reason,))
            return (
                terrain.take_danger_test(play, target, terrain.endangered(state, travel, hasty=False))
                if travel.moved
                else ()
            )
        if ability.does in _TOKENS:
            _TOKENS[ability.does].add(state, target)
            if ability.spent_singly:
                _SPENT_SINGLY[ability.does].add(state, target)
            play.tell(
                "{unit} got a token for its enemies to spend.",
                state.units[unit].controller,
                reasons=(reason,),
                unit=name,
            )
        else:
            mark_for_good(play, target, ability.does, 1, reason)
        return ()


def pick_target(play: Play, unit: UnitId, targets: Sequence[UnitId], title: str) -> UnitId:
    """A unit's player picks another for one of its rules."""
    state = play.state
    choices = [Choice(f"unit-{target}", state.units[target].name, target, unit=target) for target in targets]
    return play.choose(
        Choose(side=state.units[unit].controller, topic="ability-target", title=title, unit=unit, choices=choices)
    )


def attack_with(play: Play, unit: UnitId, target: UnitId, attacks: Sequence[Attack]) -> Steps:
    """Roll an attack that is neither a volley nor part of a melee, and take its casualties."""
    state = play.state
    template = "{weapon} cost {target} {wounds:wound}."
    lost = roll_attacks(play, attacks, troop(state, target), template, (unit, target), target=state.units[target].name)
    grants.spend(state)
    if lost:
        marks.HURT.set(state, target)
    return suffer(play, target, lost, unit)


def mark_for_good(play: Play, target: UnitId, does: str, amount: int, reason: Reason) -> None:
    """Every attack on a unit has a bonus from now on."""
    rule, words = _bonus(does)
    record = play.state.units[target]
    add_to_rating(play.state, Lasting(target, rule.name, reason.rule, v.MARKED_FOR_GOOD, amount))
    play.tell(
        "{unit} was marked: attacks on it have {bonus}.",
        other(record.controller),
        reasons=(reason,),
        unit=record.name,
        bonus=words.format(amount),
    )


def _spend_tokens(unit: UnitId, play: Play, target: UnitId, doing: v.Doing) -> None:
    state = play.state
    own = state.units[unit]
    name = state.units[target].name
    for does, tokens in _TOKENS.items():
        if doing == "spell" or not (count := tokens.of(state, target)):
            continue
        rule, words = _bonus(does)
        singly = _SPENT_SINGLY[does].of(state, target)
        choices = [
            Choice(f"spend-{spent}", f"Spend {counted(spent, 'token')}: {words.format(spent)}", spent)
            for spent in range(count - max(0, singly - 1), 0, -1)
        ]
        choices.append(Choice("keep", "Spend none", 0))
        title = f"{name} has {counted(count, 'token')}"
        if spent := play.choose(Choose(side=own.controller, topic="tokens", title=title, unit=unit, choices=choices)):
            tokens.add(state, target, amount=-spent)
            _SPENT_SINGLY[does].set(state, target, to=max(0, singly - 1))
            add_to_rating(state, Lasting(target, rule.name, "Tokens", v.MARK_IN_USE, spent))
            play.tell(
                "{unit} spent {spent:token} on {target}.", own.controller, unit=own.name, spent=spent, target=name
            )


def _before_an_attack(_state: State, unit: UnitId) -> Iterator[Callable[[Play, UnitId, v.Doing], None]]:
    yield partial(_spend_tokens, unit)


def _after_moving(state: State, unit: UnitId) -> Iterator[Step]:
    if any(state.figures[figure].unit == unit for figure in _abilities(state)):
        yield OfferAbilities(unit)


TRIGGERS = (v.ACTING.trigger(_choices), v.AFTER_MOVING.trigger(_after_moving), v.ATTACKING.trigger(_before_an_attack))
