from tests.rulesets.age_of_fantasy.arena import facing, unit
from tests.staging import at
from wartable.engine.records import Lasting
from wartable.engine.state import per_placing, per_troop, per_unit
from wartable.toolkit.lasting import bestow


@per_troop
def what(_state, _unit):
    return object()


@per_unit
def where(_state, _unit):
    return object()


def test_what_a_unit_is_outlives_a_move_but_not_a_wound_or_a_spell():
    state = facing(unit("Tough(3)"), unit(), 10)
    known, stood = what(state, 0), where(state, 0)
    state.place([0], [at(5, 5)])
    assert what(state, 0) is known
    assert where(state, 0) is not stood
    state.wound(0, 1)
    hurt = what(state, 0)
    assert hurt is not known
    bestow(state, Lasting(0, "Fast", "a spell", "until used"))
    assert what(state, 0) is not hurt


def test_a_copy_shares_what_is_remembered_until_it_changes():
    state = facing(unit("Tough(3)"), unit(), 10)
    known = what(state, 0)
    twin = state.copy()
    assert what(twin, 0) is known
    twin.wound(0, 1)
    assert what(twin, 0) is not known
    assert what(state, 0) is known


def test_a_remembered_query_tells_its_named_arguments_apart():
    doubled = per_placing(lambda _state, _unit, number: 2 * number)
    state = facing(unit(), unit(), 10)
    assert (doubled(state, 0, number=1), doubled(state, 0, number=2)) == (2, 4)
