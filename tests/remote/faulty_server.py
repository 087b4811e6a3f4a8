#!/usr/bin/env python3
"""A remote cache that misbehaves on request: faulty_server.py FOLDER.

It writes its port to FOLDER/port, and a line for each request to FOLDER/requests. It keeps entries in memory, and
reads from FOLDER/fault, at each request, how to answer:

    (empty)       honestly
    status N      with that status
    delay S       honestly, after so many seconds
    drip          with one byte a second, for ever
    endless       with as many bytes as the client takes
    hangup        not at all, closing the connection
    flip, cut     with one bit of the entry changed, or half of it
    swap          with another key's entry
    bomb          with a small entry that unpacks to 60 MB
    edit FILTER   with a well-formed entry whose content went through that jq filter
"""
import itertools
import struct
import subprocess
import sys
import time
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

FOLDER = Path(sys.argv[1])
KEY_END = 44
entries: dict[str, bytes] = {}


def repack(entry: bytes, content: bytes) -> bytes:
    rest = entry[8:KEY_END] + struct.pack("<I", len(content)) + zlib.compress(content)
    return entry[:4] + struct.pack("<I", zlib.crc32(rest)) + rest


def spoil(entry: bytes, fault: str, argument: str) -> bytes:
    if fault == "flip":
        return entry[:-9] + bytes([entry[-9] ^ 4]) + entry[-8:]
    if fault == "cut":
        return entry[:len(entry) // 2]
    if fault == "swap":
        return next(other for other in entries.values() if other != entry)
    if fault == "bomb":
        return repack(entry, b" " * 60_000_000)
    if fault == "edit":
        content = zlib.decompress(entry[KEY_END + 4:])
        return repack(entry, subprocess.run(["jq", "-cj", argument], input=content, stdout=subprocess.PIPE,
                                            check=True).stdout)
    return entry


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, format: str, *arguments: object) -> None:
        pass

    def reply(self, status: int, body: bytes = b"") -> None:
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def stream(self, chunk: bytes, pause: float) -> None:
        self.send_response(200)
        self.end_headers()
        for piece in itertools.repeat(chunk):
            self.wfile.write(piece)
            time.sleep(pause)

    def answer(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with open(FOLDER / "requests", "a") as log:
            print(self.command, self.path, file=log)
        fault, _, argument = (FOLDER / "fault").read_text().strip().partition(" ")
        time.sleep(float(argument) if fault == "delay" else 0)
        if fault == "status":
            self.reply(int(argument))
        elif fault == "hangup":
            self.close_connection = True
        elif self.command == "PUT":
            entries[self.path] = body
            self.reply(201)
        elif fault in ("drip", "endless"):
            self.stream(*((b"x", 1) if fault == "drip" else (b"x" * 65536, 0)))
        elif self.path in entries:
            self.reply(200, spoil(entries[self.path], fault, argument))
        else:
            self.reply(404)

    do_GET = do_PUT = answer


class Server(ThreadingHTTPServer):
    def handle_error(self, request: Any, address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(request, address)


server = Server(("127.0.0.1", 0), Handler)
(FOLDER / "port").write_text(str(server.server_port))
server.serve_forever()
