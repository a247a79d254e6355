"""How quick battles are beside release 1.0's: the same armies and seeds, taking turns in one run.

python benchmarks/against_release.py [BATTLES] [FOLDER]

The release is unpacked from git into FOLDER, or else into a temporary one. Each side first fights some battles that are
not timed, in which it compiles its geometry and fills its caches.
"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from battle_speed import ARMIES, MATCHES

RELEASE = "2101ba8"
ROOT = Path(__file__).parent.parent
WARM_UP = 20

FIGHTER = """
import sys
from battle_speed import load_army, seconds_per_battle

red, blue = map(load_army, sys.argv[1:])
for seed in map(int, sys.stdin):
    print(seconds_per_battle(red, blue, range(seed, seed + 1)), flush=True)
"""


class Fighter:
    """A process that times battles, with the code and the benchmark of one checkout."""

    def __init__(self, checkout: Path, armies: tuple[str, str]) -> None:
        path = os.pathsep.join(str(checkout / folder) for folder in ("src", "benchmarks"))
        command = [sys.executable, "-c", FIGHTER, *(str(ARMIES / name) for name in armies)]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=os.environ | {"PYTHONPATH": path}
        )

    def seconds(self, seed: int) -> float:
        assert self.process.stdout
        print(seed, file=self.process.stdin, flush=True)
        return float(self.process.stdout.readline())


def compare(release: Path, armies: tuple[str, str], battles: int) -> str:
    fighters = [Fighter(checkout, armies) for checkout in (release, ROOT)]
    timings = [[fighter.seconds(seed) for fighter in fighters] for seed in range(WARM_UP + battles)]
    for fighter in fighters:
        fighter.process.communicate()
    then, now = (sum(seconds) / battles for seconds in zip(*timings[WARM_UP:], strict=True))
    return f"{' against '.join(armies)}: {then / now:.2f} times as quick ({then:.3f} s then, {now:.3f} s now)"


def main(battles: str = "100", folder: str = "") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        release = Path(folder or scratch)
        if not (release / "src").exists():
            archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(release, filter="data")
        for armies in MATCHES:
            print(compare(release, armies, int(battles)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:3])
