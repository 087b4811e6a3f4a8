"""Runs the analysers that Holdfast is compared with on one C file: gcc -fanalyzer, clang --analyze and Frama-C's Eva.

Leaks, dead stores, uninitialised values and signed overflow are not the faults that are measured. For Eva, which warns
of whatever it cannot prove, they are left out. GCC and Clang keep the last two, since a read past the end of a buffer
often shows there as a read of garbage.
"""
import re
import shlex
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from edits.limits import run_limited
from measure import run

COMPILER_WARNING = re.compile(r"^([^:\n]+):(\d+):\d+: warning: (?!.*(?:leak|deadcode)).*\[(?:-Wanalyzer-|[a-z]+\.)",
                              re.MULTILINE)
EVA_ALARM = re.compile(r"^([^:\n]+):(\d+):\[eva:alarm\] warning:(.*(?:\n  .*)*)", re.MULTILINE)
# Eva's made-up arguments are not on the heap, so it is no alarm of the program's that they cannot be freed.
EVA_FAULTS = re.compile(r"out of bounds|RHS operand for shift|division by zero|precondition(?!\s+'freeable')")
# A function's pointers are valid and its buffers have 16 elements. By default Eva takes them to be null or to have two.
EVA_OPTIONS = ["-machdep", "gcc_x86_64", "-c11", "-eva", "-eva-precision", "1", "-lib-entry",
               "-eva-context-valid-pointers", "-eva-context-width", "16",
               "-no-warn-signed-overflow", "-no-warn-left-shift-negative", "-eva-no-print", "-eva-verbose", "0"]
MOST_ENTRIES = 3


@dataclass(frozen=True)
class Job:
    folder: Path
    file: str
    flags: Sequence[str] = ()
    functions: Sequence[str] = ()  # Those that matter; by default all.
    seconds: int = 60  # of processor time, for the file


@dataclass
class Report:
    warnings: Counter[tuple[str, int]] = field(default_factory=Counter)  # by file and line
    is_complete: bool = True

    def lines(self, file: str) -> set[int]:
        return {line for name, line in self.warnings if name == file}


def ask_compiler(command: list[str], job: Job) -> Report:
    status, errors = run_limited([*command, *job.flags, job.file, "-o", "analyser.out"], job.folder, job.seconds)
    return Report(Counter((file, int(line)) for file, line in COMPILER_WARNING.findall(errors)), status == 0)


def gcc(job: Job) -> Report:
    return ask_compiler(["gcc", "-fanalyzer", "-fdiagnostics-path-format=none", "-S"], job)


def clang(job: Job) -> Report:
    """A whole real file takes it minutes, so it starts only from the functions that matter, and from their callers."""
    command = ["clang", "--analyze", "--analyzer-output", "text"]
    if not job.functions:
        return ask_compiler(command, job)
    report = Report()
    for entry in dict.fromkeys([*job.functions, *entry_points(job)]):
        part = ask_compiler([*command, "-Xclang", f"-analyze-function={entry}"], job)
        report.warnings |= part.warnings
        report.is_complete &= part.is_complete
    return report


def entry_points(job: Job) -> list[str]:
    """Every public function, or the nearest few that lead to those that matter. Failing that, these themselves."""
    run(["gcc", "-w", "-c", "-fcallgraph-info", *job.flags, job.file, "-o", "graph.o"], job.folder, {})
    symbols = run(["nm", "--defined-only", "graph.o"], job.folder, {}).output.decode()
    public = re.findall(r" T (\w+)", symbols)
    if not job.functions:
        return public
    calls = re.findall(r'sourcename: "(?:[^"]*:)?(\w+)" targetname: "(?:[^"]*:)?(\w+)"',
                       (job.folder / "graph.ci").read_text())
    reached = list(job.functions)
    for function in reached:
        reached += sorted({caller for caller, callee in calls if callee == function} - set(reached))
    return [function for function in reached if function in public][:MOST_ENTRIES] or list(job.functions)


def eva(job: Job) -> Report:
    report = Report()
    entries = entry_points(job)
    # Frama-C brings its own libc, but another library's header, such as zlib.h, must come from the system.
    flags = shlex.join([*job.flags, "-idirafter", "/usr/include"]).replace("\\", "\\\\").replace(",", "\\,")
    for entry in entries:
        log = job.folder / "eva.log"
        log.write_text("")
        command = ["frama-c", f"-cpp-extra-args={flags}", job.file, *EVA_OPTIONS, "-main", entry,
                   "-eva-log", f"w:{log.name}"]
        status, _ = run_limited(command, job.folder, max(1, job.seconds // len(entries)))
        report.is_complete &= status == 0
        alarms = EVA_ALARM.findall(log.read_text(errors="replace"))
        report.warnings |= Counter((file, int(line)) for file, line, text in alarms if EVA_FAULTS.search(text))
    return report


def installed_analysers() -> dict[str, Callable[[Job], Report]]:
    installed: dict[str, Callable[[Job], Report]] = {}
    for program, name, analyse in (("gcc", "gcc -fanalyzer", gcc), ("clang", "clang --analyze", clang),
                                   ("frama-c", "frama-c -eva", eva)):
        if shutil.which(program):
            installed[name] = analyse
        else:
            print(f"{name}: not installed")
    return installed
