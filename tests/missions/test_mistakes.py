import pytest

from tests.missions.arena import BY_MARKERS, written
from wartable.errors import PackError

RELIC = 'markers = [{ name = "relic", count = 1 }]'


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("scroes = []", "scores"),
        ('shown = { count = "makers" }', "markers"),
        ('shown = { count = "forces", where = "center" }', "centre"),
        ('shown = { count = "markers", marker = "relik" }', "relic"),
        ('shown = { count = "forces", where = "centre" }', "within = 6"),
        ('shown = { count = "kills", where = "own-zone" }', "it takes who, by, this_round"),
        ('shown = { count = "forces", exited = true }', "Add an exit"),
        ('otherwise = "defender"', 'attacker = "red"'),
        ("scores = [{ points = 1 }]", 'decide = [{ count = "score" }]'),
        ("reserves = [{ round = 9 }]", "Choose an earlier round"),
        ("reserves = [{ share = 60 }, { share = 60 }]", "Lower a share"),
        ("endings = [{ needs = [] }]", "say what wins"),
        ('endings = [{ needs = [{ count = "kills", at_least = 3, at_most = 2 }] }]', "Swap them"),
        ('scores = [{ per = { count = "score" } }]', "grow without end"),
        ('armies = ["highmark-750"]', "name two armies"),
        ('armies = ["highmark-75", "gloamwood-750"]', "did you mean highmark-750"),
        ('shown = "markers"', '{ count = "..." }'),
        ('shown = { count = "markers", state = "destroyed" }', "fragile = true"),
        ('shown = { count = "markers", state = "carried" }', "carried_by"),
        ("exits = [{ carrying = true }]", "carried_by"),
        ('shown = { count = "markers", whose = "enemy" }', 'owner = "each"'),
        ('shown = { count = "markers", number = 2 }', "numbered up to 1"),
        ('endings = [{ needs = [{ count = "markers", at_least = 3 }] }]', "only 1 such marker"),
    ],
)
def test_a_mistake_gets_its_line_and_a_suggestion(line, advice):
    with pytest.raises(PackError, match="line 10") as refused:
        written(RELIC, BY_MARKERS, line)
    assert advice in str(refused.value)


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ("count = 1, traps = 1", "Add hidden = true"),
        ("count = 2, real = 1, arrives = 1", "arrives = 2"),
        ("count = 1, moves = 6", "both moved_by and moves"),
        ('count = 1, placed = "own-zone"', 'Add owner = "each"'),
        ('count = 3, placed = "quarters"', "count = 4"),
        ('name = "relic"', "Give a count"),
    ],
)
def test_a_mistake_in_a_list_gets_its_own_line(fields, advice):
    with pytest.raises(PackError, match="line 11") as refused:
        written(BY_MARKERS, "markers = [", '  { name = "well", count = 1 },', f"  {{ {fields} }},", "]")
    assert advice in str(refused.value)


def test_a_marker_off_the_table_gets_its_own_line():
    with pytest.raises(PackError, match=r"line 6.*marker 2.*72 in wide and 48 in deep"):
        written("markers = [{}]", BY_MARKERS, scenario="markers = [[36, 24], [24, 60]]")


def test_a_mission_must_have_a_way_to_win():
    with pytest.raises(PackError, match=r"line 7.*nobody can win it"):
        written(RELIC)


def test_a_game_refuses_an_event_that_it_does_not_count():
    with pytest.raises(PackError, match=r"line 8.*does not count spell.*seizure"):
        written('decide = [{ count = "events", event = "spell" }]', rules="index-card")
