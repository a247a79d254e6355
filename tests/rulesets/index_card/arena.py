"""Tiny Index Card battles. Figures are numbered from 0, red's first."""

from msgspec.structs import replace

import wartable
from tests.staging import Run, at
from wartable.battles.opening import opening_state
from wartable.engine.answers import Moved
from wartable.engine.army import Special
from wartable.engine.state import State
from wartable.missions.markers import fixed_markers
from wartable.rulesets.index_card.movement import MoveFigures, move_order
from wartable.rulesets.index_card.profiles import Fighter, Force
from wartable.table.measured.prompting import prompt_for
from wartable.toolkit.deck import DECK, cards_left


def figure(trait="", **fields):
    kind = "character" if trait else "grunt"
    return Fighter(**{"name": "Figure", "type": kind, "special": (Special(trait),) if trait else ()} | fields)


def force(*profiles):
    return Force(rules="index-card", units=profiles)


def table(red, blue, *, terrain=(), scenario="open-field", options=None):
    """`red` and `blue` are lists of (figure, x, y). The siege keeps its own terrain."""
    fresh = opening_state(force(*(p for p, _, _ in red)), force(*(p for p, _, _ in blue)), scenario, options, seed=0)
    pieces = fresh.ground.pieces if scenario == "siege" else tuple(terrain)
    state = State(fresh.ruleset, fresh.setup, replace(fresh.snapshot(), terrain=pieces), [])
    state.update(
        turn=1, zones=dict(zip(("red", "blue"), state.setup.scenario.zones, strict=True)), markers=fixed_markers(state)
    )
    state.place(range(len(red) + len(blue)), [at(x, y) for _, x, y in (*red, *blue)])
    return state


def card(state, face):
    """The die that draws a card."""
    return cards_left(state).index(next(each for each in DECK if str(each) == face)) + 1


def card_move(state, side, most):
    return prompt_for(state, move_order(state, side, most))


def refusal(state, *points):
    """Of a path for figure 0."""
    prompt = card_move(state, "red", 1)
    return prompt.check(Moved((tuple(at(*point) for point in points), *prompt.stay.paths[1:])))


def send(state, goals, dice=()):
    """Drags red's figures toward points."""
    wanted = {number: at(*goal) for number, goal in goals.items()}
    return Run(state, MoveFigures("red", 10), move=lambda prompt: prompt.adjust(prompt.stay, wanted), dice=dice)


def place_of(state, number):
    return tuple(coordinate / 1000 for coordinate in state.figures[number].at)


def odds(attacker, target, **situation):
    return wartable.odds(force(attacker).unit("Figure"), force(target).unit("Figure"), **situation)
