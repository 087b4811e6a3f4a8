"""Keeps drawn edits and measured results on disk, so that a long run can be stopped and taken up again."""
import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from edits.edit import Edit

Result = dict[str, Any]


def remembered_edits(path: Path, count: int, draw: Callable[[], list[Edit]]) -> list[Edit]:
    edits = [Edit(**fields) for fields in json.loads(path.read_text())] if path.exists() else []
    if len(edits) < count:
        edits = draw()
        path.with_suffix(".new").write_text(json.dumps([asdict(edit) for edit in edits]))
        path.with_suffix(".new").replace(path)
    return edits


class Column:
    """One result for each edit, a line each. Results of another `version` of the measuring tool are ignored."""

    def __init__(self, path: Path, version: str = "") -> None:
        self.path = path
        self.version = version
        rows = [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []
        self.results: dict[str, Result] = {row["key"]: row["result"] for row in rows}

    def key(self, edit: Edit) -> str:
        return hashlib.sha256(json.dumps([self.version, edit.file, edit.replacements]).encode()).hexdigest()

    def get(self, edit: Edit) -> Result | None:
        return self.results.get(self.key(edit))

    def fill(self, edits: list[Edit], measure: Callable[[Edit], Result]) -> None:
        for edit in edits:
            if self.get(edit) is None:
                result = self.results[self.key(edit)] = measure(edit)
                with self.path.open("a") as rows:
                    rows.write(json.dumps({"key": self.key(edit), "result": result}) + "\n")
