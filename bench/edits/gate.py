"""Holdfast as a gate on changes: what `diff` says of each edit, against the facts file or against the old tree."""
import hashlib
import json
import shutil
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from edits.edit import Edit
from edits.ledger import Result
from edits.subjects import C_FLAGS, Subject
from edits.syntax import write_source
from measure import Failure, run


def build_digest(prefix: Path) -> str:
    """Tells one build of Holdfast from another, so that results of two are never mixed."""
    if not (prefix / "bin/holdfast").is_file():
        raise Failure(f"{prefix} has no bin/holdfast; build Holdfast or give --prefix")
    digest = hashlib.sha256()
    for path in sorted([*(prefix / "bin").rglob("*"), *(prefix / "lib").rglob("*")]):
        digest.update(path.read_bytes() if path.is_file() else b"")
    return digest.hexdigest()


def describe(fact: dict[str, Any]) -> str:
    values = ", ".join(f"{name} = {value}" for name, value in (fact.get("values") or {}).items())
    place = f"{fact['function']}:{fact['line']}"
    return f"{fact['status']} {place} {fact['kind']}: {fact['expr']}" + (f" ({values})" if values else "")


class Gate(ABC):
    def __init__(self, subject: Subject, folder: Path, prefix: Path) -> None:
        self.subject = subject
        self.folder = folder
        self.tree = subject.copy(folder)
        # A copy, so that Holdfast may be rebuilt during a long run.
        self.prefix = folder / "holdfast"
        for part in ("bin", "lib"):
            shutil.copytree(prefix / part, self.prefix / part)

    def variables(self) -> dict[str, str]:
        return {"HOLDFAST_CACHE_DIR": str(self.subject.work / "cache"), "XDG_CONFIG_HOME": str(self.folder),
                "HOLDFAST_STRICT": "1", "LC_ALL": "C.UTF-8"}

    @abstractmethod
    def prepare(self, edits: list[Edit]) -> None:
        """What has to be done once before these are measured."""

    @abstractmethod
    def judge(self, edit: Edit) -> Result:
        """What Holdfast says of the tree, which has the edit."""

    def measure(self, edit: Edit) -> Result:
        text = self.subject.text(edit.file)
        write_source(self.tree / edit.file, edit.apply(text))
        try:
            return self.judge(edit)
        except Failure as failure:
            return {"caught": False, "error": str(failure).strip().splitlines()[-1]}
        finally:
            write_source(self.tree / edit.file, text)


class FactsGate(Gate):
    """Accepts a file's facts once, then compiles each edit of it."""

    def __init__(self, subject: Subject, folder: Path, prefix: Path, accept_effort: str) -> None:
        super().__init__(subject, folder, prefix)
        self.accept_effort = accept_effort

    def record(self, tree: Path, files: list[str], effort: str = "quick", level: str = "-O2") -> None:
        shutil.rmtree(tree / "records", ignore_errors=True)
        settings = {"HOLDFAST_RECORD": str(tree / "records"), "HOLDFAST_EFFORT": effort}
        run([*self.subject.holdfast_command(self.prefix, level), *files], tree, self.variables() | settings)

    def accept(self, tree: Path) -> None:
        run([str(self.prefix / "bin/holdfast"), "accept", "records"], tree, self.variables())

    def diff(self, tree: Path) -> Result:
        command = [str(self.prefix / "bin/holdfast"), "diff", "--format", "json", "records"]
        # Only the edited file is recorded, so the comparison is incomplete on purpose.
        output = run(command, tree, self.variables(), statuses=(0, 1, 2)).output
        if not output:
            raise Failure("holdfast diff gave no report")
        report = json.loads(output)
        notes = [describe(fact) for fact in report["facts"] if fact["status"] != "kept"]
        return {"caught": report["summary"].get("broken", 0) > 0, "summary": report["summary"], "notes": notes}

    def prepare(self, edits: list[Edit]) -> None:
        """Accepts the unedited files, and makes sure that they pass: else every edit would count as caught."""
        files = sorted({edit.file for edit in edits})
        if not files:
            return
        self.record(self.tree, files, self.accept_effort)
        self.accept(self.tree)
        if self.accept_effort != "quick":
            self.record(self.tree, files)
        control = self.diff(self.tree)
        if control["caught"]:
            raise Failure(f"the unedited {self.subject.name} breaks its own facts: {control['notes'][0]}")

    def judge(self, edit: Edit) -> Result:
        self.record(self.tree, [edit.file])
        return self.diff(self.tree)


def compare_with_base(prefix: Path, tree: Path, words: list[str], variables: dict[str, str]) -> dict[str, Any]:
    """The JSON of `holdfast diff --base WORDS`, with the CPU seconds that it took as `cpu`."""
    command = [str(prefix / "bin/holdfast"), "diff", "--format", "json", "--base", *words]
    result = run(command, tree, variables, statuses=(0, 1))
    return dict(json.loads(result.output), cpu=result.cpu)


class BaseGate(Gate):
    """Compares each edit with the unedited tree. A C project gives its flags in compile_commands.json."""

    def __init__(self, subject: Subject, folder: Path, prefix: Path, alone: bool, timeout: int | None) -> None:
        super().__init__(subject, folder, prefix)
        self.old = subject.copy(folder / "old")
        self.names_file = alone or subject.name not in C_FLAGS
        self.limit = [f"--timeout={timeout}"] if timeout else []

    def prepare(self, edits: list[Edit]) -> None:
        if edits and not self.names_file:
            commands = [{"directory": str(self.tree), "file": file,
                         "arguments": ["gcc", *self.subject.options(), "-c", file]} for file in self.subject.files()]
            (self.tree / "compile_commands.json").write_text(json.dumps(commands))

    def judge(self, edit: Edit) -> Result:
        """The edit's status is the worst of any function's, since a caller may be the one that shows it."""
        named = [edit.file, "--", *self.subject.options()] if self.names_file else []
        report = compare_with_base(self.prefix, self.tree, [str(self.old), *self.limit, *named], self.variables())
        status = report["changes"][0]["status"] if report["changes"] else "unlisted"
        notes = [f"{change['status']} {change['function']}: {change['message']}" for change in report["changes"]]
        return {"caught": status in ("regressed", "changed"), "status": status, "notes": notes, "cpu": report["cpu"],
                "summary": report["summary"]["changes"]}
