"""The exact odds of a mechanic.

One token's fate is enumerated stage by stage, and many tokens are convolved. A table of chances has one axis for each
kind of token that is being counted.
"""

from collections import defaultdict
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from wartable.dice.mechanic import Fold, Mechanic, Stage, Token, Tokens
from wartable.dice.pacing import paced

Chances = NDArray[np.float64]
"""The chance of 0, 1, 2 and so on."""

NOTHING: Chances = np.ones(1)
"""A count that is sure to be 0."""
NOTHING.flags.writeable = False

_LONG = 4_000_000
"""Past this many products, two tables are convolved by Fourier transform."""
_NOISE = 1e-15
"""Its rounding error, as a share of the likeliest count's chance."""

_Pool = tuple[tuple[Token, int], ...]


@lru_cache(maxsize=4096)
def solve(mechanic: Mechanic) -> Chances:
    """The chance of each count of the mechanic's result. The array is shared, and so read-only."""
    chances = joint(mechanic, (mechanic.result,))
    chances.flags.writeable = False
    return chances


def joint(mechanic: Mechanic, counted: Tokens) -> Chances:
    """The chances of several tokens' counts together, with an axis for each."""
    pools: dict[_Pool, float] = {mechanic.start: 1.0}
    stages: list[Stage] = []
    for stage in mechanic.stages:
        if isinstance(stage, Fold):
            pools = _folded(_counts(pools, tuple(stages), stage.reads, stage.enough), stage)
            stages = []
        else:
            stages.append(stage)
    return _counts(pools, tuple(stages), counted, None)


def mean(chances: Chances) -> float:
    return float(chances @ np.arange(len(chances)))


def capped(chances: Chances, most: int | None) -> Chances:
    """The same table, with every count above `most` taken as `most`."""
    if most is None:
        return chances
    for axis, size in enumerate(chances.shape):
        if size > most + 1:
            chances = np.add.reduceat(chances, np.arange(most + 1), axis=axis)
    return chances


def _folded(table: Chances, fold: Fold) -> dict[_Pool, float]:
    pools: dict[_Pool, float] = defaultdict(float)
    for counts in np.argwhere(table).tolist():
        pools[tuple(fold.apply(tuple(counts)).items())] += table[tuple(counts)]
    return pools


def _counts(pools: dict[_Pool, float], stages: tuple[Stage, ...], counted: Tokens, most: int | None) -> Chances:
    weighted = []
    for pool, chance in paced(list(pools.items())):
        tables = [_power(_fate(token, stages, counted), count, most) for token, count in pool if count]
        table = capped(_product(tables, len(counted)), most)
        weighted.append(table if chance == 1 else chance * table)
    return _sum(weighted)


@lru_cache(maxsize=4096)
def _fate(token: Token, stages: tuple[Stage, ...], counted: Tokens) -> Chances:
    """What one token has become after the stages."""
    for index, stage in enumerate(stages):
        for die in stage.dice:
            if die.token == token:
                return _rolled(die.faces, stages[index + 1 :], counted)
    table = np.zeros([2 if kind == token else 1 for kind in counted])
    table.flat[-1] = 1
    return table


def _rolled(faces: tuple[Tokens, ...], later: tuple[Stage, ...], counted: Tokens) -> Chances:
    """What one die has become, once the tokens on its faces have been through the later stages."""
    if len(counted) > 1:
        return _sum([faces.count(face) * _face(face, later, counted) for face in dict.fromkeys(faces)]) / len(faces)
    # A die's tables are so short that plain lists add up quicker than arrays.
    sums = [0.0]
    for face in dict.fromkeys(faces):
        fate = _face(face, later, counted).tolist()
        times = faces.count(face)
        sums += [0.0] * (len(fate) - len(sums))
        for count, chance in enumerate(fate):
            sums[count] += times * chance / len(faces)
    return np.array(sums)


def _face(face: Tokens, later: tuple[Stage, ...], counted: Tokens) -> Chances:
    if len(face) == 1:
        return _fate(face[0], later, counted)
    return _product([_fate(made, later, counted) for made in face], len(counted))


def _product(tables: list[Chances], axes: int) -> Chances:
    if tables:
        return reduce(together, tables)
    return NOTHING if axes == 1 else NOTHING.reshape((1,) * axes)


def _power(table: Chances, count: int, most: int | None) -> Chances:
    if count == 1:
        return table
    half = _power(table, count // 2, most)
    doubled = capped(together(half, half), most)
    return capped(together(doubled, table), most) if count % 2 else doubled


def together(a: Chances, b: Chances) -> Chances:
    """The chances of the sum of two independent counts."""
    if a.size * b.size > _LONG:
        return _transformed(a, b)
    if a.ndim == 1:
        return np.correlate(a, b[::-1], "full")  # what np.convolve calls, after checks that cost more than the sum
    # Padded to the result's shape and flattened, the tables convolve as plain lists with no carry between rows.
    shape = [m + n - 1 for m, n in zip(a.shape, b.shape, strict=True)]
    flat_a, flat_b = (_padded(table, [len(table), *shape[1:]]).ravel() for table in (a, b))
    return np.convolve(flat_a, flat_b)[: np.prod(shape)].reshape(shape)


def _transformed(a: Chances, b: Chances) -> Chances:
    """Of thousands of dice, most counts are too unlikely to tell from rounding error. They are left out."""
    start_a, core_a = _core(a)
    start_b, core_b = _core(b)
    shape = [m + n - 1 for m, n in zip(core_a.shape, core_b.shape, strict=True)]
    sizes = [1 << (size - 1).bit_length() for size in shape]
    axes = range(a.ndim)
    product = np.fft.rfftn(core_a, sizes, axes) * np.fft.rfftn(core_b, sizes, axes)
    core = np.fft.irfftn(product, sizes, axes)[tuple(map(slice, shape))]
    core[core < _NOISE * core.max()] = 0
    starts = [i + j for i, j in zip(start_a, start_b, strict=True)]
    inner, core = _core(core)
    return np.pad(core, [(start + more, 0) for start, more in zip(starts, inner, strict=True)])


def _core(table: Chances) -> tuple[list[int], Chances]:
    """The box that holds all the chances that matter, and where it starts."""
    places = np.nonzero(table > _NOISE**2 * table.max())
    box = tuple(slice(int(axis.min()), int(axis.max()) + 1) for axis in places)
    return [side.start for side in box], table[box]


def _padded(table: Chances, shape: list[int]) -> Chances:
    result = np.zeros(shape)
    result[tuple(map(slice, table.shape))] = table
    return result


def _sum(tables: list[Chances]) -> Chances:
    if len(tables) == 1:
        return tables[0]
    if tables[0].ndim == 1:
        result = np.zeros(max(map(len, tables)))
        for table in tables:
            result[: len(table)] += table
        return result
    result = np.zeros([max(sizes) for sizes in zip(*(table.shape for table in tables), strict=True)])
    for table in tables:
        result[tuple(map(slice, table.shape))] += table
    return result
