"""What a result holds for: its game, edition, packs and options, and for battles their scenario and seed."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.army import Army
from wartable.engine.setup import Scenario
from wartable.packs import editions, settled


class ResultTerms(Struct, frozen=True, kw_only=True):
    """`game`, `scenario` and `deployment` are titles. `options` are those that are not at their usual value.

    `warnings` name the lists that are played by an edition that they were not written for.
    """

    rules: str
    game: str
    edition: str
    packs: tuple[str, ...]
    options: dict[str, str]
    scenario: str | None = None
    seed: int | None = None
    deployment: str | None = None
    warnings: tuple[str, ...] = ()

    def shared_with(self, other: "ResultTerms") -> "ResultTerms":
        """Leaves out an edition or an option that differs, since a comparison holds for neither value alone."""
        options = {name: value for name, value in self.options.items() if other.options.get(name) == value}
        edition = self.edition if self.edition == other.edition else ""
        warnings = tuple(dict.fromkeys((*self.warnings, *other.warnings)))
        return replace(self, edition=edition, options=options, warnings=warnings)

    def __str__(self) -> str:
        parts = [f"{self.game}, edition {self.edition}" if self.edition else self.game]
        parts.append(f"house rules: {', '.join(self.packs)}" if self.packs else "no house rules")
        parts += [f"{name} = {value}" for name, value in self.options.items()]
        if self.scenario:
            parts.append(f"scenario: {self.scenario}")
        if self.deployment:
            parts.append(f"deployment: {self.deployment}")
        if self.seed is not None:
            parts.append(f"seed {self.seed}")
        return f"{'; '.join(parts)}."


def terms_of(
    armies: Sequence[Army],
    options: Mapping[str, str],
    scenario: str | Scenario | None = None,
    seed: int | None = None,
    deployment: str | None = None,
) -> ResultTerms:
    """With a `seed` the result is of battles, and no `scenario` means the game's first."""
    ruleset, chosen, played = settled(armies, options)
    army = played[0]
    usual = ruleset.chosen_options({})
    return ResultTerms(
        rules=ruleset.name,
        game=ruleset.title,
        edition=army.edition,
        packs=tuple(pack.name for pack in army.packs),
        options={name: value for name, value in chosen.items() if name != "edition" and value != usual[name]},
        scenario=None if seed is None else ruleset.scenario(scenario).title,
        seed=seed,
        warnings=editions.warnings(played),
        deployment=ruleset.deployment(deployment).title if deployment else None,
    )
