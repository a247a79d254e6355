"""The dice of Combat Rolls, shots, saves and Morale Tests. Play, the bots and the odds all get them here."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from wartable.dice.losses import Blows, solve_losses
from wartable.dice.mechanic import Die, Fold, Mechanic, Stage, Token, Tokens, Totals, at_least, needed
from wartable.dice.solver import Chances
from wartable.engine.modifiers import NOBODY, Reckoner
from wartable.engine.odds import Forecast, Working
from wartable.engine.rules import Reason
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.profiles import Weapon
from wartable.rulesets.merlin_rouge.troops import Kit, Troop

HIT, SIX, CASUALTY = "hit", "six", "casualty"
"""The tokens that every attack shares: a hit, a hit from a natural 6, and what is left after the saves."""

Stages = list[Stage | Fold]
Start = tuple[tuple[Token, int], ...]


class Attack(NamedTuple):
    name: str
    mechanic: Mechanic
    reasons: tuple[Reason, ...] = ()


class OneSixTaintsAll(Fold, frozen=True):
    """The other reading of A20."""

    def apply(self, counts: tuple[int, ...]) -> Totals:
        hits, sixes = counts
        return {SIX if sixes else HIT: hits + sixes}


class Nerve(Fold, frozen=True):
    """Two dice's pips against what is `needed` once Morale is counted."""

    needed: int

    def apply(self, counts: tuple[int, ...]) -> Totals:
        return {"passed" if counts[0] > 2 and counts[0] >= self.needed else "failed": 1}


def die_of(token: Token, makes: Token, most: int = 6) -> Die:
    """A D6, or with `most` 3 a D3, of some token."""
    return Die(token, tuple((makes,) * -(-face * most // 6) for face in range(1, 7)))


def morale_stages(models: Troop) -> Stages:
    """Two "test" tokens become one "passed" or "failed"."""
    morale, target = models.morale.value, models.body.game.morale_target
    return [
        Stage(f"2D6 + {morale} for {target}", (die_of("test", "pip"),)),
        Nerve("Morale", ("pip",), None, target - morale),
    ]


@lru_cache(maxsize=1024)
def morale_test(models: Troop) -> Mechanic:
    return Mechanic((("test", 2),), tuple(morale_stages(models)), "passed")


def sixes_taint_all(options: Mapping[str, str]) -> bool:
    return options["sixes-modify"] == "all-hits"


def _saves(ask: Reckoner, target: Kit, weapon: Weapon | None, *, taint_all: bool = False) -> Stages:
    """Armour, then Protect's second try, then Invulnerable; a poisoned 1 that gets through them all counts double."""
    troop = target.profile.troop
    stages: Stages = []
    if fixed := ask(v.FIXED_SAVE):
        needs = {HIT: fixed, SIX: fixed}
    else:
        shield = troop.shield and not (weapon and weapon.crewed) and not ask(v.NO_SHIELDS)
        need = troop.save - ask(v.TO_SAVE, shield + (weapon.save if weapon else 0))
        needs = {HIT: max(2, need), SIX: max(2, need - ask(v.SAVE_AGAINST_SIX))}
    if taint_all and needs[HIT] != needs[SIX]:
        stages.append(OneSixTaintsAll("Sixes", (HIT, SIX), None))
    again, ward, poisoned = ask(v.REROLLS_SAVES), ask(v.SECOND_SAVE), ask(v.POISON)
    plain: Tokens = ("unsaved",) if ward else (CASUALTY,)
    one: Tokens = plain if not poisoned else ("unsaved 1",) if ward else plain * 2

    def save(token: Token, need: int, fails: Tokens, natural_one: Tokens) -> Die:
        die = at_least(need, token, fails=fails)
        return Die(token, (natural_one, *die.faces[1:]), die.need if need <= 6 else "none", die.good)

    if again:
        stages.append(Stage("save", tuple(save(t, n, (f"{t} again",), (f"{t} again",)) for t, n in needs.items())))
        stages.append(Stage("save again", tuple(save(f"{t} again", n, plain, one) for t, n in needs.items())))
    else:
        stages.append(Stage("save", tuple(save(token, need, plain, one) for token, need in needs.items())))
    if ward:
        dice = (at_least(ward, "unsaved", fails=(CASUALTY,)), at_least(ward, "unsaved 1", fails=(CASUALTY,) * 2))
        stages.append(Stage("further save", dice))
    return stages


def _six(ask: Reckoner) -> Token:
    """Sixes are kept apart only where they are saved differently."""
    return SIX if ask(v.SAVE_AGAINST_SIX) else HIT


def _combat_rolls(need: int, six: Tokens, misses: int, low: int) -> Stages:
    """A die may be rolled again once for each of `misses` rules, and once more if it shows `low` or less."""
    stages: Stages = []
    waiting = {(misses, low)}
    while waiting:
        dice, later = [], set()
        for left, under in sorted(waiting):
            faces = list(at_least(need, "", passes=(HIT,), six=six).faces)
            for face in range(1, need):
                if after := (left, 0) if face <= under else (left - 1, under) if left else None:
                    faces[face - 1] = (f"die {after}",)
                    later.add(after)
            die = at_least(need, "")
            dice.append(Die(f"die {left, under}", tuple(faces), die.need, die.good))
        stages.append(Stage("again" if stages else "combat", tuple(dice)))
        waiting = later
    return stages


@lru_cache(maxsize=8192)
def blows(
    attacker: Kit,
    models: int,
    target: Kit,
    situation: v.Situation,
    taint_all: bool,
    *,
    fury: bool = True,
    one_each: bool = False,
) -> Attack:
    """A Combat Roll. Without `fury`, the unit's extra dice are rolled by other models."""
    ask = Reckoner(situation, attacker.rules, target.rules)
    need = needed(attacker.profile.troop.combat, ask(v.TO_HIT))
    misses, low, six = ask(v.REROLLS_MISSES), ask(v.REROLLS_UP_TO), _six(ask)
    die, random = f"die {misses, low}", 0 if one_each else ask(v.RANDOM_DICE)
    fixed = 1 if one_each else ask(v.COMBAT_DICE, 0 if random else attacker.profile.troop.wounds)
    extra = ask(v.FURY) if fury and not one_each else 0
    start = ((die, models * fixed), ("D3", models * (random == 3)), ("D6", models * (random // 6) + extra))
    stages: Stages = [Stage("dice", (die_of("D3", die, 3), die_of("D6", die)))]
    if ask(v.D3_HITS_ON_SIX):
        stages += [*_combat_rolls(need, ("deadly",), misses, low), Stage("D3 hits", (die_of("deadly", six, 3),))]
    else:
        stages += _combat_rolls(need, (six,), misses, low)
    stages += _saves(ask, target, None, taint_all=taint_all)
    return Attack(attacker.profile.name, Mechanic(start, tuple(stages), CASUALTY), tuple(dict.fromkeys(ask.reasons)))


def _shot_rolls(name: str, need: int, hit: Token, six: Token, *, again: bool, extra: Tokens) -> Stages:
    """The token `name` becomes hits. Past 6, a 6 must be followed by a second die."""
    stages: Stages = []
    for token, label, miss in [(name, name, (f"{name} again",) * again), (f"{name} again", "again", ())][: 1 + again]:
        on_six = (six if need <= 6 else f"{token} 6", *extra)
        stages.append(Stage(label, (at_least(min(need, 6), token, passes=(hit,), fails=miss, six=on_six),)))
        if need > 6:
            stages.append(Stage("then", (at_least(min(need - 3, 6), f"{token} 6", passes=(six,), fails=miss),)))
    return stages


@lru_cache(maxsize=8192)
def volley(attacker: Kit, models: int, target: Kit, situation: v.Situation, taint_all: bool) -> Attack:
    weapon, ask = attacker.profile.missile, Reckoner(situation, attacker.rules, target.rules)
    assert weapon is not None
    base = attacker.game.long_range_hits_on if situation.long_range else attacker.game.short_range_hits_on
    need, again, six = ask(v.SHOTS_NEED, max(2, base - ask(v.TO_HIT))), bool(ask(v.REROLLS_MISSES)), _six(ask)
    shooters = int(models >= attacker.game.cannon_crew) if weapon.crewed else models
    start = (("marksman" if ask(v.DIE_OF_SHOTS) else "shot", shooters),)
    made = ("ball", f"ball {six}") if weapon.crewed else (HIT, six)
    rapid = ("extra shot",) * ask(v.EXTRA_SHOT_ON_SIX)
    stages: Stages = [
        Stage("shots", (die_of("marksman", "shot"),)),
        *_shot_rolls("shot", need, *made, again=again, extra=rapid),
    ]
    if rapid:
        stages += _shot_rolls("extra shot", need, *made, again=again, extra=())
    if weapon.crewed:
        stages.append(Stage("D6 hits", (die_of(made[0], HIT), die_of(made[1], six))))
    stages += _saves(ask, target, weapon, taint_all=taint_all)
    return Attack(
        attacker.profile.weapon or "", Mechanic(start, tuple(stages), CASUALTY), tuple(dict.fromkeys(ask.reasons))
    )


@lru_cache(maxsize=2048)
def hits(name: str, dice: int, most: int, target: Kit, *, fire: bool = False) -> Attack:
    """So many D6, or with `most` 3 D3, of hits that are saved as usual. Fire is a ranged attack, saved at -1."""
    ask = Reckoner(v.Situation("shooting" if fire else "other"), NOBODY, target.rules)
    stages = (
        Stage(f"D{most} hits", (die_of("die", HIT, most),)),
        *_saves(ask, target, Weapon(0, 0, save=-1) if fire else None),
    )
    return Attack(name, Mechanic((("die", dice),), stages, CASUALTY), tuple(ask.reasons))


def breath(attacker: Troop, target: Kit) -> Attack:
    found = hits("fire", 3, 6, target, fire=True)
    return found._replace(reasons=(*attacker.any_has(v.BREATHES), *found.reasons))


def casualties(name: str, most: int) -> Attack:
    """A D6 or D3 of casualties, with no save."""
    return Attack(
        name, Mechanic((("die", 1),), (Stage(f"D{most} casualties", (die_of("die", CASUALTY, most),)),), CASUALTY)
    )


def losses(target: Troop, attacks: Iterable[Attack]) -> Chances:
    return solve_losses(target.track, tuple(Blows(attack.mechanic) for attack in attacks))


def working(attack: Attack) -> Working:
    stages = (stage for stage in attack.mechanic.stages if isinstance(stage, Stage))
    needs = {s.name: s.dice[0].need for s in stages if s.dice[0].need and "again" not in s.name}
    steps = ", ".join(f"{name} {need}" if need != "none" else "no save" for name, need in needs.items())
    return Working.of(f"{attack.name}: {steps}" if steps else attack.name, Blows(attack.mechanic), attack.reasons)


def forecast(attacker: str, defender: str, kind: str, target: Troop, attacks: Sequence[Attack]) -> Forecast:
    return Forecast.of(attacker, defender, kind, target.track, losses(target, attacks), map(working, attacks))
