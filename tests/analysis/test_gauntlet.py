import csv
import io

import pytest
from msgspec.structs import replace

from wartable import SetupError, load_army, simulate
from wartable.analysis.gauntlet import RunningGauntlet
from wartable.analysis.studies import match_of
from wartable.analysis.trials import Crash, Match
from wartable.armies.loading import read_army
from wartable.packs import ruleset_of
from wartable.reports import sheets
from wartable.reports.spreadsheets import GAUNTLET_TRIALS, Spreadsheet

DRILL = ("drill", "drill")
MISSIONS = ["old-shrine", "open-battle"]


def army(name, *units):
    return replace(read_army("\n".join(units)), name=name)


GUARDS = "Guards [3] Q4+ D4+ | 100pts |\n3x Sword (A1)"
OURS = army("Ours", GUARDS)
KILLERS = army(
    "Killers",
    'Guns [2] Q2+ D2+ | 50pts | Fearless\n2x Gun (90", A9, AP(4), Indirect)',
    "Porters [1] Q6+ D6+ | 50pts |\nStick (A1)",
)
SNAILS = army("Snails", "Snail [1] Q6+ D6+ | 100pts | Immobile\nShell (A1)")


def gauntlet(foes, battles, missions=MISSIONS, other=None, ours=OURS):
    return RunningGauntlet(match_of(ours, foes[0], DRILL, seed=7), foes, battles, missions, other)


@pytest.fixture(scope="module")
def found():
    return gauntlet([SNAILS, KILLERS], 4).run()


def test_the_score_is_that_of_all_the_battles_and_every_foe_and_mission_has_its_share(found):
    assert [(foe.name, foe.battles) for foe in found.foes] == [("Snails", 4), ("Killers", 4)]
    assert [(mission.name, mission.battles) for mission in found.missions] == [(name, 4) for name in MISSIONS]
    for parts in (found.foes, found.missions):
        assert found.score == pytest.approx(sum(part.score for part in parts) / 2)
    assert found.interval[0] < found.score < found.interval[1]


def test_the_worst_match_up_comes_first_with_the_unit_that_did_the_harm(found):
    sheet = sheets.sheet(found)
    assert "Its worst match-up is Killers" in sheet.verdict
    assert sheet.passages[0].title.startswith("Against Killers")
    why = " ".join(sheet.passages[0].lines)
    assert "worse of the fighting" in why
    assert "comes from Guns (100%)." in why
    assert "Survival of Guards falls to 0%, from" in why


def test_a_foes_battles_are_those_that_simulate_fights_with_its_seed():
    (_, foe) = gauntlet([SNAILS, OURS], 3, ["old-shrine"]).run().foes
    alone = simulate(OURS, OURS, battles=3, scenario="old-shrine", bots=DRILL, seed=foe.details.seed)
    assert (foe.score, foe.details.units) == (alone.score, alone.units)


def test_each_foe_meets_each_mission_from_both_edges():
    study = gauntlet([SNAILS, KILLERS, OURS], 4)
    fixtures = [study.schedule.fixture(number) for number in range(1, study.asked + 1)]
    assert len({(match.blue.name, match.scenario.name, number % 2) for match, number in fixtures}) == 12


def test_the_same_version_twice_differs_in_no_battle_and_is_cautioned():
    found = gauntlet([OURS], 6, other=OURS).run()
    assert (found.other, found.change.difference.value, found.change.shown) == ("Ours (2)", 0, False)
    assert "cannot show anything" in found.cautions[0]


def test_a_better_version_is_named():
    found = gauntlet([OURS], 6, ["old-shrine"], other=KILLERS, ours=SNAILS).run()
    assert found.change.first == found.score < found.change.second
    assert sheets.sheet(found).verdict.startswith("Killers is the better version.")


def test_uneven_foes_and_too_few_battles_are_cautioned():
    assert gauntlet([load_army("highmark-750")], 3).cautions == (
        "Highmark Patrol has 750 points, and Ours has 100.",
        "It takes 4 battles against each foe to fight every mission from both edges.",
    )


@pytest.mark.parametrize(("battles", "titles"), [(2, "The old shrine"), (3, "The old shrine, Open battle")])
def test_the_terms_name_only_the_missions_that_there_are_battles_for(battles, titles):
    assert gauntlet([SNAILS], battles).terms.scenario == titles


def test_a_mission_with_no_room_is_left_out_unless_it_is_asked_for():
    horde = army("Horde", "Horde [400] Q4+ D4+ | 100pts |\n400x Club (A1)")
    assert "old-shrine" in [each.name for each in gauntlet([OURS], 2, ()).schedule.scenarios]
    assert "old-shrine" not in [each.name for each in gauntlet([OURS, horde], 2, ()).schedule.scenarios]
    with pytest.raises(SetupError, match="Horde is too big to deploy in The old shrine"):
        gauntlet([OURS, horde], 2)


def test_a_crash_is_counted_nowhere_and_says_how_to_fight_it_again(monkeypatch):
    monkeypatch.setattr(Match, "fight", lambda _, number: Crash(number, 5, "Broken"))
    found = gauntlet([SNAILS, KILLERS], 1).run()
    assert (found.battles, found.crashed) == (0, 2)
    assert "(Ours against Killers, --scenario old-shrine --seed 8 --number 1)" in sheets.sheet(found).warnings[-1]


def test_a_foes_name_is_no_formula_in_the_spreadsheet():
    file = io.StringIO()
    gauntlet([replace(SNAILS, name="=1+1")], 1, other=OURS).run(watch=Spreadsheet(file, GAUNTLET_TRIALS, 7).add)
    rows = list(csv.DictReader(file.getvalue().splitlines()))
    assert [(row["foe"], row["variant"]) for row in rows] == [("'=1+1", "1"), ("'=1+1", "2")]


def test_a_players_missions_are_fought_and_two_of_one_name_are_told_apart():
    model = ruleset_of(OURS).scenario("open-battle")
    short, shorter = (replace(model, name="mine", title="Mine", terms=model.terms | {"rounds": n}) for n in (2, 1))
    study = gauntlet([SNAILS], 4, [short, short, shorter])
    bouts = []
    found = study.run(watch=bouts.append)
    assert [(each.title, each.battles) for each in found.missions] == [("Mine", 2), ("Mine (2)", 2)]
    assert [bout.trials[0].turns for bout in bouts] == [2, 2, 1, 1]
