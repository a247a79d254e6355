"""The same battles fought twice, on paired seeds, with one thing changed."""

import time
from collections.abc import Callable, Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from wartable.analysis.cautions import broken_lists, why_alike
from wartable.analysis.intervals import Estimate, Mean, share
from wartable.analysis.refits import Refits, between
from wartable.analysis.studies import Counted, Study
from wartable.analysis.terms import terms_of
from wartable.analysis.trials import Crash, Match, Trial
from wartable.engine.army import Pack
from wartable.engine.words import counted
from wartable.errors import SetupError
from wartable.packs import with_packs

REHEARSED_PAIRS = 5
REHEARSAL_SECONDS = 10
"""No pair of a rehearsal is begun after this long."""

MEASURES: Mapping[str, Callable[[Trial], float]] = {
    "score": lambda trial: trial.score,
    "draws": lambda trial: trial.score == 0.5,
    "turns": lambda trial: trial.turns,
    "losses": lambda trial: trial.losses(),
}


class Change(Struct, frozen=True):
    """The `difference` is the second less the first. It is `shown` if its interval leaves out 0."""

    first: float
    second: float
    difference: Estimate
    shown: bool


class Paired:
    """One measure of battles that are each fought twice."""

    def __init__(self) -> None:
        self._pairs = 0
        self._means = (Mean(), Mean(), Mean())

    def add(self, first: float, second: float) -> None:
        self._pairs += 1
        for mean, value in zip(self._means, (first, second, second - first), strict=True):
            mean.add(value)

    def change(self, *bounds: float) -> Change:
        first, second, difference = (mean.estimate(*bounds) for mean in self._means)
        if difference.interval[0] == difference.interval[1]:
            # Pairs that all differ alike give no spread. A rare exception could still have been missed.
            rare = share(0, self._pairs).interval[1] * max(1, abs(difference.value))
            difference = Estimate(difference.value, (difference.value - rare, difference.value + rare))
        return Change(first.value, second.value, difference, self._pairs > 4 and not difference.covers(0))


class Comparison(Counted, frozen=True, kw_only=True):
    """`battles` counts pairs. In `identical` of them, every measure came out the same both times."""

    variants: tuple[str, str]
    changes: dict[str, Change]
    identical: int


Pair = tuple[Trial, Trial]


def _fight_both(matches: tuple[Match, Match], variants: tuple[str, str], number: int) -> Pair | Crash:
    trials = []
    for match, variant in zip(matches, variants, strict=True):
        if isinstance(trial := match.fight(number), Crash):
            return replace(trial, error=f"{trial.error} ({variant})")
        trials.append(trial)
    return trials[0], trials[1]


class Comparing(Study[Pair, Comparison]):
    """An army whose price differs between the variants is refitted in one of them, unless `refit` is off."""

    def __init__(
        self, first: Match, second: Match, variants: tuple[str, str], battles: int, refit: bool = True
    ) -> None:
        refits: Refits = ()
        if refit:
            first, second, refits = between(first, second, variants)
        for match in (first, second):
            match.check()
        super().__init__(first, battles, partial(_fight_both, (first, second), variants))
        self.second = second
        self.refits = refits
        self._variants = variants
        self._identical = 0
        self._paired = {name: Paired() for name in MEASURES}
        self.terms = self.terms.shared_with(terms_of((second.red, second.blue), second.options))
        self.cautions = tuple(broken_lists(first, second, variants))
        if reason := why_alike(first, second):
            self.cautions = (reason, *self.cautions)
        self.needs_rehearsal = reason is None and battles > REHEARSED_PAIRS

    @classmethod
    def option(cls, match: Match, name: str, values: tuple[str, str], battles: int, refit: bool = True) -> "Comparing":
        if values[0].casefold() == values[1].casefold():
            raise SetupError(f"Give {name} two different values.")
        first, second = (replace(match, options=match.options | {name: value}) for value in values)
        return cls(first, second, (f"{name} = {values[0]}", f"{name} = {values[1]}"), battles, refit)

    @classmethod
    def pack(cls, match: Match, pack: Pack, battles: int, refit: bool = True) -> "Comparing":
        """Without the pack, and then with it. Without it, a unit lacks any rule that only the pack has."""

        def under(*added: Pack) -> Match:
            red, blue = (with_packs(a, [*(p for p in a.packs if p != pack), *added]) for a in (match.red, match.blue))
            return replace(match, red=red, blue=blue)

        return cls(under(), under(pack), (f"without {pack.name}", f"with {pack.name}"), battles, refit)

    def rehearse(self) -> tuple[str, ...]:
        """Fights a few pairs, and gives a caution if none differs. It finds what reading the rules cannot."""
        deadline = time.monotonic() + REHEARSAL_SECONDS
        for number in range(1, REHEARSED_PAIRS + 1):
            pair = self._job(number)
            if isinstance(pair, Crash) or pair[0] != pair[1]:
                return ()
            if time.monotonic() > deadline:
                break
        return (
            f"This comparison may show nothing: in {counted(number, 'trial battle')}, fought both ways, every unit"
            " dealt the same wounds and lost the same models. With these armies and bots, the change matters rarely"
            " or never.",
        )

    def count(self, outcome: Pair) -> None:
        measured = {name: (measure(outcome[0]), measure(outcome[1])) for name, measure in MEASURES.items()}
        self._identical += all(first == second for first, second in measured.values())
        for name, (first, second) in measured.items():
            self._paired[name].add(first, second)

    def findings(self) -> Comparison:
        changes = {
            name: paired.change() if name == "turns" else paired.change(-1, 1) for name, paired in self._paired.items()
        }
        return self._found(Comparison, variants=self._variants, changes=changes, identical=self._identical)
