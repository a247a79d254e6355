"""Reads BattleScribe and New Recruit rosters, and says what it had to assume."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

from msgspec.structs import replace

from wartable.engine.army import MOST_MODELS, MOST_UNITS, Special, distinct
from wartable.engine.importing import Importer, Source
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError
from wartable.rulesets.age_of_sigmar.amounts import NOTHING, in_band, spelled
from wartable.rulesets.age_of_sigmar.importers import loadouts
from wartable.rulesets.age_of_sigmar.importers.cells import damage_table, number
from wartable.rulesets.age_of_sigmar.importers.loadouts import Listed
from wartable.rulesets.age_of_sigmar.importers.rosters import Node, roster_in
from wartable.rulesets.age_of_sigmar.profiles import NAME, Role, SigmarArmy, Warscroll, Weapon

USUAL_BRAVERY = 7
_WEAPON_KINDS = ("weapon", "melee weapon", "ranged weapon", "missile weapon")
_ABILITY_KINDS = re.compile("abilit|trait|artefact|prayer|spell|leader")
_BLOCK = re.compile(r"(\d{1,4}) (?!x )\D.*")
_KEYWORDS = {"hero": "Hero", "monster": "Monster", "fly": "Fly"}
_BEARERS = {
    "Banner": re.compile(r"standard|banner|icon bearer", re.IGNORECASE),
    "Musician": re.compile(r"musician|hornblower|drummer|trumpeter|gong|piper|bell toller", re.IGNORECASE),
}
_COMMON_SPELLS = ("arcane bolt", "mystic shield")
_OUR_GAME = re.compile(r"sigmar|\baos\d?\b", re.IGNORECASE)
_OTHER_GAMES = re.compile(r"warcry|underworlds|shadespire|\bquest\b|soulbound|champions|kill team|40,?000|40k", re.I)
_LIST_WITHOUT_PROFILES = re.compile(
    r"Age of Sigmar|Warscroll Builder|BattleScribe|New ?Recruit|Exported with App Version"
    r"|^\W{0,4}(?:General.s Regiment|Allegiance:|Army Faction:|Drops: \d)",
    re.IGNORECASE | re.MULTILINE,
)


def _recognises(source: Source) -> bool:
    if roster_in(source) is not None:
        return True
    if isinstance(source.tree, dict | list) or not _LIST_WITHOUT_PROFILES.search(source.text):
        return False
    if game := _OTHER_GAMES.search(source.text[:300]):
        raise ArmyError(f"this list is for {game[0]}, which Wartable does not play.")
    raise ArmyError(
        "this export is a list to read, and has no profiles that Wartable can play with. For Age of Sigmar, "
        "make the list in New Recruit or BattleScribe, and export the roster as .ros, .rosz or .json."
    )


def _read(ruleset: RuleSet, source: Source) -> SigmarArmy:
    roster = roster_in(source)
    assert roster is not None
    game = roster.get("gameSystemName")
    if not _OUR_GAME.search(game) or _OTHER_GAMES.search(game):
        raise ArmyError(f"this roster is for {game[:80] or 'an unnamed game'}. Wartable reads those of Age of Sigmar.")
    chosen = [each for top in roster.all("force") for force in top.below("force") for each in force.all("selection")]
    fighters = [each for each in chosen if _is_a_unit(each)]
    if len(fighters) > MOST_UNITS:
        raise ArmyError(f"it has {len(fighters):,} units; the most is {MOST_UNITS}.")
    if chosen and not any(_is_a_warscroll(profile) for each in chosen for profile in _profiles(each)):
        raise ArmyError(
            f"this roster, for {game[:80]}, has no unit with a Save and Wounds or Health. It is for another game, "
            "or holds no units, or was exported without its profiles."
        )
    readers = [
        _Unit(each, name) for each, name in zip(fighters, distinct(f.name or "Unit" for f in fighters), strict=True)
    ]
    units = tuple(reader.warscroll() for reader in readers)
    others = [each for each in chosen if not any(each is fighter for fighter in fighters)]
    notices = [f"{reader.name}: {notice}" for reader in readers for notice in dict.fromkeys(reader.notices)]
    army = SigmarArmy(
        rules=NAME,
        name=roster.name or "Unnamed army",
        limit=max(0, round(roster.points("costLimit"))) or None,
        units=units,
        other_points=max(0, round(sum(map(_cost, others)))),
        notices=(*_general_notices(readers, others), *notices),
    )
    if (stated := round(roster.points())) and stated != army.points:
        return replace(army, notices=(*army.notices, f"The roster says {stated} points, but adds up to {army.points}."))
    return army


def _general_notices(readers: list["_Unit"], others: list[Node]) -> Iterator[str]:
    if any(reader.is_fourth_edition for reader in readers):
        yield (
            f"A fourth-edition roster has no Bravery and no melee ranges: every unit is given Bravery {USUAL_BRAVERY}, "
            "and every melee weapon a range of 1 in."
        )
    yield "A roster gives no bases: models have 25 mm, or 40 mm from 3 wounds and 60 mm from 6."
    if left_out := [f"{each.name} ({_cost(each):g} points)" if _cost(each) else each.name for each in others]:
        yield f"These are not units, and take no part: {', '.join(left_out[:40])}."


def _profiles(selection: Node) -> list[Node]:
    return [profile for each in selection.below() for profile in each.all("profile")]


def _is_a_warscroll(profile: Node) -> bool:
    has_its_numbers = profile.cell("save") is not None and profile.cell("wounds", "health") is not None
    return profile.kind == "unit" and has_its_numbers and profile.cell("toughness", "t") is None


def _is_a_unit(selection: Node) -> bool:
    """A list of summoned things has weapons too, but is not a unit."""
    kinds = {profile.kind for profile in _profiles(selection)}
    return "unit" in kinds or ("manifestation" not in kinds and not kinds.isdisjoint(_WEAPON_KINDS))


def _block(selection: Node) -> re.Match[str] | None:
    """Matches a block of models, such as `10 Pikemen`. An upgrade like `2 Hand Axes` is a weapon, and no block."""
    kinds = {profile.kind for profile in selection.all("profile")}
    is_free_upgrade = selection.get("type") == "upgrade" and not selection.points()
    if is_free_upgrade and "unit" not in kinds and not kinds.isdisjoint(_WEAPON_KINDS):
        return None
    return _BLOCK.fullmatch(selection.name)


def _abilities(weapon: Node) -> list[str]:
    names = (part.strip() for part in re.sub(r"[*^]", "", weapon.cell("ability") or "").split(","))
    return [name for name in names if name not in ("", NOTHING)]


def _cost(selection: Node) -> float:
    return sum(each.points() for each in selection.below())


class _Unit:
    """Reads one of a force's selections, and gathers its `notices`."""

    def __init__(self, selection: Node, name: str) -> None:
        self.selection = selection
        self.name = name
        self.notices: list[str] = []
        self.profiles = _profiles(selection)
        self.table = damage_table(self.profiles)
        bodies = [profile for profile in self.profiles if profile.kind == "unit"]
        self.body = next((body for body in bodies if body.name in selection.name), bodies[0] if bodies else Node({}))
        self.is_fourth_edition = self.body.cell("health") is not None
        self.used = set[str](_COMMON_SPELLS)
        if not bodies:
            self.notices.append("the roster has no profile for it.")
        elif others := dict.fromkeys(body.name for body in bodies if body.cells != self.body.cells):
            self.notices.append(f"every model has the profile of {self.body.name}, not that of {', '.join(others)}.")

    def warscroll(self) -> Warscroll:
        models = self._models()
        body = self.body
        keywords = {category.name.casefold() for category in self.selection.all("category")}
        weapons, guessed = loadouts.armed(self._listed(), models)
        if guessed:
            self.notices.append(f"it is taken to carry {', '.join(f'{w.count}x {w.name}' for w in weapons)}.")
        bravery = str(USUAL_BRAVERY) if self.is_fourth_edition else body.cell("bravery")
        profile = Warscroll(
            name=self.name,
            models=models,
            points=min(1_000_000, max(0, round(_cost(self.selection)))),
            move=self._value("move", body.cell("move"), "5"),
            wounds=int(in_band(self._value("wounds", body.cell("wounds", "health"), "1"), 0)),
            bravery=int(in_band(self._value("bravery", bravery, str(USUAL_BRAVERY)), 0)),
            save=self._value("save", body.cell("save"), "5"),
            weapons=tuple(weapons),
            special=tuple(self._special(keywords, models)),
            roles=tuple(role for role in get_args(Role) if role in keywords),
        )
        values = (
            profile.move,
            profile.save,
            *(v for w in weapons for v in (w.range, w.attacks, w.hit, w.wound, w.rend, w.damage)),
        )
        return replace(
            profile,
            bands=self.table.bands if any("/" in v for v in values) else (),
            unmodelled=tuple(self._unmodelled(weapons)),
        )

    def _models(self) -> int:
        below = list(self.selection.below())[1:]
        # A block named like `9 Pikemen & Captain` has one model more than its number.
        blocks = [(int(match[1]) + (" & " in each.name)) * each.count for each in below if (match := _block(each))]
        models = [each for each in below if each.get("type") == "model"]
        innermost = [each for each in models if not any(c.get("type") == "model" for c in list(each.below())[1:])]
        count = sum(blocks) or sum(each.count for each in innermost)
        if count > MOST_MODELS:
            raise ArmyError(f"{self.name} has {count:,} models; the most is {MOST_MODELS:,}.")
        if not count and (number(self.body.cell("wounds", "health")) or "9") in ("1", "2"):
            self.notices.append("the roster does not say how many models it has; it is given 1.")
        return count or 1

    def _value(self, key: str, cell: str | None, usual: str, weapon: str = "") -> str:
        """From the cell, or else from the damage table, or else the `usual` value."""
        blank = cell is not None and cell.casefold() in ("", NOTHING, "\u2013", "n/a")
        column = self.table.values(weapon, f"{weapon} {key}") if weapon else self.table.values(key, exact=True)
        for written in (number(cell), NOTHING if blank else "", column):
            with suppress(ArmyError):
                if written:
                    signed = re.sub(r"(?<![-\d])([1-9])", r"-\1", written) if key == "rend" else written
                    return spelled(key, signed, len(self.table.bands))
        what = f"the {key} of {weapon}" if weapon else key.title()
        self.notices.append(f"{what} is {f'“{cell[:30]}”' if cell else 'missing'} in the roster; it is given {usual}.")
        return usual

    def _listed(self) -> list[Listed]:
        found: dict[str, Listed] = {}
        seen = set()
        for holder, stated in self._holders(self.selection, counted=self.is_fourth_edition):
            for profile in (p for p in holder.all("profile") if p.kind in _WEAPON_KINDS):
                key = profile.name.casefold()
                if key not in seen and (weapon := self._weapon(profile)):
                    found[key] = Listed(weapon, stated, loadouts.is_natural(profile.name, profile.cell("type") or ""))
                elif key in found and (stated or found[key].stated) and holder is not self.selection:
                    found[key] = found[key]._replace(stated=min(MOST_MODELS, (found[key].stated or 1) + (stated or 1)))
                seen.add(key)
        return list(found.values())

    def _holders(self, selection: Node, *, counted: bool) -> Iterator[tuple[Node, int | None]]:
        """Each selection, with the number of its weapons if the roster means one. A 1 counts only under a model."""
        is_block = selection is self.selection or _block(selection)
        is_stated = not is_block and (counted or selection.count > 1)
        yield selection, min(MOST_MODELS, selection.count) if is_stated else None
        for child in selection.all("selection"):
            yield from self._holders(child, counted=counted or (not is_block and selection.get("type") == "model"))

    def _weapon(self, profile: Node) -> Weapon | None:
        name = profile.name or "Weapon"
        reach = profile.cell("range", "rng")
        cells = {"hit": profile.cell("to hit", "hit"), "wound": profile.cell("to wound", "wnd")}
        if not any(map(number, cells.values())):
            self.notices.append(f"{name} has rules of its own in place of numbers, and is left out.")
            return None
        missile = "missile" in (profile.cell("type") or profile.kind).casefold() or profile.kind == "ranged weapon"
        limits = re.fullmatch(r"(\d{1,3})\W{0,3}[-\u2013] ?(\d{1,3})\W*", reach or "")
        reach = "1" if reach is None and not missile else limits[2] if limits else reach
        return Weapon(
            name=name,
            missile=missile,
            range=self._value("range", reach, "12" if missile else "1", name),
            min_range=int(limits[1]) if limits else 0,
            attacks=self._value("attacks", profile.cell("attacks", "atk"), "1", name),
            hit=self._value("hit", cells["hit"], "4", name),
            wound=self._value("wound", cells["wound"], "4", name),
            rend=self._value("rend", profile.cell("rend", "rnd"), "0", name),
            damage=self._value("damage", profile.cell("damage", "dmg"), "1", name),
            special=tuple(Special(ability) for ability in _abilities(profile)),
        )

    def _special(self, keywords: set[str], models: int) -> Iterator[Special]:
        names = {profile.name.casefold() for profile in self.profiles}
        children = [each.name for each in self.selection.below()][1:]
        yield from (Special(rule) for word, rule in _KEYWORDS.items() if word in keywords or word in names)
        self.used.add("fly")
        if any(name.casefold().startswith("general") for name in children):
            yield Special("General")
        levels = [int(m[1]) for word in keywords if (m := re.fullmatch(r"wizard \((\d)\)", word))]
        levels += [int(m[1]) for p in self.profiles if (m := re.match(r"(\d)", p.cell("cast/unbind") or ""))]
        if casts := max(levels, default=int("wizard" in keywords)):
            yield Special("Wizard", casts)
        if wards := [int(m[1]) for word in keywords if (m := re.fullmatch(r"ward \(([2-6])\+\)", word))]:
            self.used.add("ward save")
            yield Special("Ward", min(wards))
        for rule, pattern in _BEARERS.items():
            if models > 1 and (bearer := next(filter(pattern.search, children), None)):
                self.used.add(bearer.casefold())
                self.notices.append(f"its {bearer} is played as a {rule}.")
                yield Special(rule)

    def _unmodelled(self, weapons: list[Weapon]) -> list[str]:
        """The abilities of its `weapons` stay on them, for a house rule to reach."""
        names = [profile.name for profile in self.profiles if _ABILITY_KINDS.search(profile.kind)]
        names += [name for profile in self.profiles if profile.kind in _WEAPON_KINDS for name in _abilities(profile)]
        placed = self.used | {special.name.casefold() for weapon in weapons for special in weapon.special}
        return [name for name in dict.fromkeys(names) if name.casefold() not in placed and name not in ("", NOTHING)]


BATTLESCRIBE = Importer("a BattleScribe or New Recruit roster", _recognises, _read)
