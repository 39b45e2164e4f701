"""A static file server, for this machine or for a room. It gives out the built site alone."""

import errno
import gzip
import io
import os
import sys
import threading
from functools import lru_cache
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Any, BinaryIO, NamedTuple

from heldout.site import single_file
from heldout.site.errors import BuildError
from heldout.site.runtime.cache import fingerprint

# Set here because Windows takes these from its registry, where they are often wrong.
TYPES = {
    ".css": "text/css",
    ".csv": "text/csv",
    ".html": "text/html",
    ".ipynb": "application/x-ipynb+json",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
FOR_GOOD = "public, max-age=31536000, immutable"  # the runtime's folder is named for its content


class Body(NamedTuple):
    content: bytes
    tag: str


@lru_cache(maxsize=512)
def _body(path: Path, zipped: bool) -> Body:
    """One copy for the whole room. A served site never changes: a rebuild has another folder."""
    content = gzip.compress(path.read_bytes(), 6, mtime=0) if zipped else path.read_bytes()
    return Body(content, f'"{fingerprint([content])}"')


class Handler(SimpleHTTPRequestHandler):
    extensions_map = TYPES
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 300  # seconds, after which a laptop that was shut gives its thread back
    server: "Server"

    def send_head(self) -> BinaryIO | None:
        site = self.server.site  # per request, as a connection outlives a rebuild
        self.directory = str(site)
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path == site else path
        if path.name.startswith(".") or not os.path.isfile(path):  # noqa: PTH113 (it never raises)
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        wanted = "gzip" in self.headers.get("Accept-Encoding", "")
        zipped = wanted and path.suffix in TYPES and path.name != single_file.NAME
        with self.server.reading:
            body = _body(path, zipped)
        same = self.headers["If-None-Match"] == body.tag
        self.send_response(HTTPStatus.NOT_MODIFIED if same else HTTPStatus.OK)
        lasting = path.is_relative_to(site / "runtime")
        self.send_header("Cache-Control", FOR_GOOD if lasting else "no-cache")
        self.send_header("ETag", body.tag)
        self.send_header("Vary", "Accept-Encoding")
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(body.content)))
        if zipped:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        return None if same else io.BytesIO(body.content)

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: the terminal is for news of builds."""


class Server(ThreadingHTTPServer):
    """Serves `site`, which may be changed while it runs."""

    allow_reuse_address = os.name != "nt"  # on Windows it would share a port that is taken
    request_queue_size = 1024  # a class opens six connections each, all at once

    def __init__(self, port: int, lan: bool = False) -> None:
        self.reading = threading.Lock()  # so that each file is compressed once
        try:
            super().__init__(("0.0.0.0" if lan else "127.0.0.1", port), Handler)
        except OSError as error:
            why = (
                "is already in use"
                if error.errno == errno.EADDRINUSE
                else f"cannot be used ({error.strerror})"
            )
            raise BuildError(
                f"Port {port} {why}. Choose another, as in --port {port % 65535 + 1}."
            ) from None

    @property
    def site(self) -> Path:
        return self._site

    @site.setter
    def site(self, folder: Path) -> None:
        self._site = folder
        _body.cache_clear()

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_address[1]}/"

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's would look up a name, slowly when offline

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # browsers drop connections at will
            super().handle_error(request, client_address)
