"""Exact odds of attacks on a unit."""

from collections.abc import Callable, Mapping, Sequence
from typing import get_args

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from wartable.dice.losses import Track
from wartable.dice.pacing import limited, paced
from wartable.engine.army import Entry
from wartable.engine.odds import AttackKind, Forecast, Query, Working
from wartable.errors import SetupError, suggestion
from wartable.geometry.lengths import inches
from wartable.packs import Terms, settled

FARTHEST = 1000
MOST_IN_TURN = 20
MOST_WOUNDS_IN_TURN = 500
MOST_SECONDS = 9.6
"""The limit is ten seconds of one core. This leaves room for error in the estimate of the work."""
NEGLIGIBLE = 1e-17
"""A chance that is lost in rounding, beside any that is shown."""
ADVICE = "Ask about fewer or smaller units, or about a single strike."


class Situation(Struct, frozen=True, kw_only=True):
    """The circumstances of an attack. The fields are the arguments of `odds`."""

    attack: AttackKind | None = None
    spell: str | None = None
    distance: float = 6
    charging: bool = False
    moved: bool = False
    cover: bool = False
    with_hero: bool = False
    to_the_finish: bool = False
    attacker_lost: int = 0
    target_lost: int = 0
    attacker_in: str = ""
    target_in: str = ""


def odds(
    attacker: Entry | Sequence[Entry],
    target: Entry,
    *,
    attack: AttackKind | None = None,
    spell: str | None = None,
    distance: float = 6,
    charging: bool = False,
    moved: bool = False,
    cover: bool = False,
    with_hero: bool = False,
    to_the_finish: bool = False,
    attacker_lost: int = 0,
    target_lost: int = 0,
    attacker_in: str = "",
    target_in: str = "",
    options: Mapping[str, str] | None = None,
) -> Forecast:
    """The chance of each number of wounds and kills, from the same dice that play rolls.

    The units are `distance` inches apart, with every model in range and sight, and have lost only the wounds given.
    With no `attack`, the attacker shoots if it can, and strikes if not. Several attackers go in turn, and the target's
    wounds carry over. `to_the_finish` repeats a melee until one side is beaten. `attacker_in` and `target_in` name a
    kind of terrain, such as "wood". They bear only on house rules that name it, and give no cover.

    >>> from wartable import load_army
    >>> red, blue = load_army("highmark-750"), load_army("gloamwood-750")
    >>> fight = odds(red.unit("Kestrel Knights"), blue.unit("Tuskers"), attack="melee")
    >>> fight.chance("attacker_wins") > fight.chance("target_wins")
    True
    """
    attackers = [attacker] if isinstance(attacker, Entry) else list(attacker)
    situation = Situation(
        attack=attack,
        spell=spell,
        distance=distance,
        charging=charging,
        moved=moved,
        cover=cover,
        with_hero=with_hero,
        to_the_finish=to_the_finish,
        attacker_lost=attacker_lost,
        target_lost=target_lost,
        attacker_in=attacker_in,
        target_in=target_in,
    )
    terms = settled([entry.army for entry in (target, *attackers)], options)
    theirs, *ours = (
        army.unit(entry.profile.name) for army, entry in zip(terms.armies, (target, *attackers), strict=True)
    )
    with limited(MOST_SECONDS, ADVICE):
        return forecast(terms, ours, theirs, situation)


def forecast(terms: Terms, attackers: Sequence[Entry], target: Entry, situation: Situation) -> Forecast:
    """As `odds`, for entries that are taken from the armies of the `terms`."""
    distance = situation.distance
    to_the_finish = situation.to_the_finish
    attack = situation.attack or ("melee" if to_the_finish else None)
    if attack is not None and attack not in get_args(AttackKind):
        raise SetupError(f"There is no attack called {attack}: {suggestion(attack, get_args(AttackKind))}")
    if to_the_finish and attack != "melee":
        raise SetupError(f"Only a melee is fought to the finish, not a {attack}.")
    if not 0 <= distance <= FARTHEST:
        raise SetupError(f"The distance must be from 0 to {FARTHEST} inches, not {distance}.")
    if min(situation.attacker_lost, situation.target_lost) < 0:
        raise SetupError("Wounds lost so far cannot be fewer than 0.")
    grounds = terms.ruleset.circumstances.grounds
    for ground in (situation.attacker_in, situation.target_in):
        if ground and ground not in grounds:
            raise SetupError(f"There is no terrain called {ground} to stand in: {suggestion(ground, grounds)}")
    if not 1 <= len(attackers) <= MOST_IN_TURN:
        raise SetupError(f"Give from 1 to {MOST_IN_TURN} attackers.")
    if len(attackers) > 1 and (attack in ("melee", "morale") or situation.attacker_lost):
        raise SetupError("Several attackers can only shoot, strike or cast, with no losses. For this, name just one.")
    given = {name: getattr(situation, name) for name in Situation.__struct_fields__}
    given |= {"attack": attack, "distance": inches(distance)}
    queries = [Query(attacker=attacker, target=target, options=terms.options, **given) for attacker in attackers]
    return _in_turn(queries, lambda query: terms.ruleset.odds(terms.ruleset, query))


def _in_turn(queries: Sequence[Query], answer: Callable[[Query], Forecast]) -> Forecast:
    first = answer(queries[0])
    if len(queries) == 1:
        return first
    track = Track(first.falls_at)
    if track.total > MOST_WOUNDS_IN_TURN:
        raise SetupError(
            f"{first.target} has {track.total:,} wounds; for attackers in turn the most is {MOST_WOUNDS_IN_TURN}."
        )
    losses = np.eye(track.total + 1)[0]
    wasted = 0.0
    working: list[Working] = []
    for query in paced(queries, growing=True):
        alone = answer(query)
        after = np.zeros_like(losses)
        working += [replace(line, text=f"{alone.attacker}, {line.text}") for line in alone.working]
        after[-1] = losses[-1]
        wasted = wasted + losses[-1] * (alone.mean_wounds + (alone.wasted or 0))
        for lost in paced(np.flatnonzero(losses[:-1] > NEGLIGIBLE).tolist()):
            found = answer(replace(query, target_lost=query.target_lost + lost))
            after[lost : lost + len(found.wounds)] += losses[lost] * np.array(found.wounds)
            wasted += losses[lost] * (found.wasted or 0)
        losses = after
    names = ", then ".join(query.names[0] for query in queries)
    found = Forecast.of(names, first.target, "in turn", track, np.trim_zeros(losses, "b"), working)
    return replace(found, wasted=float(wasted))
