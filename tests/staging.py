"""Runs a few steps of any rule set on a staged table, with forced dice and answers."""

from wartable.dice.sources import ScriptedDice
from wartable.engine.answers import Advice, Chosen
from wartable.engine.play import Play
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Piece
from wartable.table.measured.prompting import prompt_for

NASTY = "<img src=x onerror=alert(1)>"


def at(x, y):
    return inches(x), inches(y)


def box(left, top, right, bottom, *traits, kind="piece", height=0):
    corners = (at(left, top), at(right, top), at(right, bottom), at(left, bottom))
    return Piece(kind, kind.title(), corners, traits, inches(height))


class Run:
    """Runs steps, and all that follow from them up to any step of the kind `until`. Every die must be used.

    A keyword answers the prompts of that topic: a choice's key, an answer, a function of the prompt, or a list of
    those to use in turn. Other prompts get their first candidate.
    """

    def __init__(self, state, *steps, dice=(), until=(), **answers):
        self.state, self.prompts, self.lines = state, [], []
        self._answers = {topic.replace("_", "-"): answer for topic, answer in answers.items()}
        script = ScriptedDice(dice)
        state.agenda = list(reversed(steps))
        while state.agenda:
            play = Play(state, script, {"red": self._answer, "blue": self._answer})
            play.run_step()
            self.lines += [event.line() for event in play.events]
            if state.agenda and isinstance(state.agenda[-1], until):
                break
        assert not script.left, f"dice left over: {list(script.left)}\n{self.log}"

    def _answer(self, state, prompt, luck):
        self.prompts.append(prompt)
        answer = self._answers.get(prompt.topic)
        if isinstance(answer, list):
            answer = answer.pop(0) if answer else None
        if callable(answer):
            answer = answer(prompt)
        return Advice(Chosen(answer) if isinstance(answer, str) else answer or next(prompt.candidates()))

    @property
    def log(self):
        return "\n".join(map(str, self.lines))

    def asked(self, topic):
        return [prompt for prompt in self.prompts if prompt.topic == topic]

    def offered(self, topic, turn=0):
        return [choice.key for choice in self.asked(topic)[turn].choices]

    def needs(self, stage):
        """What each handful of a stage needed, in order."""
        return [handful.need for line in self.lines for handful in line.dice if handful.stage == stage]

    def models(self, unit):
        return len(self.state.units[unit].figures)

    def wounds_lost(self, unit):
        return sum(figure.full_wounds - figure.wounds for figure in self.state.figures if figure.unit == unit)

    def marks(self, unit):
        return self.state.units[unit].marks


def drawn(make_order, state, *arguments):
    """The prompt by which the measured table has an order carried out."""
    return prompt_for(state, make_order(state, *arguments))
