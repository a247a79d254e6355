"""Words the results of attacks, fights and morale tests as forecasts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Final, Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from wartable.dice import fights
from wartable.dice.fights import Exchange, Grid, Round
from wartable.dice.losses import Track
from wartable.dice.pacing import paced
from wartable.dice.solver import Chances
from wartable.engine.odds import Forecast, Outcome, Query, Working
from wartable.errors import SetupError
from wartable.toolkit.sequences import Fate

MOST_IN_A_MELEE = 250
MOST_TO_THE_FINISH = 120
"""Wounds on either side."""

HOLDS: Final = "holds"
DESTROYED: Final = "destroyed"
_WORDING: dict[Fate, str] = {
    HOLDS: "{}: holds",
    DESTROYED: "{}: wiped out",
    "shaken": "{}: Shaken",
    "shocked": "{}: Shocked",
    "routs": "{}: routs",
    "flees": "{}: flees",
    "wavers": "{}: some flee",
}
_STILL_FIGHTING = (HOLDS, "wavers")


class Verdict(NamedTuple):
    winner: Literal["attacker", "target"] | None
    attacker: Fate = HOLDS
    target: Fate = HOLDS

    @property
    def goes_on(self) -> bool:
        return self.attacker in _STILL_FIGHTING and self.target in _STILL_FIGHTING


def check_size(query: Query, *tracks: Track) -> None:
    most = MOST_TO_THE_FINISH if query.to_the_finish else MOST_IN_A_MELEE
    for name, track in zip(query.names, tracks, strict=True):
        if track.total > most:
            what = "a fight to the finish" if query.to_the_finish else "a whole melee"
            raise SetupError(f"{name} has {track.total:,} wounds; the most for {what} is {most}. Ask about a strike.")


def fates(lost: Grid, track: Track, fate: Fate = "flees", chance: Grid | float = 0) -> dict[Fate, Grid]:
    """The weight of each fate, for a unit that meets this `fate` with some `chance` if any of it is left."""
    stands = lost < track.total
    found: dict[Fate, Grid] = {DESTROYED: ~stands, HOLDS: stands * (1 - chance)}
    return found | {fate: stands * chance} if np.any(chance) else found


def apart(exchange: Exchange, ours: Mapping[Fate, Grid], theirs: Mapping[Fate, Grid]) -> dict[Verdict, Grid]:
    """The verdicts of a round after which each side tests by itself. Whoever alone is still fighting has won."""
    found = {}
    for their_fate, their_weight in theirs.items():
        chances = exchange.where(their_weight)
        for our_fate, our_weight in ours.items():
            we_stay = our_fate in _STILL_FIGHTING
            they_stay = their_fate in _STILL_FIGHTING
            verdict = Verdict(
                None if we_stay == they_stay else "attacker" if we_stay else "target", our_fate, their_fate
            )
            found[verdict] = chances * our_weight
    return found


def to_the_death(ours: Track, theirs: Track, exchange: Exchange) -> dict[Verdict, Grid]:
    """The verdicts of a fight in which nobody tests."""
    return apart(exchange, fates(exchange.attacker, ours), fates(exchange.target, theirs))


def then(following: int) -> Callable[[Verdict], int | None]:
    """The round that follows, for as long as both sides are still fighting."""
    return lambda verdict: following if verdict.goes_on else None


def melee_forecast(
    query: Query, ours: Track, theirs: Track, rounds: Sequence[Round[Verdict]], working: Iterable[Working]
) -> Forecast:
    """The forecast of the first of the rounds, or of a fight to the finish."""
    totals = ours.total, theirs.total
    fight = fights.to_the_finish(totals, rounds) if query.to_the_finish else fights.one_round(totals, rounds[0])
    joint = np.sum(list(fight.endings.values()), axis=0)
    own, wounds = (np.trim_zeros(joint.sum(axis=axis), "b") for axis in (1, 0))
    chances: dict[str | None, float] = defaultdict(float)
    met: dict[tuple[str, Fate], float] = defaultdict(float)
    for ending, grid in fight.endings.items():
        verdict = ending or Verdict(None)
        chance = float(grid.sum())
        chances[verdict.winner] += chance
        met["target", verdict.target] += chance
        met["attacker", verdict.attacker] += chance
    names = dict(zip(("attacker", "target"), query.names, strict=True))
    if names["attacker"] == names["target"]:
        names = {role: f"{name} ({role})" for role, name in names.items()}
    outcomes = [Outcome(f"{role}_wins", f"{name}: wins", chances[role]) for role, name in names.items()]
    outcomes.append(Outcome("draw", "Neither wins", chances[None]))
    outcomes += [
        outcome(role, names[role], fate, met[role, fate])
        for role in ("target", "attacker")
        for fate in _WORDING
        if fate != HOLDS and met[role, fate] > 0
    ]
    return replace(
        Forecast.of(*query.names, "melee", theirs, wounds, working),
        wasted=None,
        own_wounds=tuple(own.tolist()),
        own_kills=tuple(ours.kill_chances(own).tolist()),
        outcomes=tuple(outcomes),
        rounds=fight.rounds if query.to_the_finish else None,
    )


def outcome(role: str, name: str, fate: Fate, chance: float) -> Outcome:
    return Outcome(f"{role}_{fate}", _WORDING[fate].format(name), float(chance))


def with_test(forecast: Forecast, fate: Fate, chances: Iterable[float]) -> Forecast:
    """Adds what the attack may do to its target's nerve. `chances` are by the wounds that it loses."""
    survivable = paced(forecast.wounds[: forecast.standing])
    chance = sum(lost * fails for lost, fails in zip(survivable, chances, strict=False))
    return replace(forecast, outcomes=(outcome("target", forecast.target, fate, chance),)) if chance else forecast


def leaving_out(forecast: Forecast, rules: Sequence[str]) -> Forecast:
    """Says, wherever its outcomes are shown, that they are worked out without some rules."""
    if not rules:
        return forecast
    names = " and ".join(rules)
    outcomes = tuple(replace(each, label=f"{each.label} (without {names})") for each in forecast.outcomes)
    line = Working(f"Who must test morale is worked out without {names}")
    return replace(forecast, outcomes=outcomes, working=(*forecast.working, line), leaves_out=tuple(rules))


def with_tolls(forecast: Forecast, track: Track, tolls: Sequence[Chances]) -> Forecast:
    """Adds the wounds that the target then loses of itself. Their chances are by the wounds that it has lost."""
    wounds = np.zeros(track.total + 1)
    for lost, chance in enumerate(forecast.wounds):
        more = tolls[lost] if lost < len(tolls) else np.ones(1)
        wounds[lost : lost + len(more)] += chance * more
    wounds = np.trim_zeros(wounds, "b")
    return replace(forecast, wounds=tuple(wounds.tolist()), kills=tuple(track.kill_chances(wounds).tolist()))


def at_a_cost(forecast: Forecast, track: Track, ways: Sequence[Chances]) -> Forecast:
    """Adds any wounds that the attacker loses by its own attack. Each of the `ways` is as likely as another."""
    wounds = np.zeros(track.total + 1)
    for chances in ways:
        wounds[: len(chances)] += chances / len(ways)
    if not wounds[1:].any():
        return forecast
    wounds = np.trim_zeros(wounds, "b")
    return replace(forecast, own_wounds=tuple(wounds.tolist()), own_kills=tuple(track.kill_chances(wounds).tolist()))


def if_it_works(landed: Forecast, works: float, casting: Working) -> Forecast:
    """The forecast of a spell that `works` with some chance or does nothing, from its forecast once `landed`."""

    def overall(chances: tuple[float, ...]) -> tuple[float, ...]:
        return (1 - works + works * chances[0], *(works * chance for chance in chances[1:]))

    return replace(
        landed,
        wounds=overall(landed.wounds),
        kills=overall(landed.kills),
        wasted=works * (landed.wasted or 0),
        levels=(1 - works, works),
        working=(casting, *landed.working),
    )


def any_of(forecasts: Sequence[Forecast]) -> Forecast:
    """The forecast of one attack that is picked at random from several on the same target."""

    def mean(lists: list[tuple[float, ...]]) -> tuple[float, ...]:
        return tuple(sum(chances) / len(lists) for chances in zip_longest(*lists, fillvalue=0))

    if len(forecasts) == 1:
        return forecasts[0]
    return replace(
        forecasts[0],
        wounds=mean([each.wounds for each in forecasts]),
        kills=mean([each.kills for each in forecasts]),
        wasted=sum(each.wasted or 0 for each in forecasts) / len(forecasts),
        working=tuple(line for each in forecasts for line in by(f"1 time in {len(forecasts)}", each.working)),
    )


def morale_forecast(query: Query, track: Track, fate: Fate, chance: float, working: Iterable[Working]) -> Forecast:
    """The forecast of the target's morale test, by itself."""
    name = query.names[1]
    outcomes = (outcome("target", name, HOLDS, 1 - chance), outcome("target", name, fate, chance))
    return Forecast(*query.names, "morale", (1.0,), (1.0,), tuple(working), track.ends, outcomes=outcomes)


def by(name: str, working: Iterable[Working]) -> list[Working]:
    """Puts a name before each line, for a forecast that has both sides' lines."""
    return [replace(line, text=f"{name}, {line.text}") for line in working]
