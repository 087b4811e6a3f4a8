"""Remote caches on loopback: a real nginx, one that lies, and ports that fail in each way that a server can be down."""
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from measure import Failure

TESTS = Path(__file__).resolve().parent.parent / "tests/remote"
LOOPBACK = "127.0.0.1"


def url_of(port: int) -> str:
    return f"http://{LOOPBACK}:{port}/open"


@contextmanager
def running(command: list[str], is_ready: Callable[[], bool]) -> Iterator[None]:
    with subprocess.Popen(command) as server:
        try:
            while not is_ready():
                if server.poll() is not None:
                    raise Failure(f"{command[0]} did not start")
                time.sleep(0.05)
            yield
        finally:
            server.terminate()


@contextmanager
def nginx(parent: Path) -> Iterator[str]:
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program:
        raise Failure("nginx is missing; run scripts/setup test")
    folder = Path(tempfile.mkdtemp(dir=parent))
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "nginx.conf").write_text((TESTS / "nginx.conf").read_text().replace("PORT", str(port)))
    with running([program, "-p", str(folder), "-c", "nginx.conf", "-e", "errors"], (folder / "nginx.pid").exists):
        yield url_of(port)


@contextmanager
def faulty(parent: Path) -> Iterator[tuple[str, Path]]:
    """Also gives the file that names its fault."""
    folder = Path(tempfile.mkdtemp(dir=parent))
    port, fault = folder / "port", folder / "fault"
    port.touch()
    fault.touch()
    with running([sys.executable, str(TESTS / "faulty_server.py"), str(folder)], lambda: bool(port.read_text())):
        yield url_of(int(port.read_text())), fault


@contextmanager
def refusing() -> Iterator[str]:
    """A machine that is up, with no server."""
    with socket.socket() as unused:
        unused.bind((LOOPBACK, 0))
        yield url_of(unused.getsockname()[1])


@contextmanager
def dropping() -> Iterator[str]:
    """A machine that is off: with the port's queue full, the kernel answers no attempt to connect."""
    with socket.create_server((LOOPBACK, 0), backlog=0) as full, socket.create_connection(full.getsockname()):
        yield url_of(full.getsockname()[1])


@contextmanager
def hanging() -> Iterator[str]:
    """A server that takes connections and never answers."""
    with socket.create_server((LOOPBACK, 0)) as silent:
        yield url_of(silent.getsockname()[1])
