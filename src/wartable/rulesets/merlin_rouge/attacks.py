"""The dice of Combat Rolls, shots and saves. Play, the bots and the odds all get them here."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from wartable.dice.losses import Blows
from wartable.dice.mechanic import Die, Fold, Mechanic, Stage, Token, Tokens, Totals, at_least, needed, total
from wartable.engine.modifiers import NOBODY, Bearer, Reckoner, reckon
from wartable.engine.odds import Working
from wartable.engine.rules import Hook, Reason
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.profiles import Weapon
from wartable.rulesets.merlin_rouge.rules.special import MASTER_COMBATANT
from wartable.rulesets.merlin_rouge.units import Kit, Troop
from wartable.toolkit.reasons import not_applied

HIT = "hit"
SIX = "six"
"""A hit from a natural 6."""
CASUALTY = "casualty"
"""What is left after the saves."""

D3 = total("D3", divided_by=2)

Stages = list[Stage | Fold]
Start = tuple[tuple[Token, int], ...]


_TO_HIT_HOOKS = (v.TO_HIT, v.SHOTS_NEED, v.DIE_OF_SHOTS, v.EXTRA_SHOT_ON_SIX, v.REROLLS_MISSES, v.SAVE_AGAINST_SIX)
_SAVE_HOOKS = (v.TO_SAVE, v.FIXED_SAVE, v.REROLLS_SAVES, v.SECOND_SAVE)
_FIRE = Weapon(0, 0, save=-1)


class Attack(NamedTuple):
    """The `mechanic` ends with the `saves` of the rank and file. Where their leader's differ, his is `on_leader`."""

    name: str
    mechanic: Mechanic
    reasons: tuple[Reason, ...] = ()
    saves: tuple[Stage, ...] = ()
    on_leader: "Attack | None" = None

    def noting(self, reasons: tuple[Reason, ...]) -> "Attack":
        return self._replace(reasons=(*self.reasons, *reasons)) if reasons else self

    @property
    def leaders_reasons(self) -> tuple[Reason, ...]:
        """The rules that bear only on the leader's saves."""
        own = self.on_leader.reasons if self.on_leader else ()
        return tuple(replace(each, effect=f"{each.effect}, for the leader") for each in own if each not in self.reasons)

    def blows_on(self, target: object) -> Blows:
        """Its dice against the rank and file."""
        return Blows(self.mechanic)

    def working(self) -> Working:
        stages = self.mechanic.stages
        text = f"{self.name}: {_needs(stages) or stages[-1].name}"
        if self.on_leader:
            text += f"; hits that reach the leader: {_needs(self.on_leader.saves)}"
        return Working.of(text, Blows(self.mechanic), self.reasons + self.leaders_reasons)


def _needs(stages: Iterable[Stage | Fold]) -> str:
    needs = {s.name: s.dice[0].need for s in stages if isinstance(s, Stage) and "again" not in s.name}
    return ", ".join(f"{name} on {need}" if need != "none" else "no save" for name, need in needs.items() if need)


def _against(target: Troop, attack_on: Callable[[Kit], Attack]) -> Attack:
    """An attack on a unit's rank and file, with the attack on its leader if his saves differ."""
    found = attack_on(target.body)
    on_leader = attack_on(target.head)
    return found if on_leader.saves == found.saves else found._replace(on_leader=on_leader)


class OneSixTaintsAll(Fold, frozen=True):
    """The other reading of A20: after one natural 6, every hit is saved as if it came from a 6."""

    def apply(self, counts: tuple[int, ...]) -> Totals:
        hits, sixes = counts
        return {SIX if sixes else HIT: hits + sixes}


def die_of(token: Token, makes: Token, most: int = 6) -> Die:
    """A D6, or with `most` 3 a D3, of some token."""
    return Die(token, tuple((makes,) * ceil(face * most / 6) for face in range(1, 7)))


def sixes_taint_all(options: Mapping[str, str]) -> bool:
    return options["sixes-modify"] == "all-hits"


def _saved(
    name: str,
    start: Start,
    to_hit: Stages,
    ask: Reckoner,
    target: Kit,
    weapon: Weapon | None = None,
    *,
    against_six: int = 0,
    taint_all: bool = False,
) -> Attack:
    """Completes an attack with its target's saves."""
    taint = [OneSixTaintsAll("Sixes", (HIT, SIX), None)] if taint_all and against_six else []
    saves = _saves(ask, target, weapon, against_six)
    return Attack(name, Mechanic(start, (*to_hit, *taint, *saves), CASUALTY), tuple(dict.fromkeys(ask.reasons)), saves)


def _save_needs(ask: Reckoner, target: Kit, weapon: Weapon | None, against_six: int) -> dict[Token, int]:
    """What a save needs against a plain hit, and against one from a 6."""
    if fixed := ask(v.FIXED_SAVE):
        ask(v.TO_SAVE)
        ignored = [each.reason for each in ask.at_work if each.effect.hook in (v.TO_SAVE, v.SAVE_AGAINST_SIX)]
        ask.reasons = [reason for reason in ask.reasons if reason not in ignored]
        ask.reasons += not_applied(ignored, "nothing modifies this save")
        return {HIT: fixed, SIX: fixed}
    troop = target.profile.troop
    shield = troop.shield and not (weapon and weapon.crewed) and not ask(v.NO_SHIELDS)
    need = troop.save - ask(v.TO_SAVE, shield + (weapon.save if weapon else 0))
    return {HIT: max(2, need), SIX: max(2, need - against_six)}


def _save_die(token: Token, need: int, fails: Tokens, natural_one: Tokens) -> Die:
    die = at_least(need, token, fails=fails)
    return Die(token, (natural_one, *die.faces[1:]), die.need if need <= 6 else "none", die.good)


def _saves(ask: Reckoner, target: Kit, weapon: Weapon | None, against_six: int) -> tuple[Stage, ...]:
    """Armour, then Protect's second try, then Invulnerable; a poisoned 1 that gets through them all counts double."""
    needs = _save_needs(ask, target, weapon, against_six)
    again = ask(v.REROLLS_SAVES)
    ward = ask(v.SECOND_SAVE)
    fails: Tokens = ("unsaved",) if ward else (CASUALTY,)
    natural_one = fails
    if ask(v.POISON):
        natural_one = ("unsaved 1",) if ward else (CASUALTY, CASUALTY)

    stages = []
    if again:
        first = (_save_die(hit, need, (f"{hit} again",), (f"{hit} again",)) for hit, need in needs.items())
        stages.append(Stage("save", tuple(first), defends=True))
        needs = {f"{hit} again": need for hit, need in needs.items()}
    last = (_save_die(hit, need, fails, natural_one) for hit, need in needs.items())
    stages.append(Stage("save again" if again else "save", tuple(last), defends=True))
    if ward:
        dice = (at_least(ward, "unsaved", fails=(CASUALTY,)), at_least(ward, "unsaved 1", fails=(CASUALTY, CASUALTY)))
        stages.append(Stage("further save", dice, defends=True))
    return tuple(stages)


def _combat_rolls(need: int, six: Tokens, misses: int, low: int) -> Stages:
    """A die may be rolled again once for each of `misses` rules, and once more if it shows `low` or less."""
    stages: Stages = []
    waiting = {(misses, low)}
    while waiting:
        dice = []
        later = set()
        for left, under in sorted(waiting):
            faces = list(at_least(need, "", passes=(HIT,), six=six).faces)
            for face in range(1, need):
                if face <= under or left:
                    after = (left, 0) if face <= under else (left - 1, under)
                    faces[face - 1] = (f"die {after}",)
                    later.add(after)
            die = at_least(need, "")
            dice.append(Die(f"die {left, under}", tuple(faces), die.need, die.good))
        stages.append(Stage("try again" if stages else "hit", tuple(dice)))
        waiting = later
    return stages


class CombatSituation(NamedTuple):
    """The circumstances of a Combat Roll. `taint_all` is the option by which one 6 makes every hit harder to save."""

    taint_all: bool
    charged: bool = False
    target_charged: bool = False
    in_rough: bool = False


@lru_cache(maxsize=8192)
def blows(attacker: Kit, models: int, target: Troop, combat: CombatSituation, *, fury: bool) -> Attack:
    """A Combat Roll. Without `fury`, the unit's extra dice are rolled by other models."""
    return _against(target, lambda victim: _blows(attacker, models, victim, combat, fury))


@lru_cache(maxsize=8192)
def _blows(attacker: Kit, models: int, target: Kit, combat: CombatSituation, fury: bool) -> Attack:
    situation = v.Situation(
        "combat",
        charged=combat.charged,
        cavalry=attacker.profile.troop.is_cavalry,
        in_rough=combat.in_rough,
        target_is_halted_cavalry=target.profile.troop.is_cavalry and not combat.target_charged,
    )
    ask = Reckoner(situation, attacker.rules, target.rules)
    need = needed(attacker.profile.troop.combat, ask(v.TO_HIT))
    misses = ask(v.REROLLS_MISSES)
    if MASTER_COMBATANT in attacker.rules:
        low = 0
        enraged = reckon(v.REROLLS_UP_TO, 0, situation, attacker.rules, target.rules).reasons
        ask.reasons += not_applied(enraged, "a Master Combatant's re-roll is final")
    else:
        low = ask(v.REROLLS_UP_TO)
    against_six = ask(v.SAVE_AGAINST_SIX)
    six = SIX if against_six else HIT
    die = f"die {misses, low}"
    random = ask(v.RANDOM_DICE)
    fixed = max(0, ask(v.COMBAT_DICE, 0 if random else attacker.profile.troop.wounds))
    extra = ask(v.FURY) if fury else 0
    # `random` is the most dice that a model can roll: 3 stands for D3, 6 for D6 and 12 for 2D6.
    start = ((die, models * fixed), ("D3", models if random == 3 else 0), ("D6", models * (random // 6) + extra))
    stages: Stages = [Stage("D3 Combat dice", (die_of("D3", die, 3),)), Stage("D6 Combat dice", (die_of("D6", die),))]
    if ask(v.D3_HITS_ON_SIX):
        stages += [*_combat_rolls(need, ("deadly",), misses, low), Stage("D3 hits", (die_of("deadly", six, 3),))]
    else:
        stages += _combat_rolls(need, (six,), misses, low)
    return _saved(
        attacker.profile.name, start, stages, ask, target, against_six=against_six, taint_all=combat.taint_all
    )


def _shot_rolls(name: str, need: int, hit: Token, six: Token, *, again: bool, extra: Tokens) -> Stages:
    """The token `name` becomes hits. Past 6, a 6 must be followed by a second die."""
    stages: Stages = []
    first = "hit" if name == "shot" else f"{name} hits"
    second = f"{name} again"
    rolls: list[tuple[Token, str, Tokens]] = (
        [(name, first, (second,)), (second, "try again", ())] if again else [(name, first, ())]
    )
    for token, label, miss in rolls:
        on_six = (six if need <= 6 else f"{token} 6", *extra)
        stages.append(Stage(label, (at_least(min(need, 6), token, passes=(hit,), fails=miss, six=on_six),)))
        if need > 6:
            stages.append(
                Stage("after a 6, hit", (at_least(min(need - 3, 6), f"{token} 6", passes=(six,), fails=miss),))
            )
    return stages


def volley(attacker: Kit, models: int, target: Troop, situation: v.Situation, taint_all: bool) -> Attack:
    return _against(target, lambda victim: _volley(attacker, models, victim, situation, taint_all))


@lru_cache(maxsize=8192)
def _volley(attacker: Kit, models: int, target: Kit, situation: v.Situation, taint_all: bool) -> Attack:
    weapon = attacker.profile.missile
    ask = Reckoner(situation, attacker.rules, target.rules)
    assert weapon is not None
    base = attacker.game.long_range_hits_on if situation.long_range else attacker.game.short_range_hits_on
    need = ask(v.SHOTS_NEED, max(2, base - ask(v.TO_HIT)))
    again = bool(ask(v.REROLLS_MISSES))
    against_six = ask(v.SAVE_AGAINST_SIX)
    six = SIX if against_six else HIT
    shooters = 1 if weapon.crewed else models
    start = (("marksman" if ask(v.DIE_OF_SHOTS) else "shot", shooters),)
    made = ("ball", f"ball {six}") if weapon.crewed else (HIT, six)
    rapid = ("extra shot",) if ask(v.EXTRA_SHOT_ON_SIX) else ()
    stages: Stages = [
        Stage("D6 shots", (die_of("marksman", "shot"),)),
        *_shot_rolls("shot", need, *made, again=again, extra=rapid),
    ]
    if rapid:
        stages += _shot_rolls("extra shot", need, *made, again=again, extra=())
    if weapon.crewed:
        stages.append(Stage("D6 hits", (die_of(made[0], HIT), die_of(made[1], six))))
    name = attacker.profile.weapon or ""
    return _saved(name, start, stages, ask, target, weapon, against_six=against_six, taint_all=taint_all)


def hits(name: str, dice: int, most: int, target: Troop) -> Attack:
    """So many D6, or with `most` 3 D3, of hits that are saved as usual."""
    return _against(target, lambda victim: _hits(name, dice, most, victim))


@lru_cache(maxsize=2048)
def _hits(name: str, dice: int, most: int, target: Kit) -> Attack:
    stages: Stages = [Stage(f"D{most} hits", (die_of("die", HIT, most),))]
    return _saved(name, (("die", dice),), stages, Reckoner(v.AT_REST, NOBODY, target.rules), target)


def breaths(attacker: Troop, target: Troop, *, stormy: bool = False) -> list[Attack]:
    """A leader and his unit each breathe, if each has the rule."""
    breathers = [kit for kit, _ in attacker.groups if kit.ask(v.BREATHES).value]
    return [_against(target, partial(_breath, kit, stormy=stormy)) for kit in breathers]


@lru_cache(maxsize=2048)
def _breath(attacker: Kit, target: Kit, *, stormy: bool) -> Attack:
    """A ranged attack, with no roll to hit."""
    situation = v.Situation("shooting", stormy=stormy)
    ask = Reckoner(situation, attacker.rules, target.rules)
    ask(v.BREATHES)
    found = _saved("fire", (("die", 3),), [Stage("D6 hits", (die_of("die", HIT),))], ask, target, _FIRE)
    aiming = _bearing_on(_TO_HIT_HOOKS, situation, attacker.rules, target.rules)
    return found.noting(not_applied(aiming, "needs a roll to hit"))


def _bearing_on(hooks: tuple[Hook, ...], situation: v.Situation, actor: Bearer, defender: Bearer) -> list[Reason]:
    return [reason for hook in hooks for reason in reckon(hook, 0, situation, actor, defender).reasons]


@lru_cache(maxsize=2048)
def no_saves(target: Troop) -> tuple[Reason, ...]:
    """Why a unit's protection is no help against an attack that allows no save."""
    bearing = [each for kit, _ in target.groups for each in _bearing_on(_SAVE_HOOKS, v.AT_REST, NOBODY, kit.rules)]
    return not_applied(bearing, "no save is allowed")


def casualties(name: str, most: int, target: Troop) -> Attack:
    """A D6 or D3 of casualties, with no save."""
    stage = Stage(f"D{most} casualties", (die_of("die", CASUALTY, most),))
    return Attack(name, Mechanic((("die", 1),), (stage,), CASUALTY), no_saves(target))
