"""What a piece of code may read, write or skip. The answers err on the side that refuses a rewrite."""
from edits.syntax import Node, Source

SIMPLE = ("name", "literal", "binary", "unary", "parentheses", "cast", "conditional", "sizeof")
READS = (*SIMPLE, "index", "member")


def is_pure(node: Node) -> bool:
    return all(part.kind in READS or (part.kind == "other" and not part.children) for part in node.walk())


def is_private(name: Node) -> bool:
    """A local scalar whose address is never taken, so that only its name reaches it."""
    if not name.variable or (name.type.endswith("]") and not name.type.endswith("[]")):
        return False
    function = next(outer for outer in name.ancestors() if outer.kind == "function")
    return not any(node.kind == "unary" and node.word == "&" and node.children[0].bare().variable == name.variable
                   for node in function.walk())


def touches_memory(node: Node) -> bool:
    """Also true of a division, which like a Java access may throw."""
    return any(part.kind in ("index", "member", "call") or (part.kind, part.word) == ("unary", "*")
               or part.word in ("/", "%", "/=", "%=") or (part.kind == "name" and not is_private(part))
               for part in node.walk())


def targets(node: Node) -> list[Node]:
    return [part.children[0].bare() for part in node.walk() if part.kind in ("assignment", "step")]


def variables_written(node: Node) -> set[str]:
    return {target.variable for target in targets(node) if target.variable}


def variables_named(node: Node) -> set[str]:
    return {part.variable for part in node.walk() if part.variable}


def uses(variable: str, node: Node) -> list[Node]:
    return [part for part in node.walk() if part.kind == "name" and part.variable == variable]


def holds(node: Node, *kinds: str) -> bool:
    return any(part.kind in kinds for part in node.walk())


def is_spelled_out(source: Source, node: Node) -> bool:
    """The node is no part of a macro's body or argument, and holds no directive: its text can be moved."""
    for outer in node.ancestors():
        if not outer.written and outer.kind != "function":
            return False
    return node.start < node.end and "#" not in source.of(node)


def with_replaced(source: Source, node: Node, parts: list[Node], text: str) -> str:
    """The node's text with `text` in place of each part."""
    result = source.of(node)
    for start, end in sorted({(part.start, part.end) for part in parts}, reverse=True):
        result = result[:start - node.start] + text + result[end - node.start:]
    return result


def operand(source: Source, node: Node) -> str:
    """The node's text, fit to stand beside any operator."""
    loose = node.kind in ("binary", "conditional", "assignment", "list")
    return f"({source.of(node)})" if loose else source.of(node)
