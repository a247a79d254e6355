import importlib
import os
import sys

import pytest
from numba.core import caching

OUTER = """
from tiny_inner import number
from wartable.geometry.kernels.compiling import kernel

@kernel
def answer():
    return number()
"""
INNER = "from wartable.geometry.kernels.compiling import inner\n\n@inner\ndef number():\n    return {}\n"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Loads a tiny kernel as a new process would. Gives its answer, and whether it came from the cache."""
    from wartable.geometry.kernels import compiling

    (tmp_path / "tiny_outer.py").write_text(OUTER)
    (tmp_path / "tiny_inner.py").write_text(INNER.format(1))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(caching.config, "CACHE_DIR", "")

    def start():
        compiling._stamp.cache_clear()
        answer = importlib.import_module("tiny_outer").answer
        found = answer(), bool(answer.stats.cache_hits)
        del sys.modules["tiny_outer"], sys.modules["tiny_inner"]
        return found

    return start


def test_a_change_to_a_kernel_that_another_calls_is_noticed(start, tmp_path):
    assert [start(), start()] == [(1, False), (1, True)]
    (tmp_path / "tiny_inner.py").write_text(INNER.format(2))
    assert [start(), start()] == [(2, False), (2, True)]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("content", [b"", b"junk"])
def test_a_damaged_file_is_made_again(start, tmp_path, suffix, content):
    start()
    [file] = tmp_path.glob(f"__pycache__/*.{suffix}")
    file.write_bytes(content)
    assert [start(), start()] == [(1, False), (1, True)]


def test_with_no_folder_to_write_to_it_compiles_each_time(start, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(os, "makedirs", refuse)
    assert [start(), start()] == [(1, False), (1, False)]


def test_a_full_disk_costs_only_the_cache(start, monkeypatch):
    def refuse(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "replace", refuse)
    assert start() == (1, False)
