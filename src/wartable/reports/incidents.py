"""Finds in a save the things that decide a battle: objectives taken, failed morale tests, spells, and heavy blows."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from wartable.battles import history
from wartable.battles.guides import Signs
from wartable.battles.history import Record
from wartable.battles.losses import named
from wartable.battles.mission_notes import is_objective
from wartable.battles.saves import Save
from wartable.engine.events import Line
from wartable.engine.records import ON_TABLE, Figure, Snapshot, UnitId
from wartable.engine.setup import Scenario
from wartable.engine.sides import SIDES, Side
from wartable.engine.words import listed
from wartable.missions.markers import title_among

LINES_OF_A_SPELL = 3

Kind = Literal["objective", "morale", "flight", "collapse", "spell"]


class Scene(NamedTuple):
    """One step of the battle, and the position on either side of it."""

    record: Record
    before: Snapshot
    after: Snapshot

    @property
    def turn(self) -> int:
        return self.after.affairs.turn

    def lost(self, side: Side) -> list[Figure]:
        """A side's figures that fell or fled in this step."""
        fallen = dict.fromkeys(figure for line in self.record.lines for figure in line.fallen)
        return [figure for figure in map(self.after.figures.__getitem__, fallen) if figure.owner == side]


class Incident(NamedTuple):
    """Something that happened to a `side`, or that it did. `size` is how many units, models or markers it concerns."""

    kind: Kind
    turn: int
    side: Side | None
    text: str
    size: int = 1


def scenes_of(save: Save) -> list[Scene]:
    scenes = []
    position = save.opening
    for record in save.history:
        scenes.append(Scene(record, position, history.replayed(position, [record])))
        position = scenes[-1].after
    return scenes


def incidents_of(scenes: Iterable[Scene], signs: Signs, scenario: Scenario) -> list[Incident]:
    found: list[Incident] = []
    for scene in scenes:
        if scene.record.step in signs.casting and _tried_a_spell(scene):
            found.append(Incident("spell", scene.turn, scene.record.lines[0].side, _told(scene.record)))
        if scene.record.step in signs.spell_effects:
            _add_to_last_spell(found, _told(scene.record))
        found += _changes_of_hands(scene, scenario)
        found += _failed_tests(scene, signs)
        if scene.record.step in signs.flight:
            found += _flights(scene)
    return found


def _tried_a_spell(scene: Scene) -> bool:
    """A step that only declines to cast rolls no dice, and leaves no effect."""
    rolled = any(line.dice for line in scene.record.lines)
    return bool(scene.record.lines) and (rolled or scene.before.affairs.lasting != scene.after.affairs.lasting)


def _told(record: Record) -> str:
    return " ".join([line.text for line in record.lines if line.tone == "plain"][:LINES_OF_A_SPELL])


def _add_to_last_spell(found: list[Incident], effect: str) -> None:
    for index in reversed(range(len(found))):
        if found[index].kind == "spell":
            found[index] = found[index]._replace(text=f"{found[index].text} {effect}".strip())
            return


def _changes_of_hands(scene: Scene, scenario: Scenario) -> Iterator[Incident]:
    pairs = zip(scene.before.affairs.markers, scene.after.affairs.markers, strict=False)
    for index, (was, now) in enumerate(pairs):
        if not is_objective(scenario, now) or was.owner == now.owner:
            continue
        name = title_among(scene.after.affairs.markers, index)
        if now.owner and was.owner:
            text = f"{now.owner.title()} took {name} from {was.owner.title()}."
        elif now.owner:
            text = f"{now.owner.title()} took {name}."
        else:
            text = f"{str(was.owner).title()} lost {name}, which turned neutral."
        yield Incident("objective", scene.turn, now.owner, text)


def _failed_tests(scene: Scene, signs: Signs) -> Iterator[Incident]:
    known = [unit for unit in scene.record.units if unit.id < len(scene.before.units)]
    for side in SIDES:
        for mark, word in signs.broken.items():
            marked = [unit for unit in known if unit.controller == side and mark in unit.marks]
            names = [unit.name for unit in marked if mark not in scene.before.units[unit.id].marks]
            if names:
                text = f"{word.capitalize()} by a failed test: {side.title()}'s {listed(names)}."
                yield Incident("morale", scene.turn, side, text, len(names))
        mark = signs.army_broken.format(side=side)
        if mark in scene.after.affairs.marks and mark not in scene.before.affairs.marks:
            yield Incident(
                "collapse", scene.turn, side, f"{side.title()}'s whole force failed a morale test and broke."
            )


def _flights(scene: Scene) -> Iterator[Incident]:
    for side in SIDES:
        if fled := scene.lost(side):
            text = f"Fled from {side.title()}'s army: {named(fled, scene.after)}."
            yield Incident("flight", scene.turn, side, text, len(fled))


def is_heading(line: Line) -> bool:
    """Whether it only introduces what follows, as "Blue's Move" does. A notice, such as a correction, is a sentence."""
    return line.tone == "action" and not line.card and not line.text.endswith(".")


def heaviest_blow(scenes: Iterable[Scene], victim: Side) -> list[Scene]:
    """The steps of the fight that cost a side the most, counting each figure by its full wounds. There may be none."""

    def cost(blow: list[Scene]) -> int:
        return sum(figure.full_wounds for scene in blow for figure in scene.lost(victim))

    return max(_blows(scenes, victim), key=cost, default=[])


def _blows(scenes: Iterable[Scene], victim: Side) -> list[list[Scene]]:
    """One fight can take several steps: a charge's impact, the strikes, and the flight of those who are left.

    So all that a unit loses under one heading of the log, and in one round, is one blow.
    """
    blows: list[list[Scene]] = []
    under_way: dict[UnitId, list[Scene]] = {}
    for scene in scenes:
        if scene.turn != scene.before.affairs.turn or any(map(is_heading, scene.record.lines)):
            under_way = {}
        hurt = [figure.unit for figure in scene.lost(victim)]
        if not hurt:
            continue
        blow = next((under_way[unit] for unit in hurt if unit in under_way), [])
        if not blow:
            blows.append(blow)
        blow.append(scene)
        under_way |= dict.fromkeys(hurt, blow)
    return blows


def standing(position: Snapshot, side: Side) -> int:
    return sum(figure.status == ON_TABLE and figure.owner == side for figure in position.figures)
