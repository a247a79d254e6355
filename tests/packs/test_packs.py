import re
from pathlib import Path

import pytest

import wartable
from tests.rulesets.age_of_fantasy import arena as fantasy
from tests.rulesets.age_of_sigmar import arena as sigmar
from tests.rulesets.merlin_rouge import arena as rouge
from tests.rulesets.warlord import arena as warlord
from wartable import Battle, PackError
from wartable.armies.loading import read_army
from wartable.armies.writing import as_toml
from wartable.battles import saves
from wartable.packs import read_pack, ruleset_of, with_packs

GUIDE = (Path(__file__).parents[2] / "docs/rule-packs.md").read_text(encoding="utf-8")
FIRST, BORDER, ROUGE, WARLORD, SIGMAR, CARD = map(read_pack, re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL))


def mean(army, **situation):
    return wartable.odds(army.unit(army.units[0].name), army.unit(army.units[-1].name), **situation).mean_wounds


def logs(army, battles=8, **particulars):
    players = [("tactician", "drill"), ("random", "drill")]
    fought = (Battle(army, army, seats=players[seed % 2], seed=seed, **particulars) for seed in range(battles))
    return "\n".join(str(line) for battle in fought for line in battle.lines)


def test_a_new_rule_and_a_changed_one_bear_on_odds_and_play():
    army = read_army(fantasy.unit("Shield Wall, Furious", weapon=[fantasy.BOW, "A1"], models=4), packs=[FIRST])
    assert (mean(army), mean(army, attack="strike", charging=True)) == pytest.approx((4 / 6, 4 / 3))
    assert ruleset_of(army).rule("Furious").text == "When charging: +1 to hit."
    assert "Shield Wall: +1 to block" in logs(army)


def test_options_numbers_prices_troops_scenarios_powers_and_spells():
    text = 'rules = "age-of-fantasy"\n[[unit]]\ntroop = "Militia"\nmodels = 5\n'
    army = read_army(
        text + 'special = ["Caster(3)", "Evil Eye", "Wild Swing", "War Drum"]\nspells = ["Hailstorm"]', packs=[BORDER]
    )
    assert army.points == 30
    assert wartable.load_army("highmark-750", packs=[BORDER]).unit("Kestrel Knights").profile.points == 250
    log = logs(army, 6, scenario="the-ford")
    assert all(part in log for part in ("Round 5", "Hailstorm struck", "tried Evil Eye", "Wild Swing"))
    assert "advance is 5" in ruleset_of(army).rule("House numbers").text


def test_a_merlin_rouge_pack():
    units = rouge.unit("Pikemen", "Set Spears, Agile", 6), rouge.unit("Lord", "Magical(4)", spells=["Sleet"])
    army = read_army('rules = "merlin-rouge"\n' + "".join(units), packs=[ROUGE])
    assert army.units[0].points == 6 * (11 + 1 + 3)
    assert mean(army) == pytest.approx(6 * 2 / 3 / 3, abs=0.1)
    assert "Sleet lay on" in logs(army)


def test_a_warlord_pack():
    figures = warlord.wizard("Bless Blades"), warlord.figure(models=4), warlord.creature("Thick Hide")
    army = read_army('rules = "warlord"\n' + "".join(figures), packs=[WARLORD])
    assert army.units[2].points == 28 + 3 * (4 - 2) + 6
    assert all(part in logs(army) for part in ("Thick Hide: +1 to save", "Bless Blades: +1 to hit"))


def test_an_age_of_sigmar_pack():
    plain = as_toml(sigmar.army(sigmar.unit("Wizard(2)", "Fly", models=9, move=9)))
    army = read_army(plain.replace('"Fly"', '"Grim"'), packs=[SIGMAR])
    test = wartable.odds(*[army.unit("Troops")] * 2, attack="morale", target_lost=1)
    assert test.chance("target_routs") == pytest.approx((21 / 36) ** 2)
    assert re.search(r"Quicken.*: \+2 to charge", logs(army))


def test_an_index_card_pack():
    army = read_army(
        'rules = "index-card"\n[[unit]]\nname = "Bo"\ntype = "hero"\nmissile = true\nspecial = ["Brawler"]',
        packs=[CARD],
    )
    assert mean(army, attack="strike") == pytest.approx(5 / 6 * 2 / 3)
    assert Battle(army, army).state.units[0].marks["shots"] == 10


def test_a_save_carries_its_packs_and_replays_its_own_ending():
    army = wartable.load_army("gloamwood-750", packs=[FIRST])
    battle = Battle(army, army, seats=("human", "drill"), seed=1)
    loaded = Battle.from_save(saves.decode(saves.encode(battle.to_save()), ""))
    assert loaded.state.ruleset.rule("Furious").pack == "Our club's rules"
    while battle.prompt:
        battle.delegate()
    changed = saves.decode(saves.encode(battle.to_save()).replace(b"to-hit +1", b"to-hit -3"), "")
    assert changed.lines == battle.lines
    assert with_packs(army, []).packs == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[rule]]\nname = "A"\neffects = ["if shoting: to-hit +1"]', "line 4, A, effects: .*did you mean shooting?"),
        ('[[rule]]\nname = "A"\n\neffects = ["too-hit +1"]', "line 5, .*did you mean to-hit?"),
        ('[[rule]]\nname = "A"\neffects = ["to-hit"]', "is a number"),
        ('[[rule]]\nname = "A"\neffects = ["to-hit +1000"]', "up to 100"),
        ('[[rule]]\nname = "A"\neffects = ["__import__(1)"]', "is not an effect"),
        ('[[rule]]\nname = "A"\nlike = "Stelth"', "line 4, .*did you mean Stealth?"),
        ('[[rule]]\nname = "A"\nlike = "Ambush"', "procedure"),
        ('[[rule]]\nname = "A"', "does nothing"),
        ('[rule]\nname = "A"', "two brackets"),
        ("[numbers]\nrush = 9\nadvanse = 3", "line 4, .*did you mean advance?"),
        ('[options]\nblast-cap = "totl"', "line 3, .*did you mean total?"),
        ("[prices]\nFast = 3", "unit-prices"),
        ('[[scenario]]\nname = "a"\npairs = { woods = 1 }', "line 4, .*did you mean wood?"),
        ("[[rules2]]", "did you mean rules?"),
        ("format = 2", "pack format 2"),
    ],
)
def test_a_mistake_gets_its_line_and_a_suggestion(text, message):
    with pytest.raises(PackError, match=message):
        read_pack(f'rules = "age-of-fantasy"\n{text}', "ours.toml")
