"""Edits that may make a C function overrun a buffer or use a null pointer, and a text that holds them all at once.

Each edit keeps the file's line numbers. In the text with all of them, a mutant schema, a variable of the environment
chooses one: see bench/include/schema.h.
"""
import re
from collections.abc import Iterator
from dataclasses import dataclass

from edits.edit import Edit, Replacement
from edits.syntax import ORDERINGS, Node, Source

OFF_BY_ONE = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
ALLOCATOR = re.compile(r"alloc", re.IGNORECASE)
MOVER = re.compile(r"mem(cpy|move|set|cmp)")
EXITS = ("return", "goto", "break", "continue")


@dataclass
class Site:
    edit: Edit
    node: Node  # In the schema, it becomes the arguments of a macro.
    macro: str
    inside: list[Replacement]  # what else that takes


def is_pure(node: Node) -> bool:
    return not any(part.kind in ("call", "assignment", "step") for part in node.walk())


def is_whole(node: Node, source: Source) -> bool:
    """Whether its text is its own. A node from inside a macro has the text of the macro's whole use."""
    parent = node.parent
    is_all_of_parent = parent is not None and (parent.start, parent.end) == (node.start, node.end)
    return node.start < node.end and not is_all_of_parent and "#" not in source.of(node) and is_balanced(node, source)


def is_balanced(node: Node, source: Source) -> bool:
    depth = 0
    for character in re.sub(r"""'(\\.|[^'])'|"(\\.|[^"])*\"""", "", source.of(node)):
        depth += {"(": 1, ")": -1}.get(character, 0)
        if depth < 0 or (depth == 0 and character == ","):
            return False
    return depth == 0


def callee(call: Node) -> str:
    return next((part.word for part in call.children[0].walk() if part.kind in ("name", "member")), "")


def is_size(node: Node) -> bool:
    """Whether the node is part of an index, a comparison, or an argument that gives a size."""
    return any(outer.kind == "index" or outer.word in ORDERINGS
               or (outer.kind == "call" and bool(ALLOCATOR.search(callee(outer)) or MOVER.search(callee(outer))))
               for outer in node.ancestors())


def guard_kind(test: Node) -> str:
    if any(part.word in ORDERINGS for part in test.walk()):
        return "dropped bound"
    tested = test.bare().children if test.bare().word in ("!", "==", "!=") else [test]
    return "dropped pointer test" if any(part.family == "pointer" for part in tested) else ""


def guards(node: Node, source: Source) -> Iterator[tuple[Node, int]]:
    """Each test that protects something, with the value that makes it protect nothing."""
    if node.kind == "binary" and node.word in ("&&", "||") and source.operator_at(node) is not None:
        yield from ((operand, int(node.word == "&&")) for operand in node.children)
    elif node.kind == "if" and node.written and len(node.children) == 2:
        test, body = node.children
        last = body.children[-1] if body.kind == "block" and body.children else body
        makes_room = any(part.kind == "call" and re.search("alloc|grow", callee(part)) for part in body.walk())
        if test.bare().word != "||":
            yield test, int(last.kind not in EXITS and not makes_room)


def sites_at(node: Node, function: Node, source: Source) -> Iterator[Site]:
    def site(kind: str, replacements: list[Replacement], whole: Node, macro: str, *inside: Replacement) -> Site:
        return Site(Edit.of(kind, source, function, replacements), whole, macro, list(inside))

    if node.kind == "binary" and (at := source.operator_at(node)) is not None and is_whole(node, source):
        left, right = node.children
        end = at + len(node.word)
        if node.word in ORDERINGS and "float" not in (left.family, right.family):
            other = OFF_BY_ONE[node.word]
            yield site("bound off by one", [(at, end, other)], node, "COMPARE(", (at, end, f", {node.word}, {other},"))
        elif node.word in ("+", "-") and source.of(right) == "1" and is_size(node):
            allocates = any(outer.kind == "call" and ALLOCATOR.search(callee(outer)) for outer in node.ancestors())
            yield site(f"{'allocation' if allocates else 'bound'} off by one", [(right.start, right.end, "0")], right,
                       "SHIFT(-1, ")
    if node.kind == "call" and len(node.children) > 1:
        size = node.children[-1]
        step = -1 if ALLOCATOR.search(callee(node)) else 1 if MOVER.search(callee(node)) else 0
        if step and size.family == "integer" and is_whole(size, source) and not source.of(size).endswith("+ 1"):
            replacements = [(size.start, size.start, "("), (size.end, size.end, ") - 1" if step < 0 else ") + 1")]
            yield site(f"{'allocation' if step < 0 else 'bound'} off by one", replacements, size, f"SHIFT({step}, ")
    for test, value in guards(node, source):
        if is_pure(test) and is_whole(test, source) and (kind := guard_kind(test)):
            text = str(value) + "\n" * source.of(test).count("\n")
            yield site(kind, [(test.start, test.end, text)], test, f"FORCE({value}, ")


def sites(source: Source) -> list[Site]:
    """Outer ones come first. A macro may use its argument twice, which gives the same edit twice."""
    found = {tuple(site.edit.replacements): site for function in source.functions for node in function.walk()
             for site in sites_at(node, function, source)}
    return list(found.values())


def schema(source: Source, numbered: dict[int, Site]) -> str:
    """Where several macros start or end at one place, they must nest."""
    pieces: list[tuple[int, int, int, int, str]] = []
    for number, site in numbered.items():
        start, end = site.node.start, site.node.end
        rank = 2 * (end - start) + (not site.inside)
        pieces.append((start, 1, -rank, start, f" SCHEMA_{site.macro}"))
        pieces.append((end, 0, rank, end, f", {number})"))
        pieces += [(first, 2, 0, last, text) for first, last, text in site.inside]
    text = source.text
    for start, _, _, end, new in sorted(pieces, reverse=True):
        text = text[:start] + new + text[end:]
    return text
