"""Reads a C or Java file whose `//` comments say what Holdfast must find. docs/testing.md has the notation.

A misspelt expectation must not pass for prose, so every `//` comment is notation, and prose goes in `/* */`.
"""
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

KINDS = ("assert", "index", "divisor", "length", "overflow", "null", "size", "shift", "cast", "progress")

# Each verdict that a comment can name, and the answers of `prove` that meet it.
VERDICTS = {
    "proved": {"proved"},
    "conditional": {"conditional"},
    "refuted": {"refuted"},
    "unknown": {"unknown"},
    "not proved": {"unknown", "refuted"},
    "not refuted": {"unknown", "conditional", "proved"},
    "fails": {"unknown", "refuted"},
    "none": {"none"},
}

HEADERS = ("prove", "flags", "levels", "others", "build", "arguments")

DIRECTIVE = re.compile(r"(?P<key>\w+):\s*(?P<value>.+)")
VERDICT = re.compile(rf"(?:(?P<kind>{'|'.join(KINDS)}) )?(?P<verdict>{'|'.join(VERDICTS)})(?P<details> .+)?")

# What may follow a verdict. Any other verdict may have inputs only.
BY_INPUTS = r"(?: by (?P<inputs>.+?))?"
DETAILS = {
    "conditional": r"(?: on (?P<precondition>.+))?",
    "unknown": r"(?: because (?P<reason>.+))?",
    "refuted": BY_INPUTS + r"(?: through (?P<calls>.+?))?(?: by (?P<later_inputs>.+))?",
}
INPUT = re.compile(r"(?P<name>.+) = (?P<value>\S+)")
LITERAL_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|/\*[\s\S]*?\*/|//(?P<comment>.*)""")


class Mismatch(Exception):
    def __init__(self, line: int, expected: str, got: str) -> None:
        super().__init__(f"{line}: expected {expected}, got {got}")


@dataclass
class Line:
    number: int
    text: str
    code: str  # without comments and literals
    comment: str | None


@dataclass
class Verdict:
    line: int
    text: str
    kind: str
    verdict: str
    inputs: dict[str, str]
    calls: list[str]  # functions of its trace, in order
    precondition: str  # a part of one that it requires
    reason: str  # a part of why it is unknown


@dataclass
class Invariant:
    line: int
    fact: str


@dataclass
class Source:
    name: str
    seen: bool  # whether `prove` is given it
    lines: list[Line]

    def text(self) -> str:
        """Each line keeps its number, so that what Holdfast says of it points into the original file."""
        numbered = {line.number: line.text for line in self.lines}
        return "".join(f"{numbered.get(number, '')}\n" for number in range(1, max(numbered, default=0) + 1))


@dataclass
class Program:
    line: int
    sources: list[Source]
    headers: dict[str, list[str]] = field(default_factory=lambda: {key: [] for key in HEADERS})
    verdicts: list[Verdict] = field(default_factory=list)
    invariants: list[Invariant] = field(default_factory=list)

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        (folder / "holdfast.conf").touch()
        for source in self.sources:
            (folder / source.name).write_text(source.text())

    def prove_arguments(self, folder: Path) -> Iterator[list[str]]:
        """The arguments of `holdfast prove`, once for each optimisation level."""
        files = [str(folder / source.name) for source in self.sources if source.seen]
        for level in [[level] for level in self.headers["levels"]] or [[]]:
            yield [*self.headers["prove"], *files, "--", *self.headers["flags"], *level]


def read_lines(text: str) -> list[Line]:
    comments = {text.count("\n", 0, match.start()) + 1: match["comment"].strip()
                for match in LITERAL_OR_COMMENT.finditer(text) if match["comment"] is not None}
    code = LITERAL_OR_COMMENT.sub(lambda match: "\n" * match[0].count("\n"), text)
    pairs = zip(text.split("\n"), code.split("\n"))
    return [Line(number, whole, bare.strip(), comments.get(number)) for number, (whole, bare) in enumerate(pairs, 1)]


def directive_of(line: Line) -> tuple[str, str] | None:
    if line.comment is None or not line.text.lstrip().startswith("//"):
        return None
    match = DIRECTIVE.fullmatch(line.comment)
    if not match or match["key"] not in ("program", "file", "unseen", *HEADERS):
        raise Mismatch(line.number, "a directive", f"'{line.comment}'")
    return match["key"], match["value"]


def read_inputs(line: int, text: str) -> dict[str, str]:
    inputs = {}
    for item in text.split(", ") if text else []:
        pair = INPUT.fullmatch(item)
        if not pair:
            raise Mismatch(line, "NAME = VALUE", f"'{item}'")
        inputs[pair["name"]] = pair["value"]
    return inputs


def read_verdict(line: int, text: str) -> Verdict:
    match = VERDICT.fullmatch(text)
    rest = match and re.fullmatch(DETAILS.get(match["verdict"], BY_INPUTS), match["details"] or "")
    if not match or not rest:
        raise Mismatch(line, "a verdict or an invariant", f"'{text}'")
    kind = match["kind"] or "assert"
    if match["verdict"] == "fails" and kind != "assert":
        raise Mismatch(line, "an assert before 'fails'", kind)
    details = rest.groupdict(default="")
    inputs = read_inputs(line, details.get("inputs", "")) | read_inputs(line, details.get("later_inputs", ""))
    calls = details["calls"].split(", ") if details.get("calls") else []
    return Verdict(line, text, kind, match["verdict"], inputs, calls, details.get("precondition", ""),
                   details.get("reason", ""))


def add_expectations(program: Program, line: int, comment: str) -> None:
    for text in map(str.strip, comment.split("//")):
        if text.startswith("invariant: "):
            program.invariants.append(Invariant(line, text.removeprefix("invariant: ")))
        else:
            program.verdicts.append(read_verdict(line, text))


def reject_vacuous(program: Program) -> None:
    if not program.verdicts and not program.invariants:
        raise Mismatch(program.line, "an expectation", "a program with none")
    if program.headers["others"] and " ".join(program.headers["others"]) not in VERDICTS:
        raise Mismatch(program.line, "a verdict after 'others:'", f"'{' '.join(program.headers['others'])}'")
    names = [source.name for source in program.sources]
    if len(set(names)) < len(names):
        raise Mismatch(program.line, "files with different names", " ".join(names))

    # Holdfast may overlook an assert, so the source is searched for them too.
    expected = {verdict.line for verdict in program.verdicts if verdict.kind == "assert"}
    for line in (line for source in program.sources if source.seen for line in source.lines):
        if re.search(r"\bassert\b", line.code) and not line.code.startswith("#") and line.number not in expected:
            raise Mismatch(line.number, "a verdict for this assert", "no comment that gives one")

    for verdict in program.verdicts:
        if verdict.verdict == "fails" and not program.headers["build"]:
            raise Mismatch(verdict.line, "a 'build:' line to show that it fails", "none")


def read_program(name: str, shared: list[Line], own: list[Line]) -> Program:
    program = Program(own[0].number, [Source(name, True, [])])
    for line in shared + own:
        match directive_of(line):
            case ("file" | "unseen" as key, file):
                program.sources.append(Source(file, key == "file", list(shared)))
            case (key, words) if key in HEADERS:
                program.headers[key] += shlex.split(words)
            case None if line.comment is not None:
                add_expectations(program, line.number, line.comment)
        program.sources[-1].lines.append(line)
    reject_vacuous(program)
    return program


def read_programs(path: Path) -> list[Program]:
    sections: list[list[Line]] = [[]]
    for line in read_lines(path.read_text()):
        directive = directive_of(line)
        if directive and directive[0] == "program":
            sections.append([])
        sections[-1].append(line)
    shared, *programs = sections
    if not programs:
        return [read_program(path.name, [], shared)]
    for line in shared:
        directive = directive_of(line)
        if directive and directive[0] in ("file", "unseen"):
            raise Mismatch(line.number, "a 'program:' line before this file", "none")
    return [read_program(path.name, shared, own) for own in programs]
