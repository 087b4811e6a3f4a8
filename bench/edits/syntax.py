"""One syntax tree for C and Java, with positions from a real parser, so that each kind of edit is written once.

Sources are read as Latin-1, which makes a byte offset a character offset. The children of a `for` are its start,
condition, step and body; of a `while`, its condition and body; of a `do`, its body and condition. A missing part is
an `empty` node.
"""
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

LOOPS = ("for", "while", "do", "foreach")
ORDERINGS = ("<", "<=", ">", ">=")
COMPARISONS = (*ORDERINGS, "==", "!=")
BLANKS = re.compile(r"(?:\s|/\*.*?\*/|//[^\n]*)*", re.DOTALL)


@dataclass(eq=False)
class Node:
    kind: str
    start: int
    end: int
    children: list["Node"] = field(default_factory=list)
    word: str = ""  # An operator or a name.
    type: str = ""
    family: str = ""  # Of the type: "integer", "pointer", "float" or "".
    variable: str = ""  # Identifies a local variable or a parameter, at its declaration and at each use.
    written: bool = True  # False for what the body of a macro supplies.
    parent: "Node | None" = field(default=None, repr=False)

    def __post_init__(self) -> None:
        for child in self.children:
            child.parent = self

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.children)

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def bare(self) -> "Node":
        return self.children[0].bare() if self.kind == "parentheses" else self

    def is_loop(self) -> bool:
        once = self.kind == "do" and self.children[1].bare().word == "0"
        return self.kind in LOOPS and self.written and not once

    def body(self) -> "Node":
        return self.children[0 if self.kind == "do" else -1]

    def variables_in_scope(self) -> list["Node"]:
        found: dict[str, Node] = {}
        inner = self
        for outer in self.ancestors():
            for sibling in outer.children[:outer.children.index(inner)]:
                for candidate in sibling.children if sibling.kind in ("declaration", "list") else [sibling]:
                    if candidate.kind == "variable" and candidate.variable and candidate.written:
                        found.setdefault(candidate.word, candidate)
            inner = outer
        return list(found.values())


@dataclass
class Source:
    file: str
    text: str
    functions: list[Node]

    @property
    def is_java(self) -> bool:
        return self.file.endswith(".java")

    def of(self, node: Node) -> str:
        return self.text[node.start:node.end]

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def operator_at(self, node: Node) -> int | None:
        """Where the operator between two operands stands, unless a macro supplies it."""
        left, right = node.children
        start = skip_blanks(self.text, left.end)
        follows = skip_blanks(self.text, start + len(node.word)) == right.start
        return start if self.text.startswith(node.word, start) and follows else None

    def nodes_in_functions(self) -> Iterator[tuple[Node, Node]]:
        """Each function with each of its nodes."""
        return ((function, node) for function in self.functions for node in function.walk())

    def nodes_in_loops(self) -> Iterator[tuple[Node, Node]]:
        """Each function with each node of its loops, their headers included."""
        for function in self.functions:
            for loop in function.walk():
                if loop.is_loop() and not any(outer.is_loop() for outer in loop.ancestors()):
                    yield from ((function, node) for node in loop.walk())


def skip_blanks(text: str, offset: int) -> int:
    match = BLANKS.match(text, offset)
    return match.end() if match else offset


def read_source(path: Path) -> str:
    return path.read_bytes().decode("latin-1")


def write_source(path: Path, text: str) -> None:
    path.write_bytes(text.encode("latin-1"))
