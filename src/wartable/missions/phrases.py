"""What a mission counts, in plain words: "you hold at least 2 objectives"."""

from dataclasses import dataclass
from typing import NamedTuple

from wartable.engine.mission import (
    Markers,
    Measure,
    Mission,
    Need,
    Where,
)
from wartable.engine.mission_rules import MissionRules
from wartable.engine.words import capital, plural
from wartable.geometry.lengths import inches
from wartable.table.regions import Region

SINGLED_OUT = {"leader": "leader", "dearest": "dearest unit", "named": "named unit", "named-hero": "named hero"}
_EVENTS = {
    "seizure": ("seized", "marker"),
    "spell": ("cast", "spell"),
    "melee-won": ("won", "melee"),
    "enemy-shaken": ("shaken or routed", "enemy unit"),
}


class Phrase(NamedTuple):
    """ "You hold", "you do not hold", an "objective", "held", " in your half". A `sole` noun brings its own article."""

    verb: str
    negated: str
    noun: str
    done: str
    tail: str = ""
    sole: bool = False

    @classmethod
    def perfect(cls, done: str, noun: str, tail: str = "", sole: bool = False) -> "Phrase":
        return cls(f"you have {done}", f"you have not {done}", noun, done, tail, sole)

    def so_many(self, count: float) -> str:
        if self.noun.startswith("%"):
            return f"{count:.0f}{self.noun}"
        return self.noun if self.sole else f"{count:.0f} {self.noun if count == 1 else plural(self.noun)}"

    @property
    def nouns(self) -> str:
        return self.noun.removeprefix("% ") if self.sole or self.noun.startswith("%") else plural(self.noun)


def place_in_words(where: Where, within: float) -> str:
    return Region(where, "red", inches(within)).in_words()


def is_just_one(kind: Markers) -> bool:
    """Whether there is just one such marker, or one for each owner."""
    return not kind.plus_d3 and (kind.count == 1 or (kind.left_by is not None and not kind.count))


@dataclass(frozen=True)
class Phrasing:
    """Words one mission's measures, in its game's terms."""

    mission: Mission
    rules: MissionRules

    def _phrase(self, measure: Measure) -> Phrase:
        this_round = f" this {self.rules.round}" if measure.this_round else ""
        match measure.count:
            case "markers":
                return self._markers(measure)
            case "forces":
                return self._forces(measure)
            case "kills":
                return Phrase.perfect(
                    "destroyed", self._noun(measure, enemy=True), this_round, measure.who in SINGLED_OUT
                )
            case "losses":
                return Phrase.perfect("lost", self._noun(measure, enemy=False), this_round, measure.who in SINGLED_OUT)
            case "events":
                return Phrase.perfect(*_EVENTS[measure.event], this_round)
            case "score":
                return Phrase.perfect("scored", "point")
        return Phrase.perfect("beaten", "the enemy", sole=True)

    def _markers(self, measure: Measure) -> Phrase:
        kinds = [kind for kind in self.mission.markers if measure.marker in ("", kind.name) and kind.hold != "never"]
        noun = kinds[0].name if len(kinds) == 1 else "marker"
        is_single = len(kinds) == 1 and (kinds[0].real == 1 or is_just_one(kinds[0]))
        sole = bool(measure.number) or (is_single and (kinds[0].owner != "each" or measure.whose != "any"))
        if measure.number:
            noun = f"{noun} {measure.number}"
        elif sole:
            noun = {"any": "the", "own": "your", "enemy": "the enemy's"}[measure.whose] + f" {noun}"
        else:
            noun = {"any": "", "own": "home ", "enemy": "enemy "}[measure.whose] + noun
        tail = "" if measure.where == "table" else f" {place_in_words(measure.where, measure.within)}"
        if measure.by == "rounds":
            held = noun if sole else f"each {noun}"
            return Phrase.perfect(f"held {held}{tail}", self.rules.round)._replace(done=f"of holding {held}")
        match measure.state:
            case "held":
                return Phrase("you hold", "you do not hold", noun, "held", tail, sole)
            case "carried":
                return Phrase("you carry", "you do not carry", noun, "carried", tail, sole)
            case "intact":
                return Phrase("the table still has", "the table no longer has", noun, "standing", tail, sole)
            case "revealed":
                shown = ", once found," if any(kind.hidden for kind in kinds) else ""
                tail = shown + tail if tail else shown.rstrip(",")
                return Phrase("the table has", "the table does not have", noun, "in play", tail, sole)
            case "kept":
                return Phrase.perfect("kept", noun, f"{tail} since last {self.rules.round}", sole)
        return Phrase.perfect(measure.state.replace("-", " "), noun, tail, sole)

    def _forces(self, measure: Measure) -> Phrase:
        is_enemy = measure.whose == "enemy"
        noun = self._noun(measure, is_enemy)
        sole = measure.who in SINGLED_OUT
        tail = (
            "" if measure.where == "table" and measure.marker else f" {place_in_words(measure.where, measure.within)}"
        )
        tail += f" at the {measure.marker}" if measure.marker else ""
        if measure.exited:
            tail = " safely off the table"
        if is_enemy:
            return Phrase("you face", "you do not face", noun, "", tail, sole)
        return Phrase("you have", "you do not have", noun, "", tail, sole)

    def _noun(self, measure: Measure, enemy: bool) -> str:
        owner = "the enemy's" if enemy else "your"
        if measure.who in SINGLED_OUT:
            return f"{owner} {SINGLED_OUT[measure.who]}"
        one = "hero" if measure.who == "heroes" else "unit" if measure.by == "number" else "model"
        one = f"common {one}" if measure.who == "troops" else one
        if measure.by == "share":
            return f"% of {owner} {plural(one)}"
        if measure.by == "points" and measure.who == "any":
            return "enemy point" if enemy else "point"
        one = f"enemy {one}" if enemy else one
        return f"point of {plural(one)}" if measure.by == "points" else one

    def heading(self, measure: Measure) -> str:
        """A heading for a column of scores: "Objectives held"."""
        phrase = self._phrase(measure)
        return capital(f"{phrase.nouns.removeprefix('of ').removeprefix('the ')} {phrase.done}".strip() + phrase.tail)

    def need(self, need: Need) -> str:
        if need.count == "enemy-beaten" and need.at_most is None:
            return self.rules.beaten_means
        phrase = self._phrase(need)
        if need.at_most == 0:
            return f"{phrase.negated} {'' if phrase.sole else 'any '}{phrase.nouns}{phrase.tail}"
        if phrase.sole:
            return f"{phrase.verb} {phrase.noun}{phrase.tail}"
        bounds = [("at least", need.at_least), ("at most", need.at_most)]
        amounts = [f"{word} {phrase.so_many(bound)}" for word, bound in bounds if bound is not None]
        if need.more_than_enemy and not amounts:
            return f"{phrase.verb} more {phrase.nouns}{phrase.tail} than the enemy"
        more = ", and more than the enemy" if need.more_than_enemy else ""
        return f"{phrase.verb} {' and '.join(amounts) or f'at least {phrase.so_many(1)}'}{phrase.tail}{more}"
