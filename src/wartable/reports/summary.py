"""What decided a battle, in a few plain paragraphs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wartable.battles.guides import Guide
from wartable.battles.losses import named
from wartable.battles.mission_notes import is_objective
from wartable.battles.saves import Save
from wartable.engine.records import Marker
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.words import counted, listed, plural
from wartable.missions import Standing
from wartable.missions.markers import title_among
from wartable.reports.incidents import Incident, Kind, Scene, heaviest_blow

NOTABLE_LUCK = 1.0
"""In standard deviations, taking the wounds that a side deals to vary by the square root of those expected."""

_HOW_OFTEN = {1: "once", 2: "twice"}


class Point(NamedTuple):
    heading: str
    text: str


def _markers_named(markers: Sequence[Marker], indexes: Sequence[int]) -> str:
    """By kind: "objectives 1 and 3, and the relic"."""
    names = []
    for kind in dict.fromkeys(markers[index].kind for index in indexes):
        alike = [index for index in indexes if markers[index].kind == kind]
        numbers = listed([str(index + 1) for index in alike])
        names.append(f"{plural(kind)} {numbers}" if len(alike) > 1 else title_among(markers, alike[0]))
    return ", and ".join(names)


@dataclass(frozen=True)
class Summary:
    """`standings` are as each turn ended, and empty if the score cannot be worked out."""

    save: Save
    scenes: Sequence[Scene]
    incidents: Sequence[Incident]
    guide: Guide
    standings: dict[int, Standing]

    @property
    def counts(self) -> str:
        """What the score is called."""
        return next((standing.counts for standing in self.standings.values()), "")

    @property
    def score_by_turn(self) -> dict[int, dict[Side, int]]:
        return {turn: standing.values for turn, standing in self.standings.items()}

    def points(self) -> list[Point]:
        found = [
            Point("The turning point", " ".join(self._turning_point())),
            Point("Objectives", " ".join(self._objectives())),
            Point("Morale", " ".join(self._morale())),
            Point("Spells", self._spells()),
            Point("Luck", self._luck()),
        ]
        return [point for point in found if point.text]

    @property
    def _round(self) -> str:
        return self.guide.round.lower()

    @property
    def _winner(self) -> Side | None:
        result = self.save.checkpoint.affairs.result
        return result.winner if result else None

    def _count(self, kind: Kind, side: Side) -> int:
        return sum(incident.size for incident in self.incidents if (incident.kind, incident.side) == (kind, side))

    def _turning_point(self) -> Iterator[str]:
        winner = self._winner
        if winner is None:
            for side in SIDES:
                yield from self._blow(side, f"{side.title()}'s heaviest loss")
            return
        if self.standings:
            yield from self._course_of_the_score(winner)
        yield from self._blow(other(winner), "The heaviest blow")

    def _course_of_the_score(self, winner: Side) -> Iterator[str]:
        taken = self._lead_taken(winner)
        if not taken:
            yield f"{winner.title()} won without leading on the count of {self.counts.lower()}."
            return
        leads = {turn: score[winner] - score[other(winner)] for turn, score in self.score_by_turn.items()}
        best = max(leads, key=lambda turn: leads[turn] - leads.get(turn - 1, 0))
        score = " to ".join(self.standings[best].scores[side] for side in (winner, other(winner)))
        yield f"{winner.title()} gained most in {self._round} {best}, which ended {score} ({self.counts.lower()})."
        if taken == max(leads):
            yield f"It took the lead for good only in the last {self._round}."
        else:
            yield f"It led from {self._round} {taken} to the end."

    def _lead_taken(self, winner: Side) -> int:
        """The turn from whose end the winner was always ahead, or 0."""
        taken = 0
        for turn, score in self.score_by_turn.items():
            if score[winner] <= score[other(winner)]:
                taken = 0
            elif not taken:
                taken = turn
        return taken

    def _blow(self, victim: Side, what: str) -> Iterator[str]:
        """An army's leaving the table when it has broken is the result of the blows, and not one of them."""
        broken = self.guide.signs.army_broken.format(side=victim)
        fought = [scene for scene in self.scenes if scene.turn and broken not in scene.after.affairs.marks]
        blow = heaviest_blow(fought, victim)
        if not blow:
            return
        end = blow[-1].after
        lost = [figure for scene in blow for figure in scene.lost(victim)]
        fled = sum(len(scene.lost(victim)) for scene in blow if scene.record.step in self.guide.signs.flight)
        hurt = {figure.unit for figure in lost}
        attacks = [line.attack for scene in blow for line in scene.record.lines if line.attack and line.harm]
        attackers = [end.units[attacker] for attacker, target in attacks if target in hurt]
        strikers = [unit.name for unit in attackers if unit.controller != victim]
        cause = f" to {other(victim).title()}'s {listed(list(dict.fromkeys(strikers)))}" if strikers else ""
        if fled == len(lost):
            cause = ", who fled"
        elif fled:
            cause += f": {len(lost) - fled} fell, and {fled} fled"
        when = f"{self._round} {blow[-1].turn}"
        yield f"{what} came in {when}, when {victim.title()} lost {named(lost, end)}{cause}."

    def _objectives(self) -> Iterator[str]:
        markers = self.save.checkpoint.affairs.markers
        in_play = [
            index
            for index, marker in enumerate(markers)
            if is_objective(self.save.scenario, marker) and marker.status in ("", "carried-off")
        ]
        if not in_play:
            return
        verb = "ended with" if self.save.checkpoint.affairs.result else "holds"
        for side in SIDES:
            held = [index for index in in_play if markers[index].owner == side]
            yield f"{side.title()} {verb} {_markers_named(markers, held) or 'none'}."
        changes = [incident for incident in self.incidents if incident.kind == "objective"]
        if changes:
            last = changes[-1]
            yield f"There {'was' if len(changes) == 1 else 'were'} {counted(len(changes), 'change')} of hands."
            yield f"The last was in {self._round} {last.turn}: {last.text}"

    def _morale(self) -> Iterator[str]:
        yield from (incident.text for incident in self.incidents if incident.kind == "collapse")
        for side in SIDES:
            parts = []
            if failed := self._count("morale", side):
                words = " or ".join(self.guide.signs.broken.values())
                parts.append(f"had a unit {words} {_HOW_OFTEN.get(failed, f'{failed} times')}")
            if fled := self._count("flight", side):
                parts.append(f"lost {counted(fled, 'model')} to flight")
            if parts:
                yield f"{side.title()} {listed(parts)}."

    def _spells(self) -> str:
        tried = {side: self._count("spell", side) for side in SIDES}
        parts = [f"{side.title()} tried {counted(count, 'spell')}" for side, count in tried.items() if count]
        return f"{listed(parts)}. Each is told below, whether or not it did damage." if parts else ""

    def _luck(self) -> str:
        """Which side the dice favoured, judged by how far each side's wounds beat those expected."""
        harm = {side: sum(line.harm for line in self.save.lines if line.side == side) for side in SIDES}
        expected = {side: sum(line.expected for line in self.save.lines if line.side == side) for side in SIDES}
        if sum(expected.values()) <= 0:
            return ""
        extra = {side: harm[side] - expected[side] for side in SIDES}
        lucky = max(SIDES, key=extra.__getitem__)
        swing = extra[lucky] - extra[other(lucky)]
        dealt = (
            f"Red dealt {counted(harm['red'], 'wound')} where average dice give {expected['red']:.1f}, "
            f"and Blue {harm['blue']} where they give {expected['blue']:.1f}."
        )
        if swing <= NOTABLE_LUCK * sum(expected.values()) ** 0.5:
            return f"The attack dice were about even. {dealt}"
        despite = ", who lost all the same" if self._winner == other(lucky) else ""
        return f"The attack dice favoured {lucky.title()}{despite}. {dealt}"
