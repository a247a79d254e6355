"""A turn: draw, move, shoot, fight."""

from wartable import missions
from wartable.engine.events import PlayingCard
from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.engine.words import counted
from wartable.rulesets.index_card import marks, morale, siege
from wartable.rulesets.index_card.deployment import Deploy, RollTrait
from wartable.rulesets.index_card.melee import Melee
from wartable.rulesets.index_card.movement import MoveFigures
from wartable.rulesets.index_card.rules.chance import Chance
from wartable.rulesets.index_card.rules.traits import RANDOM
from wartable.rulesets.index_card.shooting import Missiles
from wartable.rulesets.index_card.units import kit
from wartable.toolkit import deck
from wartable.toolkit.results import begin_battle, end_battle
from wartable.toolkit.roll_offs import roll_off
from wartable.toolkit.singles import side_of


def notes(state: State) -> list[str]:
    found = []
    if marks.RAIN.is_on(state):
        found.append("Raining")
    for side in SIDES:
        if speeches := marks.SPEECHES.of_side(side).of(state):
            found.append(f"{side.title()}: +{speeches} to its next morale test")
    if siege.is_shut(state):
        found.append(f"Gate: {marks.GATE_SIXES.of(state)} of the {siege.SIXES_TO_BREAK} splits that break it")
    for side in SIDES if siege.has_gate(state) else ():
        if turns := siege.turns_held(state, side):
            found.append(f"Gatehouse: held by {side.title()} for {turns} of {siege.TURNS_TO_CONTROL} turns")
    return found


class Begin(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        begin_battle(play)
        traits = [RollTrait(figure.id) for figure in state.figures if RANDOM in kit(state, figure.id).rules]
        return *traits, *missions.open_mission(play), Deploy(roll_off(play, "to deploy first")), DrawCard()


class DrawCard(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        card = deck.draw(play)
        side: Side = "red" if card.is_red else "blue"
        state.update(turn=state.affairs.turn + 1, phase=f"Turn {state.affairs.turn + 1}")
        if card.rank == "A":
            first: Step = Chance(side)
            meaning = "rolls for chance"
        elif card.rank.isdigit():
            first = MoveFigures(side, int(card.rank))
            meaning = f"may move {counted(int(card.rank), 'figure')}"
        else:
            first = MoveFigures(side, None)
            meaning = "may move heroes"
        shown = PlayingCard(str(card), len(deck.cards_left(state)))
        play.tell("{face}: {who:side} {meaning}", side, tone="action", card=shown, face=card, who=side, meaning=meaning)
        # Only those Shocked before this card recover on it: a fall while moving costs the next one.
        on_any_card = state.setup.options["shocked-lasts"] == "next-card"
        shocked = tuple(
            figure for figure in marks.SHOCKED.holders(state) if on_any_card or side_of(state, figure) == side
        )
        recovery = [Recover(shocked)] if shocked else []
        return *missions.start_round(play), first, *recovery, Missiles(), Melee(), siege.HoldGatehouse(), EndTurn()


class Recover(Step, frozen=True):
    figures: tuple[FigureId, ...]

    def run(self, play: Play) -> Steps:
        for figure in self.figures:
            marks.SHOCKED.clear(play.state, figure)
        return ()


class EndTurn(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        for figure in marks.MOVED.holders(state):
            marks.MOVED.clear(state, figure)
        for side in SIDES:
            morale.check_morale(play, side)
        morale.retreat(play)
        ending = missions.end_turn(play)
        return end_battle(play, ending.result) if ending.result else (*ending.steps, DrawCard())
