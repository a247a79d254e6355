"""python -m training RULE_SET [--matches N] [--jobs N] [--folder DIR]

Matches are kept in the folder as they are fought, so a run that is stopped goes on from there. Empty it when the
rules, the tactician or the scenes have changed.
"""

import argparse
import os
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from training.playing import Game, play_match
from wartable.rulesets import find_ruleset


def fight(rules: str, folder: Path, number: int) -> Path:
    file = folder / f"{number}.pickle"
    if not file.exists():
        draft = file.with_suffix(".part")
        draft.write_bytes(pickle.dumps(play_match(rules, number)))
        draft.replace(file)
    return file


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("rules")
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--folder", type=Path, default=Path("build/training"))
    asked = parser.parse_args()
    strategy = find_ruleset(asked.rules).strategy
    if strategy is None:
        parser.error(f"{asked.rules} has no Strategy to train.")
    folder = asked.folder / asked.rules
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(asked.jobs) as pool:
        files = list(pool.map(partial(fight, asked.rules, folder), range(asked.matches)))
    games: list[Game] = [game for file in files for game in pickle.loads(file.read_bytes())]

    from training.fitting import fit

    np.savez_compressed(str(strategy.weights), **{name: each.astype(np.float16) for name, each in fit(games).items()})


if __name__ == "__main__":
    main()
