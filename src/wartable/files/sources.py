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
from wartable.files.decoding import LARGEST_FILE, Decoded, decoded, tidy

DEEPEST = 100
MOST_NODES = 500_000
_FENCED = re.compile(r"[^{<]{0,300}?^```[^\n]*\n(\s*[{<].*?)\n```", re.DOTALL | re.MULTILINE)
_JSON = re.compile(r'\s*+(?://.*\n\s*+)*+(?:\{\s*["\x27\u201c\u201e}]|\[\s*[{\[])')
_STRING_OR_LAST_COMMA = re.compile(r'("(?:[^"\\]|\\.)*+"?)|,(?=\s*[}\]])', re.DOTALL)
_XML_ENDED_EARLY = ("no element found", "unclosed token")
_XML = re.compile(r"\s*<(?:\?xml|!|(?:\w+:)?(?:roster|catalogue|gameSystem|html)\b)", re.IGNORECASE)


def opened(content: bytes | str) -> Source:
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        content = _unzipped(content)
    raw, notices = decoded(content) if isinstance(content, bytes) else Decoded(content)
    text = tidy(raw)
    inner = fenced[1] if (fenced := _FENCED.match(text)) else text
    if not (_JSON.match(inner) or _XML.match(inner)):
        return Source(text, notices=notices)
    if sum(map(inner.count, "<{[")) > 2 * MOST_NODES:
        raise ArmyError("it has far more parts than any army list.")
    return Source(text, _json(inner) if _JSON.match(inner) else _xml(inner), notices=notices)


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
        tree = json.loads(_STRING_OR_LAST_COMMA.sub(r"\1", text), strict=False, object_hook=_tidied)
    except json.JSONDecodeError as error:
        raise ArmyError(f"line {error.lineno}: it is not valid JSON ({error.msg}). {_json_advice(error)}") from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise ArmyError("it holds a number far longer than any in an army list.") from None
    _check_depth(tree, lambda node: node.values() if isinstance(node, dict) else node if isinstance(node, list) else ())
    return tree


def _tidied(table: dict[str, Any]) -> dict[str, Any]:
    """An escape such as `\\u202e` becomes a character only once it is parsed."""
    return {key: tidy(value) if isinstance(value, str) else value for key, value in table.items()}


def _json_advice(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip()
    if error.msg.startswith("Unterminated string") or re.fullmatch(r"[\w.\\-]*", rest):
        return "Was it cut short?"
    if rest[0] in "'\u2018\u2019\u201c\u201d\u201e":
        return 'JSON takes only straight double quotes: ".'
    if rest.startswith(("//", "/*", "#")):
        return "JSON cannot hold comments."
    if error.msg == "Extra data":
        return "Something follows the end of the list. Give one list, with nothing after it."
    return f"Look just before “{' '.join(rest[:30].split())}” for a missing comma, quote or bracket."


def _xml(text: str) -> Any:
    try:
        tree = fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", text), forbid_dtd=True)
    except DefusedXmlException:
        raise ArmyError("its XML declares a document type or entities, which no roster does.") from None
    except ParseError as error:
        cut_short = str(error).startswith(_XML_ENDED_EARLY)
        advice = "Was it cut short?" if cut_short else "Look there for a bare & or <, or export it again."
        raise ArmyError(f"it is not valid XML ({error}). {advice}") from None
    _check_depth(tree, iter)
    for element in tree.iter():
        element.attrib = _tidied(element.attrib)
        element.text = tidy(element.text or "")
    return tree


def _check_depth(tree: Any, children: Callable[[Any], Iterable[Any]]) -> None:
    level = [tree]
    for _ in range(DEEPEST):
        level = [child for node in level for child in children(node)]
    if level:
        raise _too_deep()


def _too_deep() -> ArmyError:
    return ArmyError(f"it is nested over {DEEPEST} levels deep, which no army list is.")
