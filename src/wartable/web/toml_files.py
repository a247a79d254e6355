"""What kept armies, packs and missions share: each is a TOML file that states its own name."""

import threading

from wartable.files.toml_text import renamed
from wartable.web.library import LONGEST_NAME, File, Item, Library, Section


class TomlFiles(Section):
    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self._keeping = threading.Lock()

    def file(self, item: Item) -> File:
        return File(f"{item.name}.toml", self.library.content(item.id).encode(), "application/toml")

    def rename(self, item: Item, name: str) -> Item:
        text = self._renamed(self.library.content(item.id), name)
        return self.library.change(item.id, revision=item.revision, name=name, content=text)

    def copy(self, item: Item, name: str, item_id: str | None = None) -> Item:
        name = name[-LONGEST_NAME:]  # its end tells the copy from the original
        text = self._renamed(self.library.content(item.id), name)
        details = self._details_of_a_copy(item)
        return self.library.add(
            self.kind, item.rules, name, text, summary=item.summary, details=details, item_id=item_id
        )

    def _renamed(self, text: str, name: str) -> str:
        return renamed(text, name)

    def _details_of_a_copy(self, item: Item) -> dict[str, object]:
        return item.details
