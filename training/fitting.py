"""Fits the network to self-play games, by temporal differences: each scene is taught by those that came after it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from training.playing import Game
from wartable.bots.search.features import Inputs, inputs_of
from wartable.bots.search.network import Fates, Layer, chance_of, fates_of, lead_of

EPOCHS = 6
BATCH = 128
RATE = 4e-3
TRACE = 0.8
"""How much of a scene's lesson comes from beyond the next scene. In the first epoch, all of it does."""
ARMIES = 2
"""The weight of an error in the balance of forces."""
LARGEST = 95
"""The percentile of battles that there is room for, by their units. Every scene is padded to that."""
HELD_OUT = 16
"""One game in so many is not learned from, but shows how well the rest were."""

Weights = dict[str, Any]


class Lessons(NamedTuple):
    """By scene: what is left of each unit at the end, who holds each marker, and Red's score."""

    left: Any
    held: Any
    score: Any


def _layers(weights: Weights) -> Layer:
    return lambda name, inputs, _width: inputs @ weights[name][:-1] + weights[name][-1]


def _first_weights(inputs: Inputs) -> Weights:
    """Running the network once shows what it needs."""
    random = np.random.default_rng(0)
    weights: Weights = {}

    def layer(name: str, inputs: Any, width: int) -> Any:
        drawn = random.normal(0, 0.7 / np.sqrt(inputs.shape[-1]), (inputs.shape[-1], width))
        weights[name] = np.vstack([drawn, np.zeros(width)]).astype(np.float32)
        return _layers(weights)(name, inputs, width)

    lead_of(np, layer, inputs, fates_of(np, layer, inputs), np.zeros(len(inputs.left)))
    return weights


def _outputs(weights: Weights, inputs: Inputs, randomness: Any) -> tuple[Fates, Any]:
    inputs = jax.tree.map(lambda each: each.astype(jnp.float32) if each.dtype == jnp.float16 else each, inputs)
    fates = fates_of(jnp, _layers(weights), inputs)
    return fates, lead_of(jnp, _layers(weights), inputs, jax.lax.stop_gradient(fates), randomness)


def _losses(weights: Weights, inputs: Inputs, randomness: Any, lessons: Lessons) -> Any:
    """For units, markers, results and armies. A unit counts by its share of its army.

    Without the last, a small effect on many units goes unlearned, and the value is too fond of keeping one unit safe.
    """
    fates, lead = _outputs(weights, inputs, randomness)
    error = optax.sigmoid_binary_cross_entropy
    kept = jnp.clip(lessons.left / jnp.maximum(inputs.left, 1e-3), -1, 2)
    units = error(fates.kept, kept) * inputs.left * (inputs.stakes[..., 0] + inputs.stakes[..., 1]) / 4
    markers = error(fates.held, lessons.held) * inputs.markers[..., 0] / 2
    missed = (inputs.left * chance_of(jnp, fates.kept) - lessons.left) * inputs.stakes[..., :2].mean(-1)
    armies = ARMIES * (missed * (inputs.team[..., 0] - inputs.team[..., 1])).sum(1) ** 2
    return jnp.array([units.sum(), markers.sum(), error(lead, lessons.score).sum(), armies.sum()]) / len(lead)


@jax.jit
def _foretold(weights: Weights, inputs: Inputs, randomness: Any) -> Lessons:
    fates, lead = _outputs(weights, inputs, randomness)
    return Lessons(inputs.left * chance_of(jnp, fates.kept), chance_of(jnp, fates.held), chance_of(jnp, lead))


class _Examples:
    """The scenes of some games, in order."""

    def __init__(self, games: Sequence[Game], units: int, markers: int) -> None:
        def small(array: Any) -> Any:
            return array.astype(np.float16 if array.dtype.kind == "f" else np.int16)

        parts = [[small(each) for each in inputs_of(game.scenes, units, markers)] for game in games]
        self.inputs = Inputs(*map(np.concatenate, zip(*parts, strict=True)))
        counts = [len(game.scenes) for game in games]
        self.size = sum(counts)
        self.randomness = np.repeat([game.randomness for game in games], counts).astype(np.float32)
        self.to_go = np.concatenate([np.arange(count)[::-1] for count in counts])
        ends = (
            [np.pad(game.left, (0, units - len(game.left))) for game in games],
            [np.pad(game.held, ((0, markers - len(game.held)), (0, 0))) for game in games],
            [np.float32(game.score) for game in games],
        )
        self.ends = Lessons(*(np.repeat(end, counts, axis=0) for end in ends))
        self.mishaps = np.zeros_like(self.ends.left)
        for first, game in zip(np.cumsum([0, *counts]), games, strict=False):
            for scene, unit, share in game.mishaps:
                self.mishaps[first + scene, unit] += share

    def rows(self, index: Any) -> tuple[Inputs, Any]:
        return Inputs(*(each[index] for each in self.inputs)), self.randomness[index]

    def batches(self, order: Any) -> Iterator[Any]:
        """The last is filled up from the first, as another shape would have to be compiled."""
        yield from np.resize(order, (-(-self.size // BATCH), BATCH))

    def foretold(self, weights: Weights) -> Lessons:
        parts = [_foretold(weights, *self.rows(index)) for index in self.batches(np.arange(self.size))]
        return Lessons(*(np.concatenate(each)[: self.size] for each in zip(*parts, strict=True)))

    def lessons(self, foretold: Lessons, trace: float) -> Lessons:
        """From the last scenes backward. A marker that scores early is judged by how much of the time it is held.

        What a unit owes to the dice is taken out. That is nothing on average, and most of the noise.
        """
        lessons = Lessons(*(end.copy() for end in self.ends))
        _, is_held, is_early = np.moveaxis(self.inputs.markers[..., :3], -1, 0)
        mishaps = self.mishaps * np.minimum(1, foretold.left / np.maximum(self.inputs.left, 1e-3))
        lessons.left[:] += mishaps * (self.to_go == 0)[:, None]
        for to_go in range(1, self.to_go.max() + 1):
            now = np.flatnonzero(self.to_go == to_go)
            for lesson, guess in zip(lessons, foretold, strict=True):
                lesson[now] = trace * lesson[now + 1] + (1 - trace) * guess[now + 1]
            lessons.left[now] += mishaps[now]
            lessons.held[now] += is_early[now] * (is_held[now + 1] - lessons.held[now]) / (to_go + 1)
        return lessons

    def report(self, weights: Weights) -> str:
        foretold = self.foretold(weights)
        truth = self.lessons(foretold._replace(left=self.inputs.left / 2), 1)
        counts = self.inputs.stakes[..., 0] / 2, self.inputs.markers[..., 0] / 2, 1
        errors = [((a - b) ** 2 * count).sum() / self.size for a, b, count in zip(foretold, truth, counts, strict=True)]
        return "mean squared error: units {:.4f}, markers {:.4f}, results {:.4f}".format(*errors)


def fit(games: Sequence[Game], tell: Callable[[str], None] = print) -> Weights:
    units = int(np.percentile([len(game.left) for game in games], LARGEST))
    games = [game for game in games if len(game.left) <= units]
    markers = max(1, *(len(game.held) for game in games))
    examples = _Examples([game for number, game in enumerate(games) if number % HELD_OUT], units, markers)
    exam = _Examples(games[::HELD_OUT], units, markers)
    tell(f"{len(games):,} games, {examples.size:,} scenes to learn from, with up to {units} units")

    weights = _first_weights(examples.rows(slice(1))[0])
    steps = EPOCHS * (examples.size // BATCH + 1)
    optimiser = optax.adamw(optax.warmup_cosine_decay_schedule(0, RATE, steps // 30, steps), weight_decay=0.05)
    momentum = optimiser.init(weights)

    @jax.jit
    def learn(
        weights: Weights, momentum: Any, inputs: Inputs, randomness: Any, lessons: Lessons
    ) -> tuple[Weights, Any]:
        slopes = jax.grad(lambda weights: _losses(weights, inputs, randomness, lessons).sum())(weights)
        changes, momentum = optimiser.update(slopes, momentum, weights)
        return optax.apply_updates(weights, changes), momentum

    random = np.random.default_rng(0)
    lessons = examples.lessons(examples.ends._replace(left=examples.inputs.left / 2), 1)
    for epoch in range(EPOCHS):
        if epoch:
            lessons = examples.lessons(examples.foretold(weights), TRACE)
        for index in examples.batches(random.permutation(examples.size)):
            weights, momentum = learn(
                weights, momentum, *examples.rows(index), Lessons(*(each[index] for each in lessons))
            )
        tell(f"Epoch {epoch + 1}, {exam.report(weights)}")
    return {name: np.asarray(array) for name, array in weights.items()}
