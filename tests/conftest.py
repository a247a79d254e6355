import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

gc.set_threshold(20_000)  # battles make many records and few cycles, so frequent collections find little


@pytest.fixture
def samples():
    """Real exports from other tools. They are not ours, so they are not in the project."""
    folder = os.environ.get("WARTABLE_SAMPLES")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set WARTABLE_SAMPLES to a folder of real army exports to run this")
    return Path(folder)
