import csv

import pytest

from tests.analysis.test_improving import BAND
from wartable import load_army
from wartable.analysis.improving import FEWEST_BATTLES
from wartable.cli import terminal


@pytest.mark.long
def test_the_command_writes_a_list_whose_check_a_gauntlet_repeats(run, tmp_path):
    band, better, rows = (tmp_path / name for name in ("band.toml", "better.toml", "rows.csv"))
    band.write_text(BAND)
    flags = ("--seed", 2, "--bots", "drill", "--json")
    _, found, _ = run("army", "improve", band, band, "-o", better, "-n", 36, "--jobs", 2, "--csv", rows, *flags)
    assert found["changes"]
    assert load_army(better).points <= 64
    assert len(list(csv.DictReader(rows.read_text().splitlines()))) == found["battles"]
    _, out, _ = run("gauntlet", band, band, "--vary-army", better, "-n", found["checked"], "--jobs", 1, *flags)
    again = out["change"]
    assert (again["first"], again["second"]) == pytest.approx((found["before"]["value"], found["after"]["value"]))


def test_it_will_not_write_over_the_list_that_it_improves(run, tmp_path):
    band = tmp_path / "band.toml"
    band.write_text(BAND)
    status, _, error = run("army", "improve", band, "generated:1", "-o", band)
    assert (status, band.read_text()) == (2, BAND)
    assert "named twice" in error


def test_a_caution_is_printed_once(run, tmp_path):
    band = tmp_path / "band.toml"
    band.write_text(BAND)
    flags = ("-n", FEWEST_BATTLES, "--bots", "drill", "--jobs", 1, "--seed", 2)
    _, _, notices = run("army", "improve", band, band, "-o", tmp_path / "better.toml", *flags)
    assert notices.count("too few") == 1


@pytest.mark.parametrize("label", ["Before", "The Brazen Banner of the North, before", "Long " * 30])
def test_a_bar_takes_one_line_of_a_narrow_terminal(label, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    terminal.show(terminal.chart(["Score", ""], [((label, "100% (34% to 100%)"), terminal.Bar(1))]))
    [line] = (line for line in capsys.readouterr().out.splitlines() if "█" in line)
    assert "100% (34% to 100%)" in line
    assert line.count("█") >= terminal.SHORTEST_BAR
