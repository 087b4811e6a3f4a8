"""How each real project is built, tested and exercised, always through its own build system."""
from abc import ABC, abstractmethod
from pathlib import Path

from measure import Failure, Run, run

LUA_SCRIPTS = sorted((Path(__file__).resolve().parent / "lua").glob("*.lua"))
LOCAL_LIBRARIES = {"LD_LIBRARY_PATH": "."}
# Commons Lang 3.12 predates Java 17, and its tests reflect on the JDK's classes.
MAVEN_OPENS = " ".join(f"--add-opens=java.base/java.{name}=ALL-UNNAMED"
                       for name in ("lang", "lang.reflect", "util", "time"))


class Project(ABC):
    name: str
    edit: tuple[str, str, str]  # A file, and a replacement that changes one small function with a loop.

    def configure_command(self, compiler: str, flags: str) -> list[str]:
        return []

    @abstractmethod
    def make_arguments(self, compiler: str, flags: str) -> list[str]:
        """What follows `make` to build everything and run nothing."""

    @abstractmethod
    def test(self, tree: Path, make: list[str], variables: dict[str, str]) -> list[Run]:
        """Runs the project's tests, and raises Failure if one fails."""

    @abstractmethod
    def work(self, tree: Path, corpus: bytes) -> list[Run]:
        """Keeps the built program busy for a second or so."""


def round_trip(program: str, tree: Path, corpus: bytes) -> list[Run]:
    packed = run([program, "-9"], tree, LOCAL_LIBRARIES, corpus)
    unpacked = run([program, "-d"], tree, LOCAL_LIBRARIES, packed.output)
    if unpacked.output != corpus:
        raise Failure(f"{program} in {tree} did not restore its input")
    return [packed, unpacked]


class Zlib(Project):
    name = "zlib"
    edit = ("trees.c", "res |= code & 1;", "res += code & 1;")

    def configure_command(self, compiler: str, flags: str) -> list[str]:
        return ["env", f"CC={compiler}", f"CFLAGS={flags} -Wall -Wextra", "./configure"]

    def make_arguments(self, compiler: str, flags: str) -> list[str]:
        return []

    def test(self, tree: Path, make: list[str], variables: dict[str, str]) -> list[Run]:
        return [run([*make, "test"], tree, variables)]

    def work(self, tree: Path, corpus: bytes) -> list[Run]:
        return round_trip("./minigzip", tree, corpus)


class Bzip2(Project):
    name = "bzip2"
    edit = ("huffman.c", "code[i] = vec; vec++;", "code[i] = vec; vec += 2;")

    def make_arguments(self, compiler: str, flags: str) -> list[str]:
        return [f"CC={compiler}", f"CFLAGS={flags} -Wall -Winline -D_FILE_OFFSET_BITS=64", f"LDFLAGS={flags}",
                "libbz2.a", "bzip2", "bzip2recover"]

    def test(self, tree: Path, make: list[str], variables: dict[str, str]) -> list[Run]:
        return [run([*make, "test"], tree, variables)]

    def work(self, tree: Path, corpus: bytes) -> list[Run]:
        return round_trip("./bzip2", tree, corpus)


class Lua(Project):
    name = "lua"
    edit = ("src/lstring.c", "(h<<5) + (h>>2)", "(h<<5) + (h>>3)")

    def make_arguments(self, compiler: str, flags: str) -> list[str]:
        return ["-C", "src", f"CC={compiler} -std=gnu99", f"MYCFLAGS={flags}", f"MYLDFLAGS={flags}", "linux"]

    def test(self, tree: Path, make: list[str], variables: dict[str, str]) -> list[Run]:
        """Debian's package has no test suite, so ours run: from source, and again through the bytecode compiler."""
        runs = self.work(tree, b"")
        for script in LUA_SCRIPTS:
            runs.append(run(["src/luac", "-l", "-o", "script.luac", str(script)], tree, {}))
            runs.append(run(["src/lua", "script.luac"], tree, {}))
        return runs

    def work(self, tree: Path, corpus: bytes) -> list[Run]:
        return [run(["src/lua", str(script)], tree, {}) for script in LUA_SCRIPTS]


PROJECTS: dict[str, Project] = {project.name: project for project in (Zlib(), Bzip2(), Lua())}
