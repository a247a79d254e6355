"""Answers a question about odds with no table: fresh units, all in range and sight."""

from wartable.engine.army import Entry
from wartable.engine.odds import Forecast, Query
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError, suggestion
from wartable.geometry.lengths import inches, over, within
from wartable.rulesets.merlin_rouge import attacks, lists
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.profiles import Company, Host
from wartable.rulesets.merlin_rouge.spells import casting
from wartable.rulesets.merlin_rouge.spells.spell import RANGE
from wartable.rulesets.merlin_rouge.troops import Troop, kit_of, troop_of


def odds(ruleset: RuleSet, query: Query) -> Forecast:
    attacker, target = (_troop(ruleset, entry, query.with_hero) for entry in (query.attacker, query.target))
    ranged = attacker.any_has(v.BREATHES) or any(kit.profile.missile for kit, _ in attacker.groups)
    kind = query.attack or ("cast" if query.spell else "shoot" if ranged else "strike")
    if kind == "cast":
        return _cast(ruleset, query, attacker, target)
    dice = _volleys(query, attacker, target) if kind == "shoot" else _blows(query, attacker, target)
    return attacks.forecast(query.attacker.profile.name, query.target.profile.name, kind, target, dice)


def _troop(ruleset: RuleSet, entry: Entry, with_leader: bool) -> Troop:
    host, profile = entry.army, entry.profile
    assert isinstance(host, Host)
    assert isinstance(profile, Company)
    led = ([host.units[i] for i in members] for members in lists.groups(host) if with_leader)
    members = next((members for members in led if members[-1] == profile), [profile])
    kits = [kit_of(ruleset, member) for member in members for _ in range(member.models)]
    return troop_of(kits, [kit.wounds for kit in kits])


def _volleys(query: Query, attacker: Troop, target: Troop) -> list[Attack]:
    """A unit that has fire breathes it if it is near enough."""
    if any(within(query.distance, inches(reach)) for kit, _ in attacker.groups if (reach := kit.ask(v.BREATHES).value)):
        return [attacks.breath(attacker, target.body)]
    found = []
    for kit, count in attacker.groups:
        weapon = kit.profile.missile
        if weapon and within(query.distance, inches(weapon.range)) and not (query.moved and weapon.must_stand):
            far = over(query.distance, inches(weapon.range) / 2)
            situation = v.Situation("shooting", moved=query.moved, long_range=far, target_in_cover=query.cover)
            found.append(attacks.volley(kit, count, target.body, situation, attacks.sixes_taint_all(query.options)))
    return found


def _blows(query: Query, attacker: Troop, target: Troop) -> list[Attack]:
    halted, taint = target.body.profile.troop.kind == "cavalry", attacks.sixes_taint_all(query.options)
    return [
        attacks.blows(kit, count, target.body, situation, taint)
        for kit, count in attacker.groups
        for situation in [
            v.Situation(
                "combat", query.charging, cavalry=kit.profile.troop.kind == "cavalry", target_is_halted_cavalry=halted
            )
        ]
    ]


def _cast(ruleset: RuleSet, query: Query, attacker: Troop, target: Troop) -> Forecast:
    caster, name = attacker.groups[0][0], query.attacker.profile.name
    known = {spell.casefold(): spell for spell in caster.profile.spells}
    dice = caster.ask(v.CASTING_DICE).value
    if not dice or not known:
        raise SetupError(f"{name} knows no spells, so it cannot cast.")
    wanted = known.get(query.spell.casefold()) if query.spell else caster.profile.spells[0]
    if wanted is None:
        raise SetupError(f"{name} knows no spell called {query.spell}: {suggestion(query.spell or '', known.values())}")
    if over(query.distance, RANGE):
        raise SetupError(f"{name} cannot cast that far: spells reach 16 inches.")
    return casting.forecast(
        caster, casting.spell_named(ruleset, wanted), dice, query.options, query.target.profile.name, target
    )
