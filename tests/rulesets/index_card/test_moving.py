import pytest

from tests.rulesets.index_card.arena import card_move, figure, place_of, refusal, send, table
from tests.staging import at, box
from wartable.engine.answers import Moved
from wartable.rulesets.index_card import terrain
from wartable.rulesets.index_card.terrain import engagements

FAR_AWAY = (figure(), 23, 1)


def alone(mover, *terrain):
    return table([(mover, 12, 20)], [FAR_AWAY], terrain=terrain)


def test_a_three_inch_move_is_legal_wherever_it_starts():
    state = table([(figure(), 1.4, 5)], [FAR_AWAY])
    assert refusal(state, (4.4, 5)) is None
    assert "3.1 in" in refusal(state, (4.5, 5)).text


@pytest.mark.parametrize(
    ("trait", "on_foot", "mounted"),
    [("", 3, 6), ("Nimble", 4, 6), ("Old", 2, 6), ("Equestrian", 3, 7), ("Drunk", 3, 5)],
)
def test_speeds(trait, on_foot, mounted):
    for riding, far in ((False, on_foot), (True, mounted)):
        state = alone(figure(trait, mounted=riding))
        send(state, {0: (12, 1)})
        assert place_of(state, 0) == (12, 20 - far)


def test_the_card_limits_how_many_move():
    prompt = card_move(table([(figure(), x, 20) for x in (2, 4, 6)], [FAR_AWAY]), "red", 2)
    assert "the card allows 2" in prompt.check(Moved(tuple((at(x, 19),) for x in (2, 4, 6)))).text


def test_a_figure_passes_through_friends_but_does_not_end_on_one():
    state = table([(figure(), 12, 20), (figure(), 12, 18.5)], [FAR_AWAY])
    assert refusal(state, (12, 17)) is None
    assert "overlap" in refusal(state, (12, 18)).text


def test_a_figure_stops_on_coming_to_an_enemy():
    state = table([(figure(mounted=True), 12, 20)], [(figure(), 13.2, 16)])
    assert "must stop" in refusal(state, (12, 14)).text
    send(state, {0: (13.2, 16)})
    assert engagements(state) == {0: [1], 1: [0]}


def test_anyone_but_the_wrathful_may_leave_a_melee():
    state = table([(figure(), 12, 20), (figure("Wrathful"), 13.2, 20)], [(figure(), 12.6, 18.8)])
    assert refusal(state, (12, 23)) is None
    send(state, {1: (13.2, 23)})
    assert terrain.engagements(state)[1] == [2]


def test_the_wrathful_may_move_within_their_melee():
    state = table([(figure("Wrathful"), 12, 20)], [(figure(), 12, 18.5)])
    assert refusal(state, (13, 19.5)) is None
    assert refusal(state, (12, 21)).rule == "Wrathful"


def test_a_move_ends_at_the_bank_and_the_water_is_half_speed():
    state = alone(figure(), box(0, 10, 24, 18.5, "river"))
    assert refusal(state, (12, 18)).rule == "Rivers"
    send(state, {0: (12, 1)})
    assert place_of(state, 0) == pytest.approx((12, 19), abs=0.06)
    assert "Rivers: half speed" in send(state, {0: (12, 1)}).log
    assert place_of(state, 0) == pytest.approx((12, 17.25), abs=0.06)


def test_half_speeds_do_not_stack():
    state = alone(figure(), box(0, 0, 24, 24, "slow", "hill"), box(0, 0, 24, 24, "slow", "dense"))
    send(state, {0: (12, 1)})
    assert place_of(state, 0) == pytest.approx((12, 18.5), abs=0.01)


def test_a_bog_cannot_be_entered():
    assert "bog" in refusal(alone(figure(), box(10, 15, 14, 18.5, "impassable", kind="bog")), (12, 18)).text


def test_a_low_wall_takes_a_whole_move_from_against_it_even_for_a_horse():
    state = alone(figure(mounted=True), box(0, 18, 24, 18.4, "low"))
    assert refusal(state, (12, 17.5)).rule == "Low walls"
    send(state, {0: (12, 1)})
    assert place_of(state, 0) == pytest.approx((12, 18.9), abs=0.06)
    assert refusal(state, (12, 15)).rule == "Low walls"
    assert "Low walls" in send(state, {0: (12, 1)}).log
    assert place_of(state, 0) == pytest.approx((12, 17.5), abs=0.06)


def test_figures_fight_across_a_low_wall():
    assert engagements(table([(figure(), 12, 18.9)], [(figure(), 12, 17.5)], terrain=[box(0, 18, 24, 18.4, "low")]))


def test_a_low_wall_can_be_crossed_toward_an_enemy():
    state = table([(figure("Old"), 12, 10.9)], [(figure(), 13.3, 8.6)], terrain=[box(8, 10, 16, 10.4, "low")])
    send(state, {0: (12, 8)})
    assert place_of(state, 0) == pytest.approx((12, 9.5), abs=0.06)
