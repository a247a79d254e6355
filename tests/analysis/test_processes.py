import os
import subprocess
import sys
import threading
import time
from functools import partial

import pytest

from wartable import SetupError
from wartable.analysis import clusters
from wartable.analysis.processes import CancelledError, Processes
from wartable.analysis.workers import in_order

ORPHANING = """
import sys, threading, time
from wartable.analysis.processes import Processes
from wartable.analysis.workers import in_order

def endless(number=0):
    print("working", flush=True)
    time.sleep(100)

if __name__ == "__main__" and sys.argv[1] == "odds":
    Processes(1).call(endless, threading.Event())
elif __name__ == "__main__":
    list(in_order(endless, 1, stop=threading.Event()))
"""


def test_a_process_is_kept_until_its_call_is_cancelled():
    processes, never, cancelled = Processes(1), threading.Event(), threading.Event()
    first = processes.call(os.getpid, never)
    assert os.getpid() != first == processes.call(os.getpid, never)
    threading.Timer(0.1, cancelled.set).start()
    with pytest.raises(CancelledError):
        processes.call(partial(time.sleep, 1000), cancelled)
    assert processes.call(os.getpid, never) != first


@pytest.mark.parametrize("work", ["odds", "battles"])
def test_workers_die_with_a_parent_that_is_killed(tmp_path, work):
    script = tmp_path / "parent.py"
    script.write_text(ORPHANING)
    with subprocess.Popen([sys.executable, script, work], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        assert parent.stdout.readline().strip() == b"working"
        parent.kill()
        # The pipe closes only once every process that inherited it has ended.
        assert parent.communicate(timeout=30)[0] == b""


@pytest.fixture
def cluster(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(clusters, "PATIENCE", 2)
    quiet = {"dashboard_address": None, "host": "127.0.0.1", "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=0, processes=False, protocol="tcp", **quiet) as cluster:
        yield cluster


def test_a_cluster_with_no_workers_is_reported(cluster):
    with pytest.raises(SetupError, match="has no workers"):
        list(in_order(abs, 3, cluster=cluster.scheduler_address))


def test_a_cluster_with_another_wartable_is_refused(cluster, monkeypatch):
    cluster.scale(1)
    assert list(in_order(abs, 3, cluster=cluster.scheduler_address)) == [1, 2, 3]
    here = threading.get_ident()
    monkeypatch.setattr(clusters, "version", lambda _: "1.0" if threading.get_ident() == here else "0.9")
    with pytest.raises(SetupError, match=r"has Wartable 0\.9, and this is 1\.0"):
        list(in_order(abs, 3, cluster=cluster.scheduler_address))
