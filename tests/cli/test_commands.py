import csv
import os
import subprocess
import sys

import pytest

ARMIES = ("highmark-750", "gloamwood-750")
LIST = '[bold]Łucznicy[/] [5] Q4+ D4+ | 50pts | Banner, Banner, Odd\n5x Łuk (24", A1)'


def python(code, *arguments, stdin=b"", **environment):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, env=os.environ | environment, check=True).stdout


def test_a_battle_is_saved_and_replayed(run, tmp_path):
    status, fought, _ = run(
        "battle", *ARMIES, "--bots", "drill,random", "--seed", 4, "--save", tmp_path / "b.json", "--json"
    )
    assert (status, fought["rules"], fought["turns"]) == (0, "age-of-fantasy", 4)
    assert (fought["winner"] or "draw") in fought["log"][-1].lower()
    lead = fought["scores"]["red"] - fought["scores"]["blue"]
    assert fought["winner"] == ("red" if lead > 0 else "blue" if lead < 0 else None)
    assert run("replay", tmp_path / "b.json", "--json")[1] == fought
    assert "Round 4" in run("replay", tmp_path / "b.json")[1]


def test_a_seed_gives_the_same_battle_in_any_process():
    code = "from wartable.cli import main; main()"
    logs = {python(code, "battle", *ARMIES, "--seed", "9", "--json", PYTHONHASHSEED=salt) for salt in "12"}
    assert len(logs) == 1


def test_odds_for_a_pair_and_for_the_grid(run):
    [pair] = run("odds", *ARMIES, "--attacker", "kestrel knights", "--target", "Tuskers", "--charging", "--json")[1][
        "results"
    ]
    assert (pair["attacker"], pair["target"], sum(pair["kills"])) == ("Kestrel Knights", "Tuskers", pytest.approx(1))
    assert len(run("odds", *ARMIES, "--json")[1]["results"]) == 6 * 5
    assert (
        "Cover: +1 to block" in run("odds", *ARMIES, "--attacker", "Crossbow Levy", "--target", "Tuskers", "--cover")[1]
    )


def test_army_check_exits_one_for_a_broken_list_and_prints_names_as_text(run, tmp_path):
    (tmp_path / "list").write_text(LIST, encoding="utf-8")
    status, found, _ = run("army", "check", tmp_path / "list", "--json")
    assert (status, found["unmodelled"], found["units"][0]["points"], len(found["problems"])) == (1, ["Odd"], 50, 1)
    assert "[bold]Łucznicy[/]" in run("army", "check", tmp_path / "list")[1]


def test_every_listed_army_passes_its_check(run):
    armies = run("army", "list", "--json")[1]["armies"]
    assert len(armies) >= 4
    assert all(run("army", "check", army["name"])[0] == 0 for army in armies)


def test_rules_give_their_basis(run):
    listed = run("rules", "age-of-fantasy", "--json")[1]
    assert {"Stealth": "stated", "Cover": "supplied"}.items() <= {
        r["name"]: r["basis"] for r in listed["rules"]
    }.items()
    assert "blast-cap" in [option["name"] for option in listed["options"]]
    assert "X wounds" in run("rules", "age-of-fantasy", "tough")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["battle", "nowhere.txt", ARMIES[1]], "nowhere.txt: there is no such file"),
        (["battle", *ARMIES, "--bots", "tactition"], "did you mean tactician?"),
        (["battle", *ARMIES, "--scenario", "old-shrin"], "did you mean old-shrine?"),
        (["battle", *ARMIES, "--option", "blast-cap"], "KEY=VALUE"),
        (["battle", *ARMIES, "--option", "blast-cap=no"], "choose from by-edition, total, per-hit"),
        (["odds", *ARMIES, "--target", "Tusker"], "did you mean Tuskers?"),
        (["odds", *ARMIES, "--distance", "nan"], "distance"),
        (["rules", "age-of-fantasy", "Fearles"], "did you mean Fearless?"),
        (["replay", __file__], "not a saved battle"),
    ],
)
def test_bad_input_exits_two_with_its_cause(run, arguments, message):
    status, _, err = run(*arguments)
    assert status == 2
    assert message in err


@pytest.mark.parametrize(
    "arguments", [["--help"], ["rules", "age-of-fantasy"], ["army", "list"], ["odds", "-", ARMIES[1]]]
)
def test_quick_commands_load_neither_numba_nor_the_server_and_survive_an_ascii_console(arguments):
    code = (
        "import atexit, sys; atexit.register(lambda: print(sorted({'numba', 'litestar'} & set(sys.modules))));"
        "from wartable.cli import main; main()"
    )
    assert python(code, *arguments, stdin=LIST.encode(), PYTHONIOENCODING="ascii").split()[-1] == b"[]"


def test_the_index_card_rules_list_every_trait_and_chance_result(run):
    names = {rule["name"] for rule in run("rules", "index-card", "--json")[1]["rules"]}
    traits = {"Nimble", "Wrathful", "Coward", "Drunk", "Jammy", "Dashing Swordsman", "Deadeye", "Equestrian", "Old"}
    assert traits | {"Out of Ammo", "Rainstorm", "Resupply", "Rousing Speech", "Mutiny", "Reinforcements"} <= names
    assert len(run("odds", "barons-retinue", "castle-watch", "--json")[1]["results"]) == 25


def test_an_army_is_converted_and_printed_but_never_over_itself(run, tmp_path):
    source, ours = tmp_path / "list.txt", tmp_path / "list.toml"
    source.write_text(LIST, encoding="utf-8")
    assert (
        run("army", "convert", source, "-o", ours)[0] == run("army", "print", ours, "-o", tmp_path / "a.html")[0] == 0
    )
    assert run("army", "check", ours, "--json")[1]["units"] == run("army", "check", source, "--json")[1]["units"]
    cards = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert all(text in cards for text in ("Łucznicy", "Not modelled: Odd", "<b>Banner.</b>"))
    assert "Fearless" not in cards
    assert run("army", "convert", source, "-o", source)[0] == run("battle", source, source, "--report", source)[0] == 2
    assert run("simulate", source, source, "--csv", source)[0] == 2
    assert source.read_text(encoding="utf-8") == LIST


def test_a_simulation_gives_json_csv_a_report_and_any_one_of_its_battles(run, tmp_path):
    files = ("--csv", tmp_path / "b.csv", "--report", tmp_path / "r.html")
    _, found, _ = run("simulate", *ARMIES, "-n", 6, "--seed", 1, "--jobs", 1, "--json", *files)
    assert found["battles"] == found["red"] + found["draws"] + found["blue"] == 6
    assert found["interval"][0] < found["score"] < found["interval"][1]
    assert "<svg" in (tmp_path / "r.html").read_text(encoding="utf-8")
    rows = list(csv.DictReader((tmp_path / "b.csv").read_text().splitlines()))
    _, battle, _ = run("battle", *ARMIES, "--seed", 1, "--number", 3, "--json", "--report", tmp_path / "3.html")
    assert (battle["winner"] or "draw", battle["seed"]) == (rows[2]["winner"], int(rows[2]["battle_seed"]))
    assert (tmp_path / "3.html").read_text(encoding="utf-8").count("<svg") == 1 + battle["turns"]


def test_a_row_of_a_comparison_has_what_fights_its_battle_again(run, tmp_path):
    match, file = (*ARMIES, "--bots", "drill,random"), tmp_path / "b.csv"
    run("compare", *match, "-n", 2, "--jobs", 1, "--vary", "blast-cap=total,per-hit", "--csv", file)
    row = list(csv.DictReader(file.read_text().splitlines()))[-1]
    assert (row["battle"], row["variant"]) == ("2", "2")
    again = ("--seed", row["run_seed"], "--number", row["battle"], "--option", "blast-cap=per-hit")
    _, battle, _ = run("battle", *match, *again, "--json")
    assert battle["seed"] == int(row["battle_seed"])
    assert {"red": "blue", "blue": "red", None: "draw"}[battle["winner"]] == row["winner"]


@pytest.mark.parametrize("report", [".", "missing/r.html", "b.csv/r.html"])
def test_a_report_that_cannot_be_written_is_refused_before_any_battle(run, tmp_path, report):
    rows = tmp_path / "b.csv"
    rows.write_text("earlier")
    status, out, err = run("simulate", *ARMIES, "-n", 2, "--jobs", 1, "--csv", rows, "--report", tmp_path / report)
    assert (status, out, rows.read_text()) == (2, "", "earlier")
    assert "cannot be written" in err
    status, out, err = run("battle", *ARMIES, "--save", rows, "--report", tmp_path / report)
    assert (status, out, rows.read_text()) == (2, "", "earlier")
    assert "cannot be written" in err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("compare", "--vary", "blast-cap=total,per-hit"), "paired battles"),
        (("price", "--unit", "kestrel knights"), "stayed at home"),
        (("compare", "--vary", "blast-cap=total"), "with two values"),
        (("compare",), "either --vary"),
        (("price", "--unit", "Kestrel Nights"), "did you mean Kestrel Knights?"),
        (("simulate", "--jobs", 0), "from 1 to 61"),
    ],
)
def test_a_study_says_what_it_did_or_what_is_wrong(run, arguments, said):
    _, out, err = run(arguments[0], *ARMIES, "-n", 4, *arguments[1:])
    assert said in " ".join((out + err).split())


def test_every_command_warns_of_an_edition_that_is_not_known(run, tmp_path):
    army = tmp_path / "army.txt"
    army.write_text("++ Fen Folk (v3.7.0) [AOF 100pts] ++\n\nWaders [2] Q4+ D4+ | 100pts | Strider\n2x Club (A1)")
    for command in (
        ("army", "check", army),
        ("army", "print", army, "-o", tmp_path / "cards.html"),
        ("odds", army, army),
        ("simulate", army, army, "--battles", 2, "--jobs", 1),
    ):
        _, out, err = run(*command)
        assert "these numbers may be wrong" in " ".join((out + err).split()), command
    assert "for edition 3.7" in run("battle", army, army, "--report", tmp_path / "battle.html")[2]
    assert "these numbers may be wrong" in (tmp_path / "battle.html").read_text(encoding="utf-8")


def test_price_takes_a_unit_or_a_rule(run):
    status, _, error = run("price", *ARMIES)
    assert (status, "either --unit NAME or --rule NAME" in error) == (2, True)
    _, found, _ = run("price", "sky-court", "sky-court", "--rule", "flying", "-n", 1, "--jobs", 1, "--json")
    assert (found["rule"], found["unit"], found["listed"], found["battles"]) == ("Flying", "Winged Archers", 48, 1)


def test_odds_say_when_the_target_is_one_figure_of_its_entry(run):
    question = ("odds", "sky-court", "grave-wardens", "--attacker", "Winged Archers", "--target")
    assert "The target is one figure of the 4." in run(*question, "Pikemen")[1]
    assert "one figure" not in run(*question, "Bone Knight")[1]
    assert "one figure" not in run("odds", *ARMIES, "--attacker", "Kestrel Knights", "--target", "Tuskers")[1]
