"""`wartable balance`, and the prices that it has given."""

import pytest

from wartable import load_army, load_pack
from wartable.analysis.balancing import Balancing

SHORT = ["-n", 30, "--points", 150, "--bots", "drill", "--jobs", 1]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    (folder := tmp_path / "cache").mkdir()
    monkeypatch.setattr("wartable.cli.balance.user_cache_path", lambda *_, **__: folder)
    return folder


@pytest.mark.long
def test_the_same_command_goes_on_after_ctrl_c_and_writes_a_pack(run, tmp_path, cache, monkeypatch):
    pack, csv, report = (tmp_path / name for name in ("fair.toml", "battles.csv", "report.html"))
    command = ["balance", "warlord", *SHORT, "-o", pack, "--csv", csv, "--report", report]
    count = Balancing.count

    def pressed(study, fight):
        if fight.number == 20:
            raise KeyboardInterrupt
        count(study, fight)

    with monkeypatch.context() as patch:
        patch.setattr(Balancing, "count", pressed)
        _, out, err = run(*command)
    assert "19 battles so far, of 30" in out
    assert "The same command goes on" in err

    code, found, err = run(*command, "--json")
    assert (code, found["battles"]) == (0, 30)
    assert "Going on from" in err
    assert list(cache.iterdir()) == []
    assert all(each["interval"][0] <= each["fair"] <= each["interval"][1] for each in found["prices"])
    assert {"name": "Fighting", "listed": 2}.items() <= next(
        p for p in found["prices"] if p["name"] == "Fighting"
    ).items()
    assert load_army("frost-host", packs=[load_pack(pack)]).points != load_army("frost-host").points
    assert len(csv.read_text().splitlines()) == 31
    assert "Each point of a statistic" in report.read_text(encoding="utf-8")


def test_a_pack_that_cannot_be_written_is_refused_before_any_battle(run, tmp_path, cache):
    code, _, err = run("balance", "warlord", "-o", tmp_path / "nowhere" / "fair.toml")
    assert code == 2
    assert "cannot be written" in err
    assert list(cache.iterdir()) == []


def test_a_game_with_no_balanced_prices_says_which_have_them(run):
    code, _, err = run("army", "check", "highmark-750", "--pack", "balanced")
    assert code == 2
    assert "comes with no balanced prices" in err


@pytest.mark.parametrize("name", ["sky-court", "pale-court"])
def test_balanced_names_the_pack_of_the_armys_own_game(run, name):
    army = load_army(name)
    _, found, _ = run("army", "check", name, "--pack", "balanced", "--json")
    assert found["points"] == load_army(name, packs=[load_pack("balanced", army.rules)]).points != army.points
    assert load_pack("balanced", army.rules).notices == ()
