"""Each game's dice, written again with icepool and from the rules alone."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d3, d6

from tests.rulesets.age_of_fantasy import arena as fantasy
from tests.rulesets.age_of_sigmar import arena as sigmar
from tests.rulesets.index_card import arena as card
from tests.rulesets.merlin_rouge import arena as rouge
from tests.rulesets.warlord import arena as warlord

NONE = Die([0])
targets = st.integers(2, 6)


def agrees(chances, die):
    size = max(len(chances), die.max_outcome() + 1)
    padded = [*chances, *[0] * (size - len(chances))]
    assert padded == pytest.approx([float(die.probability(count)) for count in range(size)], abs=1e-12)


def close(chance, exact):
    assert chance == pytest.approx(float(exact), abs=1e-12)


@given(
    models=st.integers(1, 3),
    armour=st.sampled_from([("unarmoured", 3), ("light", 4), ("medium", 5), ("heavy", 6)]),
    trait=st.sampled_from([("", 4), ("Jammy", 3), ("Old", 5)]),
    hero=st.booleans(),
)
def test_an_index_card_melee(models, armour, trait, hero):
    target = card.figure(trait[0], armour=armour[0], **{"type": "hero"} if hero else {})
    found = card.odds(card.figure(models=models), target, attack="melee")
    agrees(found.wounds, (models @ (d6 >= armour[1]).if_else((d6 <= trait[1]).if_else(1, 0), 0)).clip(0, 1 + hero))
    agrees(found.own_kills, models @ (d6 >= 3).if_else((d6 <= 4).if_else(1, 0), 0))


@given(
    models=st.integers(1, 6),
    enemy=st.sampled_from([("Levy", 6), ("Retinue Billmen", 5), ("Men At Arms", 3), ("Spearmen", 5)]),
    poison=st.booleans(),
    invulnerable=st.booleans(),
)
def test_a_merlin_rouge_combat_roll(models, enemy, poison, invulnerable):
    unsaved = d6.map(lambda face: 0 if face >= enemy[1] else 2 if poison and face == 1 else 1)
    casualties = (d6 >= 4).if_else((d6 >= 5).if_else(0, unsaved) if invulnerable else unsaved, 0)
    attacker = rouge.unit("Retinue Billmen", "Poisoned Weapon" * poison, models)
    found = rouge.odds(attacker, rouge.unit(enemy[0], "Invulnerable" * invulnerable, 8))
    agrees(found.wounds, (models @ casualties).clip(0, 8))


@given(
    fighting=st.integers(1, 5),
    armor=st.integers(1, 4),
    shield=st.booleans(),
    crusher=st.booleans(),
    hardy=st.integers(0, 4),
)
def test_a_warlord_creature_s_strikes(fighting, armor, shield, crusher, hardy):
    def fells(against):
        return (d6 <= min(5, fighting + 1)) & (d6 > min(5, against + shield)) & (d6 > hardy)

    falls = fells(armor // 2 if crusher else armor) | fells(armor) | fells(armor)
    target = warlord.figure("Shield" * shield, armor=armor, constitution=hardy)
    agrees(warlord.odds(warlord.creature("Crusher" * crusher, fighting=fighting), target).kills, falls.if_else(1, 0))


@given(
    hit=targets,
    wound=targets,
    save=targets,
    rend=st.integers(-3, 0),
    random=st.booleans(),
    rules=st.sets(
        st.sampled_from(["Reroll Hits(ones)", "Reroll Wounds(failed)", "Extra Hits(1)", "Mortal On Wound(D3)"])
    ),
    ward=st.booleans(),
)
def test_an_age_of_sigmar_strike(hit, wound, save, rend, random, rules, ward):
    to_hit = d6.reroll([1], depth=1) if "Reroll Hits(ones)" in rules else d6
    to_wound = d6.reroll(range(1, wound), depth=1) if "Reroll Wounds(failed)" in rules else d6
    unsaved = (d6 + rend >= save).if_else(0, d3 if random else 2)
    mortal = d3 if "Mortal On Wound(D3)" in rules else NONE
    of_a_hit = to_wound.map(lambda face: unsaved + mortal if face == 6 else unsaved if face >= wound else 0)
    hits = to_hit.map(lambda face: 1 + ("Extra Hits(1)" in rules) if face == 6 else int(face >= hit))
    damage = (2 @ (d3 if random else Die([2]))) @ (hits @ of_a_hit)
    taken = damage @ (d6 < 5).if_else(1, 0) if ward else damage
    arm = sigmar.weapon(
        *sorted(rules), attacks="D3" if random else 2, hit=hit, wound=wound, rend=rend, damage="D3" if random else 2
    )
    found = sigmar.odds(
        sigmar.unit(models=2, weapons=[arm]), sigmar.unit(*["Ward(5)"] * ward, models=3, wounds=3, save=save)
    )
    agrees(found.kills, taken.clip(0, 9) // 3)
    close(found.wasted, taken.mean() - taken.clip(0, 9).mean())


def wounds(attacks, quality=4):
    return attacks @ ((d6 >= quality) & (d6 < 4)).if_else(1, 0)


def fantasy_melee(ours, theirs, strengths, *, counter=False, impact=0, fear=0):
    """From the charger's side: both sides' models left, and the loser with its fate."""

    def charge(left):
        return (wounds(left) + wounds(max(0, left * impact - counter), 2)).clip(0, theirs)

    if counter:
        losses = wounds(theirs).clip(0, ours).map(lambda lost: charge(ours - lost).map(lambda dealt: (lost, dealt)))
    else:
        losses = charge(ours).map(lambda dealt: wounds(theirs - dealt).clip(0, ours).map(lambda lost: (lost, dealt)))

    def judge(lost, dealt):
        left, margin = (ours - lost, theirs - dealt), dealt + fear * (ours - lost) - lost
        if 0 in left:
            return *left, left.index(0), "destroyed"
        if not margin:
            return *left, -1, "holds"
        loser = int(margin > 0)
        fate = "routs" if 2 * left[loser] <= strengths[loser] and strengths[loser] > 1 else "shaken"
        return d6.map(lambda face: (*left, loser, "holds" if face >= 4 else fate))

    return losses.map(judge, star=True)


@given(
    ours=st.integers(1, 5),
    theirs=st.integers(1, 5),
    counter=st.booleans(),
    impact=st.integers(0, 1),
    fear=st.integers(0, 1),
)
def test_an_age_of_fantasy_melee(ours, theirs, counter, impact, fear):
    exact = fantasy_melee(ours, theirs, (ours, theirs), counter=counter, impact=impact, fear=fear)
    charger = fantasy.unit(", ".join(["Impact(1)"] * impact + ["Fear(1)"] * fear), models=ours)
    found = fantasy.odds(charger, fantasy.unit(models=theirs, weapon="A1" + ", Counter" * counter), attack="melee")
    agrees(found.own_kills, ours - exact.marginals[0])
    agrees(found.kills, theirs - exact.marginals[1])
    close(found.chance("attacker_wins"), exact.marginals[2].probability(1))
    for loser, role in enumerate(("attacker", "target")):
        for fate in ("shaken", "routs", "destroyed"):
            close(found.chance(f"{role}_{fate}"), exact.marginals[2:].probability((loser, fate)))


@settings(max_examples=8)
@given(ours=st.integers(1, 3), theirs=st.integers(1, 3))
def test_an_age_of_fantasy_fight_to_the_finish(ours, theirs):
    @cache
    def melee(state):
        mine, yours, charger, winner = state
        if winner >= 0:
            return state
        order = slice(None, None, -1 if charger else 1)

        def after(one, another, loser, fate):
            left = (one, another)[order]
            if fate in ("routs", "destroyed"):
                return *left, 0, 1 - (loser ^ charger)
            return *left, 1 - (loser ^ charger) if fate == "shaken" else 1 - charger, -1

        return fantasy_melee(*(mine, yours)[order], (ours, theirs)[order]).map(after, star=True)

    exact = Die([(ours, theirs, 0, -1)]).map(melee, star=False, repeat="inf")
    found = fantasy.odds(fantasy.unit(models=ours), fantasy.unit(models=theirs), to_the_finish=True)
    agrees(found.kills, theirs - exact.marginals[1])
    close(found.chance("attacker_wins"), exact.marginals[3].probability(0))


@settings(max_examples=12)
@given(ours=st.integers(1, 3), theirs=st.integers(1, 3), slower=st.booleans(), housed=st.booleans())
def test_an_age_of_sigmar_fight_to_the_finish(ours, theirs, slower, housed):
    def blows(models, saved=False):
        return (2 * models) @ ((d6 >= 4) & (d6 >= 4) & (d6 < 6 + (not saved))).if_else(1, 0)

    def tested(before, lost):
        """The models left, and whether they still fight."""
        left = max(0, before - lost)
        if not left or not lost:
            return Die([(left, left > 0)])
        if housed:
            return (2 @ d6).map(lambda roll: (left, roll <= 5 - lost))
        return d6.map(lambda face: max(0, left - max(0, face + lost - 5))).map(lambda rest: (rest, rest > 0))

    @cache
    def combat(state):
        mine, fights, yours, resists = state
        if not (fights and resists):
            return state

        def after(lost):
            dealt = blows(max(0, mine - lost) if slower else mine)
            return dealt.map(
                lambda hurt: tested(mine, lost).map(
                    lambda a: tested(yours, hurt).map(lambda b: (*a, *b), star=False), star=False
                )
            )

        return blows(yours, slower).map(after)

    exact = Die([(ours, True, theirs, True)]).map(combat, star=False, repeat="inf")
    usual = {"bravery": 5, "weapons": [sigmar.weapon(attacks=2)]}
    red, blue = sigmar.unit(models=ours, **usual, **{"save": 6} if slower else {}), sigmar.unit(models=theirs, **usual)
    found = sigmar.odds(red, blue, to_the_finish=True, options={"house-leadership": "on" if housed else "off"})
    agrees(found.kills, theirs - exact.marginals[2])
    close(found.chance("attacker_wins"), exact.marginals[1::2].probability((True, False)))
