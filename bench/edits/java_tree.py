"""Reads Java files' methods from javac's own trees, as DumpTrees.java prints them."""
from collections import deque
from pathlib import Path

from edits.syntax import Node, Source, read_source
from measure import run

OPERATORS = {"PLUS": "+", "MINUS": "-", "MULTIPLY": "*", "DIVIDE": "/", "REMAINDER": "%", "AND": "&", "OR": "|",
             "XOR": "^", "LEFT_SHIFT": "<<", "RIGHT_SHIFT": ">>", "UNSIGNED_RIGHT_SHIFT": ">>>"}
TESTS = {"LESS_THAN": "<", "LESS_THAN_EQUAL": "<=", "GREATER_THAN": ">", "GREATER_THAN_EQUAL": ">=", "EQUAL_TO": "==",
         "NOT_EQUAL_TO": "!=", "CONDITIONAL_AND": "&&", "CONDITIONAL_OR": "||"}
WORDS = {
    **{name: ("binary", word) for name, word in (OPERATORS | TESTS).items()},
    **{f"{name}_ASSIGNMENT": ("assignment", f"{word}=") for name, word in OPERATORS.items()},
    "ASSIGNMENT": ("assignment", "="), "LOGICAL_COMPLEMENT": ("unary", "!"), "UNARY_MINUS": ("unary", "-"),
    "PREFIX_INCREMENT": ("step", "++"), "POSTFIX_INCREMENT": ("step", "++"),
    "PREFIX_DECREMENT": ("step", "--"), "POSTFIX_DECREMENT": ("step", "--")}
KINDS = {
    "METHOD": "function", "VARIABLE": "variable", "BLOCK": "block", "FOR_LOOP": "for", "WHILE_LOOP": "while",
    "DO_WHILE_LOOP": "do", "ENHANCED_FOR_LOOP": "foreach", "IF": "if", "SWITCH": "switch", "CASE": "label",
    "LABELED_STATEMENT": "label", "BREAK": "break", "CONTINUE": "continue", "RETURN": "return", "THROW": "return",
    "EMPTY_STATEMENT": "nothing", "EXPRESSION_STATEMENT": "statement", "ARRAY_ACCESS": "index",
    "MEMBER_SELECT": "member", "METHOD_INVOCATION": "call", "NEW_CLASS": "call", "NEW_ARRAY": "call",
    "IDENTIFIER": "name", "INT_LITERAL": "literal", "LONG_LITERAL": "literal", "CHAR_LITERAL": "literal",
    "PARENTHESIZED": "parentheses", "TYPE_CAST": "cast", "CONDITIONAL_EXPRESSION": "conditional"}
FAMILIES = dict.fromkeys(("byte", "short", "char", "int", "long"), "integer") | {"float": "float", "double": "float"}


def header_part(parts: list[Node]) -> Node:
    """One of the three parts in the parentheses of a `for`, shaped as in C."""
    parts = [part.children[0] if part.kind == "statement" else part for part in parts]
    if not parts:
        return Node("empty", 0, 0, written=False)
    if parts[0].kind == "variable":
        return Node("declaration", parts[0].start, parts[-1].end, parts)
    return parts[0] if len(parts) == 1 else Node("list", parts[0].start, parts[-1].end, parts)


def read_node(rows: deque[list[str]]) -> Node:
    depth, name, start, end, word, type_name, variable = rows.popleft()
    children = []
    while rows and int(rows[0][0]) > int(depth):
        children.append(read_node(rows))
    if name == "PART":
        return header_part(children)
    kind, word = WORDS.get(name, (KINDS.get(name, "other"), word))
    variable = variable if kind in ("variable", "name") else ""
    return Node(kind, int(start), int(end), children, word, type_name, FAMILIES.get(type_name, ""), variable)


def parse_java(tree: Path, files: list[str]) -> list[Source]:
    dumper = Path(__file__).resolve().parent / "DumpTrees.java"
    dump = run(["java", "-XX:TieredStopAtLevel=1", str(dumper), *files], tree, {}).output.decode("latin-1")
    rows = deque(line.split("\t") for line in dump.split("\n") if line)
    sources = []
    for file in files:
        methods = [node for node in read_node(rows).walk() if node.kind == "function"]
        outermost = [method for method in methods if not any(outer in methods for outer in method.ancestors())]
        sources.append(Source(file, read_source(tree / file), outermost))
    return sources
