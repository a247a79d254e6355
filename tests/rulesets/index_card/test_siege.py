import re
from collections import Counter
from itertools import product

import pytest

from tests import sizes
from tests.rulesets.index_card.arena import figure, place_of, refusal, send, table
from tests.staging import Run
from wartable.armies.loading import bundled, bundled_army
from wartable.battles import umpiring
from wartable.battles.opening import opening_state
from wartable.bots import find_bot, tactician
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Chosen
from wartable.engine.play import Play
from wartable.engine.position import play_out
from wartable.packs import read_pack, with_packs
from wartable.rulesets.index_card import siege
from wartable.rulesets.index_card.casualties import FallBack
from wartable.rulesets.index_card.measured.ground import heights
from wartable.rulesets.index_card.melee import Melee
from wartable.rulesets.index_card.movement import MoveFigures
from wartable.rulesets.index_card.rules.chance import Chance
from wartable.rulesets.index_card.shooting import targets
from wartable.rulesets.index_card.terrain import engagements
from wartable.rulesets.index_card.turn import DrawCard, EndTurn

MAN = figure()
IN_THE_YARD = (MAN, 8, 2)
FORCES = [army for army in map(bundled_army, bundled()) if army.rules == "index-card"]


def castle(red, blue=(IN_THE_YARD,)):
    return table(red, list(blue), scenario="siege")


def test_a_ladder_is_climbed_at_half_speed_and_never_by_a_horse():
    state = castle([(MAN, 3.5, 13)])
    assert "Climbing" in send(state, {0: (3.5, 9)}).log
    assert heights(state, state.bases[:1])[0] == pytest.approx(1500, abs=5)
    assert refusal(castle([(figure(mounted=True), 3.5, 14)]), (3.5, 12)).rule == "Climbing"
    assert refusal(castle([(MAN, 6, 11)]), (6, 9.2)).rule == "Climbing"


def test_the_wall_keeps_its_defenders_from_those_below_but_not_from_the_top_of_a_ladder():
    defender = [(MAN, 3.5, 9.4)]
    assert not engagements(castle([(MAN, 2.2, 10.6)], defender))
    assert not engagements(castle([(MAN, 12, 10.5)], [(MAN, 12, 8.4)])), "nor does anyone fight through the gate"
    assert not engagements(castle([(MAN, 3.5, 11.2)], defender))
    assert engagements(castle([(MAN, 3.5, 10.9)], defender))


def test_enemies_who_meet_on_a_ladder_fight():
    assert engagements(castle([(MAN, 3.5, 12.4)], [(MAN, 3.5, 11.2)]))


def test_archers_see_onto_the_wall_but_not_over_it():
    assert targets(castle([(figure(missile=True), 6, 20)], [(MAN, 5, 9), IN_THE_YARD]), 0) == [1]


def test_jumping_down_costs_a_die_an_inch_against_armour():
    state = castle([(figure(armour="medium"), 2, 8.5)])
    jump = send(state, {0: (2, 6.5)}, dice=[4, 4, 5, 1])
    assert (jump.needs("hit"), jump.models(0)) == (["5+"], 0)


@pytest.mark.parametrize(
    ("dice", "fall"), [([6, 5, 1, 1, 1, 1], "fell 3 in"), ([1, 6, 5, 1, 1], "fell 2 in")], ids=["wall", "ladder"]
)
def test_the_shocked_fall_off_walls_and_ladders(dice, fall):
    assert fall in Run(castle([(MAN, 3.5, 10.7)], [(MAN, 3.5, 9.4)]), Melee(), dice=dice).log


def test_it_takes_two_to_carry_the_ram():
    state = castle([(MAN, 11, 18.5), (MAN, 13, 18.5)])
    send(state, {0: (11, 18)})
    assert state.affairs.markers[0].at == (12_000, 18_500)
    send(state, {0: (11, 15), 1: (13, 15.5)})
    assert state.affairs.markers[0].at == (12_000, 15_500)


def at_the_gate():
    state = castle([(MAN, 11, 18.5), (MAN, 13, 18.5)])
    for y in (15.5, 12.5, 11.4):
        send(state, {0: (11, y), 1: (13, y)})
    return state


def test_three_sixes_break_the_gate_and_need_not_be_in_a_row():
    state = at_the_gate()
    assert "gate" in refusal(state, (11.5, 9.4)).text
    assert "broke the gate" in Run(state, *[Melee()] * 6, dice=[6, 2, 6, 5, 6]).log
    assert refusal(state, (11.5, 10.5), (11.5, 9)) is None


def test_a_ram_with_one_of_its_crew_gone_is_still():
    state = at_the_gate()
    state.wound(1, 1)
    assert Run(state, Melee()).log == "The ram lay idle. (Ram: needs two on foot who are not in a melee)"


def test_three_turns_alone_in_the_gatehouse_open_the_gate():
    state = castle([(MAN, 15, 9)])
    assert not Run(state, *[siege.HoldGatehouse()] * 2).prompts
    Run(state, siege.HoldGatehouse(), gate="open-gate")
    assert (siege.is_shut(state), siege.turns_held(state, "red")) == (False, 0)
    Run(state, *[siege.HoldGatehouse()] * 3, MoveFigures("red", 1), gate="leave", move=[Chosen("shut-gate")])
    assert siege.is_shut(state)


def test_the_gate_is_not_offered_once_an_umpire_has_emptied_the_gatehouse():
    state = castle([(MAN, 15, 9)])
    Run(state, *[siege.HoldGatehouse()] * 3, gate="leave")
    assert list(siege.gate_asides(state, "red"))
    umpiring.apply(state, umpiring.Edit(0, at=(5_000, 20_000)))
    assert not list(siege.gate_asides(state, "red"))


def test_the_tactician_makes_for_an_empty_gatehouse_holds_it_and_opens_the_gate():
    state = castle([(MAN, 18.5, 8.7)], [(MAN, 2, 5)])

    def advised(prompt):
        return tactician(state, prompt, None).answer

    run = Run(state, *[MoveFigures("red", 1), siege.HoldGatehouse()] * 3, move=advised, gate=advised)
    assert "Red opened the gate." in run.log
    assert not siege.is_shut(state)


def test_an_enemy_in_the_gatehouse_stops_the_count():
    assert not Run(castle([(MAN, 14.2, 9)], [(MAN, 15.8, 9)]), *[siege.HoldGatehouse()] * 4).prompts


@pytest.mark.parametrize(("defender", "winner"), [((MAN, 20, 5), "red"), ((MAN, 12, 4.4), None)])
def test_two_attackers_take_an_unguarded_banner(defender, winner):
    state = castle([(MAN, 11, 1), (MAN, 13, 1)], [defender])
    Run(state, EndTurn(), until=DrawCard)
    assert (state.affairs.result and state.affairs.result.winner) == winner
    assert place_of(state, 0) == (11, 1)


def fought(scenario, battles):
    pairs = list(product(FORCES, repeat=2))
    for seed in range(battles):
        state = opening_state(*pairs[seed % len(pairs)], scenario, seed=seed)
        events = play_out(state, SeededDice(seed), {"red": tactician, "blue": tactician})
        yield state.affairs.result, " ".join(str(event.line()) for event in events)


@pytest.mark.long
def test_the_bots_use_the_ram_and_the_ladders():
    logs = [log for _, log in fought("siege", 6)]
    assert any("broke the gate" in log for log in logs)
    assert any(re.search(r"Red moved \d+ figures\. \([^)]*Climbing", log) for log in logs)


@sizes.battles(long=30, soak=200)
@pytest.mark.parametrize("scenario", ["open-field", "river-crossing", "siege"])
def test_both_sides_win_some_battles_and_few_run_out_of_time(scenario, battles):
    results = [result for result, _ in fought(scenario, battles)]
    winners = Counter(result.winner for result in results)
    assert min(winners["red"], winners["blue"]) >= battles / 5
    assert sum("time ran out" in result.text for result in results) < battles / 10


def test_a_queue_on_the_ladder_does_not_break_a_fall():
    state = castle([(MAN, 8, y) for y in (10.6, 11.7, 12.8, 13.9)], [(MAN, 8, 9.4)])
    assert "fell 2 in" in Run(state, FallBack(0, 4), dice=[1, 1]).log


def test_the_besiegers_reinforcements_never_appear_inside():
    for edge in (1, 2, 3, 4):
        state = castle([(MAN, 12, 20)])
        Run(state, Chance("red"), dice=[6, 2, edge], reinforce=lambda p: p.plan((23_000, 2000)) or next(p.candidates()))
        assert min(place_of(state, number)[1] for number in (2, 3)) > 10


def test_a_drag_to_a_far_spot_below_heads_for_the_stairs():
    state = castle([(MAN, 9, 8.3)], [(MAN, 22, 5)])
    send(state, {0: (12, 2)})
    assert place_of(state, 0)[0] < 7.5


@pytest.mark.parametrize(
    ("start", "goal", "ladder"),
    [
        ((5.5, 14), (5.5, 8.7), (2.8, 8.7)),
        ((1, 12), (1, 9), (2.8, 4.2)),
        ((10, 11), (9.6, 9.9), (7.3, 8.7)),
        ((15, 13), (15, 8.7), (18.3, 19.7)),
        ((22, 18), (22, 7.6), (18.3, 19.7)),
        ((9, 6), (9, 8.7), (5.3, 6.7)),
    ],
)
def test_a_drag_to_the_top_of_the_wall_goes_by_the_nearest_ladder_or_stair(start, goal, ladder):
    state = castle([(MAN, *start)], [(MAN, 12, 2)])
    climbed_at = []
    for _ in range(8):
        send(state, {0: goal})
        if 0 < heights(state, state.bases[:1])[0] < 3000:
            climbed_at.append(place_of(state, 0)[0])
    assert heights(state, state.bases[:1])[0] == 3000
    assert climbed_at
    assert all(ladder[0] < x < ladder[1] for x in climbed_at)


def test_the_ram_can_be_carried_while_the_gate_is_open():
    state = castle([(MAN, 11, 18.5), (MAN, 13, 18.5)])
    Run(state, siege.WorkGate("blue"))
    send(state, {0: (11, 15.5), 1: (13, 15.5)})
    assert siege.ram(state).at == (12_000, 15_500)


HOME_MADE = {
    "a gate and no ram": 'like = "open-field"\npieces = [{ kind = "gate", box = [10, 11, 13, 12] }]',
    "the castle and a marker that is no ram": (
        'like = "siege"\nmarkers = [[12, 2]]\nmission = { markers = [{ count = 1 }], decide = [{ count = "markers" }] }'
    ),
    "a ram and no castle": 'like = "open-field"\nmarkers = [[12, 18.5], [12, 2]]',
    "a ram and no banner": (
        'like = "siege"\nmarkers = [[12, 18.5]]\n'
        'mission = { markers = [{ name = "ram", count = 1 }], decide = [{ count = "markers" }] }'
    ),
}


@pytest.mark.long
@pytest.mark.parametrize("red", ["drill", "tactician"])
@pytest.mark.parametrize("scenario", HOME_MADE.values(), ids=list(HOME_MADE))
def test_a_scenario_with_only_part_of_a_siege_can_be_played(scenario, red):
    pack = read_pack(f'rules = "index-card"\nname = "Ours"\n[[scenario]]\nname = "ours"\n{scenario}')
    state = opening_state(*(with_packs(force, [pack]) for force in FORCES[:2]), "ours", seed=1)
    bots = {"red": find_bot(red), "blue": tactician}
    dice = SeededDice(1)
    while state.affairs.turn < 8:
        Play(state, dice, bots).run_step()
    assert any(figure.at[1] < 18_000 for figure in state.figures if figure.owner == "red")
