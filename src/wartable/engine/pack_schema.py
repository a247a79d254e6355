"""What a rule set lets rule packs write."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from wartable.engine.army import Name
from wartable.engine.rules import HOUSE, Rule, Sharing

Text = Annotated[str, Meta(min_length=1, max_length=2000)]
Price = Annotated[int, Meta(ge=0, le=10_000)]
Shift = Annotated[int, Meta(ge=0, le=24)]
"""The inches by which a spell `moves` its target."""


class RuleEntry(Struct, frozen=True, kw_only=True):
    """A `[[rule]]` table. What it leaves out is kept from the rule of the same name, or from the one that it is `like`.

    A set whose rules have more to them, a `price` for one, adds fields by subclassing.
    """

    name: Name
    text: Text | None = None
    like: Name | None = None
    only_if: Text | None = None
    effects: tuple[Text, ...] | None = None
    includes: tuple[Name, ...] | None = None
    boosts: Name | None = None
    shared: Sharing | None = None
    single: bool | None = None
    keyword: bool | None = None
    basis: Literal["stated", "interpreted", "supplied", "house"] | None = None

    field_help: ClassVar[dict[str, str]] = {}
    """The fields that the House rules form offers, each with its meaning."""

    def blank(self) -> Rule:
        """What a new rule starts from."""
        return Rule(self.name, text="", basis=HOUSE)

    def completed(self, ruleset: Any, rule: Rule) -> Sequence[Rule]:
        """The rule with a subclass's fields applied, and any rules that it brings along. Raise `PackError` to refuse.

        `rule` has had the fields above applied. Its text is empty only if it is new and has no effects or includes.
        """
        return [rule]


def given(entry: RuleEntry, *fields: str) -> dict[str, Any]:
    """Those of the fields that the pack's author wrote."""
    return {field: value for field in fields if (value := getattr(entry, field)) is not None}
