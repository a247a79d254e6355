"""The bytes that the store writes for each answer of a long Age of Sigmar battle. Linux only: it reads /proc/self/io.

python benchmarks/store_writes.py [FOLDER]

The database is made under FOLDER, which should be on a real disk. It exits with 1 if a target is missed.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from litestar.testing import TestClient

from wartable.web.app import create_app
from wartable.web.guard import Guard

BATTLE = {
    "red": {"bundled": "dawn-crusade"},
    "blue": {"bundled": "mire-horde"},
    "seats": ["human", "human"],
    "seed": 1,
}
MOST_GROWTH = 3
MOST_BYTES = 30_000_000


def written() -> int:
    """The greater of what this process has handed to the system, and what that has had to send to the disk."""
    counters = dict(line.split(": ") for line in Path("/proc/self/io").read_text().splitlines())
    return max(int(counters["wchar"]), int(counters["write_bytes"]))


def main() -> int:
    answers = []
    with tempfile.TemporaryDirectory(dir=sys.argv[1] if len(sys.argv) > 1 else None) as folder:
        at_first = written()
        with TestClient(create_app(Path(folder), Guard(loopback_only=True)), base_url="http://127.0.0.1") as client:
            route = f"/api/battles/{client.post('/api/battles', json=BATTLE).json()['key']}"
            view = client.get(route).json()["view"]
            while view["prompt"]:
                before = written()
                request = {"position": view["position"], "first_line": 10**6}
                view = client.post(f"{route}/delegate", json=request).raise_for_status().json()["view"]
                answers.append(written() - before)
            save = len(client.get(f"{route}/save").content)
        total = written() - at_first
    tenth = len(answers) // 10
    early = statistics.mean(answers[:tenth])
    late = statistics.mean(answers[-tenth:])
    print(f"{len(answers)} answers, and a save of {save / 1e3:.0f} kB")
    print(f"an answer in the first tenth: {early / 1e3:.1f} kB on average")
    print(f"an answer in the last tenth:  {late / 1e3:.1f} kB, {late / early:.2f} times (at most {MOST_GROWTH})")
    print(f"median and largest answer:    {statistics.median(answers) / 1e3:.1f} kB and {max(answers) / 1e3:.0f} kB")
    print(f"the whole battle:             {total / 1e6:.1f} MB (under {MOST_BYTES / 1e6:.0f})")
    return 0 if late <= MOST_GROWTH * early and total < MOST_BYTES else 1


if __name__ == "__main__":
    sys.exit(main())
