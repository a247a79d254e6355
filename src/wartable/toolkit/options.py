"""A battle's options in a form that can be part of a cache's key. `dict(options)` turns them back."""

from functools import lru_cache

from wartable.engine.state import State, per_battle

FrozenOptions = frozenset[tuple[str, str]]


@per_battle
def options_of(state: State) -> FrozenOptions:
    return _shared(frozenset(state.setup.options.items()))


@lru_cache(maxsize=64)
def _shared(options: FrozenOptions) -> FrozenOptions:
    """One object for all the battles that have these options, so that a cache need not compare them one by one."""
    return options
