"""Holdfast as a gate on changes: accepts a file's facts once, then compiles each edit of it and runs `diff`."""
import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

from edits.edit import Edit
from edits.ledger import Result
from edits.subjects import Subject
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


class Gate:
    def __init__(self, subject: Subject, folder: Path, prefix: Path, accept_effort: str) -> None:
        self.subject = subject
        self.folder = folder
        self.accept_effort = accept_effort
        self.tree = subject.copy(folder)
        # A copy, so that Holdfast may be rebuilt during a long run.
        self.prefix = folder / "holdfast"
        for part in ("bin", "lib"):
            shutil.copytree(prefix / part, self.prefix / part)

    def variables(self) -> dict[str, str]:
        return {"HOLDFAST_CACHE_DIR": str(self.subject.work / "cache"), "XDG_CONFIG_HOME": str(self.folder),
                "HOLDFAST_STRICT": "1", "LC_ALL": "C.UTF-8"}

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

    def measure(self, edit: Edit) -> Result:
        text = self.subject.text(edit.file)
        write_source(self.tree / edit.file, edit.apply(text))
        try:
            self.record(self.tree, [edit.file])
            return self.diff(self.tree)
        except Failure as failure:
            return {"caught": False, "error": str(failure).strip().splitlines()[-1]}
        finally:
            write_source(self.tree / edit.file, text)
