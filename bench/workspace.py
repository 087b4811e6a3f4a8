"""Fresh copies of a project, each built with plain GCC or with Holdfast, and the cache that they share."""
import json
import shlex
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import Failure, Run, run
from projects import Project


@dataclass(frozen=True)
class Build:
    tree: Path
    make: list[str]
    result: Run


@dataclass
class Workspace:
    project: Project
    sources: Path
    prefix: Path  # Holdfast's installation or build folder.
    folder: Path
    jobs: int

    def __post_init__(self) -> None:
        self.solver_log = self.folder / "solver-starts"
        self.variables = {"HOLDFAST_CACHE_DIR": str(self.folder / "cache"), "XDG_CONFIG_HOME": str(self.folder)}

    def holdfast(self, *arguments: str) -> Any:
        return json.loads(run([str(self.prefix / "bin/holdfast"), *arguments], self.folder, self.variables).output)

    def misses(self) -> int:
        return int(self.holdfast("cache", "stats", "--json")["misses"])

    def clear_cache(self) -> None:
        self.holdfast("cache", "clear", "--json")

    def log_solver_starts(self) -> None:
        solver = shutil.which("cvc5")
        if not solver:
            raise Failure("cvc5 is not on PATH")
        wrapper = self.folder / "cvc5"
        wrapper.write_text(f'#!/bin/sh\necho >>{shlex.quote(str(self.solver_log))}\nexec {shlex.quote(solver)} "$@"\n')
        wrapper.chmod(0o755)
        self.solver_log.touch()
        self.variables["HOLDFAST_SOLVER"] = str(wrapper)

    def solver_starts(self) -> int:
        return len(self.solver_log.read_text().splitlines())

    def copy(self) -> Path:
        tree = Path(tempfile.mkdtemp(dir=self.folder)) / self.project.name
        shutil.copytree(self.sources / self.project.name, tree, symlinks=True)
        (tree / "holdfast.conf").touch()
        return tree

    def build(self, checked: bool, flags: str = "-O2", tree: Path | None = None, record: bool = False) -> Build:
        """Only `make` is timed, counted and recorded: the small programs that configure compiles are left out."""
        tree = tree or self.copy()
        compiler = str(self.prefix / "bin/holdfast-cc") if checked else "gcc"
        configure = self.project.configure_command(compiler, flags)
        if configure:
            run(configure, tree, self.variables | {"HOLDFAST_DISABLE": "1"})
        make = ["make", *self.project.make_arguments(compiler, flags)]
        variables = self.variables | ({"HOLDFAST_RECORD": str(tree / "records")} if record else {})
        return Build(tree, make, run([*make, f"-j{self.jobs}"], tree, variables))

    def corpus(self) -> bytes:
        """Some megabytes of text to compress: the three projects' own sources and manuals."""
        files = sorted(path for suffix in ("c", "h", "html", "ps") for path in self.sources.rglob(f"*.{suffix}"))
        return b"".join(path.read_bytes() for path in files) * 2
