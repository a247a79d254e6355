import json
from collections import Counter

import numpy as np
import pytest

import wartable
from wartable.analysis.odds import MOST_SECONDS
from wartable.analysis.surveys import Question, survey
from wartable.armies.loading import read_army
from wartable.dice import fights, pacing, solver
from wartable.dice.losses import Blows, Track, solve_losses
from wartable.dice.mechanic import successes, total


class Clock:
    now = 0.0


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(pacing, "thread_time", lambda: clock.now)
    return clock


def work(clock, steps, seconds, **shape):
    for _ in pacing.paced(range(steps), **shape):
        clock.now += seconds


def test_work_that_would_end_late_is_refused_after_a_sample(clock):
    with pacing.limited(10, "Ask less."), pytest.raises(wartable.SetupError, match=r"needs 20 seconds.*Ask less"):
        work(clock, 200, 0.1)
    assert clock.now < 1


def test_work_that_ends_in_time_or_has_no_limit_is_done(clock):
    with pacing.limited(10, ""):
        work(clock, 75, 0.1)
    work(clock, 200, 0.1)
    assert clock.now == pytest.approx(27.5)


def fight(clock, seconds):
    """Some setting up, then rows that shrink, of which the first is slow."""
    work(clock, 20, seconds * 0.01)
    for row in pacing.paced(range(100), shrinking=True):
        clock.now += seconds * (0.75 * (100 - row) / 5050 + (0 if row else 0.05))


@pytest.mark.parametrize("pairs", [4, 9, 50])
@pytest.mark.parametrize("drift", [0.8, 1, 1.25])
def test_a_borderline_grid_is_answered_in_time_or_refused_at_once(clock, pairs, drift):
    answered = []
    for seconds in np.arange(5, 14, 0.5):
        clock.now = 0
        try:
            with pacing.limited(MOST_SECONDS, ""):
                for _ in pacing.paced(range(pairs), sizes=[1] * pairs):
                    fight(clock, seconds / pairs * (drift if clock.now > 2 else 1))
        except pacing.TooMuchWorkError:
            assert clock.now < 2
        else:
            assert clock.now < 10
            answered.append(seconds)
    assert 6 <= max(answered) < 9


def test_a_slow_spell_does_not_end_work_that_is_well_under_way(clock):
    with pacing.limited(10, ""):
        for step in pacing.paced(range(60), growing=True):
            clock.now += 0.25 if 25 <= step < 30 else 0.1
    assert clock.now == pytest.approx(6.75)


def test_work_that_turns_out_far_heavier_is_still_stopped_in_time(clock):
    def worsening():
        for step in pacing.paced(range(300)):
            clock.now += 0.01 if step < 200 else 0.2

    with pacing.limited(MOST_SECONDS, ""), pytest.raises(pacing.TooMuchWorkError):
        worsening()
    assert clock.now < 10


def test_one_large_pair_is_not_taken_for_the_many_small_ones(clock):
    sizes = [100] + [1] * 50
    with pacing.limited(10, ""):
        for size in pacing.paced(sizes, sizes=sizes):
            work(clock, size, 0.04)
    assert clock.now == pytest.approx(6)


def test_one_slow_step_speaks_for_those_that_are_no_lighter(clock):
    def grid():
        for _ in pacing.paced(range(25), growing=True):
            work(clock, 40, 0.1)

    with pacing.limited(10, ""), pytest.raises(wartable.SetupError, match="needs 100 seconds"):
        grid()
    assert clock.now < 1


def test_the_setting_up_of_one_step_is_expected_of_the_rest_too(clock):
    def grid():
        for _ in pacing.paced(range(4), growing=True):
            clock.now += 1
            work(clock, 22, 0.1)

    with pacing.limited(10, ""), pytest.raises(wartable.SetupError, match="needs 13 seconds"):
        grid()
    assert clock.now < 2.1


def test_a_grid_of_heavy_fights_is_refused_with_the_reason():
    army = read_army("\n\n".join(f"Horde {n} [120] Q4+ D4+ | 100pts |\n120x Club (A1)" for n in range(40)))
    with pytest.raises(wartable.SetupError, match=r"seconds of work.*Name an attacker"):
        survey(army, army, Question(to_the_finish=True))


@pytest.mark.parametrize("shape", [(3000,), (60, 50)])
def test_long_tables_add_up_as_short_ones_do(monkeypatch, shape):
    table = np.random.default_rng(1).random(shape)
    table[:5] = 0
    table /= table.sum()
    quick = solver.together(table, table)
    monkeypatch.setattr(solver, "_LONG", 10**12)
    plain = solver.together(table, table)
    assert quick.shape == plain.shape
    assert quick == pytest.approx(plain, abs=1e-16)


@pytest.mark.parametrize("wounds", [[3] * 5, [1] * 6, [2, 3, 3, 6], [6, 3, 3]])
def test_single_blows_from_every_start_are_as_if_each_were_solved_alone(wounds):
    track = Track.of(wounds)
    harm = (Blows(successes("hit", 2, 4)), Blows(successes("hit", 4, 3), total("damage", divided_by=2)))
    rows = fights.table(Track.of([1]), track, lambda *_: harm)[0]
    for lost in range(track.total):
        alone = solve_losses(track.after(lost), harm)
        assert rows[lost, lost : lost + len(alone)] == pytest.approx(alone)


def sigmar_fight():
    unit = {"name": "Horde", "models": 20, "move": 4, "bravery": 5, "weapons": [{"name": "Axe", "hit": 4, "wound": 4}]}
    army = read_army(json.dumps({"rules": "age-of-sigmar", "units": [unit]}))
    question = Question(to_the_finish=True, charging=True, options={"house-leadership": "off"})
    return survey(army, army, question).cells[0].forecast


def test_battleshock_in_bands_is_as_if_it_were_worked_out_whole(monkeypatch):
    banded = sigmar_fight()
    monkeypatch.setattr(fights, "_BAND", 1000)
    assert banded.wounds == pytest.approx(sigmar_fight().wounds, abs=1e-15)


def test_the_round_of_the_charge_is_worked_out_only_where_it_can_be_fought(monkeypatch):
    rows = Counter()
    staying = fights._staying
    monkeypatch.setattr(fights, "_staying", lambda ways, fought, row: rows.update([row]) or staying(ways, fought, row))
    sigmar_fight()
    assert rows == {0: 2} | dict.fromkeys(range(1, 20), 1)
