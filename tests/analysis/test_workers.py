import os
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from wartable.analysis.workers import AHEAD, in_order


def where(number):
    return number, os.getpid()


def test_this_process_is_one_of_the_jobs_and_the_order_is_kept():
    numbers, processes = zip(*in_order(where, 101, jobs=2), strict=True)
    assert numbers == tuple(range(1, 102))
    assert len(set(processes)) == 2
    assert os.getpid() in processes


def test_a_servers_thread_leaves_all_the_work_to_others():
    with ThreadPoolExecutor() as server:
        numbers, processes = zip(*server.submit(list, in_order(where, 101, jobs=2)).result(), strict=True)
    assert numbers == tuple(range(1, 102))
    assert os.getpid() not in processes


done_here = []


def noted(number):
    done_here.append(number)


def test_it_runs_only_so_far_ahead_of_its_reader():
    list(islice(in_order(noted, 100_000, jobs=2), 1))
    assert 0 < max(done_here) <= AHEAD
