"""Measures the memory that a command and all its children hold at the same time, which no one process's peak shows."""
import os
import threading
from dataclasses import dataclass
from pathlib import Path

from measure import run

SECONDS_BETWEEN_SAMPLES = 0.25


@dataclass(frozen=True)
class Footprint:
    wall: float
    cpu: float
    megabytes: float


def children_of(process: int) -> list[int]:
    return [int(child) for task in Path(f"/proc/{process}/task").iterdir()
            for child in (task / "children").read_text().split()]


def kilobytes_of(process: int) -> int:
    """Of a process and its descendants. A page that forked workers share is divided among them, so it counts once."""
    try:
        lines = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()
        own = sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
        return own + sum(kilobytes_of(child) for child in children_of(process))
    except OSError:
        return 0


def footprint(command: list[str], folder: Path, variables: dict[str, str]) -> Footprint:
    samples = [0]
    finished = threading.Event()

    def sample() -> None:
        while not finished.wait(SECONDS_BETWEEN_SAMPLES):
            samples.append(sum(kilobytes_of(child) for child in children_of(os.getpid())))

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        ran = run(command, folder, variables)
    finally:
        finished.set()
        sampler.join()
    return Footprint(ran.wall, ran.cpu, max(samples) / 1024)
