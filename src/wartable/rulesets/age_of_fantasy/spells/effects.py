"""What a spell does to one target once it has worked: hits, a granted rule or healing."""

from wartable.engine.army import Special
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import Figure, FigureId, Lasting, UnitId
from wartable.engine.rules import Reason
from wartable.engine.steps import Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import marks
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import Attack
from wartable.rulesets.age_of_fantasy.casualties import roll_attacks, suffer, wound_figures
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.singling_out import described, single_out
from wartable.rulesets.age_of_fantasy.spells.casters import (
    hits_of,
    patients,
    situation_of,
    victims,
)
from wartable.rulesets.age_of_fantasy.troops import Troop
from wartable.rulesets.age_of_fantasy.units import troop
from wartable.toolkit.healing import HEALING
from wartable.toolkit.lasting import UNTIL_USED, bestow


def take_effect(play: Play, caster: Figure, spell: Spell, target: UnitId, origin: FigureId) -> Steps:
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
    if figure is None or not lost:
        return suffer(play, target, lost, caster.unit)
    return wound_figures(play, target, {figure: lost})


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
    rolled = play.roll(HEALING, healer.unit, unit, spell.name)
    healed = min(rolled.result, hurt.full_wounds - hurt.wounds)
    play.state.wound(hurt.id, -healed)
    play.tell("{name} got {healed:wound} back.", hurt.owner, dice=rolled.handfuls, name=hurt.name, healed=healed)
