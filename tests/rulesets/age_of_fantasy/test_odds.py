"""The worked cases, and a second model of the dice written in icepool."""

from fractions import Fraction as F  # noqa: N817

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d6

from tests.rulesets.age_of_fantasy.arena import BOW, odds, unit
from wartable import SetupError


def exactly(*fractions):
    return pytest.approx([float(fraction) for fraction in fractions], abs=1e-12)


def test_the_extra_hit_from_furious_is_not_a_six():
    found = odds(unit("Furious", weapon="A1, Rending"), unit(models=5), charging=True)
    assert list(found.wounds) == exactly(F(49, 72), F(1, 4), F(5, 72))


@pytest.mark.parametrize(
    ("weapon", "special"), [("A1, Poison", "Regeneration, Fearless"), ("A1, Poison", "Fearless, Regeneration")]
)
def test_poison_against_regeneration(weapon, special):
    assert odds(unit(weapon=weapon), unit(special)).wounds[1] == pytest.approx(35 / 144)


def test_a_natural_six_blocks_even_ap_4():
    assert odds(unit(weapon="A1, AP(4)"), unit()).wounds[1] == pytest.approx(5 / 12)


def test_deadly_does_not_spill():
    assert list(odds(unit(weapon="A2, Deadly(3)"), unit(models=5)).kills) == exactly(F(9, 16), F(3, 8), F(1, 16))


def test_deadly_wounds_are_regenerated_one_by_one():
    found = odds(unit(weapon="A2, Deadly(3)", quality=3), unit("Tough(3), Regeneration", models=2))
    assert found.mean_wounds == pytest.approx(2788 / 2187, abs=1e-12)


def test_blast_is_capped_in_total_or_for_each_hit():
    pair = unit(weapon="A4, Blast(3)"), unit("Tough(6)")
    assert list(odds(*pair).wounds) == exactly(F(17, 32), F(15, 32))
    assert odds(*pair, options={"blast-cap": "per-hit"}).mean_wounds == pytest.approx(1)


@pytest.mark.parametrize(
    ("weapon", "distance", "chance"), [(BOW, 18, 1 / 12), (f"{BOW}, Lock-On", 18, 1 / 4), (BOW, 12, 1 / 6)]
)
def test_entrenched_and_stealth(weapon, distance, chance):
    assert odds(unit(weapon=weapon), unit("Entrenched, Stealth"), distance=distance).wounds[1] == pytest.approx(chance)


def test_impact_does_not_borrow_the_lance():
    assert odds(unit("Impact(2)", weapon="A1, Lance"), unit(models=5), charging=True).mean_wounds == pytest.approx(
        5 / 4
    )


def test_twenty_furious_rending_attacks_on_regenerating_models():
    found = odds(unit("Furious", weapon="A20, Rending"), unit("Regeneration", models=10), charging=True)
    assert found.mean_kills == pytest.approx(6.365453, abs=1e-6)


def test_a_strike_ignores_counter():
    rider = unit("Impact(1)")
    assert (
        odds(rider, unit(weapon="A1, Counter", models=5), charging=True).wounds
        == odds(rider, unit(models=5), charging=True).wounds
    )


def test_weapons_that_fall_short_do_not_fire():
    assert odds(unit(weapon=BOW), unit(), distance=24.1).wounds == (1,)


def test_a_hero_counts_only_when_asked_for():
    led = unit(models=2, hero=unit("Hero", name="Chief", weapon="A2"))
    assert odds(led, unit(models=9)).mean_wounds == pytest.approx(2 / 4)
    assert odds(led, unit(models=9), with_hero=True).mean_wounds == pytest.approx(4 / 4)


def test_a_spell_works_or_fails():
    found = odds(unit("Caster(1)"), unit(models=5), attack="cast", spell="ember dart")
    assert found.levels == pytest.approx((1 / 2, 1 / 2))
    assert list(found.kills) == exactly(F(5, 8), F(1, 4), F(1, 8))


def test_too_many_attacks_are_refused():
    with pytest.raises(SetupError, match="6,000 attacks"):
        odds(unit(weapon="A1000", models=6), unit())


@given(
    attacks=st.integers(1, 4),
    quality=st.integers(2, 6),
    defense=st.integers(2, 6),
    piercing=st.integers(0, 3),
    rules=st.sets(st.sampled_from(["Furious", "Rending", "Poison", "Regeneration", "Blast", "Deadly"])),
    models=st.integers(1, 4),
    tough=st.integers(1, 4),
)
def test_the_solver_agrees_with_icepool(attacks, quality, defense, piercing, rules, models, tough):
    def unblocked(ap):
        return (d6.map({6: d6}) if "Poison" in rules else d6).map(lambda face: int(face < min(6, defense + ap)))

    def after(lost, wound):
        kept = (
            (d6 < (6 if rules & {"Rending", "Poison"} else 5)).if_else(1, 0)
            if "Regeneration" in rules
            else icepool.Die([1])
        )
        ceiling = (lost // tough + 1) * tough if "Deadly" in rules else models * tough
        return ((wound * (2 if "Deadly" in rules else 1)) @ kept).map(lambda w: min(lost + w, ceiling, models * tough))

    def losses(sixes, others):
        if "Blast" in rules:
            sixes = min(2 * sixes, models)
            others = min(2 * others, models - sixes)
        lost = icepool.Die([0])
        for ap in [4 if "Rending" in rules else piercing] * sixes + [piercing] * others:
            lost = icepool.map(after, lost, unblocked(ap))
        return lost

    hits = d6.map(
        lambda face: icepool.Vector((int(face == 6), int("Furious" in rules if face == 6 else face >= quality)))
    )
    expected = (attacks @ hits).map(lambda both: losses(*both))
    written = [f"{rule}(2)" if rule in ("Blast", "Deadly") else rule for rule in sorted(rules - {"Regeneration"})]
    attacker = unit(weapon=", ".join([f"A{attacks}", f"AP({piercing})", *written]), quality=quality)
    target = unit(f"Tough({tough})" + ", Regeneration" * ("Regeneration" in rules), models=models, defense=defense)
    found = odds(attacker, target, charging=True).wounds
    assert list(found) == exactly(*(expected.probability(lost) for lost in range(len(found))))
    assert sum(found) == pytest.approx(1, abs=1e-12)
