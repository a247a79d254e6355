"""The exact odds of a `Melee`, for one round or to the finish."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any, Generic

import numpy as np
from msgspec.structs import replace

from wartable.dice import fights
from wartable.dice.fights import Exchange, Grid, Round, Table
from wartable.dice.losses import Track
from wartable.dice.pacing import paced
from wartable.dice.working import Expected
from wartable.engine.odds import Forecast, Query, Working
from wartable.toolkit import forecasts
from wartable.toolkit.forecasts import DESTROYED, HOLDS, Verdict
from wartable.toolkit.sequences import Attack, Fate, Fighter, Losses, Melee, Role, Strike

Following = Callable[[int, Verdict], int | None]
"""Given which melee was fought and how it ended: the melee that follows, if one does."""


def forecast(query: Query, melees: Sequence[Melee[Any]], following: Following | None = None) -> Forecast:
    """The odds of the first melee or, if the query asks, of a fight to the finish that starts with it.

    By default each melee leads to the next, and the last to itself, for as long as both sides are still fighting.
    """
    first = melees[0]
    forecasts.check_size(query, first.attacker.track, first.target.track)
    opens_only = not query.to_the_finish or (following is None and len(melees) > 1)
    following = following or partial(_in_turn, len(melees) - 1)
    fought = [_Solved(first, query.to_the_finish, opens_only=opens_only)]
    if query.to_the_finish:
        fought += [_Solved(melee, to_the_finish=True, opens_only=False) for melee in melees[1:]]
    rounds = [each.round(partial(following, index)) for index, each in enumerate(paced(fought, growing=True))]
    working = fought[0].working(query.names, rounds[0])
    return forecasts.melee_forecast(query, first.attacker.track, first.target.track, rounds, working)


def _in_turn(last: int, fought: int, verdict: Verdict) -> int | None:
    return min(fought + 1, last) if verdict.goes_on else None


class _Solved(Generic[Fighter]):
    """A melee that `opens_only` is never fought by sides that have lost wounds in an earlier one."""

    def __init__(self, melee: Melee[Fighter], to_the_finish: bool, *, opens_only: bool) -> None:
        self.opens_only = opens_only
        self.melee = melee
        self.to_the_finish = to_the_finish
        self.after = {"attacker": cache(melee.attacker.after), "target": cache(melee.target.after)}
        self.order = [kept for group in melee.order if (kept := [each for each in group if self._has_blows(each)])]

    def _has_blows(self, strike: Strike[Fighter]) -> bool:
        return any(strike.harms(*self.melee.sides(strike.role)))

    def round(self, following: Callable[[Verdict], int | None]) -> Round[Verdict]:
        groups = enumerate(paced(self.order, growing=True))
        strikes = [self._solved(group, unhurt=self.opens_only and place == 0) for place, group in groups]
        if self.melee.toll:
            return self._with_toll(strikes, following)
        if self.to_the_finish and self.melee.flight:
            judge = partial(forecasts.to_the_death, self.melee.attacker.track, self.melee.target.track)
            return Round(strikes, judge, following, (self._flight("attacker"), self._flight("target")))
        return Round(strikes, self._judge_by_score() if self.melee.score else self._judge_apart(), following)

    def _solved(self, group: Sequence[Strike[Fighter]], *, unhurt: bool) -> fights.Strike:
        if group[0].tangle:
            return fights.Strike(both=cache(partial(self._tangled, group[0])))
        tables = {strike.role: self._table(strike, unhurt=unhurt) for strike in paced(group, growing=True)}
        return fights.Strike(tables.get("attacker"), tables.get("target"))

    def _tangled(self, strike: Strike[Fighter], attacker_lost: int, target_lost: int) -> Grid:
        """The chances of what the attacker and the target go on to lose."""
        assert strike.tangle
        if attacker_lost == self.melee.attacker.track.total or target_lost == self.melee.target.track.total:
            return np.ones((1, 1))
        sides = self.after["attacker"](attacker_lost), self.after["target"](target_lost)
        own, enemy = sides if strike.role == "attacker" else sides[::-1]
        found = np.zeros((own.track.total + 1, enemy.track.total + 1))
        for way in strike.ways:
            chances = strike.tangle.chances(own, enemy, way(own, enemy))
            found[: len(chances), : chances.shape[1]] += chances / len(strike.ways)
        return found if strike.role == "attacker" else found.T

    def _with_toll(self, strikes: list[fights.Strike], following: Callable[[Verdict], int | None]) -> Round[Verdict]:
        ours = self._tolls("attacker")
        theirs = self._tolls("target")
        by_score = self._judge_by_score()

        def judge(exchange: Exchange) -> dict[Verdict, Grid]:
            found = by_score(exchange)
            rows = exchange.attacker.ravel()
            won = found[Verdict("attacker")] @ theirs
            lost = np.tensordot(ours[np.ix_(rows, rows)], found[Verdict("target")], (0, 0))
            we_stand = exchange.attacker < len(ours) - 1
            they_stand = exchange.target < len(theirs) - 1
            found[Verdict("attacker")] = won * they_stand
            found[Verdict("attacker", target=DESTROYED)] += won * ~they_stand
            found[Verdict("target")] = lost * we_stand
            found[Verdict("target", attacker=DESTROYED)] += lost * ~we_stand
            return found

        # A last strike that does nothing gives the round a row for every loss that a toll can bring the attacker.
        idle = fights.Strike(target=np.tile(np.eye(len(ours)), (len(theirs), 1, 1)))
        return Round([*strikes, idle], judge, following)

    def _tolls(self, role: Role) -> Grid:
        """The chances of the wounds that a loser has lost after its toll, by those that it had lost before."""
        assert self.melee.toll
        total = self.melee.sides(role)[0].track.total
        tolls = np.eye(total + 1)
        for lost in range(total):
            chances = self.melee.toll(self.after[role](lost))
            tolls[lost, lost : lost + len(chances)] = chances
        return tolls

    def _table(self, strike: Strike[Fighter], *, unhurt: bool) -> Table:
        own, enemy = self.melee.sides(strike.role)
        own_after = self.after[strike.role]
        enemy_after = self.after["target" if strike.role == "attacker" else "attacker"]
        harms = cache(lambda own_lost, enemy_lost: strike.harms(own_after(own_lost), enemy_after(enemy_lost)))

        def harm(way: int, own_lost: int, enemy_lost: int) -> fights.Harm:
            return harms(own_lost, enemy_lost)[way]

        # A spread may change with each wound that the enemy loses; other blows change only when a figure falls.
        track = Track.of([1] * enemy.track.total) if strike.spread else enemy.track
        ways = range(len(harms(0, 0)))
        tables = [fights.table(own.track, track, partial(harm, way), unhurt=unhurt) for way in ways]
        return tables[0] if len(tables) == 1 else np.mean(tables, axis=0)

    def _losses(self, role: Role, before: int, after: int) -> Losses[Fighter]:
        track = self.melee.sides(role)[0].track
        left = self.after[role]
        return Losses(role, left(before), left(after), after - before, track.kills(after) - track.kills(before))

    def _spans(self, role: Role) -> Iterator[tuple[int, int]]:
        """The wounds that a side may have lost before a round and after it, and still stand."""
        total = self.melee.sides(role)[0].track.total
        starts = paced(range(1 if self.opens_only else total), shrinking=True)
        return ((before, after) for before in starts for after in range(before, total))

    def _judge_apart(self) -> Callable[[Exchange], dict[Verdict, Grid]]:
        ours = self._failures("attacker")
        theirs = self._failures("target")

        def fates(role: Role, failures: dict[Fate, Grid], lost: Grid, took: Grid) -> dict[Fate, Grid]:
            stands = lost < self.melee.sides(role)[0].track.total
            failed = {fate: chances[lost, took] for fate, chances in failures.items()}
            return {DESTROYED: ~stands, HOLDS: stands * (1 - sum(failed.values())), **failed}

        return lambda exchange: forecasts.apart(
            exchange,
            fates("attacker", ours, exchange.attacker, exchange.attacker_took),
            fates("target", theirs, exchange.target, exchange.target_took),
        )

    def _failures(self, role: Role) -> dict[Fate, Grid]:
        """The chance of each fate, by the wounds lost in all and those lost in this round."""
        size = self.melee.sides(role)[0].track.total + 1
        found: dict[Fate, Grid] = defaultdict(lambda: np.zeros((size, size)))
        for before, after in self._spans(role) if self.melee.test else ():
            if self.melee.test and (test := self.melee.test(self._losses(role, before, after))) and test.fails:
                found[test.fate][after, after - before] = test.fails
        return found

    def _flight(self, role: Role) -> Table:
        """Whole models flee, the wounded first."""
        assert self.melee.flight
        track = self.melee.sides(role)[0].track
        table = np.tile(np.eye(track.total + 1), (track.total + 1, 1, 1))
        for before, after in self._spans(role):
            table[before, after, after] = 0
            fallen = track.kills(after)
            for count, chance in enumerate(self.melee.flight(self._losses(role, before, after))):
                if chance:
                    table[before, after, track.ends[fallen + count - 1] if count else after] += chance
        return table

    def _standing(self, role: Role) -> tuple[Grid, dict[Fate, Grid]]:
        """By the wounds that a side has lost: its bonus to the score, and the chance of each fate if it loses."""
        assert self.melee.score
        total = self.melee.sides(role)[0].track.total
        bonus = np.array([*(self.melee.score(self.after[role](lost)) for lost in range(total)), 0])
        fates: dict[Fate, Grid] = defaultdict(lambda: np.zeros(total + 1))
        for lost in range(total):
            if self.melee.test and (test := self.melee.test(self._losses(role, 0, lost))):
                fates[test.fate][lost] = test.fails
        return bonus, {HOLDS: 1 - sum(fates.values(), np.zeros(total + 1)), **fates}

    def _judge_by_score(self) -> Callable[[Exchange], dict[Verdict, Grid]]:
        our_bonus, our_fates = self._standing("attacker")
        their_bonus, their_fates = self._standing("target")
        is_tangled = any(group[0].tangle for group in self.order)  # or else one side always outlasts the other

        def judge(exchange: Exchange) -> dict[Verdict, Grid]:
            ours = exchange.attacker
            theirs = exchange.target
            we_stand = ours < len(our_bonus) - 1
            they_stand = theirs < len(their_bonus) - 1
            to_beat = exchange.attacker_took + their_bonus[theirs] - our_bonus[ours]
            to_beat = to_beat.clip(-1, len(their_bonus)).astype(exchange.target_took.dtype)  # a bonus may be huge
            won, lost, drawn = (
                exchange.where(how(exchange.target_took, to_beat)) for how in (np.greater, np.less, np.equal)
            )
            anyhow = won + lost + drawn
            won = won * (we_stand & they_stand)
            lost = lost * (we_stand & they_stand)
            return {
                Verdict("attacker", target=DESTROYED): anyhow * (we_stand & ~they_stand),
                Verdict("target", attacker=DESTROYED): anyhow * (they_stand & ~we_stand),
                **({Verdict(None, DESTROYED, DESTROYED): anyhow * ~(we_stand | they_stand)} if is_tangled else {}),
                Verdict(None): drawn * (we_stand & they_stand),
                **{Verdict("attacker", target=fate): won * each[theirs] for fate, each in their_fates.items()},
                **{Verdict("target", attacker=fate): lost * each[ours] for fate, each in our_fates.items()},
            }

        return judge

    def working(self, names: tuple[str, str], fought: Round[Verdict]) -> list[Working]:
        """A strike that comes after casualties is shown with the dice that it has left, on average."""
        totals = self.melee.attacker.track.total, self.melee.target.track.total
        lines = []
        for place, group in enumerate(self.order):
            so_far = Round(fought.strikes[:place], lambda exchange: {None: exchange.where(np.ones(1))})
            chances = fights.one_round(totals, so_far).endings[None]
            for strike in group:
                name = names[strike.role == "target"]
                own_chances = chances if strike.role == "attacker" else chances.T
                for way in strike.ways:
                    lines += forecasts.by(name, self._lines(strike.role, way, own_chances))
        return lines

    def _lines(
        self, role: Role, way: Callable[[Fighter, Fighter], Sequence[Attack]], chances: Grid
    ) -> Iterator[Working]:
        """`chances` are by the wounds that the striker has lost, and those that its enemy has."""
        own, enemy = self.melee.sides(role)
        both_stand = chances[:-1, :-1].sum(axis=1).tolist()
        left: dict[str, float] = defaultdict(float)
        for lost, chance in enumerate(both_stand):
            for attack in way(self.after[role](lost), enemy) if chance else ():
                left[attack.name] += chance * _dice(attack, enemy)
        attacks = way(own, enemy)
        for attack in attacks:
            whole = sum(_dice(each, enemy) for each in attacks if each.name == attack.name)
            yield _scaled(attack.working(), left[attack.name] / whole if whole else 1)


def _dice(attack: Attack, enemy: object) -> int:
    return sum(count for _, count in attack.blows_on(enemy).mechanic.start)


def _scaled(line: Working, share: float) -> Working:
    if share > 0.9995:
        return line
    stages = tuple(Expected(s.stage, s.need, s.dice * share, s.passes and s.passes * share) for s in line.stages)
    text = f"{line.text}. After the earlier blows, {share:.0%} of these are made on average"
    return replace(line, text=text, stages=stages, damage=line.damage * share)
