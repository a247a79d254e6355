"""Sharing wounds out among a unit's models, and taking the casualties off the table."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from wartable.engine.play import Play
from wartable.engine.records import ON_TABLE, FigureId, UnitId
from wartable.engine.rules import Reason
from wartable.geometry.lengths import FAR, Length
from wartable.table import table_of


def pick_casualties(
    play: Play,
    unit: UnitId,
    among: Sequence[FigureId],
    count: int,
    attacker: UnitId | None,
    link: Length,
    *,
    gone: Collection[FigureId] = (),
    kept: Collection[FigureId] = (),
) -> tuple[FigureId, ...]:
    """`gone` are falling anyway. The suggestion takes from the far side, and takes the `kept` last."""
    return play.ask(table_of(play.state).casualty_choice(unit, among, count, attacker, link, gone, kept)).figures


def share_wounds(
    play: Play,
    unit: UnitId,
    lost: int,
    ranks: Mapping[FigureId, Any],
    attacker: UnitId | None,
    link: Length,
    kept: Collection[FigureId] = (),
) -> dict[FigureId, int]:
    """The wounds that each model takes. A model is killed before the next is hurt.

    The models of the lowest of the `ranks` go first. Among equals the owner picks, and is advised to spare the `kept`.
    """
    state = play.state
    link = link if state.status(unit) == ON_TABLE else FAR
    if attacker is not None and (attacker == unit or not state.units[attacker].figures):
        attacker = None
    wounds: dict[FigureId, int] = {}
    for rank in sorted(set(ranks.values())):
        equals = [figure for figure in reversed(list(ranks)) if ranks[figure] == rank]
        each = state.figures[equals[0]].wounds
        kills = min(len(equals), lost // each)
        fallen: Sequence[FigureId] = equals[:kills]
        if 0 < kills < len(equals):
            fallen = pick_casualties(play, unit, equals, kills, attacker, link, gone=tuple(wounds), kept=kept)
        wounds |= dict.fromkeys(fallen, each)
        lost -= kills * each
        if survivors := [figure for figure in equals if figure not in fallen]:
            if lost:
                wounds[_pick_wounded(play, unit, survivors, attacker, link, tuple(wounds), kept)] = lost
            break
    return wounds


def _pick_wounded(
    play: Play,
    unit: UnitId,
    among: Sequence[FigureId],
    attacker: UnitId | None,
    link: Length,
    gone: Collection[FigureId],
    kept: Collection[FigureId],
) -> FigureId:
    """The model that takes the wounds which kill nobody."""
    if len(among) == 1:
        return among[0]
    prompt = replace(
        table_of(play.state).casualty_choice(unit, among, 1, attacker, link, gone, kept),
        title=f"Wound one of {play.state.units[unit].name}",
        hint="It takes the unit's wounds from now on, until it dies.",
        judge=lambda _: None,
    )
    return play.ask(prompt).figures[0]


def wound_figures(
    play: Play,
    unit: UnitId,
    wounds: Mapping[FigureId, int],
    why_it_lives: Callable[[FigureId], tuple[Reason, ...]] = lambda _: (),
) -> tuple[FigureId, ...]:
    """Take wounds from some of a unit's models, and tell of it. Returns those who fell."""
    state = play.state
    record = state.units[unit]
    for figure, amount in wounds.items():
        state.wound(figure, amount)
    left = state.units[unit].figures
    fallen = tuple(figure for figure in wounds if figure not in left)
    if not left:
        play.tell("That was the end of {unit}.", record.controller, fallen=fallen, unit=record.name)
    elif fallen:
        template = "{unit} lost {lost:model}, with {left} left."
        play.tell(template, record.controller, fallen=fallen, unit=record.name, lost=len(fallen), left=len(left))
    for hurt in (state.figures[figure] for figure in wounds if figure in left):
        play.tell(
            "{name} was left with {wounds} of {full:wound}.",
            record.controller,
            reasons=why_it_lives(hurt.id),
            name=hurt.name if state.profile(hurt).models == 1 else f"One of the {hurt.name}",
            wounds=hurt.wounds,
            full=hurt.full_wounds,
        )
    return fallen
