"""A manifest has a line for each problem: its group, its path, and whether its assertions hold (true or false). A
"# flags:" line gives compiler flags, with {here} for the manifest's folder."""
import shlex
from pathlib import Path


def read_manifest(path: Path) -> tuple[list[str], list[list[str]]]:
    flags: list[str] = []
    problems = []
    for line in path.read_text().splitlines():
        if line.startswith("# flags:"):
            words = shlex.split(line.removeprefix("# flags:"))
            flags = [word.replace("{here}", str(path.resolve().parent)) for word in words]
        elif line and not line.startswith("#"):
            problems.append(line.split("\t"))
    return flags, problems
