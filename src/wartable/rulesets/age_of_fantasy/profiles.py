"""What an Age of Fantasy army list holds."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from wartable.engine.army import Army, Count, Name, Profile, Special
from wartable.engine.rules import Reason, Rule

NAME = "age-of-fantasy"
CLASSIC = "classic"

Target = Annotated[int, Meta(ge=2, le=6)]
Inches = Annotated[int, Meta(ge=0, le=1000)]
Force = Literal["fatigue", "move", "drain", "danger"]


class Weapon(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """`count` is how many the whole unit has. A `range` of 0 is a melee weapon."""

    name: Name
    attacks: Annotated[int, Meta(ge=1, le=1000)] = 1
    range: Inches = 0
    count: Count | None = None
    special: tuple[Special, ...] = ()

    field_help: ClassVar[dict[str, str]] = {
        "attacks": "The dice that each of these weapons rolls. A card writes 2 attacks as A2.",
        "range": "How far it shoots, in inches. A melee weapon has 0.",
        "count": "How many of this weapon the whole unit has. Left empty, it is one for each model.",
        "special": "The weapon's own rules, such as AP(1).",
    }


class Spell(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Deals `hits` with the `special` weapon rules, or `grants` a rule for one use, to up to `targets` units.

    One that `marks` grants its rule to whoever next attacks the target. A `single` one strikes one model, and one that
    `heals` gives a model D3 wounds back. One that `forces` something on an enemy may let it test morale first. With no
    `cost` it is a power, which takes no Caster and no bids.
    """

    name: Name
    cost: Annotated[int, Meta(ge=0, le=6)]
    range: Inches = 12
    targets: Annotated[int, Meta(ge=1, le=6)] = 1
    friendly: bool = False
    hits: Annotated[int, Meta(ge=0, le=100)] = 0
    special: tuple[Special, ...] = ()
    grants: Special | None = None
    marks: bool = False
    single: bool = False
    heals: bool = False
    rolls_for_sixes: bool = False
    works_on: Annotated[int, Meta(ge=1, le=6)] = 4
    needs_no_sight: bool = False
    forces: Force | None = None
    amount: Annotated[int, Meta(ge=0, le=99)] = 0
    tests_morale: bool = False
    once_a_round: bool = False

    field_help: ClassVar[dict[str, str]] = {
        "cost": "The spell tokens that it takes to cast. With 0 it is a power, which needs no Caster.",
        "range": "How far it reaches, in inches.",
        "targets": "The most units that one casting can affect.",
        "friendly": "It is cast on friends, and not on enemies.",
        "hits": "The hits that it deals to each target.",
        "special": "The weapon rules that its hits have, such as AP(1).",
        "grants": "A rule that it gives the target for one use.",
        "marks": "The granted rule goes to whoever next attacks the target.",
        "single": "Its hits strike one model of the target.",
        "heals": "It gives a model D3 wounds back.",
        "rolls_for_sixes": "A die is rolled for each hit, so that rules which need a 6 to hit can apply.",
        "works_on": "The roll that casts it: 4 means 4+. With 1 there is no roll.",
        "needs_no_sight": "It can be cast on a target that is out of sight.",
        "forces": "It tires the enemy, lets you move it, drains its spell points, or tests it for dangerous terrain.",
        "amount": "The inches of a forced move, or the spell points that are drained.",
        "tests_morale": "What it forces happens only if the target fails a morale test.",
        "once_a_round": "It cannot move a unit that has been moved in this way already in the round.",
    }

    @property
    def needs_sight(self) -> bool:
        """A power that helps a friend never does."""
        return not self.needs_no_sight and bool(self.cost or not self.friendly)


class Ability(Struct, frozen=True, kw_only=True):
    """What a model can do to another unit before it attacks, once an activation or `once_a_battle`.

    Each of its `dice` works on `works_on`; with none, it works as many times as the rule's rating. Each time, it gives
    an enemy a token, marks it for good, or deals it `hits`; or else it moves a friend. It has `targets` "one" for all
    those times, "any" for each, "different" ones, or "one-or-different". An attack can spend only one of the
    tokens that are `spent_singly`.
    """

    does: Literal["aim-token", "piercing-token", "aim-mark", "piercing-mark", "hits", "moves-artillery"]
    range: Inches = 12
    once_a_battle: bool = False
    dice: Annotated[int, Meta(ge=0, le=20)] = 0
    works_on: Annotated[int, Meta(ge=2, le=6)] = 4
    targets: Literal["one", "any", "different", "one-or-different"] = "one"
    spent_singly: bool = False
    hits: Annotated[int, Meta(ge=1, le=100)] = 1
    special: tuple[Special, ...] = ()


@dataclass(frozen=True, eq=False, slots=True)
class FantasyRule(Rule):
    """A spell, or a special rule with more to it than effects.

    It may have a power or an `ability`, give its bearer a `weapon`, have two effects of which one is `decided` on at a
    time, or have `gains` that are `gained` in play.
    """

    spell: Spell | None = None
    either: tuple[Rule, ...] = ()
    decided: str = "by-choice"
    gains: tuple[Rule, ...] = ()
    gained: str = ""
    ability: Ability | None = None
    weapon: Weapon | None = None

    def reason_for(self, part: Rule) -> Reason:
        """Cites the rule in the log, with the words of one of its alternatives or gains."""
        return self.reason(part.text.removesuffix("."))


def with_parts(rule: Rule) -> list[Rule]:
    """A rule, the rules that it includes, and the effects that any of them gives a choice of, or gains."""
    rules = [rule, *(included for included, _ in rule.includes)]
    return rules + [part for each in rules if isinstance(each, FantasyRule) for part in (*each.either, *each.gains)]


class Numbers(Struct, frozen=True):
    """The base game's, and what editions change in its procedures. Lengths are in inches."""

    advance: Annotated[float, Meta(ge=1, le=48)] = 6
    rush: Annotated[float, Meta(ge=1, le=48)] = 12
    charge: Annotated[float, Meta(ge=1, le=48)] = 12
    largest_bid: Annotated[int, Meta(ge=0, le=6)] = 1
    bids_need_sight: bool = False
    spells_need_sight: bool = True
    casts_at_one_time: bool = False
    places_for_a_hero: Annotated[int, Meta(ge=1, le=6)] = 3
    scouts: Literal["move", "jump", "deploy-ahead"] = "move"
    reserves_roll_off: bool = True
    scouting_reach: Annotated[float, Meta(ge=1, le=48)] = 12
    forward_gap: Annotated[float, Meta(ge=0, le=48)] = 0
    """How far Scouts and Vanguards keep from enemies that are not, and reinforcements from any."""
    fighting_range: Annotated[float, Meta(ge=1, le=12)] = 2
    impact_first: bool = False
    """Impact comes before Counter, and Ravage before its unit's weapons."""
    melee_is_lost_by: Literal["wounds-dealt", "wounds-suffered"] = "wounds-dealt"
    danger_is_for: Literal["models", "unit"] = "models"
    unstable_over: Annotated[float, Meta(ge=0, le=48)] = 0
    """If set, ruins and rivers are dangerous to any move that is longer, and not to every Rush and Charge."""
    great_heroes_reach: Annotated[float, Meta(ge=0, le=48)] = 0
    """If set, a hero with Tough(9) or more lends its Quality to the morale tests of friends so near."""
    broods_hold_markers: bool = True
    points_for_a_model: Annotated[int, Meta(ge=0, le=1000)] = 0
    """If set, force organisation allows a model, or a point of Tough, for so many points."""
    derived_rules: Literal["none", "boosts", "enhanced"] = "none"
    """Whether a rule that is not listed is made from the pattern of its name, and how the stronger ones are named."""


class FantasyProfile(Profile, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """A caster knows all the army's spells unless `spells` names some. One `spawned_by` another waits for it."""

    quality: Target
    defense: Target
    weapons: tuple[Weapon, ...] = ()
    spells: tuple[Name, ...] = ()
    spawned_by: Name | None = None

    field_help: ClassVar[dict[str, str]] = {
        "joins": "The unit that this hero fights in.",
        "quality": "The roll that hits, and that passes a morale test: 4 means 4+. Lower is better.",
        "defense": "The roll that blocks a hit: 4 means 4+. Lower is better.",
        "spells": "The spells that this caster knows. With none chosen, it knows all the army's.",
        "spawned_by": "It starts off the table, until that unit's Split or Spawn rule brings it on.",
    }


class FantasyArmy(Army, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """An army with no `spells` of its own uses ours."""

    units: tuple[FantasyProfile, ...]
    spells: tuple[Spell, ...] = ()
