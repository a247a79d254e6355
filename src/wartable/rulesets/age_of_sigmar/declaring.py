"""Asks a player for targets, weapon by weapon. Shooting and melee declare theirs alike."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Final, Literal

from wartable.dice.mechanic import total
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose, Pick
from wartable.engine.state import State
from wartable.engine.words import counted
from wartable.rulesets.age_of_sigmar.aiming import Declaration
from wartable.rulesets.age_of_sigmar.profiles import Weapon
from wartable.table import table_of

SPLIT: Final = "split"
Target = Declaration | Literal["split"] | None


def declare(play: Play, possible: Sequence[Declaration]) -> list[Declaration]:
    """A target for each weapon, and then for whatever cannot reach that one, or was kept back from it."""
    declared: list[Declaration] = []
    for weapon in dict.fromkeys(arm.weapon for aim in possible for _, arm in aim.carriers):
        attacks_left: dict[int, int] = {}
        while options := _options(possible, weapon, attacks_left):
            chosen = play.choose(_target_choice(play.state, weapon, options, again=bool(attacks_left)))
            if chosen is None:
                break
            aim, kept = (chosen, 0) if isinstance(chosen, Declaration) else _split(play, weapon, options)
            declared.append(aim)
            attacks_left |= dict.fromkeys(aim.models, kept)
    return declared


def _options(possible: Sequence[Declaration], weapon: Weapon, attacks_left: Mapping[int, int]) -> list[Declaration]:
    """`attacks_left` has the models that have declared some or all of their attacks."""
    options = []
    for aim in possible:
        own = [(model, arm) for model, arm in aim.carriers if arm.weapon == weapon]
        shares = {model: arm._replace(share=attacks_left[model]) for model, arm in own if attacks_left.get(model)}
        carriers = (*shares.items(), *((model, arm) for model, arm in own if model not in attacks_left))
        if carriers:
            options.append(aim._replace(carriers=carriers))
    return options


def _aim_choice(state: State, aim: Declaration) -> Choice[Declaration]:
    label = f"{'Shoot' if aim.is_shot else 'Strike'} {state.units[aim.target].name}"
    note = table_of(state).how_far(aim.unit, aim.target, f"{counted(len(aim.models), 'model')} can attack it")
    return Choice(f"unit-{aim.target}", label, aim, note, aim.target, partial(aim.forecasts, state))


def _can_split(state: State, options: Sequence[Declaration]) -> bool:
    return len(options) > 1 and any(len(aim.models) > 1 or aim.attacks_to_divide(state).most > 1 for aim in options)


def _target_choice(state: State, weapon: Weapon, options: Sequence[Declaration], *, again: bool) -> Choose[Target]:
    record = state.units[options[0].unit]
    choices: list[Choice[Target]] = [_aim_choice(state, aim) for aim in options]
    if _can_split(state, options):
        choices.append(Choice(SPLIT, "Split between targets", SPLIT, "Send only some at one, and then aim the rest"))
    if weapon.missile:
        choices.append(Choice("none", "Hold fire", None))
    title = f"{record.name}: a target for {'the other ' if again else ''}{weapon.name}"
    return Choose(side=record.controller, topic="target", title=title, unit=record.id, choices=choices)


def _split(play: Play, weapon: Weapon, options: Sequence[Declaration]) -> tuple[Declaration, int]:
    """Some of the models, or some of one model's attacks; and how many attacks that model keeps back."""
    state = play.state
    record = state.units[options[0].unit]
    title = f"{record.name}: the first target for {weapon.name}"
    choices = [_aim_choice(state, aim) for aim in options]
    aim = play.choose(Choose(side=record.controller, topic="target", title=title, unit=record.id, choices=choices))
    aim = _some_models(play, aim, options)
    if aim.attacks_to_divide(state).most < 2:
        return aim, 0
    attacks = _roll_the_number(play, aim, weapon)
    share = _how_many(play, aim, attacks, "attack")
    model, arm = aim.carriers[0]
    return aim._replace(carriers=((model, arm._replace(share=share)),)), attacks - share


def _roll_the_number(play: Play, aim: Declaration, weapon: Weapon) -> int:
    """How many attacks a model has to divide. If dice give the number, they are rolled now."""
    attacks = aim.attacks_to_divide(play.state)
    if not attacks.dice:
        return attacks.plus
    record = play.state.units[aim.unit]
    rolled = play.roll(total("attacks", attacks.dice, attacks.sides), aim.unit, using=weapon.name)
    number = attacks.plus + rolled.result
    template = "{unit} rolled {number:attack} with {weapon}."
    play.tell(template, record.controller, dice=rolled.handfuls, unit=record.name, number=number, weapon=weapon.name)
    return number


def _how_many(play: Play, aim: Declaration, most: int, noun: str) -> int:
    units = play.state.units
    choices = [Choice(f"{noun}s-{count}", counted(count, noun), count) for count in range(1, most + 1)]
    title = f"{units[aim.unit].name}: how many {noun}s at {units[aim.target].name}?"
    return play.choose(
        Choose(side=units[aim.unit].controller, topic="split", title=title, unit=aim.unit, choices=choices)
    )


def _some_models(play: Play, aim: Declaration, options: Sequence[Declaration]) -> Declaration:
    """The suggestion starts with those who can reach the fewest other targets."""
    record = play.state.units[aim.unit]
    count = _how_many(play, aim, len(aim.models), "model")
    models = sorted(aim.models, key=lambda model: sum(model in option.models for option in options))
    among = [record.figures[model] for model in models]
    prompt = Pick(
        side=record.controller,
        topic="split-models",
        title=f"Pick {count} of {record.name} to attack {play.state.units[aim.target].name}",
        unit=aim.unit,
        among=among,
        count=count,
        suggested=tuple(among[:count]),
    )
    picked = play.ask(prompt).figures
    return aim._replace(carriers=tuple((i, arm) for i, arm in aim.carriers if record.figures[i] in picked))
