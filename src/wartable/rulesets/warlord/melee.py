"""The melee phase: Long Reach first, then everyone else at once."""

from functools import partial

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.warlord import contact, marks, sequences, strokes
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.attacks import Blow
from wartable.rulesets.warlord.battering import Battering, batter, hits_to_break, structures
from wartable.rulesets.warlord.strokes import Stroke
from wartable.rulesets.warlord.units import can_act, kit
from wartable.toolkit.reasons import not_applied
from wartable.toolkit.singles import side_of

_KINDS_OF_BLOW = {"crusher": ", which halves armor", "mount": ", made by the mount"}


Declared = Stroke | Battering


class Melee(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        first = []
        waiting: list[Declared] = []
        for blow in _declare_all(play, early=True):
            if isinstance(blow, Battering):
                waiting.append(blow)
            elif _is_first_contact(state, blow):
                first.append(blow._replace(also=_reach_reasons(state, blow)))
            else:
                waiting.append(_too_late(state, blow))
        for figure, foe in contact.all_contacts(state):
            marks.MET.about(foe).set(state, figure, to=state.affairs.turn)
        strokes.resolve(play, first)
        later = _still_to_make(play, waiting, first) + _declare_all(play, early=False)
        strokes.resolve(play, [blow for blow in later if isinstance(blow, Stroke)])
        for blow in later:
            if isinstance(blow, Battering):
                batter(play, blow)
        return ()


def _declare_all(play: Play, *, early: bool) -> list[Declared]:
    """Long Reach is declared `early`. Every other blow waits to see who is left."""
    state = play.state
    close = [each for each in contact.everyone(state) if contact.contacts(state, each) or structures(state, each)]
    return [blow for figure in close if can_act(state, figure) for blow in _declare(play, figure, early=early)]


def _declare(play: Play, figure: FigureId, *, early: bool) -> list[Declared]:
    state = play.state
    own = kit(state, figure)
    blows = sequences.blows(own, state.setup.options)
    declared: list[Declared] = []
    for number, blow in enumerate(blows, start=1):
        if early != sequences.has_reach(own, blow):
            continue
        which = f"strike {number} of {len(blows)}" if len(blows) > 1 else "its strike"
        chosen = _choose_target(play, figure, blow, declared, which)
        if chosen is None:
            break
        declared.append(chosen)
    return declared


def _choose_target(play: Play, figure: FigureId, blow: Blow, declared: list[Declared], which: str) -> Declared | None:
    """Its player picks a target for one blow. `declared` are the figure's other blows."""
    state = play.state
    earlier = [each.target for each in declared if isinstance(each, Stroke)]
    prompt = Choose(
        side=side_of(state, figure),
        topic="strike",
        title=f"{state.figures[figure].name}: choose a target for {which}{_KINDS_OF_BLOW.get(blow, '')}",
        unit=figure,
        choices=_options(state, figure, blow, earlier),
    )
    return play.choose(prompt)


def _options(state: State, figure: FigureId, blow: Blow, earlier: list[FigureId]) -> list[Choice[Declared | None]]:
    """`earlier` are the targets of its earlier strikes."""
    touching = contact.contacts(state, figure)
    behind = [foe for foe in touching if not contact.faces(state, figure, foe)]
    foes = sequences.may_strike(kit(state, figure), blow, touching, earlier, behind)
    choices: list[Choice[Declared | None]] = []
    for foe in foes:
        stroke = Stroke(figure, foe, blow)
        note = kit(state, foe).defence_in_words
        if foe in behind:
            note += ". It is behind, where only one strike may go"
        choices.append(Choice(f"unit-{foe}", state.figures[foe].name, stroke, note, foe, partial(stroke.odds, state)))
    for piece in structures(state, figure):
        label = f"Batter the {state.ground.pieces[piece].name.lower()}"
        note = f"Hits so far: {marks.HITS_ON.about(piece).of(state)} of the {hits_to_break(state, piece)} to break it"
        choices.append(Choice(f"batter-{piece}", label, Battering(figure, piece), note))
    # Nobody is made to strike a friend whose mind has been taken.
    must_strike = any(state.figures[foe].owner != side_of(state, figure) for foe in foes)
    return choices if must_strike else [*choices, Choice("none", "Do not strike", None)]


def _is_first_contact(state: State, stroke: Stroke) -> bool:
    last_met = marks.MET.about(stroke.target).of(state, stroke.attacker)
    return not last_met or last_met != state.affairs.turn - 1


def _reach_reasons(state: State, stroke: Stroke) -> tuple[Reason, ...]:
    return kit(state, stroke.attacker).ask(v.STRIKES_FIRST).reasons


def _too_late(state: State, stroke: Stroke) -> Stroke:
    return stroke._replace(also=not_applied(_reach_reasons(state, stroke), "needs the first turn of contact"))


def _still_to_make(play: Play, waiting: list[Declared], made: list[Stroke]) -> list[Declared]:
    """The blows that were declared early but did not come first. One whose target has gone is declared again."""
    state = play.state
    able = [blow for blow in waiting if state.status(blow.attacker) == ON_TABLE and can_act(state, blow.attacker)]
    lost = [b for b in able if isinstance(b, Stroke) and b.target not in contact.contacts(state, b.attacker)]
    kept = [blow for blow in able if blow not in lost]
    for stroke in lost:
        own: list[Declared] = [blow for blow in [*made, *kept] if blow.attacker == stroke.attacker]
        if chosen := _choose_target(play, stroke.attacker, stroke.blow, own, "a strike whose target has gone"):
            kept.append(chosen)
    return kept
