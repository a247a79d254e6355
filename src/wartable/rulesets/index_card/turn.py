"""A turn: draw, move, shoot, fight."""

from wartable.engine.events import PlayingCard, counted
from wartable.engine.play import Play
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.index_card import morale, siege
from wartable.rulesets.index_card.deployment import Deploy, RollTrait
from wartable.rulesets.index_card.figures import kit
from wartable.rulesets.index_card.melee import Melee
from wartable.rulesets.index_card.missiles import Missiles
from wartable.rulesets.index_card.movement import MoveFigures
from wartable.rulesets.index_card.rules.chance import Chance
from wartable.rulesets.index_card.rules.traits import RANDOM
from wartable.toolkit import deck
from wartable.toolkit.roll_offs import roll_off
from wartable.toolkit.singles import standing


def last_turn(state: State) -> int:
    return len(deck.DECK) * state.setup.scenario.terms["decks"]


def notes(state: State) -> list[str]:
    marks, found = state.affairs.marks, []
    if state.affairs.turn:
        found.append(f"Turn {state.affairs.turn} of {last_turn(state)}")
        found += [
            f"{side.title()}: {len(standing(state, side))} of {state.setup.armies[side].models}" for side in SIDES
        ]
    if "rain" in marks:
        found.append("Raining")
    found += [
        f"{side.title()}: +{marks[key]} to its next test" for side in SIDES if (key := f"{side}_speeches") in marks
    ]
    if siege.is_shut(state):
        found.append(f"Gate: {marks.get('gate_sixes', 0)} of {siege.SIXES_TO_BREAK} sixes")
    if siege.gate(state):
        found += [
            f"Gatehouse: {side.title()}, {turns} of 3" for side in SIDES if (turns := siege.turns_held(state, side))
        ]
    return found


class Begin(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state, scenario = play.state, play.state.setup.scenario
        state.update(
            phase="Deployment", zones=dict(zip(SIDES, scenario.zones, strict=True)), markers=siege.markers(state)
        )
        play.tell("{title}", tone="heading", title=scenario.title)
        play.tell("{text}", text=scenario.text)
        traits = [RollTrait(figure.id) for figure in state.figures if RANDOM in kit(state, figure.id).rules]
        return *traits, Deploy(roll_off(play, "to deploy first")), DrawCard()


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
            first, meaning = MoveFigures(side, int(card.rank)), f"may move {counted(int(card.rank), 'figure')}"
        else:
            first, meaning = MoveFigures(side, None), "may move heroes"
        shown = PlayingCard(str(card), len(deck.cards_left(state)))
        play.tell("{face}: {who:side} {meaning}", side, tone="action", card=shown, face=card, who=side, meaning=meaning)
        # Only those Shocked before this card recover on it: a fall while moving costs the next one.
        either = state.setup.options["shocked-lasts"] == "next-card"
        shocked = tuple(
            unit.id for unit in state.units if "shocked" in unit.marks and (either or unit.controller == side)
        )
        return first, *([Recover(shocked)] if shocked else []), Missiles(), Melee(), siege.HoldGatehouse(), EndTurn()


class Recover(Step, frozen=True):
    figures: tuple[int, ...]

    def run(self, play: Play) -> Steps:
        for figure in self.figures:
            play.state.mark_unit(figure, shocked=0)
        return ()


class EndTurn(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        for unit in state.units:
            if "moved" in unit.marks:
                state.mark_unit(unit.id, moved=0)
        for side in SIDES:
            morale.check_morale(play, side)
        morale.retreat(play)
        result = morale.result(state, out_of_time=state.affairs.turn >= last_turn(state))
        if result is None:
            return (DrawCard(),)
        state.update(result=result, phase="The battle is over")
        play.tell("{text}", result.winner, tone="heading", text=result.text)
        return ()
