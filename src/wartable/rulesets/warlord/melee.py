"""The melee phase: Long Reach first, then everyone else at once. Creatures may batter doors and walls instead."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from wartable.engine.odds import Forecast
from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import nearest_on
from wartable.rulesets.warlord import attacks, casualties, morale, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.attacks import Blow
from wartable.rulesets.warlord.casualties import Stroke
from wartable.rulesets.warlord.figures import can_act, kit
from wartable.rulesets.warlord.rules.core import CREATURES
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
    return choices if strokes else [*choices, Choice("none", "Do not strike", None)]


def _declare(play: Play, figure: FigureId) -> list[Stroke | Battering]:
    state, declared = play.state, list[Stroke | Battering]()
    blows = attacks.strikes(kit(state, figure), state.setup.options)
    for number, blow in enumerate(blows, start=1):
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


class Melee(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        fighters = [
            f
            for f in terrain.everyone(state)
            if can_act(state, f) and (terrain.contacts(state, f) or structures(state, f))
        ]
        declared = [each for figure in fighters for each in _declare(play, figure)]
        strokes = [each for each in declared if isinstance(each, Stroke)]
        fresh = [
            s
            for s in strokes
            if state.units[s.attacker].marks.get(f"met_{s.target}") != state.affairs.turn - 1 or state.affairs.turn == 1
        ]
        first = [s for s in fresh if s.blow != "mount" and kit(state, s.attacker).has(v.STRIKES_FIRST)]
        for one, another in morale.all_contacts(state):
            state.mark_unit(one, **{f"met_{another}": state.affairs.turn})
        casualties.resolve(play, [s._replace(also=kit(state, s.attacker).ask(v.STRIKES_FIRST).reasons) for s in first])
        up = terrain.everyone(state)
        later = [s for s in strokes if s not in first and s.attacker in up and can_act(state, s.attacker)]
        blows = [b for b in declared if isinstance(b, Battering) and b.creature in up and can_act(state, b.creature)]
        casualties.resolve(play, [s for s in later if s.target in terrain.contacts(state, s.attacker)])
        for each in blows:
            _batter(play, each)
        return ()
