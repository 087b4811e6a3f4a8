"""Reads a C file's functions from clang's JSON dump of its syntax tree."""
import json
import re
from pathlib import Path
from typing import Any

from edits.syntax import Node, Source, read_source, skip_blanks
from measure import run

KINDS = {
    "FunctionDecl": "function", "ParmVarDecl": "variable", "VarDecl": "variable", "DeclStmt": "declaration",
    "CompoundStmt": "block", "ForStmt": "for", "WhileStmt": "while", "DoStmt": "do", "IfStmt": "if",
    "SwitchStmt": "switch", "CaseStmt": "label", "DefaultStmt": "label", "LabelStmt": "label", "BreakStmt": "break",
    "ContinueStmt": "continue", "GotoStmt": "goto", "IndirectGotoStmt": "goto", "ReturnStmt": "return",
    "NullStmt": "nothing", "BinaryOperator": "binary", "CompoundAssignOperator": "assignment", "UnaryOperator": "unary",
    "ArraySubscriptExpr": "index", "MemberExpr": "member", "CallExpr": "call", "DeclRefExpr": "name",
    "IntegerLiteral": "literal", "CharacterLiteral": "literal", "ParenExpr": "parentheses", "CStyleCastExpr": "cast",
    "ConditionalOperator": "conditional", "UnaryExprOrTypeTraitExpr": "sizeof"}
STATEMENTS = {"block": slice(None), "if": slice(1, None), "do": slice(0, 1), "for": slice(-1, None),
              "while": slice(-1, None), "label": slice(-1, None)}
END_IN_SEMICOLON = ("statement", "do", "break", "continue", "goto", "return")
INTEGER = re.compile(r"((const|unsigned|signed|int|long|short|char) ?)+")
TOKENS = re.compile(r"""/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()]""", re.DOTALL)


def family_of(name: str) -> str:
    if INTEGER.fullmatch(name):
        return "integer"
    if name.endswith(("*", "*const")):
        return "pointer"
    return "float" if "double" in name or "float" in name else ""


class Reader:
    def __init__(self, file: str, text: str) -> None:
        self.file = file
        self.text = text
        self.current_file = ""
        self.locals: set[str] = set()

    def note_file(self, value: dict[str, Any]) -> dict[str, Any]:
        """The dump names a position's file only when it differs from that of the position before."""
        if "offset" in value:
            self.current_file = value.get("file", self.current_file)
            value["here"] = self.current_file == self.file
        return value

    def end_of_macro(self, name_end: int) -> int:
        if not self.text.startswith("(", skip_blanks(self.text, name_end)):
            return name_end
        depth = 0
        for token in TOKENS.finditer(self.text, name_end):
            depth += {"(": 1, ")": -1}.get(token[0], 0)
            if depth == 0:
                return token.end()
        return name_end

    def token(self, place: dict[str, Any]) -> tuple[int, int, bool]:
        """A token's extent and True; or, for one from a macro's body, the extent of that macro's use and False."""
        spelling, expansion = place.get("spellingLoc", place), place.get("expansionLoc", place)
        if not expansion.get("here"):
            return 0, 0, False
        if spelling.get("here") and spelling["offset"] >= expansion["offset"]:
            return spelling["offset"], spelling["offset"] + spelling["tokLen"], True
        return expansion["offset"], self.end_of_macro(expansion["offset"] + expansion["tokLen"]), False

    def with_semicolon(self, node: Node) -> Node:
        after = skip_blanks(self.text, node.end)
        if node.kind in END_IN_SEMICOLON and self.text.startswith(";", after):
            node.end = after + 1
        return node

    def children(self, kind: str, raw: dict[str, Any]) -> list[Node]:
        inner = [item for item in raw.get("inner", []) if not item.get("kind", "").endswith(("Attr", "Comment"))]
        if kind == "for":
            del inner[1]  # Where C++ may declare a variable in the condition.
        nodes = [self.node(item) for item in inner]
        for i in range(len(nodes))[STATEMENTS.get(kind, slice(0))]:
            if "valueCategory" in inner[i]:
                start, end = nodes[i].start, nodes[i].end
                nodes[i] = self.with_semicolon(Node("statement", start, end, [nodes[i]], written=nodes[i].written))
        return nodes

    def node(self, raw: dict[str, Any]) -> Node:
        if "range" not in raw:
            return Node("empty", 0, 0, written=False)
        if raw["kind"] in ("ImplicitCastExpr", "ConstantExpr"):
            return self.node(raw["inner"][0])
        kind = KINDS.get(raw["kind"], "other")
        declaration = raw.get("referencedDecl", raw)
        word = str(raw.get("opcode") or declaration.get("name") or raw.get("value", ""))
        kind = {"=": "assignment", ",": "list", "++": "step", "--": "step"}.get(raw.get("opcode", ""), kind)
        if kind == "variable" and raw.get("storageClass") not in ("static", "extern"):
            self.locals.add(raw["id"])

        start, _, written = self.token(raw["range"]["begin"])
        end = self.token(raw["range"]["end"])[1]
        if kind == "variable":
            written = self.token(raw["loc"])[2]
        children = self.children(kind, raw)
        if kind in (*STATEMENTS, "function") and children:
            end = max(end, children[-1].end)
        types = raw.get("type", {})
        name = types.get("desugaredQualType", types.get("qualType", ""))
        variable = declaration["id"] if declaration["id"] in self.locals else ""
        return self.with_semicolon(Node(kind, start, end, children, word, name, family_of(name), variable, written))


def parse_c(tree: Path, file: str, flags: list[str]) -> Source:
    reader = Reader(file, read_source(tree / file))
    dump = run(["clang", "-w", "-fsyntax-only", "-Xclang", "-ast-dump=json", *flags, file], tree, {}).output
    functions = []
    for raw in json.loads(dump, object_hook=reader.note_file)["inner"]:
        compiled = raw.get("storageClass") != "static" or raw.get("isUsed")
        if raw["kind"] == "FunctionDecl" and reader.token(raw["loc"])[2] and compiled:
            functions.append(reader.node(raw))
    defined = [function for function in functions if any(child.kind == "block" for child in function.children)]
    return Source(file, reader.text, defined)
