"""Roll-offs: a die each, highest wins, ties roll again."""

from wartable.dice.roller import Handful
from wartable.engine.play import Play
from wartable.engine.sides import Side


def roll_off(play: Play, prize: str) -> Side:
    """`prize` ends the log's sentence: "to deploy first"."""
    handfuls: list[Handful] = []
    red = blue = 0
    while red == blue:
        tie = f". Both rolled {red}, so roll again" if handfuls else ""
        red, blue = play.throw(2, 6, "Red's and then Blue's,", prize + tie)
        best = (max(red, blue),) if red != blue else ()
        handfuls += [Handful("Red", "", (red,), best, 6), Handful("Blue", "", (blue,), best, 6)]
    winner: Side = "red" if red > blue else "blue"
    play.tell("{winner:side} won the roll-off {prize}.", winner, dice=tuple(handfuls), winner=winner, prize=prize)
    return winner
