"""Tests of many battles come in two sizes."""

import pytest


def battles(*, long, soak):
    """Gives a test `battles`: a few in the long run, and hundreds in the soak."""
    sizes = [pytest.param(long, marks=pytest.mark.long), pytest.param(soak, marks=pytest.mark.soak)]
    return pytest.mark.parametrize("battles", sizes)
