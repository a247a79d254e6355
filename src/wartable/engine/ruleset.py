"""Everything that makes up one game. A package offers one through the entry-point group `wartable.rulesets`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources.abc import Traversable
from random import Random
from types import ModuleType
from typing import Any, Literal, get_args, get_type_hints

from msgspec import Struct

from wartable.engine.army import Army, Card, Profile, Special
from wartable.engine.books import Bookkeeping
from wartable.engine.circumstances import Circumstances, Named
from wartable.engine.importing import Importer
from wartable.engine.inspection import Inspector
from wartable.engine.mission_rules import MissionRules
from wartable.engine.odds import Forecast, Query
from wartable.engine.pack_schema import RuleEntry
from wartable.engine.price_lists import PriceList
from wartable.engine.record_sheet import RecordSheet
from wartable.engine.records import Figure, Unit, UnitId
from wartable.engine.rules import Condition, Hook, Moment, NumberedCondition, Responder, Rule, Trigger, ranges_in
from wartable.engine.sentences import Vocabulary
from wartable.engine.setup import Deployment, Option, Scatter, Scenario, Setup
from wartable.engine.sides import Side
from wartable.engine.steps import Step, Steps
from wartable.engine.strategy import Strategy, Tactic
from wartable.errors import ArmyError, SetupError, suggestion

State = Any
Play = Any
"""A state holds its rule set, so this module can name neither it nor the play that holds it."""


class Badge(Struct, frozen=True):
    """How a mark shows on the table. `{}` in the label is the mark's value; a `dims` badge greys its unit."""

    label: str
    symbol: str
    rule: str = ""
    dims: bool = False


Role = Literal["leader", "core", "support", "single"]
"""A unit's place in a generated army. A "single" is a character, a monster or an engine."""


class Drafting(Struct, frozen=True):
    """What the army builder needs, beyond the fields of the set's profiles.

    `recruit` is a plain unit to start from, as an army file has it. `hidden` keys of a unit are worked out or unused,
    and `unit_names` hold another unit's name. `choices` gives the names that some other keys take.

    Generated armies are drawn from the bundled ones, unless the set can price any unit and has a `design`. That makes
    up a unit as an army file has it, with `joins` set to anything if it wants a unit to join. The `tunable` keys of
    a unit are those that a search for a better list may change.
    """

    recruit: Mapping[str, Any] = {}
    hidden: tuple[str, ...] = ()
    unit_names: tuple[str, ...] = ()
    choices: Callable[["RuleSet"], Mapping[str, Sequence[str]]] = lambda _: {}
    design: Callable[["RuleSet", Role, Random], dict[str, Any]] | None = None
    tunable: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class RuleSet:
    """Its functions are handed the set itself, and look rules up there, so that a copy with other rules just works."""

    name: str
    title: str
    summary: str
    credit: str
    rules: Sequence[Rule]
    options: Sequence[Option]
    scenarios: Sequence[Scenario]
    """The first is the default."""
    deployments: Sequence[Deployment] = ()
    missions: MissionRules | None = None
    """Without them, the set's own steps say who wins."""

    army_type: type[Army]
    bundled_armies: Traversable
    """A folder of TOML files."""
    importers: Sequence[Importer] = ()
    bookkeeping: Bookkeeping | None = None
    """For a set whose lists can be built from army books."""
    resolve: Callable[["RuleSet", Any], Army]
    """Completes an army that has been read, or raises `ArmyError` if it cannot be played."""
    priced: Callable[["RuleSet", Any, Mapping[str, str]], Army] = lambda _ruleset, army, _options: army
    """Prices an army under the given options, in a set whose options change prices."""
    price_list: PriceList | None = None
    """For a set with a point system, so that its prices can be measured."""
    balanced: Traversable | None = None
    """The pack that `--pack balanced` names: the prices as they were measured."""
    problems: Callable[["RuleSet", Any, Mapping[str, str]], list[str]]
    """The list rules that an army breaks, under the given options."""
    activations: Callable[["RuleSet", Any], int]
    card: Callable[["RuleSet", Any], Card]
    """Describes a profile."""

    drafting: Drafting = field(default_factory=Drafting)
    own_rules: Callable[[Any], Mapping[str, str]] = lambda _: {}
    """The texts of what an army defines for itself, such as its spells, by name."""

    castable: Callable[["RuleSet", Any], Iterable[str]] = lambda _, army: (
        name for profile in army.units for name in getattr(profile, "spells", ())
    )
    """The names of the spells that an army can cast."""
    spell_terrain: Mapping[str, Scatter] = field(default_factory=dict)
    """By spell: terrain that it needs, which joins a table's random terrain when somebody can cast it."""

    muster: Callable[["RuleSet", Setup], tuple[Sequence[Figure], Sequence[Unit]]]
    extras: Sequence[Profile] = ()
    """Profiles for figures that are made in play."""
    opening: Step
    steps: Sequence[type[Step]]
    badges: Mapping[str, Badge]
    """By mark or status. Other marks are not shown."""

    notes: Callable[[State], list[str]] = lambda _: []
    """How the battle stands, beyond what the table shows."""

    survivors: Callable[[State, Side], Army] | None = None
    """For a set whose battles leave their mark: an army as it will be for the next one."""

    edited: Callable[[Play, UnitId], Steps | None] = lambda _play, _unit: None
    """Brings the set's own marks up to date, once an umpire has moved, wounded or removed one of a unit's figures."""

    inspector: Inspector = field(default_factory=Inspector)
    record_sheet: RecordSheet = field(default_factory=RecordSheet)
    interruptions: Mapping[str, str] = field(default_factory=dict)
    """The topics of small prompts that a standing order may leave to the tactician, each with a name for people."""
    odds: Callable[["RuleSet", Query], Forecast]
    rehearse: Callable[[Any], Mapping[str, bool]] | None = None
    """Plays out a `Rehearsal` of a question about odds, and says which of the forecast's outcomes came about."""
    drill: Mapping[str, Tactic]
    tactician: Mapping[str, Tactic]
    strategy: Strategy | None = None
    """Without one, the strategist tries plain ideas, and goes by the score and by what each side has left."""
    spoken: Mapping[str, Tactic] = field(default_factory=dict)
    """The tactics for a real table, which cannot measure: they ask the players, and give orders in words."""
    principles: Mapping[str, str] = field(default_factory=dict)
    """By topic: a hint's reason, where the tactician gives none of its own."""

    words: Sequence[Condition | NumberedCondition | Hook] = ()
    """What packs may write effects in."""
    circumstances: Circumstances = field(default_factory=Circumstances)
    """The terrain and keywords that packs' conditions may name, and the hooks that can turn on them."""
    procedures: Mapping[Hook, Sequence[Trigger]] = field(default_factory=dict)
    """Triggers that are wanted only once some rule has an effect on the hook."""
    numbers: Any = None
    """A record of the base game's numbers, which packs may change."""
    entries: Mapping[str, type[RuleEntry]] = field(default_factory=lambda: {"rule": RuleEntry})
    """The kinds of table, such as `[[rule]]` and `[[spell]]`, by which packs add and change rules."""
    editions: Mapping[str, Sequence[Traversable]] = field(default_factory=dict)
    """Oldest first, each with the packs that make it from the one before."""
    derive: Callable[["RuleSet", str], Rule | None] | None = None
    """Makes a rule that is not listed from the pattern of its name, such as `Furious Aura`, if it can."""
    troops: Sequence[Profile] = ()
    """Profiles from packs, which a list may name as a unit's `troop`."""
    unit_prices: Mapping[str, float] = field(default_factory=dict)
    """From packs: the points of one model, by its unit's name in lower case."""
    price_changes: Mapping[str, float] = field(default_factory=dict)
    """From packs: the points that each model costs more than its list says, by its unit's name in lower case."""

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.of(self.words, self.rules, self.circumstances)

    @cached_property
    def named(self) -> Named:
        """The terrain and the keywords that its rules turn on."""
        return Named.by(self.rules)

    @cached_property
    def ranges(self) -> tuple[int, ...]:
        """The lengths of shot that its rules turn on, in inches and rising."""
        conditions = (each for rule in self.rules for effect in rule.effects for each in effect.conditions)
        return tuple(sorted(ranges_in(conditions)))

    @cached_property
    def listed_rules(self) -> list[Rule]:
        """Its rules, without those that exist only as parts of others."""
        return [rule for rule in self.rules if rule.kind != "part"]

    @cached_property
    def profile_type(self) -> type[Profile]:
        kind: type[Profile] = get_args(get_type_hints(self.army_type)["units"])[0]
        return kind

    @cached_property
    def hooks_in_use(self) -> frozenset[Hook]:
        return frozenset(effect.hook for rule in self.rules for effect in rule.effects)

    @cached_property
    def responders(self) -> Mapping[Moment[Any], list[Responder[Any]]]:
        triggers = [trigger for rule in self.rules for trigger in rule.triggers]
        triggers += [
            trigger for hook, wanted in self.procedures.items() if hook in self.hooks_in_use for trigger in wanted
        ]
        found = defaultdict(list)
        for trigger in dict.fromkeys(triggers):
            found[trigger.moment].append(trigger.respond)
        return found

    @cached_property
    def _by_name(self) -> Mapping[str, Rule]:
        return {name.casefold(): rule for rule in self.rules for name in (rule.name, rule.title)}

    @cached_property
    def _specials(self) -> Mapping[str, Rule]:
        return {rule.name.casefold(): rule for rule in self.rules if rule.kind == "special"}

    def rule(self, name: str) -> Rule:
        if rule := self._by_name.get(name.casefold()) or self._variant(name):
            return rule
        raise SetupError(f"{self.title} has no rule called {name}: {suggestion(name, (r.name for r in self.rules))}")

    def _variant(self, name: str) -> Rule | None:
        stem, bracket, words = name.partition("(")
        if not bracket:
            return self._derived(name.casefold())
        rule = self._by_name.get(stem.strip().casefold())
        return rule.variant(words.removesuffix(")")) if rule and rule.variant else None

    def _derived(self, name: str) -> Rule | None:
        """Rules are told apart by identity, so each is made once."""
        if name not in self._made and self.derive and (rule := self.derive(self, name)):
            self._made.setdefault(name, rule)
        return self._made.get(name)

    @cached_property
    def _made(self) -> dict[str, Rule]:
        return {}

    def has(self, name: str) -> bool:
        return name.casefold() in self._by_name or self._variant(name) is not None

    def special(self, written: Special) -> Special:
        """A special rule from a list, spelled as this set spells it."""
        known = self._specials
        rule = known.get(written.name.casefold()) or self._variant(written.name)
        if rule is None:
            raise ArmyError(f"{written.name}: {suggestion(written.name, (r.name for r in known.values()))}")
        if rule.rated and written.rating is None:
            raise ArmyError(f"{rule.name} needs a rating: write it like {rule.name}(3).")
        if not rule.rated and written.rating is not None:
            raise ArmyError(f"{rule.name} takes no rating: write just {rule.name}.")
        return Special(rule.name, written.rating, written.count)

    def scenario(self, name: str | Scenario | None) -> Scenario:
        """The one of that name, or with none the first. A scenario from elsewhere stands for itself."""
        if isinstance(name, Scenario):
            return name
        for scenario in self.scenarios:
            if name is None or name.casefold() == scenario.name:
                return scenario
        advice = suggestion(name or "", (scenario.name for scenario in self.scenarios))
        raise SetupError(f"{self.title} has no scenario called {name}: {advice}")

    def deployment(self, name: str) -> Deployment:
        for deployment in self.deployments:
            if re.sub(r"\W", "", name.casefold()) == deployment.name.replace("-", ""):
                return deployment
        if not self.deployments:
            raise SetupError(f"{self.title} has no deployments to choose from: each scenario has its own zones.")
        advice = suggestion(name, (deployment.name for deployment in self.deployments))
        raise SetupError(f"{self.title} has no deployment called {name}: {advice}")

    def chosen_options(self, given: Mapping[str, str]) -> dict[str, str]:
        """Every option's value: the one given, or else the default."""
        known = {option.name: option for option in self.options}
        chosen = {option.name: option.values[0] for option in self.options}
        for name, value in given.items():
            option = known.get(name.casefold())
            if option is None:
                raise SetupError(f"{self.title} has no option called {name}: {suggestion(name, known)}")
            if not option.allows(value.casefold()):
                advice = suggestion(value, [*option.values, "a number"] if option.numeric else option.values)
                raise SetupError(f"The option {option.name} cannot be {value}: {advice}")
            chosen[option.name] = value.casefold()
        return {name: known[name].meaning(value) for name, value in chosen.items()}


def defined_in(kind: type[Any] | tuple[type[Any], ...], *modules: ModuleType) -> list[Any]:
    """The instances of `kind` that the modules hold, or else its subclasses, in order: no list is kept by hand."""
    values = [value for module in modules for value in vars(module).values()]
    kinds = kind if isinstance(kind, tuple) else (kind,)
    instances = [value for value in values if isinstance(value, kinds)]
    found = instances or [v for v in values if isinstance(v, type) and issubclass(v, kinds) and v not in kinds]
    return list(dict.fromkeys(found))
