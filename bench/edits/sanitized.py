"""Finds the mutants that AddressSanitizer stops in a project's own tests, with one build for all of them.

A test is run for a mutant only if the mutant would change a value in it, and then only the quickest few such tests.
"""
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from edits import overruns
from edits.c_tree import parse_c
from edits.edit import Edit
from edits.syntax import write_source
from libraries import SUBJECTS
from measure import Failure, Run, run

BENCH = Path(__file__).resolve().parent.parent
COMPILER = f"gcc -w -g1 -fsanitize=address -fno-builtin -include {shlex.quote(str(BENCH / 'include/schema.h'))}"
ASAN_OPTIONS = "detect_leaks=0:allocator_may_return_null=1:hard_rss_limit_mb=1000:malloc_context_size=0:print_legend=0"
ANY_STATUS = tuple(range(-64, 256))
MOST_TESTS = 5
FAULT = re.compile(r"ERROR: AddressSanitizer: ([\w-]*(?:buffer-(?:over|under)flow|size-param)|SEGV)")


@dataclass(frozen=True)
class Suite:
    """Shell commands. The first builds the tests, with $CC and library.a; the second prints a line for each test."""
    build: str
    tests: str


SUITES = {
    "cjson": Suite(
        "$CC -c tests/unity/src/unity.c && for t in tests/*_tests.c tests/parse_*.c tests/print_*.c tests/*_add.c; "
        "do $CC $t unity.o library.a -lm -o ${t%.c}.test || exit; done",
        'cd tests; for t in *.test; do echo "cd tests && ./$t"; done'),
    "jansson": Suite(
        "for t in test/suites/api/*.c test/bin/*.c; do $CC $t library.a -lm -o ${t%.c}.test || exit; done",
        'ls test/suites/api/*.test; for t in test/suites/*/*/input; do echo "test/bin/*.test --env <$t"; done'),
    "libyaml": Suite(
        "for t in tests/run-scanner tests/run-emitter tests/run-dumper tests/test-reader tests/example-deconstructor; "
        "do $CC $t.c library.a -o $t || exit; done",
        'echo tests/test-reader; for t in scanner emitter dumper; do echo "tests/run-$t examples/*.yaml"; done; '
        'for t in examples/*.yaml; do echo "tests/example-deconstructor <$t"; done'),
    "zlib": Suite(
        "for t in example infcover minigzip; do $CC -I. test/$t.c library.a -o $t || exit; done; gzip <README >in.gz",
        'echo ./example; echo ./infcover; echo "./minigzip -d <in.gz"; '
        'for o in -1 -9 -h -r; do echo "./minigzip $o <zlib.h"; done'),
    "bzip2": Suite(
        "$CC bzip2.o library.a -o bzip2",
        'echo "./bzip2 -1 <LICENSE"; echo "./bzip2 -1 <sample1.ref"; echo "./bzip2 -d <sample1.bz2"; '
        'echo "./bzip2 -ds <sample3.bz2"'),
    "lua": Suite(
        "$CC lua.o library.a -lm -ldl -o lua && $CC luac.o library.a -lm -ldl -o luac",
        f'for t in {shlex.quote(str(BENCH / "lua"))}/*.lua; do echo "./luac -l -o out.luac \'$t\'"; done'),
}


@dataclass(frozen=True)
class Stopped:
    edit: Edit
    cause: str
    file: str  # and the line, of the innermost frame in the project
    line: int


@dataclass(frozen=True)
class Test:
    command: str
    seconds: float
    reached: bytes


class Search:
    def __init__(self, name: str, tree: Path) -> None:
        self.suite, self.tree = SUITES[name], tree
        self.files = SUBJECTS[name].sources(tree)
        self.flags = list(SUBJECTS[name].flags)
        self.edits: list[Edit] = []

    def shell(self, command: str) -> str:
        return run(["sh", "-c", command], self.tree, {"CC": f"{COMPILER} {' '.join(self.flags)}"}).output.decode()

    def build(self) -> None:
        for source in [parse_c(self.tree, file, self.flags) for file in self.files]:
            numbered = dict(enumerate(overruns.sites(source), len(self.edits)))
            self.edits += [site.edit for site in numbered.values()]
            write_source(self.tree / source.file, overruns.schema(source, numbered))
        run([*shlex.split(COMPILER), *self.flags, "-c", *self.files, str(BENCH / "include/schema.c")], self.tree, {})
        self.shell(f"ar rc library.a *.o && {self.suite.build}")

    def run_test(self, command: str, seconds: float, **variables: str) -> Run:
        limits = ["prlimit", f"--cpu={int(2 * seconds) + 1}", "--fsize=10000000", "--core=0"]
        return run([*limits, "sh", "-c", f"{command} >/dev/null"], self.tree,
                   {"ASAN_OPTIONS": ASAN_OPTIONS} | variables, statuses=ANY_STATUS)

    def rehearse(self, command: str) -> Test:
        sites = self.tree / "sites"
        sites.write_bytes(bytes(len(self.edits)))
        result = self.run_test(command, 30, SITES=str(sites))
        if "AddressSanitizer" in result.errors:
            raise Failure(f"ASan stops `{command}` with no mutant chosen:\n{result.errors[:1500]}")
        return Test(command, result.cpu, sites.read_bytes())

    def try_mutant(self, number: int, test: Test) -> Stopped | None:
        errors = self.run_test(test.command, test.seconds, MUTANT=str(number)).errors
        if fault := FAULT.search(errors):
            stack = errors[fault.end():].split("\n\n")[0]
            for name, line in re.findall(r"#\d+ .*[ /]([\w.]+\.c):(\d+)", stack):
                if file := next((file for file in self.files if Path(file).name == name), None):
                    return Stopped(self.edits[number], fault[1], file, int(line))
        return None

    def stopped(self) -> Iterator[Stopped]:
        self.build()
        tests = sorted(map(self.rehearse, self.shell(self.suite.tests).splitlines()), key=lambda test: test.seconds)
        for number in range(len(self.edits)):
            reaching = [test for test in tests if test.reached[number]][:MOST_TESTS]
            if first := next(filter(None, (self.try_mutant(number, test) for test in reaching)), None):
                yield first
