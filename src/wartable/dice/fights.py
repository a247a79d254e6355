"""The exact odds of two units trading blows, for one round or until one is beaten.

A position is the wounds that each has lost. Losses only grow, so a fight is solved one row of the attacker's losses at
a time: the rounds that stay in a row are a small linear system, and the rest flow on to later rows. No round is left
out, however long the fight might last.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from wartable.dice.losses import Blows, Track, solve_losses
from wartable.dice.pacing import paced
from wartable.dice.solver import Chances, capped

Ending = TypeVar("Ending", bound=Hashable)
Table = NDArray[np.float64]
"""One side's blows. `table[own, before, after]` is the chance that, having lost `own` wounds, it takes the enemy's
losses from `before` to `after`."""

Grid = NDArray[Any]

_TINY = 1e-60
"""Chances below this are dropped from a table. Their products underflow, which is many times slower to work out."""

_BAND = 8
"""How many of the target's starting losses are worked out in one product."""


class Spread(NamedTuple):
    """Blows whose odds are known already: the chance of each number of wounds."""

    chances: tuple[float, ...]


Harm = tuple[Blows, ...] | Spread


class Strike(NamedTuple):
    """Where both sides have a table, they roll at once.

    Blows that no table can hold are `both`: given what the attacker and the target have lost, it gives the chances of
    what each of them goes on to lose.
    """

    attacker: Table | None = None
    target: Table | None = None
    both: Callable[[int, int], Grid] | None = None


@dataclass(frozen=True)
class Exchange:
    """Every way that a round's blows may have gone, as arrays that broadcast together.

    `attacker` and `target` are the wounds that each has now lost in all, and `..._took` those lost in this round.
    """

    attacker: Grid
    attacker_took: Grid
    target: Grid
    target_took: Grid
    where: Callable[[Grid], Grid]
    """The chances of the round's results, each weighted. What it returns may be weighted further, by anything but
    `target_took`."""


@dataclass(frozen=True)
class Round(Generic[Ending]):
    """`judge` shares all the chance out among endings. After one, `following` names the next round, if there is one.

    `attrition` is for losses that a side's own losses cause, with `own` as its losses when the round began. A round
    that has it must be judged without `target_took`.
    """

    strikes: Sequence[Strike]
    judge: Callable[[Exchange], Mapping[Ending, Grid]]
    following: Callable[[Ending], int | None] = lambda _: None
    attrition: tuple[Table, Table] | None = None


class Fight(NamedTuple, Generic[Ending]):
    """For each ending, its chance by the attacker's losses and the target's. None is a fight that cannot end."""

    endings: dict[Ending | None, Grid]
    rounds: float


def table(own: Track, enemy: Track, harm: Callable[[int, int], Harm], *, unhurt: bool = False) -> Table:
    """`harm` is given the wounds that the striker has lost and those that its enemy has. Both still stand.

    For a striker that is sure to be `unhurt`, the rest of the table is left empty.
    """
    whole = [(lost, harm(0, lost)) for lost in (0, *enemy.ends[:-1])]
    changes = [0, *(lost for (_, before), (lost, after) in pairwise(whole) if before != after), enemy.total + 1]
    found = np.zeros((own.total + 1, enemy.total + 1, enemy.total + 1))
    found[own.total] = np.eye(enemy.total + 1)
    solved: dict[tuple[Harm, int], Grid] = {}
    parts = list(product(range(1 if unhurt else own.total), pairwise(changes)))
    for lost, (start, stop) in paced(parts, shrinking=True):
        key = harm(lost, start), start
        if key not in solved:
            rows = _rows(enemy, key[0], start, stop)
            solved[key] = np.where(rows < _TINY, 0, rows)
        found[lost, start:stop] = solved[key]
    return found


def _rows(track: Track, harm: Harm, start: int, stop: int) -> Grid:
    size = track.total + 1
    rows = np.zeros((stop - start, size))
    if not isinstance(harm, Spread) and any(blows.each or blows.last for blows in harm):
        alike = not any(blows.last for blows in harm)
        longest: dict[int, tuple[Track, Chances]] = {}
        for lost in paced(range(start, stop), shrinking=True):
            # In a unit of like figures, what is left is the start of a longer line that has been solved already.
            left = track.after(lost)
            known = longest.get(left.ends[0]) if left.ends else None
            if known and known[0].ends[: len(left.ends)] == left.ends:
                chances = capped(known[1], left.total)
            else:
                chances = solve_losses(left, harm)
                if left.ends and alike:
                    longest[left.ends[0]] = left, chances
            rows[lost - start, lost : lost + len(chances)] = chances
        return rows
    wounds: Chances = capped(np.array(harm.chances), size) if isinstance(harm, Spread) else solve_losses(track, harm)
    padded = np.zeros(2 * size + 1)
    padded[size : size + len(wounds)] = wounds
    places = size + np.arange(size) - np.arange(start, stop)[:, None]
    rows[:] = padded[places]
    rows[:, -1] = np.cumsum(padded[::-1])[::-1][places[:, -1]]
    return rows


def both_sides(totals: tuple[int, int], cases: Iterable[tuple[Chances, int]]) -> Grid:
    """The chances of a striker's losses and its enemy's together.

    Each case is one count of the enemy's losses, with the chances that it comes about along with each of the striker's.
    """
    found = np.zeros((totals[0] + 1, totals[1] + 1))
    for own, enemy in cases:
        found[: len(own), enemy] += own
    return found


def one_round(totals: tuple[int, int], fought: Round[Ending]) -> Fight[Ending]:
    """`totals` are the attacker's wounds and the target's."""
    ways = _ways(totals, fought.strikes, 0, 1)
    judged = fought.judge(_exchange(ways, 0, np.ones(1)))
    return Fight({ending: _whole(chances[:, 0], totals) for ending, chances in judged.items()}, 1)


def to_the_finish(totals: tuple[int, int], rounds: Sequence[Round[Ending]]) -> Fight[Ending]:
    """Solves a fight until one side is beaten, starting with the first of the rounds."""
    size = totals[1] + 1
    arrivals = np.zeros((totals[0] + 1, len(rounds), size))
    arrivals[0, 0, 0] = 1
    endings: dict[Ending | None, Grid] = defaultdict(lambda: np.zeros((totals[0] + 1, size)))
    length = 0.0
    for row in paced(range(totals[0]), shrinking=True):
        if not arrivals[row].any():
            continue
        ways, stays = _rounds_in_row(totals, rounds, row, arrivals[row])
        visits, stuck = _visits(stays, arrivals[row])
        endings[None][row] = (visits * stuck).sum(axis=0)
        visits[stuck] = 0
        length += visits.sum()
        for index, found in ways.items():
            fought = rounds[index]
            for ending, chances in fought.judge(_leaving(found, fought, row, visits[index])).items():
                if (following := fought.following(ending)) is not None:
                    arrivals[row + 1 : row + len(chances), following] += chances[1:, 0]
                else:
                    endings[ending][row : row + len(chances)] += chances[:, 0]
    return Fight(dict(endings), float(length))


def _whole(chances: Grid, totals: tuple[int, int]) -> Grid:
    found = np.zeros((totals[0] + 1, totals[1] + 1))
    found[: len(chances)] = chances
    return found


def _ways(totals: tuple[int, int], strikes: Sequence[Strike], row: int, starts: int) -> Grid:
    """A round's chances, by the attacker's losses from `row` on, and the target's before the round and after it.

    The copies put transposed arrays back in memory order, which makes all that follows quicker.
    """
    ways: Grid = np.eye(totals[1] + 1)[None, :starts]
    done = 0
    match strikes:
        case [Strike(None, np.ndarray() as first, None), Strike(np.ndarray() as second, None, None), *_]:
            # The target has lost no more when it is struck back, so there is nothing to sum over.
            ways = first[:starts, row, row:].T.copy()[:, :, None] * second[row:, :starts]
            done = 2
    for place, (ours, theirs, both) in enumerate(strikes[done:], done):
        rows = slice(row, row + len(ways))
        if both:
            ways = _on_both(ways, both, row, totals[0])
        elif theirs is None:
            ways = ways if ours is None else ways @ ours[rows]
        elif ours is not None and place == 0:  # nobody has lost more yet, so there is nothing to sum over
            ways = theirs[:starts, row, row:].T.copy()[:, :, None] * ours[row, :starts]
        elif ours is not None:
            ways = sum(_at_once(way, ours[row + i], theirs[:, row + i, row:]) for i, way in enumerate(ways))  # type: ignore[assignment]
        elif len(ways) == 1:
            ways = ways * theirs[:, row, row:].T[:, None].copy()
        else:
            ways = (ways.transpose(2, 1, 0) @ theirs[:, rows, row:]).transpose(2, 1, 0).copy()
    return ways


def _on_both(ways: Grid, both: Callable[[int, int], Grid], row: int, total: int) -> Grid:
    """Only the positions that can be reached are asked about."""
    found = np.zeros((total + 1 - row, *ways.shape[1:]))
    for ours, theirs in paced(np.argwhere(ways.any(axis=1)).tolist()):
        more = both(row + ours, theirs)
        found[ours : ours + len(more), :, theirs : theirs + more.shape[1]] += (
            more[:, None] * ways[ours, :, theirs, None]
        )
    return found


def _at_once(way: Grid, ours: Grid, theirs: Grid) -> Grid:
    """Both sides roll, from one number of the attacker's losses. One tall product is quicker than many small ones."""
    struck = way * theirs.T.copy()[:, None]
    found: Grid = (struck.reshape(-1, len(ours)) @ ours).reshape(struck.shape)
    return found


def _staying(ways: Grid, fought: Round[Any], row: int) -> Exchange:
    """The rounds in which the attacker loses nothing, by the target's losses before them."""
    unhurt = ways[:1]
    if fought.attrition:
        ours, theirs = fought.attrition
        worn = np.zeros_like(unhurt)
        for band, chances in _worn(unhurt, theirs):
            worn[0, band, band.start :] = chances[:, 0]
        unhurt = worn * ours[row, row, row]
    return _exchange(unhurt, row, None)


def _leaving(ways: Grid, fought: Round[Any], row: int, visits: Grid) -> Exchange:
    """All the rounds fought in a row. They are summed before the attacker's attrition, which saves work."""
    if fought.attrition is None:
        return _exchange(ways, row, visits)
    ours, theirs = fought.attrition
    summed = np.zeros((len(ways), len(theirs)))
    for band, chances in _worn(ways, theirs):
        summed[:, band.start :] += np.tensordot(visits[band], chances, 1)
    summed = ours[row, row : row + len(ways), row:].T @ summed
    return _exchange(summed[:, None], row, None)


def _worn(ways: Grid, attrition: Table) -> Iterator[tuple[slice, Grid]]:
    """After the target's attrition: by its losses before the round, the attacker's losses, and its losses now.

    The target's losses never fall, so each band of its losses before the round leaves out all that are fewer.
    """
    for start in range(0, len(attrition), _BAND):
        band = slice(start, start + _BAND)
        yield band, ways[:, band, start:].transpose(1, 0, 2) @ attrition[band, start:, start:]


def _exchange(ways: Grid, row: int, weights: Grid | None) -> Exchange:
    """With `weights` for the target's losses before the round, those are summed over."""
    axes: Sequence[Grid] = np.indices(ways.shape, np.int16, sparse=True)  # narrow numbers compare twice as fast
    took, before, target = axes

    def where(weight: Grid) -> Grid:
        if weights is None:
            found: Grid = ways * weight
        else:
            found = np.einsum("abt,abt,b->at", ways, np.broadcast_to(weight, ways.shape), weights)[:, None]
        return found

    return Exchange(row + took, took, target, np.maximum(target - before, 0), where)


def _rounds_in_row(
    totals: tuple[int, int], rounds: Sequence[Round[Any]], row: int, arrivals: Grid
) -> tuple[dict[int, Grid], Grid]:
    """The ways of each round that can be fought in a row, and the chances of going from one to another within it.

    A round that only opens the fight, such as a charge, is worked out for the first row alone.
    """
    count, size = arrivals.shape
    ways: dict[int, Grid] = {}
    stays = np.zeros((count, size, count, size))
    reached: set[int] = set(np.flatnonzero(arrivals.any(axis=1)).tolist())
    while waiting := reached - ways.keys():
        index = min(waiting)
        fought = rounds[index]
        ways[index] = _ways(totals, fought.strikes, row, size)
        for ending, chances in fought.judge(_staying(ways[index], fought, row)).items():
            if (following := fought.following(ending)) is not None:
                stays[index, :, following] += chances[0]
                reached.add(following)
    return ways, stays


def _visits(stays: Grid, arrivals: Grid) -> tuple[Grid, Grid]:
    """How often each round starts from each position in a row, and the positions that nothing can change."""
    count, size = arrivals.shape
    unchanged = np.linalg.matrix_power(np.einsum("pdqd->dpq", stays), count)
    stuck: Grid = unchanged.sum(axis=2).T > 1 - 1e-13
    stays[stuck] = 0
    system = np.eye(count * size) - stays.reshape(count * size, -1).T
    return np.linalg.solve(system, arrivals.ravel()).reshape(count, size).clip(0), stuck
