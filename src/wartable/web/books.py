"""The army books that a player has given, kept as the text of their files."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from wartable.armies.books import in_order, listings, open_book
from wartable.armies.moving import is_version_of
from wartable.engine.army import BookTitle
from wartable.engine.books import ArmyBook
from wartable.engine.words import counted
from wartable.errors import ArmyError
from wartable.files.sources import opened
from wartable.web.database import NotHereError
from wartable.web.library import File, Item, Section


class KeptBook(NamedTuple):
    """Its `name` is the library's, which the player may change; its `title` is the book's own."""

    id: str
    name: str
    summary: str
    title: BookTitle


class Books(Section):
    """A book's details hold its title. Each version is a book of its own, so that older lists still open."""

    kind = "book"

    def link(self, item: Item) -> str:
        return f"/books?rules={item.rules}&book={item.id}"

    def file(self, item: Item) -> File:
        return File(f"{item.name}.json", self.library.content(item.id).encode(), "application/json")

    def keep(self, rules: str, content: bytes, origin: str) -> KeptBook:
        """A file that is given twice is kept once. One whose units cannot be played is refused."""
        book = open_book(rules, content, origin)
        try:
            listings(book)
        except ArmyError as error:
            raise ArmyError(f"{origin}: {error}") from None
        text = opened(content).text
        title = book.title
        item = self.library.add(
            "book",
            book.rules,
            str(title),
            text,
            summary=counted(len(book.units), "unit"),
            details={"id": title.id, "name": title.name, "version": title.version},
            item_id="book-" + hashlib.sha256(text.encode()).hexdigest()[:16],
        )
        self.library.restore(item.id)
        return _kept(self.library.change(item.id))  # Of two files with one title, the one given last is used.

    def all(self, rules: str | None) -> list[KeptBook]:
        """By name, and the latest version first."""
        books = map(_kept, self.library.find("book", rules))
        latest_first = sorted(books, key=lambda book: in_order(book.title.version), reverse=True)
        return sorted(latest_first, key=lambda book: book.title.name.casefold())

    def content(self, book_id: str) -> str:
        return self.library.content(self.library.present(book_id, self.kind).id)

    def open(self, book_id: str) -> ArmyBook:
        item = self.library.item(book_id, "book")
        return open_book(item.rules, self.content(book_id), item.name)

    def titled(self, rules: str, title: BookTitle) -> ArmyBook:
        for book in self.all(rules):
            if book.title == title:
                return self.open(book.id)
        raise NotHereError(f"The army book {title} is not in the library. Add it again, or restore it there.")

    def closest_to(self, rules: str, titles: Iterable[BookTitle]) -> list[ArmyBook]:
        """For each title, that very version, or else the latest. One that has none is left out."""
        kept = self.all(rules)
        found = []
        for title in titles:
            versions = [book for book in kept if is_version_of(title, book.title)]
            found += sorted(versions, key=lambda book: book.title != title)[:1]
        return [self.open(book.id) for book in found]

    def named_in(self, content: bytes | str, rules: str | None) -> dict[str, str]:
        """The texts of the books whose ids another tool's list gives, so that it can be read with them."""
        kept = self.all(rules)
        try:
            source = opened(content) if kept else None
        except ArmyError:
            return {}
        if source is None or source.tree is None:
            return {}
        return {book.id: self.content(book.id) for book in kept if f'"{book.title.id}"' in source.text}


def _kept(item: Item) -> KeptBook:
    return KeptBook(item.id, item.name, item.summary, BookTitle(**item.details))
