"""Installs Wartable as a user would, away from the checkout, and tries it. Then adds the example rule set.

python .ci/check_install.py [PYTHON] [SOURCE]

SOURCE is anything that pip takes, such as a git+https URL. By default it is a wheel built from this checkout,
which must hold the same files as one built from the checkout's git URL.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
PAGES = ("", "armies", "odds", "simulate", "rules", "packs", "static/battle.js", "static/pages/home.css")

TRAINED_AND_BALANCED = """
import json, numpy, wartable
from wartable.rulesets import all_rulesets

def weights(strategy):
    with strategy.weights.open("rb") as stream:
        return sum(array.size for array in numpy.load(stream).values())

trained = {each.name: weights(each.strategy) for each in all_rulesets() if each.strategy}
balanced = {each.name: wartable.load_pack("balanced", each.name).name for each in all_rulesets() if each.balanced}
print(json.dumps([wartable.__file__, trained, balanced]))
"""


def run(*command: object, **particulars: object) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, errors="replace", **particulars)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done


def contents(folder: Path) -> dict[Path, float]:
    return {file: file.stat().st_mtime for file in folder.rglob("*") if file.is_file()}


def lock(package: Path) -> None:
    """No folder of the package can take a cache. A file in its place stops even root, whom permissions do not."""
    for folder in [package, *(each for each in package.rglob("*") if each.is_dir())]:
        (folder / "__pycache__").touch()


def games_with(data_file: str) -> set[str]:
    """By the checkout, so that a file that the wheel leaves out is missed."""
    return {file.parents[1].name.replace("_", "-") for file in ROOT.glob(f"src/wartable/rulesets/*/data/{data_file}")}


def check_trained_and_balanced(python: Path, package: Path, **place: object) -> None:
    """The installed package reads the strategist's weights for each game, and each pack of balanced prices."""
    source, trained, balanced = json.loads(run(python, "-c", TRAINED_AND_BALANCED, **place).stdout)
    assert Path(source).parent.samefile(package), source
    assert set(trained) == games_with("value.npz") == games_with("guide.toml"), trained
    assert all(trained.values()), trained
    assert balanced, "No game has balanced prices."
    assert set(balanced) == games_with("balanced.toml"), balanced
    print(f"Trained weights: {', '.join(trained)}. Balanced prices: {', '.join(balanced)}.")


def wheel_of(source: object, pip: tuple[object, ...], folder: Path) -> Path:
    run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, source)
    return next(folder.glob("wartable-*.whl"))


def checked_wheel(pip: tuple[object, ...], folder: Path) -> Path:
    """A file that git ignores, or that was never added, would be missing for whoever installs from a git URL."""
    wheel = wheel_of(ROOT, pip, folder / "from-the-folder")
    if (ROOT / ".git").exists():
        cloned = wheel_of(f"git+{ROOT.as_uri()}", pip, folder / "from-git")
        with zipfile.ZipFile(wheel) as ours, zipfile.ZipFile(cloned) as theirs:
            differing = set(ours.namelist()) ^ set(theirs.namelist())
        assert not differing, f"These files are in only one of the checkout and its last commit: {differing}"
    return wheel


def play_cairn(address: str) -> None:
    with sync_playwright() as playwright:
        path = (
            os.environ.get("WARTABLE_CHROMIUM") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
        )
        page = playwright.chromium.launch(executable_path=path).new_page(reduced_motion="reduce")
        page.goto(address)
        page.click("[data-quick=cairn]")
        ready = "#battle[data-awaiting]:not([data-awaiting=server])"
        while page.wait_for_selector(ready, timeout=120_000).get_attribute("data-awaiting") != "nothing":
            page.click("text=Decide for me")
        assert "ran home" in page.inner_text("#log")


def main(python: str = sys.executable, source: str = "") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        scripts = home / "venv" / ("Scripts" if os.name == "nt" else "bin")
        pip = (scripts / "python", "-m", "pip")
        run(python, "-m", "venv", home / "venv")
        run(*pip, "install", "--no-compile", source or checked_wheel(pip, home))
        [package] = (home / "venv").glob("[Ll]ib/**/site-packages/wartable")
        lock(package)
        installed = contents(package)
        # No Node on the path, a console that is not UTF-8, and a home of its own.
        bare = {"PATH": str(scripts), "HOME": scratch, "XDG_CACHE_HOME": scratch, "PYTHONIOENCODING": "cp1252"}
        place = {"cwd": home, "env": os.environ | bare}

        def wartable(*arguments: object) -> subprocess.CompletedProcess[str]:
            return run(scripts / "wartable", *arguments, **place)

        check_trained_and_balanced(scripts / "python", package, **place)
        armies = {a["rules"]: a["name"] for a in json.loads(wartable("army", "list", "--json").stdout)["armies"]}
        notices = [wartable("battle", army, army, "--seed", 1).stderr for army in armies.values()]
        assert len(armies) == 5
        assert "Compiling" in notices[0]
        army = next(iter(armies.values()))
        assert "Compiling" not in wartable("battle", army, army, "--seed", 1).stderr
        assert json.loads(wartable("simulate", army, army, "-n", 10, "--jobs", 2, "--json").stdout)["battles"] == 10

        run(*pip, "install", "--no-deps", ROOT / "examples" / "cairn")
        print(run(scripts / "python", "-m", "wartable.conformance", "cairn", **place).stdout, end="")
        run(
            scripts / "python",
            "-m",
            "wartable.conformance",
            "cairn",
            "6",
            "--trial",
            "repeated",
            "--jobs",
            "1",
            **place,
        )
        wartable("battle", "shepherds", "shepherds", "--bots", "contrary,drill")
        wartable("odds", "shepherds", "shepherds")
        serve = [scripts / "wartable", "serve", "--port", "0", "--no-browser", "--data", home / "data"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **place) as server:
            try:
                address = re.search(r"http://\S+", server.stdout.readline())[0]
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                for page in PAGES:
                    direct.open(f"{address}{page}?rules=cairn").close()
                play_cairn(address)
            finally:
                server.terminate()
        assert contents(package) == installed
        print(f"The install works on {run(scripts / 'python', '--version').stdout.strip()}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
