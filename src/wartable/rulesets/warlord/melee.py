"""The melee phase: Long Reach first, then everyone else at once. Creatures may batter doors and walls instead."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import nearest_on
from wartable.rulesets.warlord import attacks, casualties, morale, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.attacks import Blow
from wartable.rulesets.warlord.casualties import Stroke
from wartable.rulesets.warlord.rules.core import CREATURES
from wartable.rulesets.warlord.units import can_act, kit
from wartable.toolkit.singles import side_of

BATTERING_REACH = INCH
HITS_TO_BREAK = {"door": 1, "timber": 3}


class Battering(NamedTuple):
    creature: FigureId
    piece: int


def _odds(state: State, stroke: Stroke) -> list[Forecast]:
    return [casualties.forecast(state, [stroke])]


def structures(state: State, creature: FigureId) -> list[int]:
    record = state.figures[creature]
    if not kit(state, creature).is_creature or record.aloft:
        return []
    near = terrain.pieces_near(state, record.at, record.radius + BATTERING_REACH, *HITS_TO_BREAK)
    return [
        i for i in near if terrain.is_in_front(state, creature, nearest_on(state.ground.pieces[i].outline, record.at))
    ]


def _options(
    state: State, figure: FigureId, blow: Blow, earlier: list[FigureId]
) -> list[Choice[Stroke | Battering | None]]:
    """`earlier` are the targets of its earlier strikes."""
    own, foes = kit(state, figure), terrain.contacts(state, figure)
    behind = [foe for foe in foes if not terrain.faces(state, figure, foe)]
    if not own.is_creature or any(foe in behind for foe in earlier):
        foes = [foe for foe in foes if foe not in behind]
    if own.profile.type == "hero" and blow != "mount" and len(set(earlier)) == 2:
        foes = [foe for foe in foes if foe in earlier]
    strokes = [Stroke(figure, foe, blow) for foe in foes]
    choices: list[Choice[Stroke | Battering | None]] = [
        Choice(
            f"unit-{s.target}",
            state.figures[s.target].name,
            s,
            "Behind it" * (s.target in behind),
            s.target,
            partial(_odds, state, s),
        )
        for s in strokes
    ]
    choices += [
        Choice(f"batter-{i}", f"Batter the {state.ground.pieces[i].name.lower()}", Battering(figure, i))
        for i in structures(state, figure)
    ]
    # Nobody is made to strike a friend whose mind has been taken.
    must_strike = any(state.figures[foe].owner != side_of(state, figure) for foe in foes)
    return choices if must_strike else [*choices, Choice("none", "Do not strike", None)]


def _declare(play: Play, figure: FigureId, *, early: bool) -> list[Stroke | Battering]:
    """Long Reach is declared `early`. Every other blow waits to see who is left."""
    state, declared = play.state, list[Stroke | Battering]()
    blows = attacks.strikes(kit(state, figure), state.setup.options)
    for number, blow in enumerate(blows, start=1):
        if early != attacks.has_reach(kit(state, figure), blow):
            continue
        choices = _options(state, figure, blow, [each.target for each in declared if isinstance(each, Stroke)])
        which = {"crusher": " (Crusher)", "mount": " (the mount)"}.get(blow, "")
        title = f"{state.figures[figure].name}: strike {number} of {len(blows)}{which}"
        chosen = play.choose(
            Choose(side=side_of(state, figure), topic="strike", title=title, unit=figure, choices=choices)
        )
        if chosen is None:
            break
        declared.append(chosen)
    return declared


def _batter(play: Play, battering: Battering) -> None:
    state, piece, mark = play.state, play.state.ground.pieces[battering.piece], f"hits_on_{battering.piece}"
    needed = next((hits for trait, hits in HITS_TO_BREAK.items() if trait in piece.traits), 0)
    if not needed:  # an earlier strike has broken it
        return
    rolled = play.roll(attacks.check("hit", kit(state, battering.creature).profile.fighting))
    hits = state.affairs.marks.get(mark, 0) + rolled.result
    state.mark(**{mark: hits})
    play.tell(
        "{name} broke the {piece} down." if hits == needed else "{name} battered the {piece}: {hits} of {needed} hits.",
        side_of(state, battering.creature),
        dice=rolled.handfuls,
        reasons=(CREATURES.reason("battering"),),
        name=state.figures[battering.creature].name,
        piece=piece.name.lower(),
        hits=hits,
        needed=needed,
    )
    if hits == needed:
        state.set_terrain(
            [replace(p, kind="wreckage", name="Wreckage", traits=()) if p is piece else p for p in state.ground.pieces]
        )


def _declare_all(play: Play, *, early: bool) -> list[Stroke | Battering]:
    state = play.state
    able = [figure for figure in terrain.everyone(state) if can_act(state, figure)]
    fighters = [figure for figure in able if terrain.contacts(state, figure) or structures(state, figure)]
    return [each for figure in fighters for each in _declare(play, figure, early=early)]


def _is_first_contact(state: State, stroke: Stroke) -> bool:
    last_met = state.units[stroke.attacker].marks.get(f"met_{stroke.target}")
    return last_met != state.affairs.turn - 1


def _reach_reasons(state: State, stroke: Stroke) -> tuple[Reason, ...]:
    return kit(state, stroke.attacker).ask(v.STRIKES_FIRST).reasons


def _too_late(state: State, stroke: Stroke) -> Stroke:
    why = "needs the first turn of contact"
    return stroke._replace(also=tuple(replace(r, effect=why, applied=False) for r in _reach_reasons(state, stroke)))


def _still_stands(state: State, blow: Stroke | Battering) -> bool:
    """Whether a blow that was declared early can be made after the first strikes."""
    figure = blow.attacker if isinstance(blow, Stroke) else blow.creature
    if figure not in terrain.everyone(state) or not can_act(state, figure):
        return False
    return isinstance(blow, Battering) or blow.target in terrain.contacts(state, figure)


class Melee(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        early = _declare_all(play, early=True)
        first = [each for each in early if isinstance(each, Stroke) and _is_first_contact(state, each)]
        waiting = [_too_late(state, each) if isinstance(each, Stroke) else each for each in early if each not in first]
        for one, another in morale.all_contacts(state):
            state.mark_unit(one, **{f"met_{another}": state.affairs.turn})
        casualties.resolve(play, [stroke._replace(also=_reach_reasons(state, stroke)) for stroke in first])
        later = [each for each in waiting if _still_stands(state, each)] + _declare_all(play, early=False)
        casualties.resolve(play, [each for each in later if isinstance(each, Stroke)])
        for each in later:
            if isinstance(each, Battering):
                _batter(play, each)
        return ()
