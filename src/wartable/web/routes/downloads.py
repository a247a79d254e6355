"""Responses that are files."""

import re

from litestar import Response

_DOCUMENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


def attachment(content: bytes | str, stem: str, suffix: str) -> Response[bytes]:
    name = re.sub(r"[^a-z0-9]+", "-", stem.lower()).strip("-")[:60] or "wartable"
    headers = {"Content-Disposition": f'attachment; filename="{name}.{suffix}"'}
    data = content.encode() if isinstance(content, str) else content
    return Response(data, media_type="application/octet-stream", headers=headers)


def document(html: str) -> Response[str]:
    """A self-contained page. It carries its own styles, and can run nothing."""
    return Response(html, media_type="text/html", headers={"Content-Security-Policy": _DOCUMENT_POLICY})
