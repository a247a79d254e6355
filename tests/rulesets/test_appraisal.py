"""In Age of Fantasy and Age of Sigmar, the tactician values a unit by what it can do, and never by its price."""

import pytest
from msgspec.structs import replace

from tests.rulesets.age_of_fantasy import arena as fantasy
from tests.rulesets.age_of_sigmar import arena as sigmar
from wartable import load_army
from wartable.battles.opening import opening_state
from wartable.bots import drill, tactician
from wartable.dice.sources import SeededDice
from wartable.engine.position import play_out
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import GONE
from wartable.rulesets.age_of_fantasy.tactics.evaluation import strength as fantasy_strength
from wartable.rulesets.age_of_sigmar.tactics.evaluation import strength as sigmar_strength


def story(red, blue):
    state = opening_state(red, blue, seed=3)
    return [event.line() for event in play_out(state, SeededDice(3), {"red": tactician, "blue": tactician})]


@pytest.mark.parametrize("name", ["highmark-750", "dawn-crusade"])
def test_listed_prices_do_not_change_a_battle(name):
    army = load_army(name)
    first, *others = army.units
    repriced = replace(army, units=(replace(first, points=900), *(replace(unit, points=1) for unit in others)))
    assert story(repriced, army) == story(army, army)


def in_fantasy(*units):
    return fantasy.table([(unit, 10 + 10 * i, 10) for i, unit in enumerate(units)], [(fantasy.unit(), 30, 40)])


def in_sigmar(*units):
    named = [(unit | {"name": f"Unit {i}"}, 10 + 10 * i, 10) for i, unit in enumerate(units)]
    return sigmar.table(named, [(sigmar.unit(), 30, 40)])


@pytest.mark.parametrize(
    "better",
    [
        {"quality": 3},
        {"defense": 3},
        {"weapon": "A1, AP(1)"},
        {"weapon": ["A1", fantasy.BOW]},
        *({"special": rule} for rule in ("Fast", "Flying", "Regeneration", "Stealth", "Fearless", "Furious")),
        *({"special": rule} for rule in ("Tough(3)", "Caster(1)", "Ambush", "Transport(6)", "Fear(1)")),
    ],
    ids=str,
)
def test_what_helps_a_fantasy_unit_makes_it_stronger(better):
    state = in_fantasy(fantasy.unit(points=500), fantasy.unit(points=5, **better))
    assert fantasy_strength(state, 1) > fantasy_strength(state, 0)


@pytest.mark.parametrize(
    "better",
    [
        {"move": 10},
        {"save": 4},
        {"bravery": 9},
        {"wounds": 2},
        {"weapons": [sigmar.weapon(rend=-1)]},
        {"weapons": [sigmar.weapon(), sigmar.bow()]},
        *({"special": [rule]} for rule in ("Ward(5)", "Wizard(1)", "Fly")),
    ],
    ids=str,
)
def test_what_helps_a_sigmar_unit_makes_it_stronger(better):
    state = in_sigmar(sigmar.unit(points=500), sigmar.unit(points=5) | better)
    assert sigmar_strength(state, 1) > sigmar_strength(state, 0)


@pytest.mark.parametrize(
    ("staged", "unit", "strength"),
    [(in_fantasy, fantasy.unit, fantasy_strength), (in_sigmar, sigmar.unit, sigmar_strength)],
)
def test_strength_falls_with_losses_to_nothing(staged, unit, strength):
    state = staged(unit(models=4))
    whole = strength(state, 0)
    state.withdraw(state.units[0].figures[:1], GONE)
    assert strength(state, 0) == pytest.approx(0.75 * whole)
    state.withdraw(state.units[0].figures, GONE)
    assert strength(state, 0) == 0


@pytest.mark.parametrize(("staged", "unit"), [(in_fantasy, fantasy.unit), (in_sigmar, sigmar.unit)])
def test_the_tactician_holds_back_the_weakest_and_the_drill_the_cheapest(staged, unit):
    state = staged(unit(models=5, points=10), unit(models=1, points=100))
    choices = [Choice("strong", "Strong", (0,)), Choice("weak", "Weak", (1,))]
    prompt = Choose(side="red", topic="hold-back", title="Hold back", choices=choices)
    assert [bot(state, prompt, None).answer.key for bot in (tactician, drill)] == ["weak", "strong"]
