"""Whatever the damage, a file is either read and can then be used, or refused with a `WartableError`."""

import gzip
import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import msgspec
import pytest

import wartable
from tests.fuzz.mangling import failures, mangled_bytes, mangled_text, mangled_tree
from wartable import Battle, WartableError
from wartable.armies.loading import bundled, bundled_army, read_army
from wartable.armies.writing import as_table, as_toml
from wartable.battles import previews, saves, views
from wartable.engine.answers import Answer
from wartable.files.decoding import decode
from wartable.packs import read_pack, ruleset_of, with_packs
from wartable.reports import battle as report
from wartable.reports import cards

ROOT = Path(__file__).parents[2]
LISTS = sorted((ROOT / "benchmarks/armies").iterdir())
PACKS = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/rule-packs.md").read_text(encoding="utf-8"), re.DOTALL)
ARMIES = {army.rules: army for army in map(bundled_army, bundled()) if (army.points or 0) <= 1000}


def use_army(army):
    cards.as_html(army, {})
    as_toml(army)
    wartable.odds(army.unit(army.units[0].name), army.unit(army.units[-1].name))


def use_list(content):
    use_army(read_army(content))


@pytest.mark.parametrize("file", LISTS, ids=lambda file: file.name)
def test_army_text(file):
    assert failures(mangled_text, file.read_text(encoding="utf-8"), use_list, WartableError) == {}
    assert failures(mangled_bytes, file.read_text(encoding="utf-8").encode("utf-16"), use_list, WartableError) == {}


@pytest.mark.parametrize("rules", ARMIES)
def test_army_documents(rules):
    assert failures(mangled_tree, as_table(ARMIES[rules]), lambda tree: use_list(json.dumps(tree)), WartableError) == {}


@pytest.mark.long
def test_real_exports(samples):
    files = [file for file in sorted(samples.rglob("*")) if file.suffix in (".json", ".ros", ".rosz")]
    found = {}
    for file in (file for file in files if file.stat().st_size < 130_000):
        data = file.read_bytes()
        if file.suffix == ".json":
            found |= failures(
                mangled_tree, json.loads(decode(data)), lambda tree: use_list(json.dumps(tree)), WartableError
            )
        elif file.suffix == ".ros":
            found |= failures(mangled_text, data.decode(), use_list, WartableError)
        else:
            found |= failures(mangled_bytes, data, use_list, WartableError)
    assert found == {}


@pytest.mark.parametrize("text", PACKS, ids=range(len(PACKS)))
def test_packs(text):
    def use(text):
        pack = read_pack(text)
        use_army(army := with_packs(ARMIES[pack.rules], [pack]))
        Battle(army, army, seats=("human", "human"), scenario=ruleset_of(army).scenarios[-1].name, seed=1)

    assert failures(mangled_text, text, use, WartableError) == {}


@pytest.mark.parametrize("rules", ARMIES)
def test_saves(rules):
    def use(tree):
        save = saves.decode(json.dumps(tree).encode(), "")
        report.as_html(save)
        battle = Battle.from_save(save)
        msgspec.json.encode([views.view(battle), views.scene_view(battle, 3)])

    tree = json.loads(gzip.decompress((ROOT / f"tests/promises/format-1/{rules}.half.json.gz").read_bytes()))
    assert failures(mangled_tree, tree | {"history": tree["history"][:12]}, use, WartableError) == {}


@pytest.mark.parametrize("rules", ARMIES)
def test_answers(rules):
    battle, found, tried = Battle(ARMIES[rules], ARMIES[rules], seed=1), {}, set()

    def use(tree):
        previews.preview(battle.prompt, previews.Sketch(answer=msgspec.convert(tree, Answer, str_keys=True)))

    while battle.prompt:
        if battle.prompt.topic not in tried:
            tried.add(battle.prompt.topic)
            tree = json.loads(msgspec.json.encode(battle.advice().answer))
            found |= failures(mangled_tree, tree, use, msgspec.ValidationError)
        battle.delegate()
    assert found == {}


def zipped(content):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as opened:
        opened.writestr("army.ros", content)
    return archive.getvalue()


UNIT = '[[unit]]\nname = "A"\nmodels = {}\n'
PAST_THE_LIMITS = {
    "20 MB": lambda: b" " * 20_000_001,
    "20 MB|unzipped": lambda: zipped(b" " * 60_000_000),
    "far more parts": lambda: b"[" * 5_000_000,
    "deep|nested": lambda: b'rules = "index-card"\nx = ' + b"[" * 1_000_000,
    "levels|far more parts": lambda: b"<roster>" + b"<a>" * 2_000_000,
    "500 units": lambda: ('rules = "index-card"\n' + UNIT.format(1) * 5000).encode(),
    "5,000 models": lambda: ('rules = "index-card"\n' + UNIT.format(5000) * 400).encode(),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is set in Linux's way")
def test_a_file_past_the_limits_is_refused_under_a_memory_cap(tmp_path):
    for index, make in enumerate(PAST_THE_LIMITS.values()):
        (tmp_path / str(index)).write_bytes(make())
    script = """if True:
        import resource, sys, wartable
        wartable.load_army("highmark-750")
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 400_000_000,) * 2)
        for file in sys.argv[1:]:
            try:
                wartable.load_army(file)
            except wartable.ArmyError as error:
                print(error)
    """
    files = [tmp_path / str(index) for index in range(len(PAST_THE_LIMITS))]
    said = subprocess.run([sys.executable, "-c", script, *files], capture_output=True, text=True, check=True).stdout
    for wanted, line in zip(PAST_THE_LIMITS, said.splitlines(), strict=True):
        assert re.search(wanted, line)
