"""A mission's clauses in plain words. "You" is the side that a clause is for."""

from collections.abc import Iterable, Iterator

from wartable.engine.mission import (
    Comparison,
    Deck,
    Ending,
    Exit,
    Markers,
    Need,
    Reserve,
    Score,
    Who,
)
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.engine.words import capital, counted, plural
from wartable.geometry.lengths import in_inches, inches
from wartable.missions.checks import points_taken
from wartable.missions.current import mission_for, rounds_for, rules_for
from wartable.missions.phrases import SINGLED_OUT, Phrasing, is_just_one, place_in_words
from wartable.table.regions import Region

_PARTIES = {"attacker": "Attacker", "defender": "Defender", "outnumbered": "If outnumbered by a third"}
_SIDES = {"attacker": "The attacker", "defender": "The defender", "outnumbered": "An outnumbered side"}


def mission_in_words(ruleset: RuleSet, scenario: Scenario) -> list[str]:
    """All the rules of a scenario's mission, a sentence or two to each clause."""
    wording = Wording(mission_for(ruleset, scenario), rules_for(ruleset))
    return list(wording.everything(rounds_for(ruleset, scenario), len(scenario.markers)))


def _length(amount: float) -> str:
    return in_inches(inches(amount))


def _for(party: str, text: str) -> str:
    return f"{_PARTIES[party]}: {text[0].lower()}{text[1:]}" if party in _PARTIES else text


def _models(who: Who) -> str:
    return {"any": "models", "heroes": "heroes", "troops": "models that are not heroes"}.get(
        who
    ) or f"the {SINGLED_OUT[who]}"


class Wording(Phrasing):
    """Words one mission's clauses, in its game's terms."""

    def _needs(self, needs: Iterable[Need]) -> str:
        return " and ".join(map(self.need, needs))

    # Scoring

    def payment(self, clause: Score) -> str:
        """ "2 points for each objective that you hold"."""
        text = counted(clause.points, "point")
        if clause.times_round:
            number = f"the {self.rules.round}'s number"
            text = f"{text} times {number}" if clause.points > 1 else f"as many points as {number}"
        conditions = [*map(self.need, clause.needs)]
        if clause.per and (phrase := self._phrase(clause.per)).sole:
            conditions.insert(0, f"{phrase.verb} {phrase.noun}{phrase.tail}")
        elif clause.per:
            each = f"1{phrase.noun}" if phrase.noun.startswith("%") else phrase.noun
            text += f" for each {each} that {phrase.verb}{phrase.tail}"
        text += f", up to {clause.most}" if clause.most else ""
        return f"{text} if {' and '.join(conditions)}" if conditions else text

    def _time(self, clause: Score | Ending) -> str:
        word = self.rules.round
        is_own_turn = isinstance(clause, Score) and self.rules.sides_take_turns
        time = {
            "round": f"as each {word} ends",
            "turn": "as your turn ends" if is_own_turn else f"as any {self._turn} ends",
            "end": "when the battle ends",
            "once": "once in the battle",
            "first": "for the first side only",
        }[clause.when]
        if clause.first_round and clause.first_round == clause.last_round:
            return f"as {word} {clause.first_round} ends"
        time += f", from {word} {clause.first_round}" if clause.first_round > 1 else ""
        return time + (f", up to {word} {clause.last_round}" if clause.last_round else "")

    @property
    def _turn(self) -> str:
        return "turn" if self.rules.sides_take_turns else self.rules.round

    def payment_and_time(self, clause: Score) -> str:
        text = f"{capital(self._time(clause))}: {self.payment(clause)}."
        return f"{clause.name}. {text}" if clause.name else text

    def score(self, clause: Score) -> str:
        return _for(clause.side, self.payment_and_time(clause))

    def card(self, card: Score) -> str:
        return f"{card.name}: {self.payment(card)}."

    def reason(self, clause: Score, amount: float) -> str:
        """Why a clause has paid, for the ledger: "2 objectives held"."""
        if clause.name:
            return clause.name
        parts = []
        for measure in filter(None, (clause.per, *clause.needs)):
            phrase = self._phrase(measure)
            text = f"{phrase.so_many(amount) if measure is clause.per else phrase.nouns} {phrase.done}".strip()
            is_lack = isinstance(measure, Need) and measure.at_most == 0
            is_most = isinstance(measure, Need) and measure.more_than_enemy
            parts.append(f"{'no ' if is_lack else 'most ' if is_most else ''}{text}{phrase.tail}")
        return ", and ".join(parts).replace("your ", "its ") or "the mission's award"

    # Winning

    def victory(self, ending: Ending) -> str:
        prize = "" if ending.grade == "plain" else f" a {ending.grade} victory"
        return f"{capital(self._time(ending))}, you win{prize} if {self._needs(ending.needs)}."

    def ending(self, ending: Ending) -> str:
        choice = f"You may choose {ending.name} as your goal. " if ending.optional else ""
        return _for(ending.side, choice + self.victory(ending))

    def comparison(self, comparison: Comparison) -> str:
        phrase = self._phrase(comparison)
        if phrase.sole:
            text = f"{phrase.negated if comparison.count == 'losses' else phrase.verb} {phrase.noun}{phrase.tail}"
            return f"only {text}"
        degree = "fewer" if comparison.count == "losses" else "more"
        if comparison.by == "share":
            degree = "a smaller share" if comparison.count == "losses" else "a larger share"
        return f"{phrase.verb} {degree} {phrase.nouns}{phrase.tail} than the enemy"

    def decision(self) -> list[str]:
        """How a battle is settled if no ending has settled it."""
        sentences: list[str] = []
        for comparison in self.mission.decide:
            prize = "" if comparison.grade == "plain" else f" a {comparison.grade} victory"
            start = "If that is level" if sentences else f"After the last {self.rules.round}"
            sentences.append(f"{start}, you win{prize} if {self.comparison(comparison)}.")
        if self.mission.otherwise != "draw":
            sentences.append(f"Otherwise the {self.mission.otherwise} wins.")
        return [" ".join(sentences)] if sentences else []

    def lead(self, comparison: Comparison, more: float, less: float) -> str:
        """The margin of a victory, to follow "won"."""
        if comparison.count == "score":
            return f", {more:.0f} points to {less:.0f}"
        if (comparison.count, comparison.by) == ("losses", "share"):
            return f", losing {more:.0f}% of its models against {less:.0f}%"
        if (phrase := self._phrase(comparison)).sole and phrase.done and more > less:
            return f": it {phrase.done} {phrase.noun}{phrase.tail}".replace("your ", "its ")
        sign = "%" if comparison.by == "share" else ""
        return f", {more:.0f}{sign} to {less:.0f}{sign} on {self._basis(comparison)}"

    def level(self, comparison: Comparison, amount: float) -> str:
        """How the sides were level, to follow "A draw"."""
        if comparison.count == "score":
            return f", at {amount:.0f} points each"
        if (comparison.count, comparison.by) == ("losses", "share"):
            return f": each side lost {amount:.0f}% of its models"
        return self.lead(comparison, amount, amount)

    def _basis(self, comparison: Comparison) -> str:
        phrase = self._phrase(comparison)
        basis = f"{phrase.nouns.removeprefix('of ')} {phrase.done}".strip().removesuffix(" held")
        return (basis + phrase.tail).replace("your ", "its ")

    # Setting up

    def arrival(self, reserve: Reserve) -> str:
        word = self.rules.round
        return (
            f"from {word} {reserve.round}, on a roll of {reserve.roll}+"
            if reserve.roll > 1
            else f"in {word} {reserve.round}"
        )

    def reserve(self, reserve: Reserve) -> str:
        if reserve.fallen:
            text = f"Each unit that you lose may come back once, in your zone, {self.arrival(reserve)}"
            return _for(reserve.side, f"{text}, unless you have none left on the table.")
        return _for(
            reserve.side,
            f"Hold back {reserve.share}% of your units. They come on in your zone {self.arrival(reserve)}.",
        )

    def exit(self, way_out: Exit) -> str:
        anyone = {"any": "a unit", "heroes": "a hero", "troops": "a common unit"}
        who = anyone.get(way_out.who) or f"your {SINGLED_OUT[way_out.who]}"
        who += " that carries a marker" if way_out.carrying else ""
        where = place_in_words(way_out.where, way_out.within)
        text = f"As a {self.rules.round} ends, {who} may leave the table if it is {where}, with no enemy within 1 in."
        return _for(way_out.side, text)

    def deck(self, deck: Deck) -> str:
        word = self.rules.round
        lie = "lies" if deck.hand == 1 else "lie"
        hand = f"{counted(deck.hand, 'card')} {lie} face up for {'both sides' if deck.shared else 'each side'}"
        best = "the best one" if deck.limit == 1 else f"the best {deck.limit}"
        redraw = " You may then throw one away." if deck.redraw else ""
        return (
            f"Of a deck of {len(deck.cards)}, {hand}. As each {word} ends, you score {best} that you have met.{redraw}"
        )

    def markers(self, kind: Markers) -> str:
        name = kind.name
        word = self.rules.round
        reach = _length(kind.reach or self.rules.reach)
        hold = self.rules.hold if kind.hold == "usual" else kind.hold
        if hold == "never":
            return f"Nobody holds the {name}."
        more = "more of" if kind.who in SINGLED_OUT else "more"
        holder = f"alone has {_models(kind.who)}" if hold == "alone" else f"has {more} {_models(kind.who)}"
        enough = f", if it has at least {kind.takers} there" if kind.takers > 1 else ""
        which = f"the {name}" if is_just_one(kind) and kind.owner != "each" else f"each {name}"
        keeping = "It stays theirs when they leave." if kind.stays else "It is theirs only while they stay."
        parts = [
            f"As a {self._turn} ends, {which} goes to the side that {holder} within {reach} of it{enough}. {keeping}"
        ]
        if kind.left_by:
            whose = "each side's" if kind.owner == "each" else f"the {kind.owner}'s"
            parts.append(f"It appears where {whose} {SINGLED_OUT.get(kind.left_by, 'first unit')} falls.")
        if kind.arrives > 1:
            parts.append(f"It comes into play in {word} {kind.arrives}.")
        if kind.real:
            each = " of each side's" if kind.owner == "each" and not kind.hidden else ""
            parts.append(f"Only {kind.real}{each} will prove real, by lot.")
        if kind.hidden:
            traps = f", and {kind.traps} will deal 2D3 hits to the finder" if kind.traps else ""
            taken = "it is taken" if kind.owner == "nobody" else "its owner's enemy takes it"
            parts.append(f"Each is hidden until {taken}{traps}.")
        return " ".join([*parts, *self._handling(kind)])

    def _handling(self, kind: Markers) -> Iterator[str]:
        if kind.fragile:
            yield f"It is destroyed when {'either side' if kind.owner == 'nobody' else 'the enemy'} takes it."
        if kind.carried_by != "nobody":
            unit = "The unit" if kind.carried_by == "both" else f"{_SIDES[kind.carried_by]}'s unit"
            yield f"{unit} that takes it carries it, until it {self.rules.drops_when}."
        if kind.moved_by != "nobody":
            mover = "its holder" if kind.moved_by == "both" else f"{_SIDES[kind.moved_by].lower()}, if it holds it,"
            yield f"As a {self.rules.round} starts, {mover} may move it {_length(kind.moves)}."

    def placing(self, kind: Markers) -> str:
        """Says who places markers for which the scenario has no points, and where."""
        number = f"D3+{kind.count}".removesuffix("+0") if kind.plus_d3 else str(kind.count)
        things = f"{number} {kind.name if number == '1' else plural(kind.name)}"
        if kind.placed == "quarters":
            return f"{things} lie in the middles of the quarters of the ground between the zones."
        if kind.placed == "centre" and not kind.within and kind.owner == "nobody":
            return f"The {kind.name} lies at the centre of the table."
        who = {"nobody": "The players take turns to place", "each": "You each place"}.get(kind.owner)
        limits = [place_in_words(kind.placed, kind.within)]
        if kind.spacing and len(self.mission.markers) > 1:
            limits.append(f"over {_length(kind.spacing)} from any other marker")
        elif kind.spacing and number != "1":
            limits.append(f"over {_length(kind.spacing)} apart")
        if kind.margin:
            limits.append(f"over {_length(kind.margin)} from {Region(kind.placed, 'red').bounds}")
        text = f"{things} {', '.join(limits)}."
        return f"{who} {text}" if who else _for(kind.owner, f"Place {text}")

    def _roles(self) -> Iterator[str]:
        who = {
            "red": "Red attacks.",
            "roll-off": "The winner of a roll-off chooses to attack or defend.",
            "larger": "The larger army attacks, or Red if they are equal.",
        }
        if self.mission.attacker in who:
            share = self.mission.attacker_points
            size = f" The attacker should bring {share}% of the defender's points." if share != 100 else ""
            yield who[self.mission.attacker] + size

    def _duration(self, rounds: int) -> str:
        rules = self.rules
        if rules.length_in_words:
            return rules.length_in_words(rounds // rules.rounds_each)
        return counted(rounds, rules.round)

    def everything(self, rounds: int, points: int = 0) -> Iterator[str]:
        """The whole mission, in a scenario of so many `rounds` and marker `points`."""
        mission = self.mission
        more = counted(mission.extra_rounds, f"more {self.rules.round}")
        extra = f", and up to {more}, each on a roll of 4+" if mission.extra_rounds else ""
        yield f"The battle lasts {self._duration(rounds)}{extra}."
        yield from self._roles()
        for kind, fixed in zip(mission.markers, points_taken(mission, points), strict=True):
            if kind.hold != "never":
                yield self.markers(kind) if fixed or kind.left_by else f"{self.placing(kind)} {self.markers(kind)}"
        yield from map(self.reserve, mission.reserves)
        yield from map(self.exit, mission.exits)
        yield from map(self.score, mission.scores)
        if mission.deck:
            yield self.deck(mission.deck)
        yield from map(self.ending, mission.endings)
        yield from self.decision()
