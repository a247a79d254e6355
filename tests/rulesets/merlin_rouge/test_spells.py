import math

import pytest

from tests.rulesets.merlin_rouge.arena import facing, odds, resolve, table, unit
from tests.staging import Run, at
from wartable.engine.answers import Aimed, Moved
from wartable.rulesets.merlin_rouge import engagement
from wartable.rulesets.merlin_rouge.activation import ActivateNext, BeginActivation
from wartable.rulesets.merlin_rouge.charging import Charge, charges
from wartable.rulesets.merlin_rouge.fighters import fighter
from wartable.rulesets.merlin_rouge.melee import Combat
from wartable.rulesets.merlin_rouge.morale import morale_of
from wartable.rulesets.merlin_rouge.phases import BeginPhase, MoveUnit, Phase, deeds
from wartable.rulesets.merlin_rouge.shooting import Shoot, shots
from wartable.rulesets.merlin_rouge.spells.casting import CastSpells
from wartable.rulesets.merlin_rouge.turn import EndTurn, StartTurn
from wartable.rulesets.merlin_rouge.units import troop

LEVY, BILLMAN, ARCHER = unit("Levy", models=8), unit("Retinue Billmen"), unit("Retinue Archers")


def wizard(*spells, kind="Magical(6)"):
    return unit("Solo", kind, spells=spells)


WIZARD = (wizard(), 20, 25)


def with_dice(state):
    for figure in state.figures:
        state.mark_figure(figure.id, dice=6)
    return state


def melee(ours=BILLMAN, theirs=BILLMAN):
    """Red's wizard is unit 0; its fighter, unit 1, is in Combat with unit 2."""
    return table([WIZARD, (ours, 20, 16)], [(theirs, 20, 15)])


def apart(theirs, ours=None):
    """The enemy is 9 in from the wizard."""
    return table([WIZARD, *([(ours, 30, 25)] if ours else [])], [(theirs, 20, 15)])


CASTING_TABLE = {
    1: ([66.7, 33.3, 0, 0], [83.3, 16.7, 0, 0]),
    2: ([55.6, 33.3, 11.1, 0], [75, 22.2, 2.8, 0]),
    3: ([49.1, 30.6, 16.7, 3.7], [70.4, 23.6, 5.6, 0.5]),
    4: ([44.4, 27.8, 19.1, 8.6], [67.5, 23.5, 7.7, 1.3]),
    5: ([40.8, 25.3, 20.1, 13.8], [65.6, 22.8, 9.3, 2.4]),
    6: ([37.8, 23.2, 20.2, 18.8], [64.2, 21.9, 10.3, 3.6]),
}


@pytest.mark.parametrize("dice", CASTING_TABLE)
def test_the_casting_table(dice):
    for kind, expected in zip(("Necromancer", "Magical"), CASTING_TABLE[dice], strict=True):
        levels = odds(wizard("Crush Soul", kind=f"{kind}({dice})"), LEVY, attack="cast").levels
        assert [100 * chance for chance in levels] == pytest.approx(expected, abs=0.051)


def test_three_dice_exactly_and_the_wounds_that_follow():
    found = odds(wizard("Sorcerer's Strike", kind="Magical(3)"), LEVY, attack="cast")
    assert found.levels == pytest.approx((53 / 108, 11 / 36, 1 / 6, 1 / 27))
    assert found.mean_wounds == pytest.approx(1 / 6 * 2 * 5 / 6 + 1 / 27 * 3.5)


@pytest.mark.parametrize(
    ("option", "dice", "level"),
    [("before-cap", [1, 1, 5], 0), ("before-cap", [5, 5, 6, 6, 1], 3), ("after-cap", [5, 5, 6, 6, 1], 2)],
)
def test_ones_cancel_successes(option, dice, level):
    state = with_dice(facing(wizard("Blind"), LEVY, 9, options={"cancel-ones": option}))
    assert f"level {level}" in Run(state, CastSpells(0), dice=dice, spell_dice=f"dice-{len(dice)}").log


def test_dice_are_shared_between_spells_each_tried_once():
    state = with_dice(facing(wizard("Blind", "Storm", "Hammer of the Gods"), LEVY, 9))
    casting = Run(state, CastSpells(0), dice=[2] * 6, spell_dice=["dice-4", "dice-2"])
    assert casting.offered("spell", 1) == ["cast-Storm", "none"]


def test_spells_reach_sixteen_inches_and_a_caster_in_contact_has_only_blast():
    assert not Run(with_dice(facing(wizard("Crush Soul"), LEVY, 16.1)), CastSpells(0)).prompts
    assert Run(with_dice(facing(wizard("Blind", "Blast"), LEVY, 0)), CastSpells(0), spell="none").offered("spell") == [
        "cast-Blast",
        "none",
    ]


def test_a_caster_casts_only_if_he_activates():
    assert not Run(with_dice(facing(wizard("Blind"), LEVY, 9)), ActivateNext("red"), dice=[1, 1]).prompts


@pytest.mark.parametrize(("dice", "stopped"), [([5, 6, 2], True), ([5, 6, 1], False)])
def test_dispell_interrupts_from_the_same_pool(dice, stopped):
    state = with_dice(facing(wizard("Blind"), wizard("Dispell", kind="Druid(6)"), 9))
    run = Run(state, CastSpells(0), dice=[5, *dice], spell_dice="dice-1", dispell="dice-3")
    assert (run.asked("dispell")[0].side, state.figures[1].marks["dice"], not state.affairs.lasting) == (
        "blue",
        3,
        stopped,
    )


@pytest.mark.parametrize("level", [2, 3])
def test_blast_hits_every_enemy_in_the_combat_and_is_no_weapon_rule(level):
    state = table([(wizard(), 20, 16)], [(LEVY, 20, 15), (LEVY, 20, 17), (LEVY, 20, 25)])
    blast = resolve(state, "Blast", level, 0, [2, 1, 1, 3, 1, 1, 6])
    assert [blast.wounds_lost(each) for each in (1, 2, 3)] == [2, 2, 0]
    assert not state.ruleset.rule("Blast").rated


@pytest.mark.parametrize(("level", "then", "combat"), [(1, "4+", "5+"), (2, "5+", "6"), (3, "5+", "6")])
def test_blind(level, then, combat):
    state = apart(ARCHER)
    resolve(state, "Blind", level, 1)
    assert Run(state, Shoot(1, 0), dice=[6, 1]).needs("after a 6, hit") == [then]
    state = melee(theirs=ARCHER)
    resolve(state, "Blind", level, 2)
    assert Run(state, Combat("red"), dice=[1, 1]).needs("hit")[1] == combat


def test_blinding_confusion_turns_a_units_rules_on_itself():
    confusion = resolve(apart(unit("Retinue Billmen", "Executioner", 3)), "Blinding Confusion", 3, 1, [6, 4, 1, 5, 5])
    assert confusion.wounds_lost(1) == 1


@pytest.mark.parametrize("level", [2, 3])
def test_bloodlust_follows_master_combatant(level):
    state = melee(unit("Retinue Billmen", "Master Combatant"))
    resolve(state, "Bloodlust", level, 1)
    assert Run(state, Combat("red"), dice=[1, 1, 4, 1, 1]).models(2) == 0


def test_control_hands_the_move_to_the_caster_and_spoils_combat():
    state = apart(BILLMAN)
    resolve(state, "Control", 3, 1)
    moved = Run(state, BeginPhase("blue", "Move"), control=lambda prompt: prompt.plan(at(0, -9)))
    assert ([prompt.side for prompt in moved.prompts], state.figures[1].at) == (["red"], at(20, 9))
    state = melee()
    resolve(state, "Control", 3, 2)
    assert not Run(state, BeginPhase("blue", "Move"), until=Phase).prompts
    assert Run(state, Combat("red"), dice=[1, 1]).needs("hit") == ["4+", "6"]


@pytest.mark.parametrize(
    ("level", "dice", "lost"), [(1, [4], 1), (1, [3], 0), (2, [4, 4, 3], 1), (3, [4, 4, 5, 6, 1], 3)]
)
def test_crush_soul(level, dice, lost):
    assert resolve(apart(LEVY), "Crush Soul", level, 1, dice).wounds_lost(1) == lost


def test_crush_soul_always_kills_on_a_six():
    assert resolve(apart(unit("Lord")), "Crush Soul", 1, 1, [6]).wounds_lost(1) == 1


@pytest.mark.parametrize(
    ("level", "dice", "choice", "morale"),
    [(1, [], None, 4), (2, [5], None, 6), (3, [3], "morale", 5), (3, [], "fearless", 3)],
)
def test_embolden_lasts_until_its_players_next_activation(level, dice, choice, morale):
    state = apart(BILLMAN, LEVY)
    resolve(state, "Embolden", level, 1, dice, step_down=choice)
    Run(state, EndTurn(), until=StartTurn)
    Run(state, BeginActivation("blue"), until=ActivateNext)
    assert morale_of(fighter(state, 1)).value == morale
    assert (state.ruleset.rule("Fearless") in troop(state, 1).body.rules) == (choice == "fearless")
    Run(state, BeginActivation("red"), until=ActivateNext)
    assert not state.affairs.lasting


@pytest.mark.parametrize(("level", "dice"), [(2, [1, 1]), (2, [2]), (3, [2, 2]), (3, [3])])
def test_enrage_rolls_low_dice_again_once(level, dice):
    state = melee()
    resolve(state, "Enrage", level, 1)
    assert len(Run(state, Combat("red"), dice=[*dice, 1]).needs("try again")) == len(dice) - 1


def test_the_hammer_throws_a_unit_into_another():
    state = table([WIZARD], [(unit("Levy", models=4), 20, 15), (LEVY, 18, 10)])
    hammer = resolve(
        state,
        "Hammer of the Gods",
        3,
        1,
        [3, 4, 4, 6, 2, 1, 1],
        throw=lambda p: Aimed(*[(p.start[0], 0)] * 2),
    )
    assert (hammer.wounds_lost(1), hammer.wounds_lost(2), state.gaps(1)[2]) == (2, 2, 1000)


def test_the_hammer_scatters_and_stops_short_of_the_edge():
    state = table([WIZARD], [(unit("Lord"), 44, 15)])
    resolve(state, "Hammer of the Gods", 3, 1, [1, 6, 6, 2, 1])
    assert state.figures[1].at == pytest.approx(at(46.5, 15), abs=260)


@pytest.mark.parametrize(("level", "combat"), [(1, "5+"), (2, "5+"), (3, "6")])
def test_petrify_leaves_only_the_charge(level, combat):
    state = apart(ARCHER)
    resolve(state, "Petrify", level, 1)
    assert [bool(deeds(state, 1, phase)) for phase in ("Move", "Shoot", "Charge")] == [False, False, True]
    assert Run(state, Charge(1, 0), Combat("blue"), dice=[6, 6, 1, 1, 1]).needs("hit")[0] == combat
    Run(state, EndTurn(), until=StartTurn)
    assert not state.affairs.lasting


@pytest.mark.parametrize(("level", "within", "moves"), [(1, 4, False), (2, 8, True), (3, 18, True)])
def test_portal(level, within, moves):
    state = apart(BILLMAN, BILLMAN)
    portal = resolve(state, "Portal", level, 1, portal=lambda prompt: prompt.plan(at(20, 24.9 + within)))
    assert portal.prompts[0].inside.radius == 500 + 1000 * within
    assert math.dist(state.figures[1].at, at(20, 25)) == pytest.approx(1000 * within, abs=200)
    assert bool(deeds(state, 1, "Move")) == moves


@pytest.mark.parametrize(
    ("level", "saves", "again"), [(1, ["4+", "5+"], 0), (2, ["4+", "4+"], 0), (3, ["4+", "4+"], 1)]
)
def test_protect(level, saves, again):
    state = table([WIZARD, (unit("Solo"), 20, 16)], [(BILLMAN, 20, 15), (ARCHER, 30, 16)])
    resolve(state, "Protect", level, 1)
    run = Run(state, Shoot(3, 1), Combat("blue"), dice=[4, 6, 4, 2, *[6] * again, 1, 1])
    assert (run.needs("save"), run.wounds_lost(1)) == (saves, 1 - again)


@pytest.mark.parametrize(("level", "risen", "within"), [(2, 1, 8), (3, 2, 10)])
def test_raise_undead(level, risen, within):
    state = table(
        [WIZARD, unit("Retinue Archers", "Undead"), unit("Levy", "Summonable"), unit("Levy", "Ambush")],
        [(BILLMAN, 20, 15)],
    )
    raising = resolve(state, "Raise Undead", level, 0, **{"raise": lambda prompt: prompt.plan(at(22, 20))})
    assert [state.status(each) for each in (1, 2, 3)].count("table") == risen
    assert raising.asked("raise")[0].inside.radius == 500 + 1000 * within
    assert [bool(deeds(state, 1, phase)) for phase in ("Move", "Shoot", "Charge")] == [False, False, True]


@pytest.mark.parametrize(("level", "dice", "lost"), [(2, [3, 6, 1], 1), (3, [5], 5)])
def test_sorcerers_strike(level, dice, lost):
    assert resolve(apart(LEVY), "Sorcerer's Strike", level, 1, dice).wounds_lost(1) == lost


@pytest.mark.parametrize(("level", "dice", "turns"), [(1, [], 1), (2, [], 1), (3, [4], 2)])
def test_a_storm_starts_next_turn_and_lasts(level, dice, turns):
    state, needs = apart(ARCHER), []
    resolve(state, "Storm", level, 0, dice)
    for turn in range(2, 6):
        state.update(turn=turn)
        needs += Run(state, Shoot(1, 0), dice=[1]).needs("hit")
    assert needs == ["4+", *["6"] * turns, *["4+"] * (3 - turns)]


@pytest.mark.parametrize(("level", "free"), [(1, True), (2, False), (3, False)])
def test_terrify(level, free):
    state = apart(ARCHER)
    resolve(state, "Terrify", level, 1)
    [move] = Run(state, MoveUnit(1)).prompts
    assert (move.reach, move.asides, bool(shots(state, 1, fire=False)), bool(charges(state, 1))) == (
        3000,
        [],
        free,
        free,
    )


def test_the_terrified_reckless_charge_half_as_far():
    state = apart(unit("Levy", "Reckless"))
    resolve(state, "Terrify", 2, 1)
    assert "rolling 6 in: not enough" in Run(state, *charges(state, 1), dice=[6, 6, 1]).log


@pytest.mark.parametrize(("level", "dice", "lost"), [(2, [3, 4], 0), (2, [3, 3, 4], 4), (3, [3, 3, 2], 2)])
def test_terror_mortis_frightens_even_the_fearless(level, dice, lost):
    assert resolve(apart(unit("Levy", "Fearless", 8)), "Terror Mortis", level, 1, dice).wounds_lost(1) == lost


@pytest.mark.parametrize("level", [2, 3])
def test_unrelenting_fury_is_one_d6_for_the_whole_unit(level):
    state = melee(unit("Captain", joins="Levy") + unit("Levy", models=2))
    resolve(state, "Unrelenting Fury", level, 1)
    fight = Run(state, Combat("red"), dice=[1, 1, 3, *[1] * 5, 1])
    assert [len(h.faces) for line in fight.lines for h in line.dice if h.stage == "hit"] == [2, 5, 1]


@pytest.mark.parametrize("level", [2, 3])
def test_a_wall_of_flames_stops_even_flyers_but_not_arrows(level):
    state = apart(unit("Retinue Archers", "Flying"))
    [prompt] = resolve(state, "Wall of Flames", level, 0, [5, 5], wall=Aimed(at(15, 18), at(30, 18))).prompts
    assert "stand on" in prompt.check(Aimed(at(20, 15), at(20, 15))).text
    assert "out of the caster's range" in prompt.check(Aimed(at(30, 25), at(40, 25))).text
    assert "wall of flames" in Run(state, MoveUnit(1)).prompts[0].check(Moved(((at(20, 20),),))).text
    assert shots(state, 1, fire=False)
    Run(state, BeginActivation("red"), until=ActivateNext)
    assert not state.ground.pieces


@pytest.mark.parametrize(
    ("level", "target", "dice", "far"), [(1, 1, [6], 3), (1, 2, [], 0), (2, 2, [3], 2), (3, 2, [5], 5)]
)
def test_winds_of_change(level, target, dice, far):
    state = apart(BILLMAN, BILLMAN)
    start = state.figures[target].at
    winds = resolve(state, "Winds of Change", level, target, dice, winds=lambda prompt: prompt.plan(at(9, 0)))
    assert state.figures[target].at[0] - start[0] == 1000 * far
    assert all(prompt.side == "red" for prompt in winds.prompts)


def test_only_the_strongest_wind_moves_a_unit_out_of_combat_or_into_it():
    state = melee()
    resolve(state, "Winds of Change", 2, 1, [6], winds=lambda prompt: prompt.plan(at(0, 3)))
    assert (state.gaps(1)[2], engagement.foes(state, 1)) == (0, [2])
    resolve(state, "Winds of Change", 3, 1, [4], winds=lambda prompt: prompt.plan(at(0, 4)))
    assert not engagement.foes(state, 1)
    resolve(state, "Winds of Change", 3, 1, [4], winds=lambda prompt: prompt.plan(at(0, -4)))
    assert engagement.foes(state, 1) == [2]
