import csv

import pytest

from tests.analysis.test_improving import BAND
from wartable import load_army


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
