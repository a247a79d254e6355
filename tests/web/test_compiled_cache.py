"""A server, run from a copy of the package, whose compiled geometry is stale, damaged or cannot be kept."""

import os
import shutil
from pathlib import Path

import httpx
import pytest

import wartable
from tests.web import skirmishes
from tests.web.serving import running

pytestmark = pytest.mark.long

IN_THE_BUILDING = [36_000, 24_000]
IN_THE_OPEN = [10_000, 24_000]


@pytest.fixture
def kernels(tmp_path):
    """The copy's folder of kernels. It starts with nothing compiled."""
    copy = tmp_path / "install" / "wartable"
    shutil.copytree(Path(wartable.__file__).parent, copy, ignore=shutil.ignore_patterns("*.nbi", "*.nbc"))
    return copy / "geometry" / "kernels"


@pytest.fixture
def refusal(stage, kernels, tmp_path):
    """Starts the server, and gives its reason against putting a figure at a spot. That takes few kernels."""
    battle = stage(skirmishes.merlin_rouge(1), layout=skirmishes.BUILT_UP).until("move-unit")
    position = battle.view["position"]

    def refusal(spot, **environment):
        environment = os.environ | {"PYTHONPATH": str(kernels.parents[2]), "NUMBA_CACHE_DIR": ""} | environment
        with running(tmp_path, env=environment) as address:
            edit = {"position": position, "edit": {"figure": 0, "at": spot}}
            with httpx.Client(base_url=address, timeout=300, trust_env=False) as client:
                return client.post(f"{battle.route}/umpire", json=edit).json()["error"]

    return refusal


def test_a_damaged_cache_is_made_again_and_a_changed_kernel_is_what_runs(refusal, kernels):
    assert "Building is in the way" in refusal(IN_THE_BUILDING)
    files = list(kernels.glob("__pycache__/*.nb[ic]"))
    for file in files:
        file.write_bytes(b"")
    assert "Building is in the way" in refusal(IN_THE_BUILDING)
    assert {file.stat().st_size > 0 for file in files} == {True}

    # The kernel that finds a figure's footing calls these two, from another file. Now a piece is everywhere.
    with (kernels / "lines.py").open("a", encoding="utf-8") as lines:
        lines.write("\n@inner\ndef near_box(ax, ay, bx, by, margin, boxes, piece):\n    return True\n")
        lines.write("\n@inner\ndef holds(x, y, edges, boxes, piece):\n    return True\n")
    assert "Building is in the way" in refusal(IN_THE_OPEN)


def test_it_serves_when_neither_the_install_nor_the_home_folder_can_be_written(refusal, kernels, tmp_path):
    """A file stands where each folder would be made, since permissions do not stop root."""
    shutil.rmtree(kernels / "__pycache__", ignore_errors=True)
    home = tmp_path / "home"
    for blocked in (kernels / "__pycache__", home):
        blocked.touch()
    assert "Building is in the way" in refusal(IN_THE_BUILDING, HOME=str(home), XDG_CACHE_HOME=str(home))
    assert not list(tmp_path.rglob("*.nbi"))
