"""Sets Wartable up in `.venv` beside this file, then runs it. Needs only Python 3.11 or later.

python run.py               serve Wartable and open it
python run.py test [ARGS]   run the tests
python run.py setup         only install, with the tools for development
python run.py ARGS          any other `wartable` command
"""

from __future__ import annotations  # so that an old Python gets as far as being told that it is too old

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(lock_name: str) -> None:
    """Install a lock file and the project, unless neither has changed since the last time."""
    lock = ROOT / "requirements" / f"{lock_name}.txt"
    wanted = hashlib.sha256(lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"{lock_name}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return
    print("Installing what Wartable needs into .venv. This happens once.", file=sys.stderr, flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    require([sys.executable, "-m", "venv", str(VENV)], "On Debian or Ubuntu, install python3-venv first.")
    require([*pip, "--require-hashes", "-r", str(lock)], "Check your connection, then run this again.")
    require([*pip, "--no-deps", "--editable", str(ROOT)], "Check your connection, then run this again.")
    stamp.write_text(wanted, encoding="ascii")


def require(command: list[str], advice: str) -> None:
    if subprocess.call(command, stdout=sys.stderr) != 0:
        sys.exit(f"Set-up failed. {advice}")


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Wartable needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    command = arguments[0] if arguments else None
    install("dev" if command in ("test", "setup") else "run")
    if command == "setup":
        return 0
    if command == "test":
        shared_out = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
        return subprocess.call([str(PYTHON), "-m", "pytest", *shared_out, *arguments[1:]], cwd=ROOT)
    wartable = [str(PYTHON), "-m", "wartable", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, wartable)  # so that stopping this process stops the server
    return subprocess.call(wartable)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
