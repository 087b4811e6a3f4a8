"""Runs a command that may crash, spin or fill the disk, as a mutant's tests do."""
import os
import resource
import signal
import subprocess
from pathlib import Path

MEMORY_BYTES = 4 << 30
FILE_BYTES = 64 << 20
WALL_SECONDS = 1800  # Only for a command that hangs without computing; a busy machine must not change a result.


def run_limited(command: list[str], folder: Path, cpu_seconds: int) -> tuple[int, str]:
    """The exit status and standard error. Each process that it starts gets `cpu_seconds`."""
    def limit() -> None:
        for name, most in ((resource.RLIMIT_CPU, cpu_seconds), (resource.RLIMIT_AS, MEMORY_BYTES),
                           (resource.RLIMIT_FSIZE, FILE_BYTES), (resource.RLIMIT_CORE, 0)):
            resource.setrlimit(name, (most, most))

    errors = folder / "errors.log"
    with errors.open("wb") as log, subprocess.Popen(
            command, cwd=folder, env={"PATH": os.environ["PATH"], "LC_ALL": "C"}, stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL, stderr=log, preexec_fn=limit, start_new_session=True) as child:
        try:
            child.wait(WALL_SECONDS)
        except subprocess.TimeoutExpired:
            pass
        finally:
            if child.returncode is None:
                os.killpg(child.pid, signal.SIGKILL)
    return child.wait(), errors.read_text(errors="replace")
