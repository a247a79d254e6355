"""Compiled kernels over flat arrays. Each module loads, and numba with it, when it is first named."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wartable.geometry.kernels import course, fields, ground, measure, planner, sight

__all__ = ["course", "fields", "ground", "measure", "planner", "sight"]


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(name)
    return import_module(f"{__name__}.{name}")
