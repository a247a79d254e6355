from tests.rulesets.merlin_rouge.arena import facing, unit
from wartable.toolkit import links


def test_a_unit_that_comes_again_is_not_still_fighting_whoever_killed_it():
    state = facing(unit("Captain"), unit("Captain"), 10)
    fresh, figure = state.units[1], state.figures[1]
    links.link(state, 0, 1)
    assert links.linked(state, 0) == [1]
    state.restore(fresh, [figure], "held back")
    state.place([1], [figure.at])
    assert (state.status(1), links.linked(state, 0), links.linked(state, 1)) == ("table", [], [])
