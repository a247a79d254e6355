"""English for the log and the prompts: plurals, lists and capitals."""

from collections.abc import Sequence


def plural(noun: str) -> str:
    """
    >>> plural("casualty"), plural("hero"), plural("sack of grain"), plural("die")
    ('casualties', 'heroes', 'sacks of grain', 'dice')
    """
    head, of, rest = noun.partition(" of ")
    if head == "die":
        return f"dice{of}{rest}"
    if head.endswith(("hero", "s", "x", "ch", "sh")):
        return f"{head}es{of}{rest}"
    if head.endswith("y") and head[-2:-1] not in "aeiou":
        return f"{head[:-1]}ies{of}{rest}"
    return f"{head}s{of}{rest}"


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "wound"), counted(2, "wound")
    ('1 wound', '2 wounds')
    """
    return f"1 {noun}" if count == 1 else f"{count} {plural(noun)}"


def listed(words: Sequence[str], joint: str = "and") -> str:
    """
    >>> listed(["wood"]), listed(["wood", "marsh", "ruin"], "or")
    ('wood', 'wood, marsh or ruin')
    """
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def in_runs(names: Sequence[str]) -> list[str]:
    """Shortens three or more names that are numbered in order.

    >>> in_runs(["Pike 1", "Pike 2", "Pike 3", "Pike 5", "Bow 6", "Bow 7", "Ogre"])
    ['Pike 1 to 3', 'Pike 5', 'Bow 6', 'Bow 7', 'Ogre']
    """
    runs: list[list[str]] = []
    expected = None
    for name in names:
        if name != expected:
            runs.append([])
        runs[-1].append(name)
        kind, _, number = name.rpartition(" ")
        expected = f"{kind} {int(number) + 1}" if number.isdecimal() else None
    return [name for run in runs for name in ([f"{run[0]} to {run[-1].split()[-1]}"] if len(run) > 2 else run)]


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it keeps the capitals that a player's name for something has.

    >>> capital("the Iron Crown")
    'The Iron Crown'
    """
    return text[:1].upper() + text[1:]
