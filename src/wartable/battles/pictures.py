"""A position from the thick of a real battle in each game, kept as data so that showing it needs no geometry.

`python -m wartable.battles.pictures SET SCENARIO SEED` plays a battle and writes the set's picture again.
"""

import sys
from pathlib import Path

import msgspec
from msgspec import Struct

from wartable.battles.battle import Battle
from wartable.battles.guides import data_file
from wartable.battles.mission_notes import shows
from wartable.battles.quick_starts import ready_made
from wartable.engine.records import ON_TABLE, Marker
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.geometry.lengths import Length, inches
from wartable.geometry.shapes import Piece, Point, Rect, distance
from wartable.rulesets import find_ruleset

_FILE = "picture.json"
_CLOSE = inches(7)


class Base(Struct, array_like=True):
    side: Side
    icon: str
    at: Point
    radius: Length


class Picture(Struct):
    table: Rect
    terrain: tuple[Piece, ...]
    markers: tuple[Marker, ...]
    bases: list[Base]


def picture_of(ruleset: RuleSet) -> Picture | None:
    file = data_file(ruleset, _FILE)
    return msgspec.json.decode(file.read_bytes(), type=Picture) if file.is_file() else None


def take_picture(ruleset: RuleSet, scenario: str, seed: int) -> Picture:
    """Of the set's two largest armies, played by tacticians, when the most enemies are close to each other."""
    armies = [army for _, army in ready_made(ruleset.name)]
    red, blue = sorted(armies, key=lambda army: army.models)[-2:]
    battle = Battle(red, blue, seats=("tactician", "tactician"), scenario=scenario, seed=seed)
    state = max((battle.scene(number)[0] for number in range(battle.scenes)), key=_enemies_close)
    bases = [Base(f.owner, f.icon, f.at, f.radius) for f in state.figures if f.status == ON_TABLE]
    markers = tuple(filter(shows, state.affairs.markers))
    return Picture(state.setup.scenario.table, state.ground.pieces, markers, bases)


def _enemies_close(state: State) -> int:
    reds, blues = ([f.at for f in state.figures if f.owner == side and f.status == ON_TABLE] for side in SIDES)
    return sum(distance(red, blue) < _CLOSE for red in reds for blue in blues)


def _main(rules: str, scenario: str, seed: str) -> None:
    ruleset = find_ruleset(rules)
    picture = take_picture(ruleset, scenario, int(seed))
    Path(str(data_file(ruleset, _FILE))).write_bytes(msgspec.json.encode(picture) + b"\n")


if __name__ == "__main__":
    _main(*sys.argv[1:])
