"""Who holds each marker, and what taking one sets off: it is revealed, destroyed, or picked up."""

from wartable.dice.mechanic import successes, total
from wartable.engine.mission import Markers, Who
from wartable.engine.play import Play
from wartable.engine.records import FigureId, Marker, UnitId
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State, per_position
from wartable.engine.steps import Step, Steps
from wartable.engine.words import capital
from wartable.geometry.lengths import in_inches, inches
from wartable.missions import forces, marks
from wartable.missions.current import is_for, kinds_of_marker, rules_of
from wartable.missions.markers import change, of_kind, shift, title_of
from wartable.missions.scoring import note
from wartable.table import table_of
from wartable.table.orders import Shift

TRAP = total("trap", 2, divided_by=2)
TRAP_WOUNDS_ON = 4


def models_at(state: State, side: Side, marker: Marker) -> dict[UnitId, int]:
    """How many models each of a side's units has that can take one of the mission's markers."""
    table = table_of(state)
    able, fit = _takers(state, side, kinds_of_marker(state)[marker.kind].who)
    return {unit: count for unit in fit if (count := len(able.intersection(table.at_marker(unit, marker))))}


@per_position
def _takers(state: State, side: Side, who: Who) -> tuple[set[FigureId], list[UnitId]]:
    figures = forces.fighting_for(state, side, who)
    return {figure.id for figure in figures}, [unit for unit in forces.units_in(figures) if forces.is_fit(state, unit)]


def _holder(state: State, kind: Markers, marker: Marker, near: dict[Side, int]) -> Side | None:
    as_before = marker.owner if kind.stays else None
    stronger, weaker = sorted(SIDES, key=near.__getitem__, reverse=True)
    if (rules_of(state).hold if kind.hold == "usual" else kind.hold) == "alone" and near[weaker]:
        return None
    return stronger if near[stronger] > near[weaker] and near[stronger] >= kind.takers else as_before


def claim_markers(play: Play) -> Steps:
    state = play.state
    kinds = kinds_of_marker(state)
    steps: list[Step] = []
    for index in range(len(state.affairs.markers)):
        marker = state.affairs.markers[index]
        kind = kinds.get(marker.kind)
        if kind and kind.hold != "never" and marker.is_intact and marker.carrier is None:
            steps += _claim(play, index, kind)
    return steps


def _claim(play: Play, index: int, kind: Markers) -> Steps:
    state = play.state
    marker = state.affairs.markers[index]
    near = {side: models_at(state, side, marker) for side in SIDES}
    holder = _holder(state, kind, marker, {side: sum(near[side].values()) for side in SIDES})
    name = title_of(state, index)
    if holder != marker.owner:
        change(state, index, owner=holder, since=state.affairs.turn)
        if holder:
            note(state, holder, "seizure")
        if not kind.quiet:
            _tell_change(play, name, holder, contested=all(near.values()))
    if holder is None or not near[holder]:
        return ()
    taker = max(near[holder], key=near[holder].__getitem__)
    if marker.status == "hidden" and marker.home == holder:
        return ()
    if marker.status == "hidden" and (secret := _reveal(play, index, kind, holder)) != "real":
        return _spring_trap(play, taker) if secret == "a trap" else ()
    if kind.fragile and marker.home != holder:
        change(state, index, status="destroyed")
        play.tell("{unit} destroyed {marker}.", holder, unit=state.units[taker].name, marker=name)
    elif is_for(state, kind.carried_by, holder):
        state.hand_marker(index, taker)
        play.tell("{unit} picked up {marker}.", holder, unit=state.units[taker].name, marker=name)
    return ()


def _tell_change(play: Play, name: str, holder: Side | None, contested: bool) -> None:
    if holder:
        play.tell("{owner:side} seized {marker}.", holder, owner=holder, marker=name)
    else:
        how = "contested" if contested else "left"
        play.tell("{marker} was {how}, and fell neutral.", marker=capital(name), how=how)


def _reveal(play: Play, index: int, kind: Markers, finder: Side) -> str:
    """Draws lots for what a hidden marker is, among what has not been found. So there is no secret to leak."""
    state = play.state
    statuses = {each: state.affairs.markers[each].status for each in of_kind(state, kind)}
    hidden = [each for each, status in statuses.items() if status == "hidden"]
    found = sum(status not in ("hidden", "gone", "sprung") for status in statuses.values())
    real = (kind.real or max(1, len(statuses) - kind.traps)) - found
    traps = kind.traps - [*statuses.values()].count("sprung")
    secrets = (["real"] * real + ["a trap"] * traps + ["false"] * len(hidden))[: len(hidden)]
    face = play.throw(1, len(secrets), "the marker's secret", names=secrets)[0] if len(set(secrets)) > 1 else 1
    secret = secrets[face - 1]
    name = title_of(state, index)
    play.tell("{who:side} found that {marker} was {secret}.", finder, who=finder, marker=name, secret=secret)
    if secret != "real":
        change(state, index, status="sprung" if secret == "a trap" else "gone", owner=None)
        return secret
    change(state, index, status="")
    if real == 1 and len(hidden) > 1:
        for each in hidden:
            if each != index:
                change(state, each, status="gone")
        play.tell("The markers that were still hidden were taken away.")
    return secret


def _spring_trap(play: Play, unit: UnitId) -> Steps:
    state = play.state
    record = state.units[unit]
    rolled = play.roll(TRAP, unit)
    play.tell(
        "The trap dealt {unit} {hits:hit}.",
        record.controller,
        dice=rolled.handfuls,
        unit=record.name,
        hits=rolled.result,
    )
    if hit := rules_of(state).hit:
        return hit(play, unit, rolled.result)
    rolled = play.roll(successes("wound", rolled.result, TRAP_WOUNDS_ON), unit)
    wounds = min(rolled.result, state.wounds_left(unit))
    for _ in range(wounds):
        state.wound(min(state.units[unit].figures[::-1], key=lambda figure: state.figures[figure].wounds), 1)
    fallen = tuple(figure for figure in record.figures if figure not in state.units[unit].figures)
    template = "{unit} took {wounds:wound}."
    play.tell(template, record.controller, dice=rolled.handfuls, fallen=fallen, unit=record.name, wounds=wounds)
    return state.ruleset.edited(play, unit) or ()


def drop_markers(play: Play) -> None:
    """A unit that has fallen, or is no longer fit, lets go of what it carries. A game may call this at any time."""
    state = play.state
    for index, marker in enumerate(state.affairs.markers):
        if marker.carrier is None:
            continue
        carrier = state.units[marker.carrier]
        kind = kinds_of_marker(state)[marker.kind]
        if marker.status == "due":
            _leave_if_fallen(play, index, kind, carrier.id)
        elif not marker.status and (carrier.controller != marker.owner or not forces.is_fit(state, carrier.id)):
            name = title_of(state, index)
            change(state, index, carrier=None, owner=None)
            play.tell("{unit} dropped {marker}.", marker.owner, unit=carrier.name, marker=name)
            if kind.dropped_within:
                far = inches(kind.dropped_within)
                hint = f"The enemy has dropped it. Put it within {in_inches(far)} of where it fell."
                shift(play, other(carrier.owner), Shift(index, far), "drop-marker", f"Place {name}", hint)


def _leave_if_fallen(play: Play, index: int, kind: Markers, unit: UnitId) -> None:
    state = play.state
    record = state.units[unit]
    figures = [f for f in forces.figures_meant(state, record.owner, kind.left_by or "any") if f.unit == unit]
    if state.status(unit) == marks.EXITED or not all(forces.is_lost(state, figure) for figure in figures):
        return
    has_stood = table_of(state).has_stood(figures[0].id)
    change(state, index, carrier=None, status="" if has_stood else "gone")
    if has_stood:
        name = figures[0].name if len(figures) == 1 else record.name
        play.tell("Where {name} fell, {marker} now lay.", record.owner, name=name, marker=title_of(state, index))
