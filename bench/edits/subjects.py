"""The projects that get edited: their files, and how one of them is compiled alone."""
import hashlib
import shutil
from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path

from edits.c_tree import parse_c
from edits.edit import Edit
from edits.java_tree import parse_java
from edits.syntax import Source, read_source, write_source
from measure import Failure, run

C_FILES = {
    "zlib": ["*.c"],
    "bzip2": ["blocksort.c", "bzip2.c", "bzip2recover.c", "bzlib.c", "compress.c", "decompress.c", "huffman.c"],
    "lua": ["src/*.c"]}
# What each project's own build defines on Linux.
C_FLAGS = {"zlib": ["-D_LARGEFILE64_SOURCE=1", "-DHAVE_HIDDEN", "-DHAVE_UNISTD_H"],
           "bzip2": ["-D_FILE_OFFSET_BITS=64"],
           "lua": ["-std=gnu99", "-DLUA_COMPAT_5_3", "-DLUA_USE_LINUX"]}
NAMES = (*C_FILES, "commons-lang")


class Subject(ABC):
    """`original` is never written; edits go into copies."""

    def __init__(self, name: str, original: Path, work: Path) -> None:
        self.name = name
        self.original = original
        self.work = work

    @abstractmethod
    def files(self) -> list[str]:
        """The product's sources, without its tests."""

    @abstractmethod
    def parse(self) -> list[Source]:
        """The syntax trees of those files."""

    @abstractmethod
    def options(self) -> list[str]:
        """What the compiler needs for one of them."""

    @abstractmethod
    def holdfast_command(self, prefix: Path, level: str) -> list[str]:
        """Compiles the files that follow it with Holdfast."""

    @abstractmethod
    def compile_function(self, tree: Path, edit: Edit, text: str) -> bytes:
        """The code of the edit's function when its file holds `text`. Raises Failure if that does not compile."""

    @cached_property
    def sources(self) -> list[Source]:
        return self.parse()

    def text(self, file: str) -> str:
        return read_source(self.original / file)

    def copy(self, folder: Path) -> Path:
        tree = folder / self.name
        shutil.copytree(self.original, tree, symlinks=True, ignore=shutil.ignore_patterns("debian", "site", ".pc"))
        (tree / "holdfast.conf").touch()
        return tree

    def code(self, tree: Path, edit: Edit, edited: bool) -> str | None:
        """A digest of the function's code with or without the edit, or None if it does not compile."""
        text = self.text(edit.file)
        try:
            return hashlib.sha256(self.compile_function(tree, edit, edit.apply(text) if edited else text)).hexdigest()
        except Failure:
            return None
        finally:
            write_source(tree / edit.file, text)


class CSubject(Subject):
    def files(self) -> list[str]:
        paths = [path for pattern in C_FILES[self.name] for path in self.original.glob(pattern)]
        return sorted(str(path.relative_to(self.original)) for path in paths)

    def parse(self) -> list[Source]:
        if not shutil.which("clang"):
            raise Failure("clang is missing; its parser says where to edit")
        return [parse_c(self.original, file, C_FLAGS[self.name]) for file in self.files()]

    def options(self) -> list[str]:
        return C_FLAGS[self.name]

    def holdfast_command(self, prefix: Path, level: str) -> list[str]:
        # -flto stops after the passes that Holdfast is among, which halves the time.
        return [str(prefix / "bin/holdfast-cc"), level, "-flto", *C_FLAGS[self.name], "-c"]

    def compile_function(self, tree: Path, edit: Edit, text: str) -> bytes:
        # With these two, GCC drops the rest of the file before it optimises.
        start = edit.function_start
        write_source(tree / edit.file, f"{text[:start]}__attribute__((used)) {text[start:]}")
        flags = ["-O2", "-fwhole-program", "-Werror=implicit-function-declaration", *C_FLAGS[self.name]]
        run(["gcc", *flags, "-c", "-o", "one.o", edit.file], tree, {})
        return (tree / "one.o").read_bytes()


class JavaSubject(Subject):
    JAVAC = ["javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]

    def files(self) -> list[str]:
        paths = (self.original / "src/main/java").rglob("*.java")
        return sorted(str(path.relative_to(self.original)) for path in paths if path.name != "package-info.java")

    def parse(self) -> list[Source]:
        return parse_java(self.original, self.files())

    def options(self) -> list[str]:
        """A file is compiled against the unedited project's classes."""
        options = ["-nowarn", "-proc:none", "-encoding", "ISO-8859-1"]
        classes = self.work / "classes"
        if not classes.is_dir():
            run([*self.JAVAC, *options, "-d", f"{classes}.new", *self.files()], self.original, {})
            Path(f"{classes}.new").rename(classes)
        return [*options, "-cp", str(classes), "-d", "classes"]

    def holdfast_command(self, prefix: Path, level: str) -> list[str]:
        return [str(prefix / "bin/holdfast-javac"), "-g", *self.options()]

    def compile_function(self, tree: Path, edit: Edit, text: str) -> bytes:
        write_source(tree / edit.file, text)
        shutil.rmtree(tree / "classes", ignore_errors=True)
        run([*self.JAVAC, "-g:none", *self.options(), edit.file], tree, {})
        return b"".join(path.read_bytes() for path in sorted((tree / "classes").rglob("*.class")))


def open_subject(name: str, sources: Path, work: Path) -> Subject:
    if not (sources / name).is_dir():
        raise Failure(f"{sources} has no {name}; run bench/fetch {'' if name in C_FILES else '--java '}{sources}")
    (work / name).mkdir(parents=True, exist_ok=True)
    return (CSubject if name in C_FILES else JavaSubject)(name, sources / name, work / name)
