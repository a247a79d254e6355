"""Tells the stored battles that are still being played from those that are over, without opening any."""

from wartable.web.library import Item, Library

# A battle is over when its agenda is empty. The agenda is in its head, or else in the save that it arrived as.
_STEPS_LEFT = """
    SELECT CASE WHEN json_valid(document) THEN json_array_length(document, path) END
    FROM (SELECT CAST(coalesce(head, save) AS TEXT) AS document,
                 CASE WHEN head IS NULL THEN '$.agenda' ELSE '$[1].agenda' END AS path
          FROM heads JOIN first_saves USING (battle) WHERE battle = ?)"""


def is_under_way(library: Library, battle: Item) -> bool:
    """A damaged battle is not."""
    with library.database.transaction() as connection:
        row = connection.execute(_STEPS_LEFT, (battle.id,)).fetchone()
    return bool(row and row[0])
