"""Real projects' own tests, one by one, so that any part of them can be built and run."""
import json
import re
import shlex
from abc import ABC, abstractmethod
from pathlib import Path

from measure import run


class Tests(ABC):
    def __init__(self, tree: Path) -> None:
        self.tree = tree

    @abstractmethod
    def prepare(self, compiler: str = "gcc", flags: str = "-O2") -> list[str]:
        """Configures the project, and returns the names of its tests."""

    @abstractmethod
    def build(self, names: list[str]) -> str:
        """A shell command that builds what these tests need."""

    @abstractmethod
    def test(self, names: list[str]) -> str:
        """A shell command that runs them, and stops at the first failure."""


class CMakeTests(Tests):
    """They are run without ctest, whose own time would hide the tests'."""

    OPTIONS = ["-DJANSSON_BUILD_DOCS=OFF", "-DJANSSON_EXAMPLES=OFF", "-DJANSSON_BUILD_SHARED_LIBS=ON",
               "-DENABLE_CJSON_UTILS=ON", "-DENABLE_CUSTOM_COMPILER_FLAGS=OFF"]

    def prepare(self, compiler: str = "gcc", flags: str = "-O2") -> list[str]:
        run(["cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_C_COMPILER={compiler}", f"-DCMAKE_C_FLAGS={flags}",
             *self.OPTIONS], self.tree, {"HOLDFAST_DISABLE": "1"})
        # ctest lists a command only once its program is there.
        run(["ninja", "-j1", "-C", "build"], self.tree, {"HOLDFAST_DISABLE": "1"})
        listing = json.loads(run(["ctest", "--test-dir", "build", "--show-only=json-v1"], self.tree, {}).output)
        self.commands = {test["name"]: test["command"] for test in listing["tests"]}
        self.folders = {test["name"]: item["value"] for test in listing["tests"] for item in test["properties"]
                        if item["name"] == "WORKING_DIRECTORY"}
        return sorted(self.commands)

    def build(self, names: list[str]) -> str:
        programs = sorted({Path(self.commands[name][0]).name for name in names})
        return shlex.join(["ninja", "-j1", "-C", "build", *programs])

    def test(self, names: list[str]) -> str:
        return " && ".join(f"cd {shlex.quote(self.folders[name])} && {shlex.join(self.commands[name])}"
                           for name in names)


class Bzip2Tests(Tests):
    """The six of its Makefile."""

    COMMANDS = {f"{verb} {number}": f"LD_LIBRARY_PATH=. ./bzip2 {option} <sample{number}.{given} | "
                                    f"cmp - sample{number}.{wanted}"
                for number in (1, 2, 3)
                for verb, option, given, wanted in (("pack", f"-{number}", "ref", "bz2"),
                                                    ("unpack", "-ds" if number == 3 else "-d", "bz2", "ref"))}

    def prepare(self, compiler: str = "gcc", flags: str = "-O2") -> list[str]:
        self.make = ["make", f"CC={compiler}", f"CFLAGS={flags} -D_FILE_OFFSET_BITS=64", "bzip2"]
        return sorted(self.COMMANDS)

    def build(self, names: list[str]) -> str:
        return shlex.join(self.make)

    def test(self, names: list[str]) -> str:
        return " && ".join(self.COMMANDS[name] for name in names)


class JUnitTests(Tests):
    """A test is a class. Needs Debian's junit4 and libcommons-lang3-java."""

    JARS = [f"/usr/share/java/{name}.jar" for name in ("junit4", "hamcrest", "commons-lang3")]
    CLASS_PATH = ":".join(["classes", "test-classes", "src/main/resources", "src/test/resources", *JARS])

    def javac(self, sources: str, output: str) -> str:
        return f"javac -nowarn -encoding UTF-8 -cp {self.CLASS_PATH} -d {output} $(find {sources} -name '*.java')"

    def prepare(self, compiler: str = "gcc", flags: str = "-O2") -> list[str]:
        run(["sh", "-c", f"{self.build([])} && {self.javac('src/test/java', 'test-classes')}"], self.tree, {})
        paths = (self.tree / "src/test/java").rglob("*Test.java")
        names = [".".join(path.relative_to(self.tree / "src/test/java").with_suffix("").parts) for path in paths]
        # The project's POM leaves the first two out too. Base64Test runs out of memory now and then, with plain javac.
        return sorted(name for name in names if not re.search(r"AbstractTest|PerformanceTest|\.Base64Test", name))

    def build(self, names: list[str]) -> str:
        return self.javac("src/main/java", "classes")

    def test(self, names: list[str]) -> str:
        return shlex.join(["java", "-ea", "-Dfile.encoding=UTF-8", "-cp", self.CLASS_PATH, "org.junit.runner.JUnitCore",
                           *names])


PROJECTS: dict[str, type[Tests]] = {"cjson": CMakeTests, "jansson": CMakeTests, "bzip2": Bzip2Tests,
                                    "commons-codec": JUnitTests}
