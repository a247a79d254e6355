import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from wartable.cli import BLAS_THREADS

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

gc.set_threshold(20_000)  # battles make many records and few cycles, so frequent collections find little

# Many tests start Wartable in a new process. With no bytecode kept, as in most containers, each would compile it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# As the command does. The cores are busy with other tests, and numpy's idle threads would spin on them.
for variable in BLAS_THREADS:
    os.environ.setdefault(variable, "1")


@pytest.fixture
def samples():
    """Real exports from other tools. They are not ours, so they are not in the project."""
    folder = os.environ.get("WARTABLE_SAMPLES")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set WARTABLE_SAMPLES to a folder of real army exports to run this")
    return Path(folder)
