"""The special rules, with their prices and restrictions."""

from collections.abc import Sequence
from dataclasses import dataclass

from wartable.engine.rules import (
    RATING,
    STATED,
    SUPPLIED,
    Basis,
    Clause,
    Effect,
    Rule,
    always,
    interpreted,
    supplied,
    when,
)
from wartable.geometry.lengths import inches
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.profiles import Kind


@dataclass(frozen=True, eq=False, slots=True)
class Upgrade(Rule):
    """`prices` are for each model of a unit (None if it cannot buy the rule) and for a lone figure, for each level."""

    prices: tuple[int | None, int] = (2, 5)
    only: tuple[Kind, ...] = ()
    not_with: tuple[str, ...] = ()
    levels: int = 0

    @property
    def description(self) -> str:
        each = "" if self.prices[0] is None else f"{self.prices[0]} a model, or "
        terms = [f"Costs {each}{self.prices[1]}{' a level' if self.levels else ''} for a lone figure."]
        if self.only:
            terms.append(f"For {' or '.join(self.only)} only.")
        if self.not_with:
            terms.append(f"Not with {' or '.join(self.not_with)}.")
        return " ".join([self.text, *terms])


def _upgrade(
    name: str,
    text: str,
    prices: tuple[int | None, int],
    *effects: Effect,
    basis: Basis = STATED,
    clauses: Sequence[Clause] = (),
    only: Sequence[Kind] = (),
    not_with: Sequence[str] = (),
    levels: int = 0,
    icon: str = "",
) -> Upgrade:
    return Upgrade(
        name,
        text=text,
        basis=basis,
        clauses=clauses,
        effects=effects,
        rated=bool(levels),
        icon=icon,
        prices=prices,
        only=tuple(only),
        not_with=tuple(not_with),
        levels=levels,
    )


_RANK_AND_FILE = supplied("A unit with a leader goes by its rank and file.")
_ON_FOOT = interpreted("A leader or Solo on foot counts as infantry.")
_MONSTROUS = interpreted("Its price is added to a profile's. No model is both a Brute and a Behemoth.")
_THAT_HIT = interpreted("Only the save against that hit is at -1.")
_NO_FEAR = (always.grant(v.CHARGES_WITHOUT_A_TEST), always.grant(v.IGNORES_LOSSES))


def _monstrous(wounds: int, move: int, dice: int, save: int, base: int) -> tuple[Effect, ...]:
    return (
        always.replace(v.WOUNDS, wounds),
        always.replace(v.OWN_MOVE, inches(move)),
        always.replace(v.BASE_SIZE, base),
        when(v.in_combat).replace(v.RANDOM_DICE, dice),
        when(v.in_combat, v.charged).replace(v.RANDOM_DICE, 2 * dice),
        when(v.attacking).add(v.TO_SAVE, save),
        when(v.attacking).grant(v.NO_SHIELDS),
        always.grant(v.TERRIFIES),
    )


AGILE = _upgrade(
    "Agile",
    "+2 Movement. Rough ground and obstacles neither slow it nor hinder it in Combat.",
    (2, 5),
    always.add(v.MOVE, inches(2)),
    always.grant(v.SURE_FOOTED),
    always.cancel(v.TO_HIT, v.ROUGH),
    clauses=[supplied("A unit with a leader is slowed unless both have it.")],
)
AMBUSH = _upgrade(
    "Ambush",
    "It can stay off the table and come on from turn 2, by a die: on 2 to 5 at an edge 12 in from the enemy; on a 1 "
    "the enemy picks that spot; on a 6 anywhere 8 in from the enemy. That turn it cannot Move, but can Charge, or "
    "shoot as if it had moved.",
    (1, 3),
    always.grant(v.AMBUSHES),
    clauses=[
        interpreted("It is at an edge if one model is within 1 in of it."),
        supplied("It comes on as its side's Move phase begins, and needs no test to activate. With no room, it waits."),
        _RANK_AND_FILE,
    ],
)
ASSASSIN = _upgrade(
    "Assassin",
    "In Combat, each natural 6 is D3 hits.",
    (None, 5),
    when(v.in_combat).grant(v.D3_HITS_ON_SIX),
    clauses=[interpreted("They take the place of its one hit.")],
)
BEHEMOTH = _upgrade(
    "Behemoth",
    "8 Wounds and Movement 10. It rolls D6 Combat dice, or 2D6 on a charge. Its attacks are saved at -2 with no "
    "shield. It is Fearless and Terrifying.",
    (None, 100),
    *_monstrous(wounds=8, move=10, dice=6, save=-2, base=3),
    *_NO_FEAR,
    not_with=["Brute"],
    clauses=[_MONSTROUS, supplied("Its base is 3 in across.")],
    icon="beast",
)
BREATHE_FIRE = _upgrade(
    "Breathe Fire",
    "A ranged attack in the Move, Shoot or Charge phase: 3D6 hits on a unit within 8 in, saved at -1.",
    (10, 40),
    always.replace(v.BREATHES, 8),
    clauses=[
        interpreted("It is the unit's shooting for the turn: one 3D6 for all its models, with no roll to hit."),
        supplied("A leader who has it adds a 3D6 of his own."),
    ],
)
BRUTAL = _upgrade(
    "Brutal",
    "+1 in Combat on the turn of a charge.",
    (2, 5),
    when(v.in_combat, v.charged).add(v.TO_HIT, +1),
    clauses=[_ON_FOOT],
    only=["infantry", "leader", "solo"],
    not_with=["Brute", "Behemoth"],
)
BRUTE = _upgrade(
    "Brute",
    "5 Wounds and Movement 8. It rolls D3 Combat dice, or D6 on a charge. Its attacks are saved at -1 with no "
    "shield. It is Terrifying.",
    (None, 80),
    *_monstrous(wounds=5, move=8, dice=3, save=-1, base=2),
    clauses=[_MONSTROUS, supplied("Its base is 2 in across.")],
    icon="beast",
)
CAMOUFLAGE = _upgrade(
    "Camouflage",
    "Nobody can shoot at it in cover, until it moves or shoots that turn.",
    (1, 3),
    always.grant(v.HIDES),
    clauses=[_ON_FOOT, _RANK_AND_FILE],
    only=["infantry", "leader", "solo"],
)
ELITE_CAVALRY = _upgrade(
    "Elite Cavalry",
    "It saves at no penalty on a turn without a charge.",
    (2, 5),
    when(v.being_hit).cancel(v.TO_SAVE, v.HALTED),
    clauses=[interpreted("A mounted leader or Solo counts as cavalry.")],
    only=["cavalry"],
)
ELVEN_MARKSMAN = _upgrade(
    "Elven Marksman",
    "It takes D6 shots, not one.",
    (None, 3),
    when(v.shooting).replace(v.DIE_OF_SHOTS, 6),
    only=["leader", "solo"],
)
EXECUTIONER = _upgrade(
    "Executioner",
    "In Combat, a natural 6 gives the enemy -1 to save.",
    (2, 5),
    when(v.in_combat).add(v.SAVE_AGAINST_SIX, -1),
    clauses=[_THAT_HIT],
)
FEARLESS = _upgrade(
    "Fearless",
    "It never tests to charge the Terrifying, or for being at half strength.",
    (2, 5),
    *_NO_FEAR,
    clauses=[_RANK_AND_FILE],
)
FLYING = _upgrade(
    "Flying",
    "It Moves, Runs and Charges over units and terrain, and is not slowed.",
    (2, 5),
    always.grant(v.FLIES),
    clauses=[interpreted("It needs no sight to Charge."), supplied("A unit with a leader flies only if both do.")],
    icon="wings",
)
HEAVILY_ARMOURED = _upgrade("Heavily Armoured", "+1 to save.", (2, 5), when(v.being_hit).add(v.TO_SAVE, +1))
INVULNERABLE = _upgrade(
    "Invulnerable",
    "When its armour fails, it saves again on 5+.",
    (2, 5),
    when(v.being_hit).replace(v.SECOND_SAVE, 5),
    clauses=[interpreted("Nothing modifies that roll, and it is no use against casualties that allow no save.")],
    not_with=["Wraith"],
)
LEGENDARY = _upgrade(
    "Legendary",
    "X more Wounds, and X more Combat dice.",
    (None, 10),
    always.add(v.EXTRA_WOUNDS, RATING),
    when(v.in_combat).add(v.COMBAT_DICE, RATING),
    clauses=[interpreted("The Wounds, like the dice, are one for each level.")],
    only=["leader"],
    levels=3,
)
LIGHTLY_ARMOURED = _upgrade("Lightly Armoured", "-1 to save.", (-2, -5), when(v.being_hit).add(v.TO_SAVE, -1))


def _caster(name: str, text: str, clause: str) -> Upgrade:
    others = [other for other in ("Magical", "Necromancer", "Druid") if other != name]
    text = f"It has X casting dice a turn, and knows up to X spells. {text}"
    return _upgrade(
        name,
        text,
        (None, 5),
        always.replace(v.CASTING_DICE, RATING),
        not_with=others,
        levels=6,
        icon="star",
        clauses=[interpreted(clause), supplied("No caster is of two kinds.")],
    )


MAGICAL = _caster(
    "Magical", "It may know any, but needs 6s for those of a school.", "That includes spells of both schools."
)
NECROMANCER = _caster("Necromancer", "They must be Necromancer spells.", "It may also know Dispell.")
DRUID = _caster("Druid", "They must be Druid spells.", "It may also know Dispell.")
MASTER_ARCHER = _upgrade(
    "Master Archer",
    "Each missed shot is rolled again, once.",
    (2, 5),
    when(v.shooting).add(v.REROLLS_MISSES, 1),
    clauses=[interpreted("Its price is out of place in our copy of the table, and is taken to be Master Combatant's.")],
)
MASTER_COMBATANT = _upgrade(
    "Master Combatant",
    "Each Combat die that fails is rolled again, once.",
    (2, 5),
    when(v.in_combat).add(v.REROLLS_MISSES, 1),
)
POISONED_WEAPON = _upgrade(
    "Poisoned Weapon",
    "A natural 1 to save against its shooting or blows costs two models or Wounds.",
    (2, 5),
    when(v.attacking).grant(v.POISON),
    clauses=[interpreted("That includes its fire. A further save, if it passes, stops both.")],
)
RAPID_FIRE = _upgrade(
    "Rapid Fire",
    "Each 6 to hit earns one more shot, which earns none.",
    (2, 5),
    when(v.shooting).grant(v.EXTRA_SHOT_ON_SIX),
)
RECKLESS = _upgrade(
    "Reckless",
    "It never tests to charge the Terrifying, and charges with an extra die, dropping the lowest.",
    (1, 3),
    always.grant(v.CHARGES_WITHOUT_A_TEST),
    always.grant(v.EXTRA_CHARGE_DIE),
    clauses=[supplied("A charge rolls two dice, so it keeps the best two of three."), _RANK_AND_FILE],
)
SHARPSHOOTER = _upgrade(
    "Sharpshooter",
    "A shot's natural 6 gives the enemy -1 to save.",
    (2, 5),
    when(v.shooting).add(v.SAVE_AGAINST_SIX, -1),
    clauses=[_THAT_HIT],
)
SUMMONABLE = _upgrade(
    "Summonable",
    "It can wait off the table for Raise Undead to bring it on.",
    (1, 3),
    always.grant(v.CAN_BE_RAISED),
    clauses=[_RANK_AND_FILE],
)
TERRIFYING = _upgrade(
    "Terrifying",
    "An enemy that wants to charge it must first pass a Morale Test.",
    (2, 5),
    always.grant(v.TERRIFIES),
    clauses=[
        supplied("An enemy also tests if it can reach its target only by ending within 1 in of this unit."),
        supplied("A unit with a leader is Terrifying if either is."),
    ],
)

UNDEAD = _upgrade(
    "Undead",
    "Our stand-in for a rule that the source names but has lost: Summonable and Fearless.",
    (3, 8),
    always.grant(v.CAN_BE_RAISED),
    *_NO_FEAR,
    basis=SUPPLIED,
)
WRAITH = _upgrade(
    "Wraith",
    "Our stand-in for a rule that the source names but has lost: it saves on 4+, with no modifiers, in place of "
    "armour.",
    (4, 10),
    when(v.being_hit).replace(v.FIXED_SAVE, 4),
    basis=SUPPLIED,
)
