import pytest

from tests.missions.arena import BY_MARKERS, BY_POINTS, CENTRE, Stage
from tests.rulesets.age_of_fantasy.arena import unit
from wartable import missions

ONE = "markers = [{ count = 1 }]"
HOLDING = 'needs = [{ count = "markers" }]'
FOUR = unit(models=4, points=200)
HERO = unit("Hero", name="Captain", points=50)


def at_the_marker(*lines, **more):
    return Stage(ONE, *lines, red=[CENTRE], markers=[CENTRE], **more)


@pytest.mark.parametrize(
    ("clause", "totals"),
    [
        ("points = 2", [2, 4, 6, 8]),
        ("times_round = true", [1, 3, 6, 10]),
        ("times_round = true, most = 2", [1, 3, 5, 7]),
        ("first_round = 2, last_round = 3", [0, 1, 2, 2]),
        ('when = "once", points = 3', [3, 3, 3, 3]),
        ('when = "turn"', [1, 2, 3, 4]),
        ('per = { count = "markers", by = "rounds" }', [1, 3, 6, 10]),
        ('per = { count = "markers", state = "kept" }', [0, 1, 2, 3]),
    ],
)
def test_a_score_pays_when_it_says(clause, totals):
    stage = at_the_marker(f"scores = [{{ {clause}, {HOLDING} }}]", BY_POINTS)
    assert [stage.end(number) and stage.score for number in (1, 2, 3, 4)] == [(total, 0) for total in totals]


def test_points_for_the_end_are_shown_early_and_paid_once():
    stage = at_the_marker(f'scores = [{{ name = "The hill", when = "end", points = 5, {HOLDING} }}]', BY_POINTS)
    stage.end(3)
    assert (stage.score, stage.state.affairs.ledger) == ((5, 0), ())
    assert "Red scored 5 points: The hill." in stage.end(4).log
    assert stage.score == (5, 0)
    assert stage.result.text.endswith("won, 5 points to 0.")


def test_only_the_first_side_is_paid_for_being_first():
    stage = at_the_marker(f'scores = [{{ when = "first", {HOLDING} }}]', BY_POINTS)
    stage.end(1)
    stage.put(0, 5, 44)
    stage.put(1, *CENTRE)
    stage.end(2)
    assert (stage.markers[0].owner, stage.score) == ("blue", (1, 0))
    assert missions.standing(stage.state).open["blue"] == [
        "After the last round, you win if you have scored more points than the enemy."
    ]


@pytest.mark.parametrize(
    ("measure", "amount"),
    [
        ('count = "kills"', 1),
        ('count = "kills", by = "models"', 2),
        ('count = "kills", by = "points"', 100),
        ('count = "kills", by = "share"', 40),
        ('count = "kills", who = "heroes"', 1),
        ('count = "kills", who = "leader"', 1),
        ('count = "kills", who = "troops", by = "models"', 1),
        ('count = "kills", who = "dearest"', 0),
        ('count = "losses"', 0),
        ('count = "forces", whose = "enemy", by = "models"', 3),
    ],
)
def test_kills_are_counted(measure, amount):
    stage = Stage(f"decide = [{{ {measure} }}]", blue=[(FOUR, 5, 4), (HERO, 20, 4)])
    stage.kill(1, models=1)
    stage.kill(2)
    assert stage.score[0] == amount


def test_kills_of_earlier_rounds_are_not_this_rounds():
    stage = Stage(
        'scores = [{ per = { count = "kills", by = "models", this_round = true } }]', BY_POINTS, blue=[(FOUR, 5, 4)]
    )
    for number, slain in ((1, 2), (2, 1)):
        stage.start(number)
        stage.kill(1, models=slain)
        stage.end()
    assert [entry.points for entry in stage.state.affairs.ledger] == [2, 1]


@pytest.mark.parametrize(
    ("where", "inside", "outside"),
    [
        ("own-zone", (5, 40), (5, 30)),
        ("enemy-zone", (30, 12.4), (30, 12.6)),
        ("own-front", (5, 38), (5, 46)),
        ("own-half", (5, 26), (5, 20)),
        ("enemy-half", (5, 20), (5, 26)),
        ("between", (5, 20), (5, 40)),
        ("centre", (42, 24), (43, 24)),
        ("own-edge", (30, 43), (30, 40)),
        ("enemy-edge", (30, 6), (30, 8)),
        ("any-edge", (68, 24), (60, 24)),
        ("north-east", (50, 20), (20, 20)),
        ("south-west", (20, 30), (20, 20)),
    ],
)
def test_forces_are_counted_where_they_stand(where, inside, outside):
    stage = Stage(f'decide = [{{ count = "forces", where = "{where}", within = 6 }}]', red=[inside])
    assert stage.score[0] == 1
    stage.put(0, *outside)
    assert stage.score[0] == 0


def test_an_event_counts_in_its_own_round():
    stage = at_the_marker('scores = [{ per = { count = "events", event = "seizure", this_round = true } }]', BY_POINTS)
    assert [stage.end(number) and stage.score[0] for number in (1, 2)] == [1, 1]


@pytest.mark.parametrize(
    ("bounds", "paid"),
    [("at_least = 2", (1, 0)), ("at_most = 1", (0, 1)), ("more_than_enemy = true", (1, 0)), ("at_least = 3", (0, 0))],
)
def test_a_need_has_bounds(bounds, paid):
    stage = Stage(f'scores = [{{ needs = [{{ count = "forces", {bounds} }}] }}]', BY_POINTS, red=[(5, 44), (9, 44)])
    stage.end()
    assert stage.score == paid


def test_an_ending_wins_at_once_from_its_first_round():
    stage = at_the_marker(f'endings = [{{ first_round = 2, grade = "major", text = "it stood firm", {HOLDING} }}]')
    stage.end(1)
    assert stage.result is None
    stage.end(2)
    assert stage.result.text.endswith("won a major victory: it stood firm.")
    assert stage.result.winner == "red"


def test_an_ending_that_both_sides_meet_is_its_tie():
    stage = Stage('endings = [{ needs = [{ count = "forces" }], tie = "both lived" }]')
    stage.end()
    assert (stage.result.winner, stage.result.text) == (None, "A draw: both lived.")


def test_the_first_comparison_that_is_not_level_decides():
    decide = 'decide = [{ count = "markers" }, { count = "losses", by = "models", grade = "minor" }]'
    stage = Stage(ONE, decide, red=[(FOUR, 5, 44)], markers=[CENTRE])
    stage.kill(0, models=1)
    assert missions.is_ahead(stage.state, "blue")
    stage.end(4)
    assert stage.result.winner == "blue"
    assert "a minor victory" in stage.result.text


@pytest.mark.parametrize(("otherwise", "winner"), [("draw", None), ("attacker", "red"), ("defender", "blue")])
def test_a_level_battle_goes_as_the_mission_says(otherwise, winner):
    stage = Stage(ONE, BY_MARKERS, 'attacker = "red"', f'otherwise = "{otherwise}"', markers=[CENTRE])
    stage.end(4)
    assert stage.result.winner == winner


def test_a_roll_may_add_a_round():
    stage = at_the_marker(BY_MARKERS, "extra_rounds = 2")
    assert "went on for another round" in stage.end(4, dice=[4]).log
    assert stage.result is None
    stage.end(5, dice=[3])
    assert stage.result.winner == "red"


@pytest.mark.parametrize(("how", "script"), [("larger", {}), ("roll-off", {"dice": [6, 1], "role": "defend"})])
def test_the_attacker_takes_the_first_zone(how, script):
    state = Stage(f'attacker = "{how}"', 'decide = [{ count = "kills" }]', blue=[(FOUR, 5, 4)], **script).state
    assert (missions.role_of(state, "blue"), state.affairs.zones["blue"]) == ("attacker", state.setup.scenario.zones[0])


def test_a_side_that_is_outnumbered_picks_a_goal_and_names_its_quarry():
    stage = Stage(
        "endings = [",
        '  { name = "Endure", side = "outnumbered", optional = true, needs = [{ count = "forces" }] },',
        '  { name = "Blunt", side = "outnumbered", optional = true, needs = [{ count = "kills", who = "named" }] },',
        "]",
        blue=[(5, 4), (9, 4)],
    )
    start = stage.start(1, goal="goal-1", quarry="figure-2")
    assert [prompt.side for prompt in start.prompts] == ["red", "red"]
    stage.kill(1)
    stage.end()
    assert stage.result is None
    stage.kill(2)
    stage.end()
    assert stage.result.text.endswith("won: Blunt.")


def deck(rules):
    cards = (
        f'{{ name = "Hill", {HOLDING} }}',
        '{ name = "Alive", points = 2, needs = [{ count = "forces" }] }',
        '{ name = "Blood", points = 5, needs = [{ count = "kills" }] }',
    )
    return at_the_marker(f"deck = {{ {rules}, cards = [{', '.join(cards)}] }}", BY_POINTS)


def test_a_side_scores_only_its_best_card_and_draws_another():
    stage = deck("hand = 2")
    stage.start(1, dice=[1, 1, 3, 1])
    stage.end()
    assert stage.score == (2, 0)
    assert "Red drew Blood" in stage.start(2).log


def test_both_sides_may_score_a_shared_card():
    stage = deck("hand = 2, limit = 2, shared = true")
    stage.start(1, dice=[1, 1])
    stage.end()
    assert stage.score == (3, 2)


def test_a_card_may_be_thrown_away():
    stage = deck("hand = 1, redraw = true")
    stage.start(1, dice=[3, 3])
    assert "Red threw away Blood." in stage.end(redraw=["card-2", "keep"]).log
    assert [hand.cards for hand in stage.state.affairs.hands.values()] == [(), (2,)]
