"""What a spell is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from wartable.engine.dice_requests import Purpose
from wartable.engine.play import Play
from wartable.engine.records import Figure, FigureId, Lasting, UnitId
from wartable.engine.rules import Kind, Rule
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.geometry.lengths import inches
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.casualties import strike
from wartable.rulesets.merlin_rouge.fighters import Fighter, fighter
from wartable.rulesets.merlin_rouge.sequences import Options

RANGE = inches(16)

DRUID = "Druid"
NECROMANCER = "Necromancer"


class Cast(NamedTuple):
    """A spell that has worked. If it needs no `target`, that is the caster's own unit."""

    spell: "Spell"
    caster: Figure
    target: UnitId
    level: int

    @property
    def side(self) -> Side:
        return self.caster.owner

    @property
    def purpose(self) -> Purpose:
        return Purpose(self.caster.unit, self.target, self.spell.name)


def inflict(play: Play, cast: Cast) -> None:
    """The usual way for a harmful spell to work."""
    dice = cast.spell.attacks(play.state, cast.level, cast.target)
    strike(play, dice, "{source} struck {target}", cast.caster.unit, cast.target)


def enchant(play: Play, cast: Cast, until: str = v.THIS_TURN, *, rule: str = "", rating: int | None = None) -> None:
    """Puts the spell's own effects, or those of another `rule`, on its target. The stronger casting stays (A3e)."""
    state = play.state
    name = cast.spell.name
    unit = state.units[cast.target].name
    effect = Lasting(cast.target, rule or name, name, until, None if rule else rating or cast.level)
    earlier = [each for each in state.affairs.lasting if (each.unit, each.rule) == (effect.unit, effect.rule)]
    if any((each.rating or 0) > (effect.rating or 0) for each in earlier):
        play.tell("A stronger {spell} already lay on {unit}.", cast.side, spell=name, unit=unit)
        return
    state.update(lasting=(*(each for each in state.affairs.lasting if each not in earlier), effect))
    play.tell("{spell} lay on {unit}, {until}.", cast.side, spell=name, unit=unit, until=until)


def until_next_turn(side: Side) -> str:
    return f"until {side.title()}'s next Activation"


@dataclass(frozen=True, eq=False, slots=True)
class Spell(Rule):
    """It works from level `first`. `harm` gives the dice of its damage at a level; `happen` does all that it does.

    It is meant for the side that it is `on`, but may go on `either_side` where the source names neither.
    `allows` narrows its targets or, for a spell with none, says whether it has any use.
    """

    kind: Kind = "spell"
    schools: tuple[str, ...] = field(default=(), kw_only=True)
    first: int = field(default=1, kw_only=True)
    on: Literal["enemy", "friend", "any", "nothing"] = field(default="enemy", kw_only=True)
    either_side: bool = field(default=False, kw_only=True)
    harm: Callable[[int, Fighter, Options], list[Attack]] = field(
        default=lambda _level, _target, _options: [], kw_only=True
    )
    happen: Callable[[Play, Cast], None] = field(default=inflict, kw_only=True)
    allows: Callable[[State, FigureId, UnitId], bool] = field(default=lambda _state, _caster, _unit: True, kw_only=True)
    requires: str = field(default="", kw_only=True)
    """What `allows` looks for, in words."""
    in_contact: bool = field(default=False, kw_only=True)
    """Whether a caster who is touching an enemy can cast it."""
    heals: bool = field(default=False, kw_only=True)
    """Only a pack's spell heals."""
    moves: int = field(default=0, kw_only=True)
    """The inches by which a pack's spell moves its target."""

    def attacks(self, state: State, level: int, target: UnitId) -> list[Attack]:
        return self.harm(level, fighter(state, target), state.setup.options)

    def is_meant_for(self, caster: Side, target: Side) -> bool:
        return self.on != ("enemy" if caster == target else "friend")

    @property
    def description(self) -> str:
        return f"{self.text} {' or '.join(self.schools) or 'No school'}."
