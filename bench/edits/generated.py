"""Two versions of a generated file, in which nearly every function is edited: what bench/pairs needs of a language."""
import random
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from pathlib import Path

from edits import effects, mutations, recount, restyle
from edits.edit import Edit, Replacement
from edits.syntax import Node, Source
from measure import Failure, run

INCLUDE = Path(__file__).resolve().parents[1] / "include"
PASSES = "passes"
PASSES_UNCHECKED = "passes only without UBSan"
REWRITES = [rewrite for kind, rewrite in (restyle.KINDS | recount.KINDS).items() if kind != "moved function"]
KINDS = ["mutant"] * 2 + ["rewrite"] * 2 + ["mutant of a rewrite"]

Functions = dict[str, str]  # Their texts by their names.
Outcomes = dict[str, str]  # By the name of a test.
Draw = Callable[[Source, list[Node], random.Random], list[Replacement]]


def draw_mutant(source: Source, nodes: list[Node], chance: random.Random) -> list[Replacement]:
    for kind in chance.sample(list(mutations.KINDS.values()), len(mutations.KINDS)):
        if ways := next(filter(None, (kind(source, node) for node in nodes)), None):
            return [chance.choice(ways)]
    return []


def draw_rewrite(source: Source, nodes: list[Node], chance: random.Random) -> list[Replacement]:
    for rewrite in chance.sample(REWRITES, len(REWRITES)):
        for node in nodes:
            if (replacements := rewrite(source, node)) and effects.is_spelled_out(source, node):
                return replacements
    return []


class Language(ABC):
    file: str
    syntax_check: list[str]

    def __init__(self, folder: Path, seed: int, count: int) -> None:
        self.folder = folder
        self.chance = random.Random(seed)
        self.functions = self.generate(seed, count)

    @abstractmethod
    def generate(self, seed: int, count: int) -> Functions:
        """The old versions."""

    @abstractmethod
    def framed(self, functions: Iterable[str]) -> str:
        """A whole file with these functions."""

    @abstractmethod
    def parse(self, tree: Path) -> Source:
        """The file in that folder."""

    @abstractmethod
    def run_both(self, names: list[str]) -> dict[str, list[tuple[str, str]]]:
        """For each function, what the two versions really give on inputs for which the old one is defined."""

    @abstractmethod
    def expecting(self, test: str, number: int) -> str | None:
        """A reproducer that expects this number instead."""

    @abstractmethod
    def run_tests(self, tests: dict[str, str]) -> tuple[Outcomes, Outcomes]:
        """What each reproducer does on the old version and on the new: PASSES, or how it fails."""

    def write(self, version: str, functions: Functions) -> Path:
        tree = self.folder / version
        tree.mkdir(exist_ok=True)
        (tree / "holdfast.conf").touch()
        (tree / self.file).write_text(self.framed(functions.values()))
        return tree

    def edited(self, functions: Functions, draw: Draw) -> Functions:
        """Declarations are left alone, since most of their variables are never used."""
        source = self.parse(self.write("new", functions))
        result = {}
        for function in source.functions:
            if function.word not in functions:
                continue
            statements = [one for one in function.children[-1].children if one.kind not in ("declaration", "variable")]
            nodes = [node for statement in statements for node in statement.walk()]
            replacements = draw(source, self.chance.sample(nodes, len(nodes)), self.chance)
            moved = [(start - function.start, end - function.start, new) for start, end, new in replacements]
            result[function.word] = Edit("", "", "", 0, 0, moved).apply(source.of(function)) + "\n"
        return result

    def without_errors(self, functions: Functions) -> Functions:
        """Each that does not compile is the old one again."""
        while True:
            tree = self.write("new", functions)
            errors = run([*self.syntax_check, self.file], tree, {}, statuses=(0, 1)).errors
            lines = {int(line) for line in re.findall(rf"^{self.file}:(\d+):(?:\d+:)? error", errors, re.MULTILINE)}
            if not lines:
                return functions
            text = (tree / self.file).read_text()
            first_lines = {name: text.count("\n", 0, text.index(code)) + 1 for name, code in functions.items()}
            broken = {max((first, name) for name, first in first_lines.items() if first <= line)[1] for line in lines}
            if all(functions[name] == self.functions[name] for name in broken):
                raise Failure(f"the generated file does not compile:\n{errors[:2000]}")
            functions = functions | {name: self.functions[name] for name in broken}

    def write_versions(self) -> dict[str, str]:
        """Fills the folders `old` and `new`, and gives the kind of edit of each function that has one."""
        kinds = {name: self.chance.choice(KINDS) for name in self.functions}
        new = dict(self.functions)
        for word, draw in (("rewrite", draw_rewrite), ("mutant", draw_mutant)):
            chosen = {name: code for name, code in new.items() if word in kinds[name]}
            new = self.without_errors(new | self.edited(chosen, draw))
        self.write("old", self.functions)
        return {name: kind for name, kind in kinds.items() if new[name] != self.functions[name]}
