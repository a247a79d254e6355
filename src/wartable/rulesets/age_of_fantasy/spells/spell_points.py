"""The spell points that casters gain as a round starts, and the tokens that others store to lend them."""

from collections.abc import Iterator, Sequence

from wartable.engine.play import Play
from wartable.engine.records import GONE, FigureId, UnitId
from wartable.engine.rules import Hook, Trigger
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.age_of_fantasy import marks
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.spells.casters import (
    CASTER_NAME,
    bearers,
    casters,
    group_of,
    points,
    spells_by_figure,
)

MOST_POINTS = 6


class GainSpellPoints(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        for each in spells_by_figure(state):
            for spell in marks.TRIED.subjects(state, each):
                marks.TRIED.about(spell).clear(state, each)
        for unit in marks.COMPELLED.holders(state):
            marks.COMPELLED.clear(state, unit)
        for caster, rating in casters(state).items():
            figure = state.figures[caster]
            if figure.status != GONE and rating:
                stored = min(MOST_POINTS, points(state, caster) + rating)
                marks.SPELL_POINTS.set(state, caster, to=stored)
                reasons = (state.ruleset.rule(CASTER_NAME).reason(rating=rating),)
                play.tell(
                    "{name} had {total:spell point}.", figure.owner, reasons=reasons, name=figure.name, total=stored
                )
        return ()


class GainTokens(Step, frozen=True):
    """For groups of casters, whose points lapse, and for the models that store tokens to lend."""

    def run(self, play: Play) -> Steps:
        state = play.state
        for member, (_, reasons) in bearers(state)[v.CASTS_TOGETHER].items():
            figure = state.figures[member]
            group = group_of(state, figure.unit)
            gained = min(MOST_POINTS, len(group)) if group[:1] == [member] else 0
            marks.SPELL_POINTS.set(state, member, to=gained)
            if gained:
                play.tell(
                    "{name} had {total:spell point}.", figure.owner, reasons=reasons, name=figure.name, total=gained
                )
        for lender, (gained, reasons) in bearers(state)[v.TOKENS_TO_LEND].items():
            figure = state.figures[lender]
            if figure.status != GONE:
                stored = min(MOST_POINTS, marks.STORED_TOKENS.of(state, lender) + gained)
                marks.STORED_TOKENS.set(state, lender, to=stored)
                play.tell(
                    "{name} had {total:token} to lend.", figure.owner, reasons=reasons, name=figure.name, total=stored
                )
        return ()


class TakeOver(Step, frozen=True):
    """When the caster of a group has `fallen`, the next member takes its spell points."""

    fallen: FigureId

    def run(self, play: Play) -> Steps:
        state = play.state
        for heir in group_of(state, state.figures[self.fallen].unit)[:1]:
            marks.SPELL_POINTS.add(state, heir, amount=points(state, self.fallen))
        marks.SPELL_POINTS.clear(state, self.fallen)
        return ()


def gain_points(state: State, _: int) -> Iterator[Step]:
    if spells_by_figure(state):
        yield GainSpellPoints()


def _tokens_fall_due(state: State, _: int) -> Iterator[Step]:
    if bearers(state)[v.CASTS_TOGETHER] or bearers(state)[v.TOKENS_TO_LEND]:
        yield GainTokens()


def _fallen_members(state: State, unit: UnitId) -> Iterator[Step]:
    for member in (state.figures[figure] for figure in bearers(state)[v.CASTS_TOGETHER]):
        if member.unit == unit and member.status == GONE and points(state, member.id):
            yield TakeOver(member.id)


PROCEDURES: dict[Hook, Sequence[Trigger]] = {
    v.CASTS_TOGETHER: [v.ROUND_STARTS.trigger(_tokens_fall_due), v.MODELS_LOST.trigger(_fallen_members)],
    v.TOKENS_TO_LEND: [v.ROUND_STARTS.trigger(_tokens_fall_due)],
}
