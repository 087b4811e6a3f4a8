"""The C of bench/pairs. Many runs share one program, whose driver is bench/include/pairs.c."""
import re
from collections.abc import Iterable
from pathlib import Path

from edits.c_tree import parse_c
from edits.generated import INCLUDE, PASSES, PASSES_UNCHECKED, Functions, Language, Outcomes
from edits.syntax import Source
from generators.c_programs import RESET, Generator
from measure import run

SEPARATOR = "@\n"
UBSAN = ["-fsanitize=undefined,bounds-strict", "-fno-sanitize=shift-base"]  # GCC defines those shifts.
EXPECTATION = re.compile(r"(!= \([\w ]+\))\(?-?\w+( - 1)?\)?(\) return 1;)")


class SmallFunctions(Generator):
    def loop(self, depth: int) -> str:
        return super().loop(min(depth, self.chance(0.4)))


class C(Language):
    file = "pairs.c"
    syntax_check = ["gcc", "-w", "-fsyntax-only"]

    def generate(self, seed: int, count: int) -> Functions:
        """The text with its macros tells when the old version is defined, and that without them is edited."""
        generator = SmallFunctions(seed, side_entries=0)
        names = [f"work{number}" for number in range(count)]
        parts = [generator.functions(0), *map(generator.worker, names)]
        self.rehearsed = dict(zip(["frame", *names], (re.sub(r"(?m)^PROBE .*\n", "", part) for part in parts)))
        text = SEPARATOR.join(self.rehearsed.values()).replace('#include "fuzz.h"', "enum { LENGTH = 12 };")
        command = ["gcc", "-E", "-P", "-imacros", str(INCLUDE / "fuzz.h"), "-"]
        self.frame, *plain = run(command, self.folder, {}, text.encode()).output.decode().split(SEPARATOR)
        return dict(zip(names, plain))

    def framed(self, functions: Iterable[str]) -> str:
        return self.frame + "".join(functions)

    def parse(self, tree: Path) -> Source:
        return parse_c(tree, self.file, [])

    def output_of(self, name: str, text: str, flags: list[str], stdin: bytes = b"") -> bytes:
        (self.folder / f"{name}.c").write_text(f'{text}\n#include "pairs.c"\n')
        run(["gcc", "-w", *flags, f"-I{INCLUDE}", "-o", name, f"{name}.c"], self.folder, {})
        variables = {"ASAN_OPTIONS": "detect_leaks=0:redzone=1024:symbolize=0"}
        return run([f"./{name}"], self.folder, variables, stdin).output

    def run_both(self, names: list[str]) -> dict[str, list[tuple[str, str]]]:
        calls = RESET + f"#define FUNCTIONS {' '.join(f'EACH({name})' for name in names)}\n"
        flags = [*UBSAN, "-fsanitize-undefined-trap-on-error", "-fsanitize-coverage=trace-pc"]
        text = "".join(self.rehearsed[name] for name in ["frame", *names])
        old = self.output_of("run_old", text + calls, [*flags, "-DREHEARSAL", "-D_exit=leave"])
        new = self.output_of("run_new", f'#include "new/{self.file}"\n{calls}', flags, old)
        outcomes: dict[str, list[tuple[str, str]]] = {name: [] for name in names}
        for before, after in zip(old.decode().splitlines(), new.decode().splitlines(), strict=True):
            outcomes[names[int(before.split()[0])]].append((before, after))
        return outcomes

    def expecting(self, test: str, number: int) -> str | None:
        twin, count = EXPECTATION.subn(rf"\g<1>{number % 2**64}ULL\3", test)
        return twin if count == 1 else None

    def run_tests(self, tests: dict[str, str]) -> tuple[Outcomes, Outcomes]:
        """What several reproducers have in common is kept once."""
        paragraphs = [paragraph.replace("int main(", f"static int test_{name}(")
                      for name, test in tests.items() for paragraph in test.split("#undef main\n")[-1].split("\n\n")]
        text = "\n".join(dict.fromkeys(paragraph.strip() for paragraph in paragraphs))
        text += f"\n#define TESTS {' '.join(f'EACH(test_{name})' for name in tests)}"

        def passes(version: str, flags: list[str]) -> dict[str, bool]:
            program = f'#include "{version}/{self.file}"\n{text}'
            statuses = self.output_of(f"test_{version}", program, ["-fsanitize=address", "-fno-builtin", *flags])
            return {name: status == b"0" for name, status in zip(tests, statuses.split(), strict=True)}

        old, new = (passes(version, [*UBSAN, "-fno-sanitize-recover=all"]) for version in ("old", "new"))
        lenient = passes("old", [])
        return ({name: PASSES if old[name] else PASSES_UNCHECKED if lenient[name] else "fails" for name in tests},
                {name: PASSES if new[name] else "fails" for name in tests})
