"""The manual's examples work."""

import re
from pathlib import Path

import pytest

from wartable import Battle
from wartable.armies.loading import read_army

DOCS = Path(__file__).parents[1] / "docs"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "example",
    [
        example
        for page in sorted(set(DOCS.glob("*.md")) - {DOCS / "rule-packs.md"})
        for example in examples(page, "toml")
    ],
)
def test_an_example_army_fights(example):
    army = read_army(example)
    assert Battle(army, army, seats=("tactician", "drill"), seed=1).result


def test_the_python_example_runs(capsys):
    [example] = examples(DOCS / "commands.md", "python")
    exec(example)
    assert "on objectives" in capsys.readouterr().out
