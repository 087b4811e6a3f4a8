"""What else would catch a mutant: GCC's warnings and static analyzer, and the project's own tests."""
import re
import shutil
from collections import Counter
from functools import cached_property
from pathlib import Path

from edits.edit import Edit
from edits.ledger import Result
from edits.limits import run_limited
from edits.subjects import C_FLAGS, Subject
from edits.syntax import write_source
from measure import Failure, run
from projects import PROJECTS

ANALYZER_SECONDS = 120
TEST_SECONDS = 10
WARNING = re.compile(r"^([^:\n]+:\d+):\d+: warning: .*\[(-W[^]]+)\]$", re.MULTILINE)
# The targets that build and run the tests. zlib's `test` runs the same programs again, linked to the shared library.
TEST_TARGETS = {"zlib": ("static", "teststatic"), "bzip2": ("bzip2", "test")}


class Analyzer:
    """Catches a mutant when its file gets a warning that the unedited file does not get on that line."""

    def __init__(self, subject: Subject, folder: Path) -> None:
        self.subject = subject
        self.tree = subject.copy(folder)
        self.before: dict[str, Counter[tuple[str, str]] | None] = {}

    def warnings(self, file: str, text: str) -> Counter[tuple[str, str]] | None:
        write_source(self.tree / file, text)
        command = ["gcc", "-O2", "-Wall", "-Wextra", "-fanalyzer", "-fdiagnostics-plain-output",
                   "-fdiagnostics-path-format=none", *C_FLAGS[self.subject.name], "-S", "-o", "out.s", file]
        status, errors = run_limited(command, self.tree, ANALYZER_SECONDS)
        return Counter(WARNING.findall(errors)) if status == 0 else None

    def measure(self, edit: Edit) -> Result:
        text = self.subject.text(edit.file)
        if edit.file not in self.before:
            self.before[edit.file] = self.warnings(edit.file, text)
        before = self.before[edit.file]
        after = None if before is None else self.warnings(edit.file, edit.apply(text))
        if before is None or after is None:
            return {"caught": False, "error": "the analyzer did not finish"}
        return {"caught": bool(after - before), "notes": [" ".join(warning) for warning in after - before]}


class OwnTests:
    """Catches a mutant when the project's tests fail, crash or do not end."""

    def __init__(self, subject: Subject, folder: Path) -> None:
        self.subject = subject
        self.folder = folder
        self.build, self.test = TEST_TARGETS[subject.name]

    @cached_property
    def built(self) -> Path:
        tree = self.subject.copy(self.folder)
        if configure := PROJECTS[self.subject.name].configure_command("gcc", "-O2"):
            run(configure, tree, {})
        run(["make", self.build], tree, {})
        status, errors = run_limited(["make", self.test], tree, TEST_SECONDS)
        if status != 0:
            raise Failure(f"the unedited {self.subject.name} fails its tests:\n{errors}")
        return tree

    def measure(self, edit: Edit) -> Result:
        tree = self.folder / "edited"
        shutil.rmtree(tree, ignore_errors=True)
        shutil.copytree(self.built, tree, symlinks=True)
        write_source(tree / edit.file, edit.apply(self.subject.text(edit.file)))
        run(["make", self.build], tree, {})
        return {"caught": run_limited(["make", self.test], tree, TEST_SECONDS)[0] != 0}
