"""`army generate`, generated foes, and `gauntlet`."""

import pytest

QUICK = ("-n", 1, "--bots", "drill", "--jobs", 1, "--seed", 1)


def test_a_generated_file_passes_the_check_and_is_the_foe_of_that_seed(run, tmp_path):
    file = tmp_path / "foe.toml"
    code, made, _ = run("army", "generate", "age-of-fantasy", "-o", file, "--points", 750, "--seed", 9, "--json")
    assert (code, made["seed"]) == (0, 9)
    code, checked, _ = run("army", "check", file, "--json")
    assert (code, checked["units"]) == (0, made["units"])
    by_file, by_name = (run("simulate", "highmark-750", foe, *QUICK, "--json")[1] for foe in (file, "generated:9"))
    assert by_file == by_name


def test_a_gauntlet_gives_a_score_for_each_foe_and_the_change_to_another_version(run):
    armies = ("barons-retinue", "castle-watch", "--generate", 1, "--vary-army", "border-reivers")
    code, found, _ = run("gauntlet", *armies, "--scenario", "open-field", *QUICK, "--json")
    assert (code, found["battles"], len(found["foes"])) == (0, 2, 2)
    assert all(foe["interval"][0] <= foe["score"] <= foe["interval"][1] for foe in (found, *found["foes"]))
    assert found["change"]["first"] == found["score"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gauntlet", "highmark-750"], "Name the foes"),
        (["gauntlet", "highmark-750", "castle-watch"], "they cannot meet"),
        (["gauntlet", "highmark-750", "generated", "--scenario", "open-battle,old-shrin"], "old-shrine"),
        (["gauntlet", "highmark-750", "generated", "-n", 0], "against each foe is from 1"),
        (["battle", "generated", "generated:2"], "made to match another"),
        (["battle", "highmark-750", "generated:x"], "generated:SEED"),
    ],
)
def test_bad_input_is_refused_with_its_cause(run, arguments, cause):
    code, _, err = run(*arguments)
    assert code == 2
    assert cause in err
