"""Odds that were asked on the page, kept whole, so that a link to them needs no work and no pack."""

import hashlib
import secrets
import zlib
from typing import Any

import msgspec
from msgspec import Struct

from wartable.analysis.surveys import Question
from wartable.analysis.terms import ResultTerms
from wartable.web.army_source import ArmySource
from wartable.web.database import Database, NotHereError
from wartable.web.plans import FrozenArmy


class Answered(Struct):
    """`results` are as `wartable odds --json` gives them, and `refusals` say why any pair is missing.

    `link` is the key of the page at /odds/KEY, if one was asked for.
    """

    results: list[dict[str, Any]]
    refusals: list[str]
    terms: ResultTerms
    terms_text: str
    link: str | None = None


class Asked(Struct):
    """As the page sent it, to fill its form in again."""

    attackers: ArmySource
    targets: ArmySource
    question: Question


class OddsLink(Struct):
    asked: Asked
    armies: tuple[FrozenArmy, FrozenArmy]
    answer: Answered


def keep_link(database: Database, link: OddsLink) -> str:
    """The same question and answer get the same key again. It cannot be guessed from them."""
    content = msgspec.json.encode(link)
    digest = hashlib.sha256(content).hexdigest()
    row = secrets.token_hex(12), digest, zlib.compress(content)
    with database.transaction() as connection:
        connection.execute("INSERT OR IGNORE INTO odds_links VALUES (?, ?, ?)", row)
        return str(connection.execute("SELECT key FROM odds_links WHERE digest = ?", (digest,)).fetchone()[0])


def find_link(database: Database, key: str) -> OddsLink:
    with database.transaction() as connection:
        row = connection.execute("SELECT link FROM odds_links WHERE key = ?", (key,)).fetchone()
    if row is None:
        raise NotHereError("There are no such odds here. The link may have been cut short.")
    return msgspec.json.decode(zlib.decompress(row[0]), type=OddsLink)
