"""HTTP for the browsers of this machine alone. It knows no files: it asks for each page."""

import re
import socketserver
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from urllib.parse import parse_qsl, unquote

from arena.errors import ArenaError, BadInputError
from arena.terminal.messages import say

LOOPBACK = "127.0.0.1"
# Any other name may be one that a web page has pointed at this machine. A tunnel changes the port.
OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", re.IGNORECASE)
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".csv": "text/csv",
    ".svg": "image/svg+xml",
}
HEADERS = {
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",  # or any web page could load the list of games
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}

PageSource = Callable[[str, dict[str, str]], str | None]  # from a path and a query


class Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 64  # a game's page asks for its scripts all at once

    def __init__(self, port: int, page: PageSource) -> None:
        self.page = page
        try:
            super().__init__((LOOPBACK, port), _Handler)
        except OSError as error:
            raise BadInputError(
                f"--port {port}: {error.strerror}. Give another, or leave it out for a free one."
            ) from None
        self.address = f"http://{LOOPBACK}:{self.server_address[1]}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def handle(self) -> None:
        with suppress(ConnectionError):  # the reader has gone on to another page
            super().handle()

    def do_GET(self) -> None:
        status, kind, text = self._answer()
        body = text.encode()
        self.send_response(status)
        content = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (content | HEADERS).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def do_HEAD(self) -> None:
        self.do_GET()

    def _answer(self) -> tuple[HTTPStatus, str, str]:
        if not OWN_HOST.fullmatch(",".join(self.headers.get_all("Host", []))):
            return HTTPStatus.FORBIDDEN, "text/plain", f"Open {self.server.address}\n"
        path, _, query = self.path.partition("?")
        path = unquote(path).removeprefix("/") or "index.html"
        try:
            text = self.server.page(path, dict(parse_qsl(query)))
        except ArenaError as error:
            say(str(error))  # it names paths, which no page does
            problem = "The results cannot be read. The terminal of `arena watch` says why.\n"
            return HTTPStatus.SERVICE_UNAVAILABLE, "text/plain", problem
        if text is None:
            return HTTPStatus.NOT_FOUND, "text/plain", "This league has no such page.\n"
        return HTTPStatus.OK, TYPES[PurePosixPath(path).suffix], text

    def log_message(self, format: str, *args: object) -> None:
        """The pages poll, which would fill the terminal."""
