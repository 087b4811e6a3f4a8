"""Runs a command and measures it. Run as a program, it prints the command's peak memory in kilobytes."""
import os
import resource
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path


class Failure(Exception):
    """A step of the benchmark failed, so its figures would mean nothing."""


@dataclass(frozen=True)
class Run:
    wall: float
    cpu: float
    output: bytes
    errors: str


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[str], folder: Path, variables: dict[str, str], stdin: bytes = b"",
        statuses: tuple[int, ...] = (0,)) -> Run:
    """Runs with none of the user's Holdfast or compiler settings, and raises Failure on any other exit status."""
    unwanted = ("HOLDFAST_", "CFLAGS", "CPPFLAGS", "LDFLAGS", "MAKEFLAGS")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
    wall, cpu = time.monotonic(), children_cpu()
    child = subprocess.run(command, cwd=folder, env=inherited | {"LC_ALL": "C"} | variables, input=stdin,
                           capture_output=True, check=False)
    result = Run(time.monotonic() - wall, children_cpu() - cpu, child.stdout, child.stderr.decode(errors="replace"))
    if child.returncode not in statuses:
        raise Failure(f"{' '.join(command)} in {folder} exited {child.returncode}:\n{result.errors[-2000:]}")
    return result


def peak_megabytes(command: list[str], folder: Path, variables: dict[str, str], stdin: bytes) -> float:
    """The largest resident size of the command or any child of it.

    A process starts with its parent's peak, so a fresh, small interpreter is the parent.
    """
    return int(run([sys.executable, __file__, *command], folder, variables, stdin).output) / 1024


if __name__ == "__main__":
    subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
    print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
