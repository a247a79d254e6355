import sys

import pytest
from numba.core import event

from tests.web.serving import serve
from wartable.web.guard import Guard
from wartable.web.warm_up import WarmUp


def test_it_is_compiling_from_the_first_kernel_until_the_warm_up_ends_and_again_for_a_later_kernel():
    warm_up = WarmUp()
    stages = []

    def work():
        stages.append(warm_up.stage)
        with event.trigger_event("numba:compile"):
            stages.append(warm_up.stage)
        stages.append(warm_up.stage)

    warm_up.run(work)
    assert stages == ["loading", "compiling", "compiling"]
    stages.clear()
    work()
    assert stages == ["ready", "compiling", "ready"]


def test_a_warm_up_that_fails_keeps_nobody_waiting():
    warm_up = WarmUp()
    usual = sys.getswitchinterval()
    with pytest.raises(ZeroDivisionError):
        warm_up.run(lambda: 1 / 0)
    assert (warm_up.stage, sys.getswitchinterval()) == ("ready", pytest.approx(usual, abs=1e-5))


def test_a_guest_may_ask(tmp_path):
    with serve(tmp_path, Guard(loopback_only=False), "http://table.example") as guest:
        assert guest.get("/api/warm-up").json() == {"stage": "ready"}
