import json
import re
import subprocess
import sys
import time

import pytest

from tests.cli.test_commands import ARMIES, python

QUICK = ("-n", 2, "--jobs", 1, "--bots", "drill", "--seed", 7)
PACK = 'rules = "age-of-fantasy"\nname = "Club night"\n[[rule]]\nname = "Keen"\neffects = ["to-hit +1"]'


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "pack.toml").write_text(PACK)
    return tmp_path / "pack.toml"


def test_every_result_gives_its_terms(run, pack, tmp_path):
    report = tmp_path / "report.html"
    given = (*ARMIES, "--pack", pack, "--option", "edition=3.5")
    terms = run("simulate", *given, *QUICK, "--report", report, "--json")[1]["terms"]
    assert (terms["edition"], terms["packs"], terms["seed"]) == ("3.5", ["Club night"], 7)
    said = f"{terms['game']}, edition 3.5; house rules: Club night"
    whole = f"{said}; scenario: {terms['scenario']}; seed 7."
    assert whole in report.read_text(encoding="utf-8")
    assert whole in " ".join(run("simulate", *given, *QUICK)[1].split())
    assert said in run("odds", *given)[1]
    assert run("odds", *given, "--json")[1]["terms"]["packs"] == ["Club night"]
    run("battle", *given, "--bots", "drill", "--seed", 7, "--report", report)
    assert re.search(f"{said}.*seed 7", report.read_text(encoding="utf-8"))


def test_a_comparison_says_first_that_it_cannot_show_anything(run, pack):
    _, found, err = run("compare", *ARMIES, "--vary-pack", pack, *QUICK, "--json")
    assert "no unit in either army has Keen" in err
    assert found["cautions"] == [err.strip()]


def test_a_comparison_gives_its_packs_notices_once(run, pack):
    pack.write_text(PACK.replace('effects = ["to-hit +1"]', 'text = "Very keen."'))
    err = run("compare", *ARMIES, "--vary-pack", pack, *QUICK, "--json")[2]
    assert err.count("Club night: Keen has text and no effect") == 1


def test_a_comparison_is_rehearsed_before_it_is_fought(run, tmp_path):
    army = tmp_path / "army.toml"
    army.write_text('rules = "warlord"\n[[unit]]\nname = "Toad"\nfighting = 1\narmor = 2\nmorale = 4')
    err = run("compare", army, army, "--vary", "hero-strikes=2,3", *QUICK, "-n", 6, "--json")[2]
    assert "may show nothing" in err


def test_casting_odds_give_the_chance_that_the_spell_works(run):
    armies = run("army", "list", "merlin-rouge", "--json")[1]["armies"]
    question = ("odds", armies[0]["name"], armies[1]["name"], "--attack", "cast")
    cast = run(*question, "--json")[1]["results"][0]
    assert 0 < cast["works"] == pytest.approx(sum(cast["levels"][cast["first_level"] :]))
    shown = run(*question, "--attacker", cast["attacker"], "--target", cast["target"])[1]
    assert f"The spell works: {cast['works']:.1%}" in shown


@pytest.mark.parametrize("command", [[], ["odds"], ["army", "check"]])
def test_h_is_help(run, command):
    assert run(*command, "-h") == run(*command, "--help")
    assert run(*command, "-h")[0] == 0


def test_ctrl_c_while_the_command_loads_gives_no_traceback():
    code = """if True:
        import signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)
        def press(event, arguments):
            if event == "import" and arguments[0] == "numpy":
                signal.raise_signal(signal.SIGINT)
        sys.addaudithook(press)
        from wartable.cli import main
        main(["rules"])"""
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False)
    assert (ended.returncode, ended.stdout, ended.stderr) == (130, b"", b"")


def test_numpy_is_loaded_with_one_thread():
    code = """if True:
        import os, sys
        os.environ.pop("OPENBLAS_NUM_THREADS", None)
        def watch(event, arguments):
            if event == "import" and arguments[0] == "numpy":
                print("threads:", os.environ.get("OPENBLAS_NUM_THREADS"))
        sys.addaudithook(watch)
        from wartable.cli import main
        main(["-h"])"""
    assert python(code).startswith(b"threads: 1")


SCHEDULER = """if True:
    import time
    from distributed import LocalCluster
    quiet = {"dashboard_address": None, "host": "127.0.0.1", "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    cluster = LocalCluster(n_workers=1, threads_per_worker=1, processes=False, protocol="tcp", **quiet)
    print(cluster.scheduler_address, flush=True)
    time.sleep(300)"""


@pytest.mark.long
def test_a_scheduler_that_is_killed_leaves_the_findings_so_far(tmp_path):
    pytest.importorskip("distributed")
    army, rows = tmp_path / "army.txt", tmp_path / "rows.csv"
    army.write_text("Band [1] Q4+ D4+ | 10pts |\nClub (A1)")
    with subprocess.Popen([sys.executable, "-c", SCHEDULER], stdout=subprocess.PIPE, text=True) as scheduler:
        try:
            address = scheduler.stdout.readline().strip()
            command = [sys.executable, "-m", "wartable", "simulate", army, army, "-n", "1000000", "--bots", "drill"]
            command += ["--cluster", address, "--csv", rows, "--json"]
            asking = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
            while asking.poll() is None and not (rows.exists() and rows.stat().st_size):
                time.sleep(0.1)
        finally:
            scheduler.kill()
    out, err = asking.communicate(timeout=60)
    assert json.loads(out)["battles"] > 0
    assert "stopped answering" in err
    assert "results so far" in err
    assert "Traceback" not in err, err
