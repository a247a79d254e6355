"""Conditions on terrain, range and keywords, and changes to morale, in every game."""

import pytest

from tests.packs.staging import CARD, FANTASY, GAMES, ROUGE, WARLORD, rule
from tests.staging import Run, box
from wartable import PackError, SetupError
from wartable.packs import ruleset_of
from wartable.rulesets.warlord import morale, shooting
from wartable.rulesets.warlord.units import kit

EVERY_GAME = pytest.mark.parametrize("game", GAMES, ids=str)
CURSED = '[[rule]]\nname = "Cursed"\nkeyword = true\n'
# They have no traits, so they give no cover.
UNDER_THE_ARCHER = box(8, 16, 12, 20, kind="wood")
UNDER_THE_TARGET = box(8, 8, 12, 12, kind="wood")
A_HILL = box(8, 8, 12, 20, kind="hill")


def archer(game, *special):
    return game.bow | {"special": [*game.bow.get("special", ()), *special]}


def shoot(game, effect, dice, *, terrain=(), ours=("Knack",), theirs=()):
    """From about 7 in."""
    pack = game.pack(rule(effect), CURSED)
    state = game.table(pack, [(archer(game, *ours), 10, 18)], [({"special": list(theirs)}, 10, 10)], terrain)
    return Run(state, game.shot, dice=dice, volley="nearest")


@EVERY_GAME
@pytest.mark.parametrize(
    ("condition", "met", "unmet", "needs"),
    [
        ("in a wood", {"terrain": [UNDER_THE_ARCHER]}, {"terrain": [UNDER_THE_TARGET, A_HILL]}, "to be in a wood"),
        ("not on a hill", {}, {"terrain": [A_HILL]}, "not to be on a hill"),
        ("enemy-in(wood)", {"terrain": [UNDER_THE_TARGET]}, {"terrain": [UNDER_THE_ARCHER]}, "an enemy in a wood"),
        ("against Cursed", {"theirs": ["Cursed"]}, {"ours": ["Knack", "Cursed"]}, "an enemy with Cursed"),
        ("is(Cursed)", {"ours": ["Knack", "Cursed"]}, {"theirs": ["Cursed"]}, "to have Cursed"),
    ],
)
def test_a_condition_decides_a_shot_and_the_log_says_how(game, condition, met, unmet, needs):
    effect = f"if {condition}: to-hit +1"
    hit = shoot(game, effect, [game.near_miss, *game.rest], **met)
    assert not hit.models(1)
    assert "Knack: +1 to hit" in hit.log
    missed = shoot(game, effect, [game.near_miss], **unmet)
    assert missed.models(1)
    assert f"Knack: needs {needs}" in missed.log


@EVERY_GAME
@pytest.mark.parametrize(("met", "unmet"), [("within(9)", "within(6)"), ("from over 6", "from over 9")])
def test_a_shots_length_decides_it(game, met, unmet):
    assert not shoot(game, f"if {met}: to-hit +1", [game.near_miss, *game.rest]).models(1)
    missed = shoot(game, f"if {unmet}: to-hit +1", [game.near_miss])
    assert f"{unmet.strip(')')[-1]} in" in missed.log.partition("Knack: needs")[2]


@EVERY_GAME
def test_a_defence_goes_by_where_its_bearer_stands_and_who_attacks(game):
    attacked = "being-hurt" if game is FANTASY else "being-hit"
    effect = f"if {attacked} and in(wood) and against(Cursed): to-hit +1"
    sides = {"ours": ["Cursed"], "theirs": ["Knack"]}
    assert not shoot(game, effect, [game.near_miss, *game.rest], terrain=[UNDER_THE_TARGET], **sides).models(1)
    assert shoot(game, effect, [game.near_miss], terrain=[UNDER_THE_ARCHER], **sides).models(1)
    assert shoot(game, effect, [game.near_miss], terrain=[UNDER_THE_TARGET], ours=[], theirs=["Knack"]).models(1)


@EVERY_GAME
@pytest.mark.parametrize(
    ("condition", "met", "unmet"),
    [
        ("in(wood)", {"attacker_in": "wood"}, {"attacker_in": "hill", "target_in": "wood"}),
        ("enemy-in(wood)", {"target_in": "wood"}, {"attacker_in": "wood"}),
        ("within(9)", {"distance": 9}, {"distance": 9.5}),
        ("from-over(9)", {"distance": 9.5}, {"distance": 9}),
    ],
)
def test_the_odds_follow_the_same_conditions(game, condition, met, unmet):
    def wounds(effect, **situation):
        return game.odds(game.pack(rule(effect)), archer(game, "Knack"), {}, **situation).mean_wounds

    effect = f"if {condition}: to-hit +1"
    assert wounds(effect, **met) == pytest.approx(wounds("to-hit +1", **met))
    assert wounds(effect, **unmet) == pytest.approx(wounds("to-hit +0", **unmet))


@pytest.mark.parametrize(
    ("game", "keyword", "target"),
    [
        (FANTASY, "Tough", {"special": ["Tough(3)"]}),
        (CARD, "Mounted", {"mounted": True}),
        (ROUGE, "Cavalry", {"profile": "Light cavalry"}),
        (WARLORD, "Creature", {"type": "creature", "constitution": 2}),
        (WARLORD, "Wizard", {"special": ["Wizard(Intermediate)"]}),
    ],
)
def test_a_profile_or_any_special_rule_gives_a_keyword(game, keyword, target):
    pack = game.pack(rule(f"if against({keyword}): to-hit +1"))

    def gain(enemy):
        return game.odds(pack, archer(game, "Knack"), enemy).mean_wounds - game.odds(pack, game.bow, enemy).mean_wounds

    assert gain(target) > 0
    assert gain({}) == 0


@EVERY_GAME
def test_morale_can_turn_on_terrain(game):
    pack = game.pack(rule(f"if in(wood): {game.morale} +2"))
    inside, outside = (
        game.odds(pack, {}, {"special": ["Knack"]}, attack="morale", target_in=ground) for ground in ("wood", "")
    )
    assert inside.outcomes[-1].chance < outside.outcomes[-1].chance


def test_a_warlord_figure_checks_with_its_changed_morale():
    pack = WARLORD.pack(rule("if in(wood): to-morale +2"))
    state = WARLORD.table(pack, [({"special": ["Knack"]}, 10, 18)], [({}, 10, 10)], [UNDER_THE_ARCHER])
    state.mark_unit(0, **{morale.marks.SAW_A_FALL.name: 1})
    run = Run(state, morale.CheckMorale(), dice=[4])
    assert "stood firm" in run.log
    assert "Knack: +2 to morale" in run.log


@pytest.mark.parametrize(
    ("condition", "terrain", "breathes"),
    [("in(wood)", [UNDER_THE_ARCHER], True), ("in(wood)", [], False), ("shooting", [], True), ("charged", [], False)],
)
@pytest.mark.parametrize("breath", ["breath-kills", "breath-frightens"])
def test_a_condition_on_a_breath_is_tested(breath, condition, terrain, breathes):
    pack = WARLORD.pack(rule(f"if {condition}: {breath}"))
    beast = {"type": "creature", "constitution": 2, "special": ["Knack"]}
    state = WARLORD.table(pack, [(beast, 10, 18)], [({}, 10, 14)], terrain)
    assert bool(shooting.breaths_of(kit(state, 0))) == breathes
    assert bool(Run(state, shooting.Missiles(), power="none").asked("power")) == breathes
    odds = WARLORD.odds(pack, beast, {}, attack="shoot", distance=3, attacker_in="wood" if terrain else "")
    assert (odds.mean_wounds + odds.chance("target_routs") > 0) == breathes
    assert any("never changes" in each for each in WARLORD.army(pack, beast).notices) == (condition == "charged")


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ("if in(wod): to-hit +1", "no terrain called wod to stand in: did you mean wood"),
        ("if in covr: to-hit +1", "no condition called in covr: did you mean in-cover"),
        ("if against(Cursd): to-hit +1", "no keyword called cursd.*keyword = true.*Cursed"),
        ("if against(Cursed): move +1", r"move cannot depend on against\(Cursed\). These can: to-hit"),
        ("if in(wood): wounds = 3", r"wounds cannot depend on in\(wood\)"),
        ("if within(6): to-morale +1", r"to-morale cannot depend on within\(6\)"),
    ],
)
def test_a_condition_that_could_not_work_is_refused(effect, message):
    with pytest.raises(PackError, match=message):
        FANTASY.pack(rule(effect), CURSED)


def test_only_if_takes_the_same_conditions():
    pack = FANTASY.pack('[[rule]]\nname = "Shy"\nlike = "Stealth"\nonly_if = "in a wood"')
    assert ruleset_of(FANTASY.army(pack, {})).rule("Shy").text.startswith("Only when in a wood: ")
    with pytest.raises(PackError, match="cannot depend on"):
        FANTASY.pack('[[rule]]\nname = "Tough"\nonly_if = "in a wood"')


def test_the_odds_refuse_unknown_terrain():
    with pytest.raises(SetupError, match="did you mean wood"):
        FANTASY.odds(FANTASY.pack(), {}, {}, target_in="wod")


def test_a_keyword_is_free_and_is_not_a_trait():
    for game in (ROUGE, WARLORD):
        pack = game.pack(CURSED)
        assert game.army(pack, {"special": ["Cursed"]}).points == game.army(pack, {}).points
    force = CARD.army(CARD.pack(CURSED), {"special": ["Cursed"]})
    assert not ruleset_of(force).problems(ruleset_of(force), force, {})


def test_warlord_has_a_cost_for_each_statistic():
    costs = "fighting = 3\narmor = 5\nmissile = 7\nstrong-missile = 11\nmorale = 1\nconstitution = 4"
    hero = {"type": "hero", "constitution": 2, "missile": 3, "special": ["Bow"]}
    strong, weak = WARLORD.army(WARLORD.pack(f"[numbers.point-costs]\n{costs}"), hero, hero | {"missile": 2}).units
    items = {"Fighting 3": 9, "Armor 2": 10, "Missile 3": 33, "Morale 3": 3, "Constitution 2": 8, "Hero": 10}
    assert (dict(strong.resolved), strong.points) == (items, 73)
    assert dict(weak.resolved)["Missile 2"] == 14
