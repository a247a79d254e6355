import signal
from contextlib import suppress

import pytest

import wartable
from wartable.analysis.interrupts import until_interrupted
from wartable.analysis.simulation import Simulating
from wartable.analysis.studies import match_of
from wartable.analysis.trials import Match


@pytest.fixture(autouse=True)
def as_at_a_terminal():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_a_second_press_does_not_cut_the_clearing_up_short():
    done = []
    with until_interrupted():
        try:
            signal.raise_signal(signal.SIGINT)
            done.append("the run")
        finally:
            signal.raise_signal(signal.SIGINT)
            done.append("the clearing up")
    assert done == ["the clearing up"]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_press_that_compiled_code_turns_into_an_error_is_no_crash(monkeypatch):
    def fight(match, number, with_luck, fight=Match._fight):
        if number < 3:
            return fight(match, number, with_luck)
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        raise SystemError("returned a result with an exception set")

    monkeypatch.setattr(Match, "_fight", fight)
    army = wartable.load_army("highmark-750")
    found = Simulating(match_of(army, army, seed=1), 10).run()
    assert (found.battles, found.crashed) == (2, 0)


def test_a_press_while_a_battle_is_counted_leaves_it_counted_whole():
    class Pressed(Simulating):
        def count(self, outcome):
            super().count(outcome)
            if outcome.number == 2:
                signal.raise_signal(signal.SIGINT)

    army, watched = wartable.load_army("highmark-750"), []
    found = Pressed(match_of(army, army, seed=1), 10).run(watch=watched.append)
    assert found.red + found.draws + found.blue == found.battles == len(watched) == 2


def test_an_error_is_forgiven_only_after_a_press():
    def fail(press):
        with until_interrupted():
            with suppress(KeyboardInterrupt):
                if press:
                    signal.raise_signal(signal.SIGINT)
            raise RuntimeError("release unlocked lock")

    fail(press=True)
    with pytest.raises(RuntimeError, match="unlocked"):
        fail(press=False)
