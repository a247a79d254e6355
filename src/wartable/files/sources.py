"""Opens a file as far as its container goes: a zip, JSON or XML. Nothing in one is fetched, expanded or run."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable
from typing import Any
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from wartable.engine.importing import Source
from wartable.errors import ArmyError
from wartable.files.decoding import LARGEST_FILE, decode, tidy

DEEPEST = 100
MOST_NODES = 500_000
_FENCED = re.compile(r"[^{<]{0,300}?^```[^\n]*\n(\s*[{<].*?)\n```", re.DOTALL | re.MULTILINE)
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\[])')
_XML = re.compile(r"\s*<(?:\?xml|!|(?:\w+:)?(?:roster|catalogue|gameSystem|html)\b)", re.IGNORECASE)


def opened(content: bytes | str) -> Source:
    if isinstance(content, bytes):
        content = decode(_unzipped(content) if content.startswith(b"PK\x03\x04") else content)
    text = tidy(content)
    inner = fenced[1] if (fenced := _FENCED.match(text)) else text
    if not (_JSON.match(inner) or _XML.match(inner)):
        return Source(text)
    if sum(map(inner.count, "<{[")) > 2 * MOST_NODES:
        raise ArmyError("it has far more parts than any army list.")
    return Source(text, _json(inner) if _JSON.match(inner) else _xml(inner))


def _unzipped(data: bytes) -> bytes:
    if len(data) > LARGEST_FILE:
        return data
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [m for m in archive.infolist() if not m.is_dir() and not m.filename.startswith("__MACOSX")]
            members = [m for m in members if m.filename.lower().endswith(".ros")] or members
            if len(members) != 1:
                raise ArmyError(f"it is a zip of {len(members)} files. Unzip it, and give the one that is the list.")
            if members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ArmyError("it is a zip of an unusual kind. Unzip it, and give the list itself.")
            with archive.open(members[0]) as file:
                inner = file.read(LARGEST_FILE + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError) as error:
        raise ArmyError(f"it is a zip that cannot be opened ({error}). Export it again.") from None
    if len(inner) > LARGEST_FILE:
        raise ArmyError("it unzips to over 20 MB, which is far more than any army list.")
    return inner


def _json(text: str) -> Any:
    try:
        tree = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise ArmyError(f"line {error.lineno}: it is not valid JSON ({error.msg}). Was it cut short?") from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise ArmyError("it holds a number far longer than any in an army list.") from None
    _check_depth(tree, lambda node: node.values() if isinstance(node, dict) else node if isinstance(node, list) else ())
    return tree


def _xml(text: str) -> Any:
    try:
        tree = fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", text), forbid_dtd=True)
    except DefusedXmlException:
        raise ArmyError("its XML declares a document type or entities, which no roster does.") from None
    except ParseError as error:
        raise ArmyError(f"it is not valid XML ({error}). Was it cut short?") from None
    _check_depth(tree, iter)
    return tree


def _check_depth(tree: Any, children: Callable[[Any], Iterable[Any]]) -> None:
    level = [tree]
    for _ in range(DEEPEST):
        level = [child for node in level for child in children(node)]
    if level:
        raise _too_deep()


def _too_deep() -> ArmyError:
    return ArmyError(f"it is nested over {DEEPEST} levels deep, which no army list is.")
