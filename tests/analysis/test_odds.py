from collections import Counter

import pytest

import wartable
from tests.rulesets.age_of_fantasy import arena as fantasy
from tests.rulesets.age_of_sigmar import arena as sigmar
from tests.rulesets.index_card import arena as card
from tests.rulesets.merlin_rouge import arena as rouge
from tests.rulesets.warlord import arena as warlord
from wartable import SetupError
from wartable.analysis.surveys import Question, survey
from wartable.armies.loading import bundled, bundled_army, read_army
from wartable.bots import drill
from wartable.dice.sources import SeededDice
from wartable.engine.position import play_out
from wartable.engine.records import ON_TABLE
from wartable.rulesets.age_of_fantasy.melee import Melee
from wartable.rulesets.age_of_sigmar.melee import Combat as SigmarCombat
from wartable.rulesets.index_card.melee import Melee as CardMelee
from wartable.rulesets.merlin_rouge.melee import Combat as RougeCombat
from wartable.rulesets.warlord.melee import Melee as WarlordMelee

TRIALS = 1200
PAIRS = {
    "age-of-fantasy": (
        fantasy,
        fantasy.unit("Furious, Impact(1), Fearless", models=3),
        fantasy.unit("Tough(6)", weapon=["A2, Counter", "A2"]),
        Melee(0, 1),
    ),
    "age-of-sigmar": (
        sigmar,
        sigmar.unit(models=3, save=5),
        sigmar.unit(models=3, weapons=[sigmar.weapon(attacks="D3")]),
        SigmarCombat("red"),
    ),
    "merlin-rouge": (rouge, rouge.unit("Men At Arms", models=4), rouge.unit("Levy", models=5), RougeCombat("red")),
    "warlord": (warlord, warlord.figure("Long Reach"), warlord.hero(), WarlordMelee()),
    "index-card": (card, card.figure(), card.figure("Jammy", type="hero"), CardMelee()),
}


def in_contact(arena, red, blue):
    if arena is card:
        return card.table([(red, 10, 11)], [(blue, 10, 10)])
    return sigmar.fighting(red, blue) if arena is sigmar else arena.facing(red, blue, 0)


@pytest.mark.parametrize("rules", PAIRS)
def test_rolled_melees_match_the_odds(rules):
    arena, red, blue, step = PAIRS[rules]
    start, seen = in_contact(arena, red, blue), {"red": Counter(), "blue": Counter()}
    for seed in range(TRIALS):
        state = start.copy()
        state.agenda = [step]
        play_out(state, SeededDice(seed), {"red": drill, "blue": drill})
        for side, counts in seen.items():
            own = [figure for figure in state.figures if figure.owner == side]
            counts[sum(f.full_wounds - f.wounds or (rules == "warlord" and f.status != ON_TABLE) for f in own)] += 1
    found = arena.odds(red, blue, attack="melee")
    for side, chances in (("red", found.own_wounds), ("blue", found.wounds)):
        for lost, chance in enumerate(chances):
            assert seen[side][lost] / TRIALS == pytest.approx(
                chance, abs=4 * (chance * (1 - chance) / TRIALS) ** 0.5 + 0.002
            )


@pytest.mark.parametrize("name", bundled())
@pytest.mark.parametrize(
    "question", [{}, {"attack": "melee", "charging": True}, {"to_the_finish": True}, {"attack": "morale"}]
)
def test_every_question_about_a_bundled_army_sums_to_one(name, question):
    army = bundled_army(name)
    for cell in survey(army, army, Question(target=army.units[1].name, with_hero=True, **question)).cells:
        found = cell.forecast
        assert [sum(found.wounds), sum(found.kills), sum(found.own_wounds or [1])] == pytest.approx([1] * 3, abs=1e-11)
        if found.attack == "melee":
            assert sum(map(found.chance, ("attacker_wins", "target_wins", "draw"))) == pytest.approx(1, abs=1e-11)


def test_attackers_in_turn_carry_wounds_over():
    red = fantasy.army(fantasy.unit(weapon="A2", name="First"), fantasy.unit(weapon="A1, Deadly(3)", name="Second"))
    target = fantasy.army(fantasy.unit("Tough(3)", models=2)).unit("Unit")
    found = wartable.odds([red.unit("First"), red.unit("Second")], target)
    assert found.wounds == pytest.approx([27 / 64, 18 / 64, 3 / 64, 1 / 4])
    assert found.wasted == pytest.approx(1 / 4 * 1 / 2)
    assert (found.at_least(1), found.wipe_out) == (pytest.approx(1 / 4), 0)


def test_losses_so_far_thin_the_attack_and_bring_the_test_nearer():
    pair = fantasy.unit(models=4, weapon=fantasy.BOW), fantasy.unit(models=4)
    found = fantasy.odds(*pair, attacker_lost=3, target_lost=1)
    assert (found.mean_wounds, found.chance("target_shaken")) == pytest.approx((1 / 4, 1 / 8))
    with pytest.raises(SetupError, match="cannot have lost 4"):
        fantasy.odds(*pair, target_lost=4)


def test_the_working_follows_the_dice_stage_by_stage():
    [line] = fantasy.odds(fantasy.unit(weapon="A12, AP(1)"), fantasy.unit("Regeneration", models=12)).working
    assert [(s.stage, s.need, round(s.dice, 9)) for s in line.stages] == [
        ("hit", "4+", 12),
        ("block", "5+", 6),
        ("regenerate", "5+", 4),
    ]
    assert [reason.label for reason in line.reasons] == ["AP(1)", "Regeneration"]


def test_a_fight_that_cannot_end_is_a_draw():
    assert sigmar.odds(sigmar.unit(weapons=[]), sigmar.unit(weapons=[]), to_the_finish=True).chance(
        "draw"
    ) == pytest.approx(1)


def test_the_grid_prices_each_attack():
    [cell] = survey(
        fantasy.army(fantasy.unit(points=50)), fantasy.army(fantasy.unit(models=2, points=80)), Question()
    ).cells
    assert (cell.wounds_per_100, cell.points_per_100) == pytest.approx((0.5, 20))


def test_the_largest_query_sums_to_one_and_a_larger_is_refused():
    horde = fantasy.unit(models=2000)
    assert sum(fantasy.odds(fantasy.unit(models=50, weapon="A100, Rending"), horde).wounds) == pytest.approx(
        1, abs=1e-11
    )
    with pytest.raises(SetupError, match="5,000"):
        fantasy.odds(fantasy.unit(models=51, weapon="A100"), horde)
    with pytest.raises(SetupError, match="a whole melee"):
        fantasy.odds(fantasy.unit(), horde, attack="melee")


@pytest.mark.parametrize("fear", [819, 999])
def test_more_fear_than_is_needed_to_win_every_melee_changes_nothing(fear):
    def fight(rating):
        army = read_army(
            f"Few [10] Q4+ D4+ | 100pts\n10x Sword (A1)\n\nMany [40] Q4+ D4+ | 100pts | Fear({rating})\n40x Sword (A1)"
        )
        found = wartable.odds(army.unit("Few"), army.unit("Many"), to_the_finish=True)
        return {outcome.key: outcome.chance for outcome in found.outcomes}

    assert fight(fear) == pytest.approx(fight(50), abs=1e-12)


def test_a_spell_that_needs_level_2_does_not_work_at_level_1():
    wizard = 'name = "Wizard"\nprofile = "Lord"\nspecial = ["Magical(3)"]\nspells = ["Sorcerer\'s Strike"]\n'
    army = read_army(f'rules = "merlin-rouge"\n[[unit]]\n{wizard}'.encode(), "wizard")
    [cell] = survey(army, army, Question(attack="cast")).cells
    assert cell.forecast.levels[1] > 0
    assert cell.works == pytest.approx(sum(cell.forecast.levels[2:]))
