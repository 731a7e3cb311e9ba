"""A static host on localhost that behaves like GitHub Pages: a sub-path, gzip and ETags."""

import gzip
import mimetypes
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

SUB_PATH = "/courses/physics-101/"
COMPRESSED_SUFFIXES = {".html", ".js", ".mjs", ".css", ".json", ".wasm", ".ipynb", ".svg"}
CHUNK_BYTES = 65536
compress = cache(lambda content: gzip.compress(content, compresslevel=6))


class StaticServer(ThreadingHTTPServer):
    """Serves `directory`, and lists in `responses` each response's path and size with headers."""

    request_queue_size = 64

    def __init__(self, directory: Path) -> None:
        super().__init__(("127.0.0.1", 0), RequestHandler)
        self.directory = directory
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.responses: list[tuple[str, int]] = []
        self.blocked_names: list[str] = []
        self.cache_seconds = 600
        self.bytes_per_second: float | None = None
        self.link_lock = threading.Lock()


class RequestHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: StaticServer

    def do_GET(self) -> None:
        url_path = unquote(urlsplit(self.path).path)
        name = url_path.removeprefix(SUB_PATH)
        path = self.server.directory / name.lstrip("/")
        if path.is_dir():
            path /= "index.html"
        is_blocked = any(blocked in name for blocked in self.server.blocked_names)
        if is_blocked or not url_path.startswith(SUB_PATH) or not path.is_file():
            self.send_error(404)
            return
        content = path.read_bytes()
        headers = {
            "Access-Control-Allow-Origin": "*",
            "Cache-Control": f"max-age={self.server.cache_seconds}",
            "ETag": f'"{zlib.crc32(content):x}"',
        }
        if self.headers["If-None-Match"] == headers["ETag"]:
            self.send_response(304)
            content = b""
        else:
            self.send_response(200)
            headers["Content-Type"] = mimetypes.guess_file_type(path)[0] or "application/zip"
            if path.suffix in COMPRESSED_SUFFIXES:
                content = compress(content)
                headers["Content-Encoding"] = "gzip"
            headers["Content-Length"] = str(len(content))
        for key, value in headers.items():
            self.send_header(key, value)
        self.end_headers()
        header_size = sum(len(f"{key}: {value}\r\n") for key, value in headers.items())
        self.server.responses.append((name, header_size + len(content)))
        for start in range(0, len(content), CHUNK_BYTES):
            chunk = content[start : start + CHUNK_BYTES]
            if self.server.bytes_per_second:
                with self.server.link_lock:  # all connections share one link
                    time.sleep(len(chunk) / self.server.bytes_per_second)
            self.wfile.write(chunk)

    def handle(self) -> None:
        with suppress(ConnectionError):  # a closed page abandons its requests
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serve_directory(directory: Path) -> Iterator[StaticServer]:
    with StaticServer(directory) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
