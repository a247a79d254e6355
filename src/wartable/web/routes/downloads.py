"""Responses that are files."""

import re
import unicodedata
from urllib.parse import quote

from litestar import Response

_DOCUMENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


def attachment(content: bytes | str, stem: str, suffix: str) -> Response[bytes]:
    """The file is named in its own script, with a plain name for the clients that take no other."""
    name = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", stem).lower()).strip("-")[:60] or "wartable"
    plain = re.sub(r"[^a-z0-9]+", "-", name).strip("-") or "wartable"
    disposition = f'attachment; filename="{plain}.{suffix}"'
    if name != plain:
        disposition += f"; filename*=UTF-8''{quote(name)}.{suffix}"
    headers = {"Content-Disposition": disposition}
    data = content.encode() if isinstance(content, str) else content
    return Response(data, media_type="application/octet-stream", headers=headers)


def document(html: str, *, scripted: bool = False) -> Response[str]:
    """A self-contained page. It carries its own styles, and runs nothing but, if `scripted`, the server's own files."""
    policy = f"{_DOCUMENT_POLICY}; script-src 'self'" if scripted else _DOCUMENT_POLICY
    return Response(html, media_type="text/html", headers={"Content-Security-Policy": policy})
