"""The tactician's judgement: which fights it takes, and whom it shoots."""

import pytest

from tests.rulesets.index_card.arena import card_move, figure, force, table
from tests.staging import Run
from wartable.battles.opening import opening_state
from wartable.bots import tactician
from wartable.engine.prompts import Choice, Choose
from wartable.rulesets.index_card.deployment import RollTrait
from wartable.rulesets.index_card.shooting import Missiles
from wartable.rulesets.index_card.tactics.evaluation import strength
from wartable.rulesets.index_card.terrain import engagements
from wartable.rulesets.index_card.units import shots
from wartable.table.measured.group_moves import follow

LIGHT, MEDIUM, HEAVY = (figure(armour=armour) for armour in ("light", "medium", "heavy"))
FAR_OFF = [(figure(type="hero", leader=True), x, y) for x, y in ((1, 23), (23, 1))]


def facing(red, blue):
    """Each side's leader is last, and out of the way."""
    return table([*red, FAR_OFF[0]], [*blue, FAR_OFF[1]])


def move_one(state):
    """Makes red's move on a card that allows one figure, and gives its reason."""
    prompt = card_move(state, "red", 1)
    advice = tactician(state, prompt, None)
    assert prompt.check(advice.answer) is None
    follow(state, prompt.figures, advice.answer.paths)
    return advice.reason


def test_it_takes_on_two_at_once_since_it_can_fall_only_once():
    state = facing([(MEDIUM, 12, 15)], [(LIGHT, 11, 11.5), (LIGHT, 13.5, 11.5)])
    assert move_one(state) == "Figure takes on 2 at once."
    assert engagements(state)[0] == [2, 3]


def test_it_leaves_a_fight_with_better_armour():
    state = facing([(LIGHT, 12, 13.5)], [(HEAVY, 12, 12)])
    assert "keeps away" in move_one(state)
    assert not engagements(state)


def test_it_takes_an_even_fight_only_when_time_is_short():
    for turn, fights in ((1, False), (140, True)):
        state = facing([(LIGHT, 12, 15)], [(LIGHT, 12, 11)])
        state.update(turn=turn)
        move_one(state)
        assert (0 in engagements(state)) == fights


def test_it_shoots_past_a_nearer_grunt_at_a_shooter_with_a_full_quiver():
    archer = figure(name="Archer", missile=True)
    state = facing([(archer, 12, 20)], [(MEDIUM, 8, 15), (archer, 14, 6)])
    state.mark_unit(3, moved=1)

    def answer(prompt):
        return tactician(state, prompt, None).answer

    Run(state, Missiles(), volley=answer, target=answer, dice=[6, 1])
    assert [state.figures[target].wounds for target in (2, 3)] == [1, 0]


@pytest.mark.parametrize(
    ("turn", "levy_at", "shoots"), [(1, 8, False), (1, 14, True), (100, 8, True)], ids=["waits", "pressed", "late"]
)
def test_it_keeps_its_shot_for_a_better_target_while_it_can(turn, levy_at, shoots):
    baron = figure(type="hero", armour="heavy", leader=True)
    state = table([(figure(missile=True), 12, 20)], [(figure(), 12, levy_at), (baron, 12, 2)])
    state.update(turn=turn)
    quiver = shots(state, 0)

    def answer(prompt):
        return tactician(state, prompt, None).answer

    Run(state, Missiles(), volley=answer, target=answer, dice=[1] * shoots)
    assert shots(state, 0) == quiver - shoots


@pytest.mark.parametrize(("turn", "shot_on", "says"), [(1, 0, True), (2, 0, False), (8, 7, True), (9, 7, False)])
def test_it_says_once_that_it_holds_its_fire(turn, shot_on, says):
    baron = figure(type="hero", armour="heavy", leader=True)
    state = table([(figure(name="Archer", missile=True), 12, 20)], [(figure(), 12, 8), (baron, 12, 2)])
    state.update(turn=turn)
    state.mark_unit(0, shot_on=shot_on)
    (prompt,) = Run(state, Missiles(), volley="pick", target="none").asked("target")
    assert tactician(state, prompt, None).reason == "Archer keeps its shots for a better target." * says


def test_a_figure_is_worth_what_it_has_left_whatever_its_price():
    archer = figure(type="hero", missile=True)
    state = facing([(archer, 4, 20), (figure(armour="light", points=90), 8, 20), (LIGHT, 12, 20), (HEAVY, 16, 20)], [])
    assert strength(state, 1) == strength(state, 2) < strength(state, 3)
    whole = strength(state, 0)
    state.mark_unit(0, shots=1)
    spent = strength(state, 0)
    state.wound(0, 1)
    assert 0 < strength(state, 0) < spent < whole
    state.wound(0, 1)
    assert strength(state, 0) == 0


def test_it_holds_back_the_weakest_and_not_the_cheapest():
    army = force(figure(name="Levy", points=90), figure(name="Knight", armour="heavy", points=1))
    state = opening_state(army, army, "open-field")
    choices = [Choice(name, name, (unit,)) for unit, name in enumerate(("Levy", "Knight"))]
    assert tactician(state, Choose(side="red", topic="hold-back", title="", choices=choices), None).answer.key == "Levy"


@pytest.mark.parametrize(("missile", "trait"), [(True, "Deadeye"), (False, "Dashing Swordsman")])
def test_it_picks_the_trait_that_a_figure_can_use(missile, trait):
    state = facing([(figure("Random", missile=missile), 12, 20)], [])
    (prompt,) = Run(state, RollTrait(0), dice=[6]).asked("trait")
    assert tactician(state, prompt, None).answer.key == trait
