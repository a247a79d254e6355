"""Which of a rule set's editions a stated version is played by."""

import re
from collections.abc import Iterable

from wartable.engine.army import Army
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError, suggestion

_STATED = re.compile(r"This list is for edition ([\d.]+)\. ")


def _version(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split(".")[:2])) if re.fullmatch(r"\d{1,4}(\.\d{1,4})*", text) else ()


def nearest(ruleset: RuleSet, stated: str) -> tuple[str, tuple[str, ...]]:
    """The edition, and a notice if it is not the one stated. With none stated, it is the oldest."""
    names = list(ruleset.editions)
    wanted = stated.casefold()
    if not wanted or wanted in names:
        return wanted or next(iter(names), ""), ()
    if not names or not _version(wanted):
        advice = suggestion(stated, names) if names else f"{ruleset.title} has only one."
        raise ArmyError(f"there is no edition called {stated}: {advice}")
    edition = [name for name in names if _version(name) <= _version(wanted)][-1]
    if _version(edition) == _version(wanted):
        return edition, ()
    return edition, (
        f"This list is for edition {stated}. It is played by the {edition} rules, which differ in places.",
    )


def latest(ruleset: RuleSet, editions: Iterable[str]) -> str:
    return max((nearest(ruleset, each)[0] for each in set(editions)), key=_version)


def warnings(armies: Iterable[Army]) -> tuple[str, ...]:
    """A warning for each list that is played by another edition than it was written for, to show beside its numbers.

    A stored list keeps the edition that it stated only in the notice from `nearest`, so that is read back here.
    """
    found = []
    for army in armies:
        for stated in filter(None, map(_STATED.match, (*army.assumptions, *army.notices))):
            if _version(stated[1]) != _version(army.edition):
                found.append(
                    f"{army.name} is for edition {stated[1]}, but is played by the {army.edition} rules. "
                    "They differ, so these numbers may be wrong."
                )
    return tuple(dict.fromkeys(found))
