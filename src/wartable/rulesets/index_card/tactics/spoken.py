"""The opponent at a real table. Its best fighters move first, each with the enemies that it should attack if it can."""

from msgspec.structs import replace

from wartable.bots.spoken import placing
from wartable.bots.spoken.figures import Walks, best_prey
from wartable.bots.spoken.temperament import temperament_of
from wartable.engine.answers import Advice, Chosen, Way
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import INCH
from wartable.rulesets.index_card import marks, siege, terrain
from wartable.rulesets.index_card.tactics import drill, evaluation
from wartable.rulesets.index_card.tactics.siegecraft import PATIENCE
from wartable.rulesets.index_card.tactics.tactician import TACTICIAN
from wartable.rulesets.index_card.units import kit, shots
from wartable.table.asked.cards import Direct
from wartable.table.asked.survey import guessed
from wartable.table.figures import FiguresOrder
from wartable.toolkit.singles import enemy_figures

HANGING_BACK = 12
"""For this many turns, a figure with no good fight leaves the fighting to its betters."""


def _duels(guess: State, figure: FigureId) -> dict[FigureId, float]:
    """What a round of melee with each enemy gains."""
    own = kit(guess, figure)
    raining = marks.RAIN.is_on(guess)
    stake = evaluation.stake(guess, figure) * temperament_of(guess, guess.units[figure].controller).caution
    return {
        foe: evaluation.chance(own, kit(guess, foe), raining=raining) * evaluation.prize(guess, foe)
        - evaluation.chance(kit(guess, foe), own, raining=raining) * stake
        for foe in enemy_figures(guess, figure)
    }


def _has_targets(state: State, figure: FigureId) -> bool:
    """A shooter that shot on one of the last two cards is taken to have more to shoot at."""
    return shots(state, figure) > 0 and marks.SHOT_ON.of(state, figure) >= state.affairs.turn - 2


def _work_the_ram(guess: State, walks: Walks, free: list[FigureId]) -> list[FigureId]:
    """Sends two figures to the ram, and returns them."""
    at_it = siege.crew(guess)
    profiles = {figure: kit(guess, figure).profile for figure in free}
    foot = [figure for figure, profile in profiles.items() if not profile.mounted and profile.type != "hero"]
    crew = sorted(foot, key=lambda each: (each not in at_it, shots(guess, each), evaluation.prowess(guess, each)))
    crew = crew[: siege.CREW]
    gate = next(piece.centre for piece in guess.ground.pieces if "gate" in piece.traits)
    for figure in crew:
        if figure not in at_it:
            walks.add(figure, Way("marker", guess.affairs.markers.index(siege.ram(guess))), "The ram needs two.")
        elif set(crew) <= set(at_it) and not siege.ram_is_at_gate(guess):
            walks.add(figure, replace(placing.at_point(gate), short=INCH), "They carry the ram to the gate.")
    return crew


def _move(state: State, prompt: Direct) -> Advice:
    order = prompt.order
    assert isinstance(order, FiguresOrder)
    guess = guessed(state)
    is_besieged = siege.is_siege(state) and prompt.side == siege.DEFENDER and state.affairs.turn <= PATIENCE
    if prompt.aside(gate := Chosen("shut-gate" if is_besieged else "open-gate")):
        return Advice(gate)
    walks = Walks(guess, prompt, order.most)
    engaged = terrain.engagements(guess)
    free = [figure for figure in order.allowances if figure not in engaged and not _has_targets(guess, figure)]
    if siege.is_siege(state) and siege.is_shut(state) and prompt.side == siege.ATTACKER:
        crew = _work_the_ram(guess, walks, free)
        free = [figure for figure in free if figure not in crew]
    duels = {figure: _duels(guess, figure) for figure in free if enemy_figures(guess, figure)}
    for figure in sorted(duels, key=lambda each: -sum(duels[each].values())):
        unmet = {foe: gain / 2 if foe in engaged else gain for foe, gain in duels[figure].items()}
        prey = best_prey(guess, figure, unmet)
        if shots(guess, figure):
            walks.add(figure, Way("nearest", short=4 * INCH), "Shooters look for a target.")
        elif is_besieged and siege.is_shut(state):
            if prey:
                walks.add(figure, Way("stay"), "The garrison keeps to its walls.", prey)
        elif walks.send_on_errand(figure, prey):
            continue
        elif sum(duels[figure].values()) > 0 or state.affairs.turn > HANGING_BACK:
            walks.add(figure, Way("nearest"), "Each goes for the fights that the odds favour.", prey)
    return walks.advice()


SPOKEN: dict[str, Tactic] = {
    "deploy": lambda state, prompt: placing.deploy(state, prompt, 3 * INCH),
    "hold-back": TACTICIAN["hold-back"],
    "reinforce": placing.arrive,
    "move": _move,
    "volley": lambda _state, _prompt: Advice(
        Chosen("always-strongest"), "Shots ignore armour, so the strong get them."
    ),
    "gate": drill.gate,
}
