from pathlib import Path
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from wartable import ArmyError, load_army
from wartable.armies.loading import read_army
from wartable.armies.writing import as_table, as_toml
from wartable.conformance.recruiting import random_army
from wartable.files.decoding import tidy
from wartable.rulesets import all_rulesets

EXAMPLE = (Path(__file__).parents[2] / "benchmarks/armies/age-of-fantasy.toml").read_text(encoding="utf-8")


def test_the_example_loads_with_its_defaults():
    army = read_army(EXAMPLE)
    assert (army.name, army.points, army.models) == ("Ford watch", 280, 16)
    captain = army.unit("watch captain").profile
    assert (captain.base, captain.joins, captain.weapons[0].count) == (40, "Spearmen", 1)


@pytest.mark.parametrize(
    "typed",
    [
        EXAMPLE.replace("defense", "Defence").replace("[[unit]]", "[[Unit]]").replace("Hero", "hero"),
        EXAMPLE.replace("quality = 4", 'quality = "4+"').replace("quality = 3", "quality = 3+"),
        EXAMPLE.replace('joins = "Spearmen"', 'joins = "SPEARMEN"').replace("age-of-fantasy", "Age of Fantasy"),
        EXAMPLE.replace(' "', " “").replace('"\n', "”\n").replace(" = ", "\xa0= ").encode("cp1252"),
        f"Here is my list\n```toml\n{EXAMPLE}```\nWhat do you think?",
        EXAMPLE.replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["case", "targets", "names", "word", "chat", "utf-16"],
)
def test_a_file_reads_alike_however_it_was_typed(typed):
    army = read_army(typed)
    assert replace(army, notices=(), assumptions=()) == read_army(EXAMPLE)
    assert all("guessed to be Windows-1252" in notice for notice in army.notices)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Banner"', '"Fearles"', "line 20, Spearmen, special: Fearles: did you mean Fearless?"),
        ("Tough(3)", "Tough", "Tough needs a rating"),
        ("quality = 3", "qualty = 3", "line 6, Watch Captain, qualty: there is no such key: did you mean quality?"),
        ("quality = 3", "quality = 7", "it must be from 2 to 6, not 7"),
        ("quality = 3", "", "line 4, Watch Captain: quality is missing"),
        ("range = 24", 'range = "far"', "Bowmen, Bow, range: expected a number, not 'far'"),
        ('joins = "Spearmen"', 'joins = "Spearman"', "did you mean Spearmen?"),
        ('"Sword",', '"Sword,', "line 11"),
        ("age-of-fantasy", "age-of-fantsy", "did you mean age-of-fantasy?"),
        ("rules =", "format = 2\nrules =", "army format 2"),
        ('["Banner"]', "[" * 5000, "nested too deeply"),
    ],
)
def test_a_mistake_is_named_with_its_place(old, new, message):
    with pytest.raises(ArmyError) as caught:
        read_army(EXAMPLE.replace(old, new), "watch.toml")
    assert str(caught.value).startswith("watch.toml: ")
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "empty"), (b"Dear diary", "not an army list"), (b'{"units": [', "JSON"), (b" " * 20_000_001, "20 MB")],
    ids=["empty", "prose", "json", "huge"],
)
def test_what_is_not_a_list_is_refused(content, message):
    with pytest.raises(ArmyError, match=message):
        read_army(content)


def test_a_missing_file_suggests_a_bundled_army():
    with pytest.raises(ArmyError, match="did you mean highmark-750"):
        load_army("highmark750")


def test_names_keep_their_script_and_lose_control_characters():
    assert read_army(EXAMPLE.replace("Ford watch", "渡し守 \\u001b[2J")).name == "渡し守 [2J"


@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.name)
@settings(max_examples=25)
@given(seed=st.integers(), name=st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=30))
def test_any_army_reads_back_from_what_we_write(ruleset, seed, name):
    random = Random(seed)
    army = random_army(ruleset.name, random, random.choice([*ruleset.editions] or [""]))
    army = replace(army, name=" ".join(tidy(name).split()) or "x", notices=())
    for written in (as_toml(army), msgspec.json.encode(as_table(army))):
        assert replace(read_army(written), notices=()) == army
