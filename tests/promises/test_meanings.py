"""What release 1.0 offered means what it meant then."""

import json

import pytest

from tests.web.serving import serve
from wartable import load_army, load_pack, simulate
from wartable.cli import main

DEAR = 'rules = "age-of-fantasy"\nname = "Dear"\n[unit-prices]\n"Spear Guard" = 64'
OVER = "over its limit of 750. It is not refitted"


@pytest.fixture
def dear(tmp_path):
    (tmp_path / "dear.toml").write_text(DEAR)
    return tmp_path / "dear.toml"


def test_a_simulation_fields_a_list_as_written_whatever_a_pack_makes_it_cost(dear):
    army = load_army("highmark-750", packs=[load_pack(dear)])
    found = simulate(army, army, battles=1, bots=("drill", "drill"), seed=1)
    assert sum(unit.points for unit in found.units if unit.army == "red") == army.points > 750
    assert ([OVER in caution for caution in found.cautions], found.refits) == ([True], ())
    refitted = simulate(army, army, battles=1, bots=("drill", "drill"), seed=1, refit=True)
    assert (refitted.cautions, refitted.refits[0].cost) == ((), army.points)


@pytest.mark.parametrize("command", [("simulate", "-n", "1"), ("battle", "--number", "1")], ids=lambda words: words[0])
def test_a_command_refits_only_if_it_is_asked_to(command, dear, capsys):
    def said(*flags):
        match = ["highmark-750", "gloamwood-750", "--bots", "drill", "--seed", "1", "--pack", str(dear), "--json"]
        with pytest.raises(SystemExit):
            main([*command, *match, *flags])
        out, err = capsys.readouterr()
        assert json.loads(out)["rules"] == "age-of-fantasy"
        return " ".join(err.split())

    assert "so it is refitted" not in said()
    assert "so it is refitted" in said("--refit")


def test_a_run_refits_unasked_only_if_it_compares(tmp_path):
    match = {"red": {"bundled": "highmark-750"}, "blue": {"bundled": "gloamwood-750"}, "battles": 1}
    with serve(tmp_path) as client:
        pack = client.post("/api/packs", json={"text": DEAR}).json()["id"]

        def cautions(**changes):
            return " ".join(client.post("/api/runs/check", json=match | changes).json()["cautions"])

        assert OVER in cautions()
        assert cautions(refit=True) == cautions(vary_pack=pack) == ""
        assert "Highmark Patrol is not legal" in cautions(gauntlet={})
