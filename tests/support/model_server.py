#!/usr/bin/env python3
"""A scripted chat server on the loopback address, for tests.

    model_server.py FOLDER

It writes its port to FOLDER/port, appends each request to FOLDER/requests as a line of JSON, and ends when FOLDER is
removed. FOLDER/script is read anew for each request. It is a list of rules, of which the first that fits is used:

    when, unless   regular expressions, searched for in the request's messages
    sends          a field that the request's body must have
    times          fits only so often
    content        the model's reply: text, or any other JSON value to be sent as text
    message        further fields of the reply's message
    finish, usage  its finish_reason, and its token counts
    room           fits only when the request's token limit is at least this
    window         count four bytes to a token, and cut the prompt to that many tokens as Ollama does
    fields         further fields of the completion
    status, headers, body   an HTTP answer of one's own
    delay          seconds to wait first
    pad            that many blanks after the body
    hang_up        close the connection without an answer
"""
import collections
import http.server
import json
import os
import pathlib
import re
import sys
import threading
import time
from typing import Any

FOLDER = pathlib.Path(sys.argv[1])
LOCK = threading.Lock()
USES: collections.Counter[str] = collections.Counter()


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def choose_rule(body: dict[str, Any]) -> dict[str, Any]:
    text = "\n".join(message["content"] for message in body["messages"])
    rules: list[dict[str, Any]] = json.loads((FOLDER / "script").read_text())
    for rule in rules:
        fits = re.search(rule.get("when", ""), text, re.S) and rule.get("sends", "model") in body
        fits = fits and body.get("max_tokens", body.get("max_completion_tokens")) >= rule.get("room", 0)
        if not fits or ("unless" in rule and re.search(rule["unless"], text, re.S)):
            continue
        USES[as_text(rule)] += 1
        if USES[as_text(rule)] <= rule.get("times", sys.maxsize):
            return rule
    return {"content": "No rule fits."}


def tokens_within(window: int, messages: list[dict[str, str]]) -> int:
    system, *rest = [len(message["content"]) // 4 for message in messages]
    while len(rest) > 1 and system + sum(rest) > window:
        del rest[0]
    return min(system + sum(rest), window)


def completion(rule: dict[str, Any], body: dict[str, Any]) -> dict[str, Any]:
    prompt_tokens = tokens_within(rule["window"], body["messages"]) if "window" in rule else 100
    message = {"role": "assistant", "content": as_text(rule.get("content", "")), **rule.get("message", {})}
    return {"choices": [{"index": 0, "message": message, "finish_reason": rule.get("finish", "stop")}],
            "usage": rule.get("usage", {"prompt_tokens": prompt_tokens, "completion_tokens": 10}),
            **rule.get("fields", {})}


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    active = 0

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])).decode())
        with LOCK, open(FOLDER / "requests", "a") as log:
            Handler.active += 1
            print(json.dumps({"path": self.path, "authorization": self.headers["Authorization"], "body": body,
                              "active": Handler.active, "port": self.client_address[1], "time": time.monotonic()}),
                  file=log)
            rule = choose_rule(body)
        time.sleep(rule.get("delay", 0))
        with LOCK:
            Handler.active -= 1
        if rule.get("hang_up"):
            self.close_connection = True
            return
        data = (as_text(rule.get("body", completion(rule, body))) + " " * rule.get("pad", 0)).encode()
        self.send_response(rule.get("status", 200))
        for name, value in {"Content-Length": len(data), **rule.get("headers", {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(http.server.ThreadingHTTPServer):
    request_queue_size = 64

    def service_actions(self) -> None:
        if not FOLDER.exists():
            os._exit(0)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(request, client_address)


def main() -> None:
    server = Server(("127.0.0.1", 0), Handler)
    (FOLDER / "requests").touch()
    (FOLDER / "port.new").write_text(str(server.server_port))
    (FOLDER / "port.new").rename(FOLDER / "port")
    server.serve_forever(0.1)


main()
