"""Rewords the reasons that the log gives."""

from collections.abc import Iterable

from wartable.engine.rules import Reason


def not_applied(reasons: Iterable[Reason], why: str) -> tuple[Reason, ...]:
    """Cites the same rules, each once, as rules that did not apply."""
    return tuple(dict.fromkeys(Reason(each.rule, each.label, why, applied=False) for each in reasons))
