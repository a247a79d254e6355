import pytest
from msgspec.structs import replace

import wartable
from wartable.analysis import trials
from wartable.analysis.comparison import Comparing
from wartable.analysis.intervals import Mean, share
from wartable.analysis.pricing import Pricing, PricingTrial
from wartable.analysis.simulation import Simulating
from wartable.analysis.studies import match_of
from wartable.armies.loading import read_army
from wartable.packs import read_pack
from wartable.reports.battle import as_html
from wartable.reports.sheets import sheet

DRILL = ("drill", "drill")


def spearmen(*prices, special="", packs=()):
    """Units that are all alike, whatever they cost."""
    weapon = 'weapons = [{ name = "Spear", attacks = 3 }]'
    units = [
        f'[[unit]]\nname = "Band {n}"\nmodels = 3\npoints = {p}\nquality = 4\ndefense = 5\n{weapon}\n{special}\n'
        for n, p in enumerate(prices)
    ]
    return read_army('rules = "age-of-fantasy"\n' + "".join(units), packs=packs)


FEW, MANY = spearmen(100), spearmen(100, 100, 100)


def test_one_seed_gives_one_result_with_any_number_of_jobs():
    alone, shared, other = (
        wartable.simulate(MANY, MANY, battles=20, seed=s, jobs=j) for s, j in ((1, 1), (1, 2), (2, 1))
    )
    assert alone == shared != replace(other, seed=1)


@pytest.mark.long
def test_a_cluster_that_loses_a_worker_gives_the_same_result():
    distributed = pytest.importorskip("distributed")
    quiet = {"dashboard_address": None, "host": "127.0.0.1", "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **quiet) as cluster:
        victim = cluster.workers[0].process.process
        study = Simulating(match_of(FEW, MANY, DRILL, seed=1), 200)
        found = study.run(cluster=cluster.scheduler_address, watch=lambda trial: trial.number == 9 and victim.kill())
        assert not victim.is_alive()
    assert found == wartable.simulate(FEW, MANY, battles=200, bots=DRILL, seed=1)


def test_red_is_the_first_army_whichever_edge_it_has():
    found = wartable.simulate(MANY, FEW, battles=30, seed=1)
    assert found.interval[0] > 0.5
    assert [unit.army for unit in found.units] == ["red"] * 3 + ["blue"]
    assert found.losses[0].value < found.losses[1].value
    assert 0 < sum(unit.wounds for unit in found.units[:3]) <= 3


def test_a_counted_battle_is_the_one_that_is_replayed():
    match = match_of(MANY, MANY, ("tactician", "drill"), seed=5)
    for number, ours in ((1, "red"), (2, "blue")):
        trial, battle = match.fight(number), match.battle(number)
        assert trial.score == {ours: 1, None: 0.5}.get(battle.result.winner, 0)
        assert sum(u.wounds for u in trial.units if u.army == 0) == sum(x.harm for x in battle.lines if x.side == ours)


def test_a_crash_is_reported_with_its_seed_and_is_no_draw(monkeypatch):
    monkeypatch.setattr(trials, "MOST_STEPS", 3)
    match = match_of(FEW, FEW, seed=1)
    found = Simulating(match, 3).run()
    assert (found.battles, found.draws, found.crashed) == (0, 0, 3)
    assert f"its seed is {match.seed_of(1)}" in sheet(found).warnings[0]


def test_a_crash_warning_says_how_to_fight_the_battle_again(monkeypatch):
    monkeypatch.setattr(trials, "MOST_STEPS", 3)
    match = match_of(MANY, MANY, seed=7)
    for study, command, flags in (
        (Simulating(match, 2), "wartable battle", "--seed 7 --number 2"),
        (Comparing.option(match, "blast-cap", ("total", "per-hit"), 2), "crashed variant", "--seed 7 --number 2"),
        (Pricing(match, "Band 0", 2), "wartable price", "--seed 7 -n 2"),
    ):
        warning = sheet(study.run()).warnings[-1]
        assert command in warning
        assert flags in warning


def test_a_crash_in_a_comparison_names_its_variant(monkeypatch):
    fight = trials.Match._fight
    monkeypatch.setattr(
        trials.Match, "_fight", lambda m, *rest: fight(m, *rest) if m.options["blast-cap"] == "total" else 1 / 0
    )
    found = Comparing.option(match_of(FEW, FEW, seed=7), "blast-cap", ("total", "per-hit"), 1).run()
    assert found.crashes[0].error == "ZeroDivisionError: division by zero (blast-cap = per-hit)"


def test_an_interruption_keeps_the_results_so_far():
    def interrupt(trial):
        if trial.number == 5:
            raise KeyboardInterrupt

    found = Simulating(match_of(FEW, FEW, seed=1), 1000).run(watch=interrupt)
    assert replace(found, asked=5) == wartable.simulate(FEW, FEW, battles=5, seed=1)


def test_108_wins_in_200_show_no_difference():
    score = share(108, 200)
    found = replace(wartable.simulate(FEW, MANY, battles=1, seed=1), score=score.value, interval=score.interval)
    assert sheet(found).verdict.startswith("No difference shown")
    assert "54% (47% to 61%)" in sheet(found).verdict


@pytest.mark.parametrize(
    ("wins", "bots", "verdict"),
    [
        (160, DRILL, "Elves is the stronger: it scores 80% (74% to 85%)."),
        (40, DRILL, "Orcs is the stronger: it scores 80% (74% to 85%)."),
        (
            40,
            ("random", "drill"),
            "Orcs with the drill bot is the stronger: it scores 80% (74% to 85%) against Elves with the random bot.",
        ),
        (
            92,
            ("random", "drill"),
            "No difference shown: Elves with the random bot scores 46% (39% to 53%) against Orcs with the drill bot.",
        ),
    ],
)
def test_a_verdict_gives_the_stronger_sides_score_and_names_bots_that_differ(wins, bots, verdict):
    score, found = share(wins, 200), wartable.simulate(FEW, FEW, battles=1, bots=bots, seed=1)
    found = replace(found, armies=("Elves", "Orcs"), score=score.value, interval=score.interval)
    assert sheet(found).verdict == verdict


def test_a_means_interval_is_students():
    mean = Mean()
    for value in range(1, 11):
        mean.add(value)
    assert mean.estimate().interval == pytest.approx((3.334, 7.666), abs=0.005)
    assert mean.estimate(4, 10).interval[0] == 4
    assert wartable.simulate(FEW, MANY, battles=1).losses[1].interval == (0, 1)


def test_an_option_that_bears_on_nothing_changes_no_battle():
    found = Comparing.option(match_of(MANY, MANY, DRILL, seed=1), "blast-cap", ("total", "per-hit"), 10).run()
    assert (found.identical, any(change.shown for change in found.changes.values())) == (10, False)
    assert "No difference shown" in sheet(found).verdict
    assert "Every pair of battles came out the same" in sheet(found).verdict
    assert "+0.0% (-27.8% to +27.8%)" in sheet(found).verdict
    assert "Every pair" not in sheet(replace(found, identical=9)).verdict


def test_a_house_rule_that_helps_one_side_is_shown_to():
    pack = read_pack('rules = "age-of-fantasy"\n[[rule]]\nname = "Mighty"\neffects = ["to-hit +2", "move +6"]')
    mighty = spearmen(100, 100, 100, special='special = ["Mighty"]', packs=[pack])
    change = Comparing.pack(match_of(mighty, MANY, seed=1), pack, 80).run().changes["score"]
    assert change.shown
    assert change.difference.value == pytest.approx(change.second - change.first)
    assert change.difference.value > 0


def test_the_fit_finds_a_known_price():
    study = Pricing(match_of(MANY, MANY), "Band 0", 1)
    for present in (False, True):
        for lead in (-200, 0, 200):
            wins = round(1000 / (1 + 2 ** -((lead + 150 * present - 100) / 100)))
            for score in [1.0] * wins + [0.0] * (1000 - wins):
                study.count(PricingTrial(1, present, lead, score))
    assert study.findings().fair.value == pytest.approx(150, abs=1)


@pytest.mark.long
def test_price_finds_a_unit_that_was_given_half_its_fair_cost():
    match = match_of(spearmen(50, 100, 100, 100), spearmen(100, 100, 100, 100), DRILL, seed=1)
    found = Pricing(match, "Band 0", 600).run(1)
    assert found.fair.covers(100)
    assert "It costs 50: too cheap" in sheet(found).verdict


@pytest.mark.long
def test_the_tactician_also_finds_that_unit_too_cheap():
    found = Pricing(match_of(spearmen(50, 100, 100, 100), spearmen(100, 100, 100, 100), seed=1), "Band 0", 600).run(1)
    assert 75 < found.fair.value < 160  # the tactician spends a cheap unit freely, which flatters it
    assert "It costs 50: too cheap" in sheet(found).verdict


@pytest.mark.long
def test_price_finds_a_unit_worth_what_its_twins_cost():
    army = spearmen(100, 100, 100, 100)
    found = Pricing(match_of(army, army, seed=1), "Band 0", 600).run(1)
    assert found.fair.covers(100)
    assert not found.fair.covers(50)


def warband(name, *lines):
    return read_army("\n".join(('rules = "warlord"', "[[unit]]", f'name = "{name}"', "morale = 5", *lines)))


def test_a_figure_that_fell_senseless_is_no_survivor_in_a_simulation_or_a_report():
    giants = warband("Giants", 'type = "hero"', "models = 4", "fighting = 5", "armor = 4", "constitution = 4")
    victim = warband("Victim", "fighting = 1", "armor = 1", "constitution = 2", 'special = ["Leader"]')
    match = match_of(giants, victim, DRILL, None, {}, 1, None)
    number, battle = next((n, b) for n in range(1, 9) if "Victim fell senseless" in story(b := match.battle(n)))
    assert match.fight(number).losses(1) == 1
    assert "<td>Victim</td><td>1</td><td>1</td>" in as_html(battle.to_save())


def story(battle):
    return " ".join(line.text for line in battle.lines)


def test_luck_is_the_harm_beyond_the_average_as_a_share_of_the_army_that_took_it():
    match = match_of(spearmen(100, 100), MANY, ("tactician", "tactician"), None, {}, 1, None)
    extra = {"red": 0, "blue": 0}
    for line in match.battle(1).lines:
        if line.attack:
            extra[line.side] += line.harm - line.expected
    assert all(extra.values())
    assert match.fight(1, with_luck=True).luck == pytest.approx(extra["red"] / 9 - extra["blue"] / 6, abs=0.001)


def test_a_game_that_counts_rounds_has_its_findings_in_rounds():
    told = sheet(wartable.simulate(FEW, FEW, battles=1, bots=DRILL, seed=1, jobs=1))
    assert told.notes[0] == "Battles last 4 rounds."
    assert "Markers held after round 1" in [row[0] for grid in told.grids for row in grid.rows]


@pytest.mark.parametrize(("battles", "verdict"), [(5, "no advantage shown."), (6, "an advantage.")])
def test_a_handful_of_battles_shows_no_advantage_in_moving_first(battles, verdict):
    found = wartable.simulate(spearmen(50), spearmen(50), battles=battles, bots=DRILL, seed=1)
    notes = sheet(replace(found, first_turn=share(battles, battles))).notes
    assert next(note for note in notes if "moves first" in note).endswith(verdict)
