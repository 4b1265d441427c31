"""The page's files, read and compressed once. No part of a request is ever used as a path."""

import gzip
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from typing import Final, NamedTuple

from websockets.datastructures import Headers
from websockets.http11 import Response

_TYPES: Final = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


class StaticFile(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes
    etag: str

    def response(self, asked: Headers) -> Response:
        """Browsers ask each time whether their copy is current, so an upgrade shows at once."""
        headers = Headers({"ETag": self.etag, "Cache-Control": "no-cache", "Connection": "close"})
        headers["Vary"] = "Accept-Encoding"
        if self.etag in asked.get_all("If-None-Match"):
            return Response(HTTPStatus.NOT_MODIFIED, "Not Modified", headers)
        body = self.plain
        if "gzip" in ",".join(asked.get_all("Accept-Encoding")):
            body, headers["Content-Encoding"] = self.gzipped, "gzip"
        headers["Content-Type"], headers["Content-Length"] = self.content_type, str(len(body))
        return Response(HTTPStatus.OK, "OK", headers, body)


def load_files() -> dict[str, StaticFile]:
    """By name."""
    loaded = {}
    for file in Path(__file__).with_name("static").glob("*"):
        if content_type := _TYPES.get(file.suffix):
            plain = file.read_bytes()
            etag = f'W/"{sha256(plain).hexdigest()[:20]}"'
            loaded[file.name] = StaticFile(content_type, plain, gzip.compress(plain, mtime=0), etag)
    return loaded
