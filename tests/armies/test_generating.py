from collections import Counter

import pytest

from wartable import Battle, SetupError, load_army
from wartable.armies.generating import generate_army, generate_foe, size_of
from wartable.armies.loading import read_army
from wartable.armies.report import report
from wartable.armies.writing import as_toml
from wartable.packs import read_pack

SETS = ["age-of-fantasy", "age-of-sigmar", "index-card", "merlin-rouge", "warlord"]


@pytest.mark.parametrize("rules", SETS)
@pytest.mark.parametrize("scale", [1 / 3, 1, 2])
def test_a_generated_army_is_legal_and_near_to_its_size_when_its_file_is_read(rules, scale):
    size = round(scale * size_of(rules).usual)
    for seed in range(3):
        found = report(read_army(as_toml(generate_army(rules, size, seed))), {})
        assert (found.problems, found.unmodelled) == ([], [])
        assert 0.95 * size <= (found.points or found.models) <= size


@pytest.mark.parametrize("rules", SETS)
def test_a_seed_gives_one_army_and_each_is_a_leader_with_varied_troops(rules):
    armies = [generate_army(rules, seed=seed) for seed in range(4)]
    assert generate_army(rules, seed=0) == armies[0]
    assert len({army.units for army in armies}) == len(armies)
    for army in armies:
        troops = [unit for unit in army.units if unit.models > 1]
        assert army.units[0].models == 1
        assert sum(unit.models for unit in troops) > army.models / 2
        assert max(Counter(unit.name.split(" (")[0] for unit in army.units).values()) <= 3


@pytest.mark.long
@pytest.mark.parametrize("rules", SETS)
def test_generated_armies_fight_to_a_result(rules):
    red, blue = (generate_army(rules, size_of(rules).usual // 2, seed) for seed in (1, 2))
    assert Battle(red, blue, seats=("tactician", "drill"), seed=1).result


@pytest.mark.parametrize("edition", ["3.5", "3.6"])
def test_a_foe_has_the_size_and_edition_of_the_army_and_only_rules_of_that_edition(edition):
    army = generate_army("age-of-fantasy", 1000, options={"edition": edition})
    foe = generate_foe(army, 5)
    assert (foe.limit, foe.edition, foe.unmodelled) == (1000, edition, [])


def test_a_half_built_list_gets_a_foe_of_its_points_and_not_of_its_limit():
    army = read_army(as_toml(load_army("highmark-750")).replace("limit = 750", "limit = 2000"))
    assert generate_foe(army, 1).limit == 750


def test_a_packs_prices_count_toward_the_size():
    names = {unit.name for name in ("highmark-1500", "gloamwood-1500") for unit in load_army(name).units}
    prices = "\n".join(f'"{name}" = 30' for name in sorted(names))
    pack = read_pack(f'rules = "age-of-fantasy"\nname = "Flat"\n[unit-prices]\n{prices}')
    for seed in range(6):
        found = report(generate_army("age-of-fantasy", 1500, seed, packs=[pack]), {})
        assert found.problems == []
        assert 1425 <= found.points <= 1500


@pytest.mark.parametrize(
    ("rules", "size", "cause"),
    [("warlord", 0, "up to 5,000 points"), ("index-card", 2000, "in figures"), ("age-of-sigmar", 5, "No legal")],
)
def test_a_size_that_cannot_be_met_is_refused(rules, size, cause):
    with pytest.raises(SetupError, match=cause):
        generate_army(rules, size)
