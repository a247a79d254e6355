"""Spells in a book's words, and tiny battles in which red's first unit knows one."""

from msgspec.structs import replace

from tests.rulesets.age_of_fantasy import arena
from wartable.packs import rules_under
from wartable.rulesets.age_of_fantasy import marks
from wartable.rulesets.age_of_fantasy.importers import book_spells
from wartable.rulesets.age_of_fantasy.importers.records import Book, BookSpell

ONCE = "once (next time the effect would apply)."
ENEMY = 'Pick one enemy unit within 15", which'
FRIEND = 'Pick one friendly unit within 15", which'


def reading(effect, edition="3.5", cost=1):
    """The spell, or why it is left out."""
    book = Book(spells=(BookSpell(name="Hex", threshold=cost, effect=effect),))
    spells, unread = book_spells.read(rules_under("age-of-fantasy", [], edition), book)
    return spells[0] if spells else unread["Hex"]


def knowing(spell, red, blue, edition="3.5", points=3, **particulars):
    """`spell` may be in words. Red's first figure has some spell points."""
    state = arena.table(red, blue, options={"edition": edition}, **particulars)
    spell = reading(spell, edition) if isinstance(spell, str) else spell
    assert not isinstance(spell, str), spell
    state.setup.armies["red"] = replace(state.setup.armies["red"], spells=(spell,))
    marks.SPELL_POINTS.set(state, 0, to=points)
    return state
