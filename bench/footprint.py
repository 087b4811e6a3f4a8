"""Measures the memory that a command and all its children hold at the same time, which no one process's peak shows."""
import os
import threading
from dataclasses import dataclass
from pathlib import Path

from measure import run

SECONDS_BETWEEN_SAMPLES = 0.05


@dataclass(frozen=True)
class Footprint:
    wall: float
    cpu: float
    megabytes: float


def children_of(process: int) -> list[int]:
    return [int(child) for task in Path(f"/proc/{process}/task").iterdir()
            for child in (task / "children").read_text().split()]


def resident_pages(process: int) -> int:
    """Of a process and its descendants. A page that two of them share counts twice."""
    try:
        own = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        return own + sum(resident_pages(child) for child in children_of(process))
    except OSError:
        return 0


def footprint(command: list[str], folder: Path, variables: dict[str, str]) -> Footprint:
    samples = [0]
    finished = threading.Event()

    def sample() -> None:
        while not finished.wait(SECONDS_BETWEEN_SAMPLES):
            samples.append(sum(resident_pages(child) for child in children_of(os.getpid())))

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        ran = run(command, folder, variables)
    finally:
        finished.set()
        sampler.join()
    return Footprint(ran.wall, ran.cpu, max(samples) * os.sysconf("SC_PAGE_SIZE") / 2**20)
