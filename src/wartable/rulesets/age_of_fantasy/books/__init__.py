"""Building lists from Army Forge's army books."""

from wartable.engine.books import Bookkeeping
from wartable.rulesets.age_of_fantasy import army_list
from wartable.rulesets.age_of_fantasy.books.book import army_of, open_book, role
from wartable.rulesets.age_of_fantasy.books.text import as_text
from wartable.rulesets.age_of_fantasy.importers.army_forge_json import BOOK_ADDRESS

BOOKKEEPING = Bookkeeping(
    advice="One Page Rules publishes the army books in Army Forge, at army-forge.onepagerules.com.",
    address=BOOK_ADDRESS,
    open=open_book,
    army=army_of,
    role=role,
    allowances=army_list.allowances,
    hosts=army_list.hosts,
    as_text=as_text,
)
