"""An edit of one function, as replacements in its file's text."""
import difflib
from dataclasses import dataclass

from edits.syntax import Node, Source

Replacement = tuple[int, int, str]  # From, to, and the new text.


@dataclass
class Edit:
    kind: str
    file: str
    function: str
    function_start: int
    line: int
    replacements: list[Replacement]

    @classmethod
    def of(cls, kind: str, source: Source, function: Node, replacements: list[Replacement]) -> "Edit":
        return cls(kind, source.file, function.word, function.start, source.line(replacements[0][0]), replacements)

    def apply(self, text: str) -> str:
        for start, end, new in sorted(self.replacements, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def changed_lines(self, text: str, limit: int = 8) -> list[str]:
        lines = difflib.unified_diff(text.split("\n"), self.apply(text).split("\n"), n=0, lineterm="")
        return [f"{line[0]} {line[1:].strip()}" for line in list(lines)[2:] if line[0] != "@"][:limit]
