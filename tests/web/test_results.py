import html
import os
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.web.serving import running, serve
from wartable.reports import sheets
from wartable.web.database import Database
from wartable.web.guard import Guard
from wartable.web.library import Library

BAND = {"text": "Band [2] Q4+ D4+ | 20pts | Furious\n2x Club (A1)", "rules": "age-of-fantasy"}
RUN = {"red": BAND, "blue": BAND, "battles": 2, "bots": ["drill", "drill"]}
ODDS = {"attackers": BAND, "targets": BAND, "question": {"attack": "strike", "charging": True}, "link": True}
PACK = 'rules = "age-of-fantasy"\nname = "Club night"\n[[rule]]\nname = "Furious"\neffects = ["to-hit +2"]'


def start(client, **changes):
    return client.post("/api/runs", json=RUN | changes).json()["id"]


def finished(client, run):
    for _ in range(2400):
        if (found := client.get(f"/api/runs/{run}").json())["finished"]:
            return found
        time.sleep(0.05)
    raise TimeoutError


def states(client):
    return {run["id"]: run["state"] for run in client.get("/api/runs").json()}


def test_runs_queue_start_again_after_a_restart_and_can_be_reopened(tmp_path):
    with serve(tmp_path) as client:
        endless = start(client, battles=100_000)
        second, third = start(client), start(client)
        assert start(client, id="a" * 24) == start(client, id="a" * 24)
        for run in (third, "a" * 24):
            client.post(f"/api/runs/{run}/stop")
        assert states(client) == {endless: "running", second: "waiting", third: "stopped", "a" * 24: "stopped"}
        seed = client.get(f"/api/runs/{second}").json()["terms"]["seed"]
    with serve(tmp_path) as client:
        assert not client.get(f"/api/runs/{endless}").json()["finished"]
        client.delete(f"/api/library/{endless}")
        found = finished(client, second)
        rows = client.get(f"/api/runs/{second}/csv").text
        assert (found["done"], found["terms"]["seed"], len(rows.splitlines())) == (2, seed, 3)
        assert client.get(f"/api/runs/{endless}").status_code == 404
    with serve(tmp_path) as client:
        assert states(client) == {second: "finished", third: "stopped", "a" * 24: "stopped"}
        assert client.get(f"/api/runs/{second}").json() == found
        assert client.get(f"/api/runs/{second}/csv").text == rows
        assert f"seed {seed}" in client.get(f"/api/runs/{second}/report").text
        assert f"seed {seed}" in client.get(f"/api/library/{second}/file").text
        assert client.post(f"/api/runs/{second}/battles", json={"number": 2}).status_code == 201


@pytest.mark.long
def test_a_run_whose_findings_cannot_be_written_up_does_not_hold_up_the_next(client, monkeypatch):
    whole = sheets.sheet

    def sheet(found):
        if found.seed == 13 and threading.current_thread().name.endswith("(_work)"):
            raise ZeroDivisionError
        return whole(found)

    monkeypatch.setattr(sheets, "sheet", sheet)
    unlucky = start(client, seed=13)
    following = start(client, seed=1)
    assert finished(client, unlucky)["state"] == "failed"
    assert finished(client, following)["state"] == "finished"


def test_a_damaged_run_does_not_keep_the_server_from_starting(tmp_path):
    database = Database(tmp_path)
    Library(database).add("run", "warlord", "Torn", '{"plan": ', details={"state": "waiting"}, item_id="torn")
    database.close()
    with serve(tmp_path) as client:
        assert client.delete("/api/library/torn").status_code == 200
        assert states(client) == {}


def test_a_copy_of_a_run_has_its_findings_and_outlives_it(client):
    run = start(client)
    found = finished(client, run)
    copy = client.post(f"/api/library/{run}/copy", json={}).json()["id"]
    client.delete(f"/api/library/{run}")
    assert client.get(f"/api/runs/{copy}").json()["sheet"] == found["sheet"]


def test_a_price_pack_that_breaks_a_limit_is_named_before_the_comparison(client):
    prices = 'rules = "age-of-fantasy"\nname = "Dear"\n[unit-prices]\n"Spear Guard" = 64'
    pack = client.post("/api/packs", json={"text": prices}).json()["id"]
    asked = RUN | {"red": {"bundled": "highmark-750"}, "vary_pack": pack}
    prices_only, illegal, *_ = client.post("/api/runs/check", json=asked | {"refit": False}).json()["cautions"]
    assert prices_only.startswith("Only prices change")
    assert illegal.startswith("Highmark Patrol is no longer legal “with Dear”")


@pytest.mark.long
def test_a_price_copied_from_the_findings_into_a_pack_is_what_the_unit_then_costs(client):
    bands = {"text": "\n\n".join(f"Band {n} [3] Q4+ D5+ | 100pts |\n3x Spear (A3)" for n in "AB")}
    sheet = finished(client, start(client, red=bands, blue=bands, unit="Band A", battles=60, seed=1))["sheet"]
    fair = int(re.search(r"breaks even at (\d+)", sheet)[1])
    copied = html.unescape(re.search(r"<pre>(.*)</pre>", sheet, re.DOTALL)[1])
    client.post("/api/packs", json={"text": f'rules = "age-of-fantasy"\n{copied}'}).raise_for_status()
    units = client.post("/api/armies/check", json=bands).json()["report"]["units"]
    assert [unit["points"] for unit in units] == [fair, 100]
    assert fair not in (0, 100)


def test_an_odds_question_that_is_too_heavy_is_refused_with_the_reason(client):
    hordes = {"text": "\n\n".join(f"Horde {n} [120] Q4+ D4+ | 100pts |\n120x Club (A1)" for n in range(40))}
    reply = client.post("/api/odds", json={"attackers": hordes, "targets": hordes, "question": {"to_the_finish": True}})
    assert reply.status_code == 400
    assert re.search("seconds of work.*Name an attacker", reply.json()["error"])


def test_the_working_of_a_melee_counts_only_the_survivors_blows(client):
    asked = ODDS | {"question": {"attack": "melee"}, "link": False}
    [result] = client.post("/api/odds", json=asked).json()["results"]
    blows, reply = result["working"]
    assert blows["stages"][0]["dice"] >= 2
    assert reply["stages"][0]["dice"] == pytest.approx(2 - result["mean_kills"])


def test_a_small_table_says_why_an_objective_is_left_out(client):
    setup = {"red": BAND, "blue": BAND, "seats": ["drill", "drill"], "layout": {"seed": 1, "size": [24, 30]}}
    keys = (client.post("/api/battles", json=setup | {"seed": seed}).json()["key"] for seed in range(20))
    logs = (client.get(f"/api/battles/{key}").text for key in keys)
    log = next(log for log in logs if "There will be 5 objectives" in log)
    left_out = log.count("no room for another objective")
    assert 0 < left_out == 5 - log.count("placed objective")


def test_a_link_keeps_its_numbers_whatever_packs_come_later(client):
    first = client.post("/api/odds", json=ODDS).json()
    assert client.post("/api/odds", json=ODDS).json()["link"] == first["link"]
    client.post("/api/packs", json={"text": PACK}).raise_for_status()
    later = client.post("/api/odds", json=ODDS).json()
    assert later["terms"]["packs"] == ["Club night"]
    assert later["results"][0]["mean_wounds"] > first["results"][0]["mean_wounds"]
    assert client.get(f"/api/odds/{first['link']}").json() == first
    assert client.post("/api/odds", json=ODDS | {"armies_of": first["link"]}).json()["results"] == first["results"]


def test_a_guest_reaches_a_result_and_nothing_else(tmp_path):
    guard = Guard(loopback_only=False)
    with serve(tmp_path, guard, "http://table.test") as client:
        client.get(f"/host/{guard.host_key}")
        link, run = client.post("/api/odds", json=ODDS).json()["link"], start(client, seed=31)
        client.post(f"/api/runs/{run}/stop")
        client.cookies.clear()
        for path in (f"/odds/{link}", f"/api/odds/{link}", f"/runs/{run}/csv", f"/runs/{run}/report"):
            assert client.get(path).status_code == 200
        assert "seed 31" in client.get(f"/runs/{run}").text
        cited = [rule["name"] for rule in client.get(f"/api/odds/{link}/rules").json()]
        assert "Furious" in cited
        assert "Fear" not in cited
        for path in (
            "/odds",
            "/simulate",
            "/api/runs",
            f"/api/odds/{link}/question",
            "/api/library",
            "/api/library/backup",
            "/api/guests",
        ):
            assert client.get(path).status_code == 403
        for path in ("/api/odds", "/api/odds/", "/api/runs", "/api/runs/check", f"/api/runs/{run}/stop"):
            assert client.post(path, json=ODDS).status_code == 403
        assert client.get("/odds/0123").status_code == 404


def test_a_large_roster_is_taken_and_a_comparison_is_checked_before_it_starts(client):
    large = BAND | {"text": BAND["text"] + (" " * 999 + "\n") * 1600}
    assert client.post("/api/odds", json=ODDS | {"attackers": large, "targets": large}).status_code == 200
    asked = RUN | {"red": large, "blue": large, "vary": ["blast-cap", "total", "per-hit"]}
    [caution] = client.post("/api/runs/check", json=asked).json()["cautions"]
    assert "cannot show anything" in caution
    assert states(client) == {}
    run = client.post("/api/runs", json=asked).json()["id"]
    assert caution in client.get(f"/api/runs/{run}").json()["sheet"]


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C is sent to a process group")
def test_ctrl_c_stops_the_server_and_its_workers_during_heavy_work(tmp_path):
    horde = {"text": "Horde [120] Q4+ D4+ | 100pts |\n120x Club (A1)"}
    heavy = {"attackers": horde, "targets": horde, "question": {"to_the_finish": True}}
    command = [sys.executable, "-m", "wartable", "serve", "--port", "0", "--no-browser", "--data", tmp_path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as server, ThreadPoolExecutor() as threads:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                client.post("/api/odds", json=ODDS).raise_for_status()
                run = start(client, battles=100_000)
                while not client.get(f"/api/runs/{run}").json()["done"]:
                    time.sleep(0.2)
                asking = threads.submit(client.post, "/api/odds", json=heavy)
                time.sleep(0.5)
                os.killpg(server.pid, signal.SIGINT)
                assert "Wartable is stopping" in asking.result().json()["error"]
            # The pipes close only once the workers, which inherited them, have ended too.
            assert "Traceback" not in server.communicate(timeout=30)[1]
        finally:
            server.kill()


@pytest.mark.long
def test_the_workers_of_a_run_die_with_a_server_that_is_killed(tmp_path):
    heard, errors = os.pipe()
    with running(tmp_path, stderr=errors) as address, httpx.Client(base_url=address, trust_env=False) as client:
        os.close(errors)
        run = start(client, battles=100_000)
        while not client.get(f"/api/runs/{run}", timeout=60).json()["done"]:
            time.sleep(0.1)
    # The pipe closes only once the workers, which inherited it, have ended too.
    reader = threading.Thread(target=os.fdopen(heard, "rb").read, daemon=True)
    reader.start()
    reader.join(30)
    assert not reader.is_alive()
