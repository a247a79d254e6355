"""The manual's examples work."""

import re
import shlex
from pathlib import Path

import pytest

from wartable import Battle, load_army
from wartable.armies.loading import read_army
from wartable.cli import main
from wartable.packs.mission_files import read_scenario

DOCS = Path(__file__).parents[1] / "docs"
PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "example",
    [
        example
        for page in sorted(set(DOCS.glob("*.md")) - {DOCS / "rule-packs.md", DOCS / "missions.md"})
        for example in examples(page, "toml")
    ],
)
def test_an_example_army_fights(example):
    army = read_army(example)
    assert Battle(army, army, seats=("tactician", "drill"), seed=1).result


@pytest.mark.parametrize("example", examples(DOCS / "missions.md", "toml"))
def test_an_example_mission_is_played(example):
    army = load_army("highmark-750")
    assert Battle(army, army, seats=("tactician", "drill"), scenario=read_scenario(example), seed=1).result


@pytest.mark.parametrize("example", [*examples(DOCS / "python.md", "python"), *examples(DOCS / "bots.md", "python")])
def test_a_python_example_runs(example, capsys):
    exec(example, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize(
    "line", [line for page in PAGES for block in examples(page, "sh") for line in block.splitlines()]
)
def test_a_command_runs(line):
    arguments = shlex.split(line.removeprefix("python3 run.py ").removeprefix("wartable "))
    with pytest.raises(SystemExit) as stopped:
        main([*arguments, *["--jobs", "1"] * ("-n" in arguments)])
    assert stopped.value.code == 0


def test_every_link_leads_to_a_file():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert [link for page, link in links if not (page.parent / link).exists()] == []
