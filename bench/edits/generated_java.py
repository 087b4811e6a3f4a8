"""The Java of bench/pairs. Many runs share one JVM, whose driver is bench/include/Pairs.java."""
import random
import re
from collections.abc import Iterable
from pathlib import Path

from edits.generated import INCLUDE, Functions, Language, Outcomes
from edits.java_tree import parse_java
from edits.subjects import JavaSubject
from edits.syntax import Source
from generators.java_classes import FRAME, NO_MARKS, Writer, expand
from measure import run

JUNIT = "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar"
JAVAC = [*JavaSubject.JAVAC, "-nowarn", "-proc:none"]
EXPECTATION = re.compile(r"(assertEquals\()-?\d+L,")


class SmallMethods(Writer):
    """Its methods have no `try`, with which there is no proof."""

    def loop(self, depth: int, labels: list[str]) -> str:
        return super().loop(min(depth, self.chance.randint(1, 2)), labels)

    def statement(self, depth: int, labels: list[str]) -> str:
        text = super().statement(depth, labels)
        return self.statement(depth, labels) if text.startswith(("try", "assert")) else text

    def aliased_loop(self) -> str:
        return re.sub(r"assert .*", "burn();", super().aliased_loop())


class Java(Language):
    file = "Random.java"
    syntax_check = [*JAVAC, "-d", "classes"]

    def generate(self, seed: int, count: int) -> Functions:
        chance = random.Random(seed)
        return {f"m{number}": expand(SmallMethods(chance).method(number), NO_MARKS) for number in range(count)}

    def framed(self, functions: Iterable[str]) -> str:
        return expand(FRAME, {"MAIN": "", "BODIES": "".join(functions)})

    def parse(self, tree: Path) -> Source:
        return parse_java(tree, [self.file])[0]

    def lines_of(self, version: str, words: list[str]) -> list[str]:
        """The new version's classes are there since it was checked for errors."""
        if not (self.folder / "old/classes").is_dir():
            run([*JAVAC, "-d", "old/classes", f"old/{self.file}", str(INCLUDE / "Pairs.java")], self.folder, {})
        command = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp",
                   f"{version}/classes:old/classes:reproducers:{JUNIT}", "Pairs", *words]
        return run(command, self.folder, {}).output.decode().splitlines()

    def run_both(self, names: list[str]) -> dict[str, list[tuple[str, str]]]:
        old, new = (self.lines_of(version, ["run", *names]) for version in ("old", "new"))
        return {name: list(zip(before.split(), after.split(), strict=True))
                for name, before, after in zip(names, old, new, strict=True)}

    def expecting(self, test: str, number: int) -> str | None:
        twin, count = EXPECTATION.subn(rf"\g<1>{number}L,", test)
        return twin if count == 1 else None

    def run_tests(self, tests: dict[str, str]) -> tuple[Outcomes, Outcomes]:
        text = "".join(re.sub(r"public class \w+", f"class {name}", test) for name, test in tests.items())
        (self.folder / "Tests.java").write_text(text)
        run([*JAVAC, "-encoding", "UTF-8", "-cp", f"old/classes:{JUNIT}", "-d", "reproducers", "Tests.java"],
            self.folder, {})
        old, new = (dict(zip(tests, self.lines_of(version, ["test", *tests]), strict=True))
                    for version in ("old", "new"))
        return old, new
