"""The tactician's judgement: what a figure is worth, and when each spell and ability is called for."""

import pytest
from msgspec.structs import replace

from tests.rulesets.warlord.arena import creature, facing, figure, hero, table, warband, warband_move, wizard
from tests.staging import Run, at, box
from wartable.armies.loading import bundled_army
from wartable.battles.opening import opening_state
from wartable.bots import tactician
from wartable.dice.sources import SeededDice
from wartable.engine.play import Play
from wartable.engine.records import GONE
from wartable.engine.state import State
from wartable.geometry.shapes import distance
from wartable.rulesets.warlord import contact, marks
from wartable.rulesets.warlord.melee import Melee
from wartable.rulesets.warlord.movement import MoveFigures
from wartable.rulesets.warlord.shooting import Missiles
from wartable.rulesets.warlord.spells.casting import OfferMagic, spells_of
from wartable.rulesets.warlord.tactics.evaluation import strength

GRAVEYARD = box(34, 28, 40, 33, "graveyard")
HOUSE = box(26, 16, 34, 22, "indoors")


def played(state, *steps, turns=None):
    """The log of two tacticians' play, through the steps or else so many `turns` of the battle."""
    state.agenda = list(reversed(steps)) or state.agenda
    dice = SeededDice(1)
    lines = []
    while state.agenda and (turns is None or state.affairs.turn <= turns):
        play = Play(state, dice, {"red": tactician, "blue": tactician})
        play.run_step()
        lines += [event.line() for event in play.events]
    return "\n".join(map(str, lines))


def magic_used(state, timing="movement"):
    (prompt,) = Run(state, OfferMagic("red", timing), spell="none").asked("spell")
    return tactician(state, prompt, None).answer.key


def three(profile, y):
    return [(profile, x, y) for x in (29, 30, 31)]


def worth_of(profile):
    return strength(facing(profile, figure(), 20), 0)


@pytest.mark.parametrize(
    ("plain", "better"),
    [
        *((figure(), figure(**{value: 5})) for value in ("fighting", "armor", "morale")),
        *(
            (figure(), figure(rule))
            for rule in ("Shield", "Long Reach", "Horse", "Flying", "Frightening Aspect", "Leader")
        ),
        (figure("Horse"), figure("Warhorse")),
        (figure(missile=2), figure("Bow", missile=2)),
        (hero(), hero(constitution=4)),
        (hero("Horse"), hero("Ferocious Mount(3)")),
        *(
            (creature(), creature(rule))
            for rule in ("Crusher", "Lightning", "Mind Control", "Breath(Fire)", "Breath(Gas)")
        ),
        (wizard("Aura of Fear"), wizard("Aura of Fear", level="Advanced")),
    ],
    ids=lambda profile: " ".join(profile.split()[4:]).replace('"', "")[-30:],
)
def test_a_figure_that_can_do_more_is_worth_more(plain, better):
    assert worth_of(better) > worth_of(plain)


def test_a_routed_figure_is_worth_less_and_a_fallen_one_nothing():
    state = facing(figure(), figure(), 20)
    marks.ROUTED.set(state, 0, to=1)
    assert 0 < strength(state, 0) < strength(state, 1)
    state.withdraw([0], GONE)
    assert strength(state, 0) == 0


@pytest.mark.parametrize("scenario", [None, "the-last-redoubt"])
def test_prices_do_not_change_its_play(scenario):
    usual = opening_state(bundled_army("sky-court"), bundled_army("grave-wardens"), scenario, seed=1)
    armies = {
        side: replace(army, units=tuple(replace(unit, points=500 - unit.points) for unit in army.units))
        for side, army in usual.setup.armies.items()
    }
    repriced = State(usual.ruleset, replace(usual.setup, armies=armies), usual.snapshot(), list(usual.agenda))
    log = played(usual, turns=3)
    assert "shot at" in log
    assert played(repriced, turns=3) == log


CALLED_FOR = {
    "Aura of Fear": ([], three(figure(morale=2), 16)),
    "Phantasmal Vines": ([], three(hero(), 16)),
    "Evoke Storms": ([], three(figure("Bow", missile=3), 14)),
    "Mind Control": ([], [(creature(morale=3), 30, 16)]),
    "Summon Undead": ([], three(hero(), 5)),
    "Teleportation": ([], [(creature(), 30, 26)]),
    "Wizard's Duel": ([], [(wizard("Aura of Fear"), 30, 16)]),
    "Evoke Fortitude": (three(figure(), 36), [(figure(), 30, 5)]),
}
"""The wizard's friends, who are routed, and his enemies."""


@pytest.mark.parametrize("spell", spells_of(facing(figure(), figure()).ruleset))
def test_it_casts_each_spell_where_that_is_called_for(spell):
    friends, enemies = CALLED_FOR[spell]
    state = table([(wizard(spell), 30, 30), *friends], enemies, terrain=[GRAVEYARD])
    for friend in range(len(friends)):
        marks.ROUTED.set(state, 1 + friend, to=1)
    assert magic_used(state, "rally" if friends else "movement") == f"cast-{spell}"


@pytest.mark.parametrize(
    ("spell", "enemy"),
    [
        ("Summon Undead", figure()),
        ("Teleportation", figure()),
        ("Wizard's Duel", wizard("Aura of Fear", level="Advanced", armor=5, constitution=4)),
    ],
    ids=["a gamble while ahead", "no danger", "a better rival"],
)
def test_it_keeps_a_spell_that_would_lose_more_than_it_gains(spell, enemy):
    assert magic_used(facing(wizard(spell), enemy, 14, terrain=[GRAVEYARD])) == "none"


def test_a_wizard_keeps_his_one_spell_for_friends_who_need_rallying():
    state = table([(wizard("Aura of Fear", "Evoke Fortitude"), 30, 30), *three(hero(), 36)], [(figure(), 30, 16)])
    assert magic_used(state) == "cast-Aura of Fear"
    for friend in (1, 2, 3):
        marks.ROUTED.set(state, friend, to=1)
    assert magic_used(state) == "none"


@pytest.mark.parametrize(
    ("spell", "lure"), [("Summon Undead", (6, 30)), ("Wizard's Duel", (8, 22))], ids=["graveyard", "rival"]
)
def test_a_wizard_walks_into_range_of_what_he_has_a_spell_for(spell, lure):
    enemies = [(hero(), 34, 15), (wizard("Aura of Fear", level="Novice"), 8, 22)]
    state = table([(wizard(spell, level="Advanced"), 30, 30)], enemies, terrain=[box(3, 27, 9, 33, "graveyard")])
    played(state, MoveFigures("red"))
    assert distance(state.figures[0].at, at(*lure)) < 18_000


def test_a_wizard_teleports_to_ground_that_he_cannot_walk_to_in_time():
    state = opening_state(warband(wizard("Teleportation", level="Advanced")), warband(figure()), "haunted-chapel")
    played(state, turns=0)
    state.place([0, 1], [at(2, 46), at(46, 2)])
    assert magic_used(state) == "none"
    state.update(turn=12)
    assert magic_used(state) == "cast-Teleportation"
    (prompt,) = Run(state, OfferMagic("red", "movement"), spell="cast-Teleportation", dice=[1, 1]).asked("teleport")
    state.place([0], [at(2, 46)])
    assert distance(tactician(state, prompt, None).answer.points[0], at(24, 24)) < 2_000


@pytest.mark.parametrize(
    ("own", "gap", "told"),
    [
        pytest.param(creature("Lightning"), 13, "threw lightning", id="Lightning"),
        pytest.param(creature("Mind Control"), 13, "the mind of", id="Mind Control"),
        *(pytest.param(creature(f"Breath({kind})"), 11, "breathed on 1", id=kind) for kind in ("Fire", "Ice", "Gas")),
        pytest.param(creature("Crusher"), 5, "Crusher", id="Crusher"),
        pytest.param(creature("Flying"), 20, "took off", id="Flying"),
        pytest.param(creature(missile=3), 5, "Beast struck at", id="a giant charges"),
        pytest.param(hero("Winged Mount"), 20, "took off", id="Winged Mount"),
        pytest.param(hero("Ferocious Mount(3)"), 12, "Ferocious Mount", id="Ferocious Mount"),
        pytest.param(figure("Frightening Mount"), 12, "Frightening Mount", id="Frightening Mount"),
        pytest.param(figure("Frightening Aspect"), 5, "Frightening Aspect", id="Frightening Aspect"),
        pytest.param(figure("Warhorse"), 12, "Warhorse: +1 to hit", id="Warhorse"),
        pytest.param(figure("Long Reach"), 5, "Long Reach: strikes first", id="Long Reach"),
        pytest.param(figure("Thrown", missile=2), 9, "shot at", id="Thrown"),
        pytest.param(figure("Bow", missile=2), 17, "shot at", id="Bow"),
        pytest.param(figure("Crossbow", missile=2), 23, "shot at", id="Crossbow"),
        pytest.param(figure("Flying, Bow", missile=2), 6, "took off", id="a winged archer in danger"),
        pytest.param(figure("Flying, Bow", missile=2), 15, "shot at", id="a winged archer out of it"),
    ],
)
def test_it_uses_each_ability_where_that_is_called_for(own, gap, told):
    state = facing(own, figure("Leader", morale=5), gap)
    assert told in played(state, OfferMagic("red", "movement"), MoveFigures("red"), Missiles(), Melee())


def test_a_creature_jumps_a_wall_to_charge():
    state = facing(creature("Jump"), figure(), 9, terrain=[box(10, 26, 46, 26.5, "obstacle", height=2)])
    assert "Jump" in played(state, MoveFigures("red"))


def test_a_flyer_lands_to_go_indoors_on_foot():
    state = table([(figure("Flying"), 30, 28)], [(figure(), 30, 17)], terrain=[HOUSE])
    state.pose(0, aloft=True)
    assert tactician(state, warband_move(state, "red"), None).answer.key == "land-0"
    assert "landed" in played(state, MoveFigures("red"))
    marks.MOVED.clear(state, 0)
    played(state, MoveFigures("red"))
    assert contact.contacts(state, 0) == [1]


def test_it_shoots_past_a_dear_creature_at_a_wizard_who_is_easy_to_fell():
    enemies = [(creature(armor=5, constitution=4), 26, 20), (wizard("Aura of Fear", level="Novice"), 34, 16)]
    assert "shot at Wizard" in played(table([(figure("Bow", missile=3), 30, 30)], enemies), Missiles())
