"""Rewrites that keep a function's behaviour and the meaning of each variable.

Each takes a node of a loop, and returns the replacements that rewrite it, or none when it does not apply.
"""
import re
from collections.abc import Callable

from edits import effects
from edits.edit import Replacement
from edits.syntax import ORDERINGS, Node, Source

Rewrite = Callable[[Source, Node], list[Replacement]]

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
# A name is the last alternative; the others step over comments, strings and members.
NAMES = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?:\.|->)\s*\w+|\w+""", re.DOTALL)


def function_of(node: Node) -> Node:
    return [outer for outer in node.ancestors() if outer.kind == "function"][-1]


def whole(node: Node, text: str) -> list[Replacement]:
    return [(node.start, node.end, text)]


def renaming(source: Source, function: Node, old: str, new: str) -> list[Replacement]:
    named = [node for node in function.walk() if node.kind in ("name", "variable") and node.word == old]
    if not all(node.written and node.variable for node in named):
        return []
    return [(name.start(), name.end(), new) for name in NAMES.finditer(source.text, function.start, function.end)
            if name[0] == old]


def renamed_variable(source: Source, node: Node) -> list[Replacement]:
    if node.kind != "name" or not node.variable:
        return []
    return renaming(source, function_of(node), node.word, "renamed")


def swapped_names(source: Source, node: Node) -> list[Replacement]:
    names = sorted({part.word for part in node.walk() if part.variable}) if node.kind == "binary" else []
    if len(names) != 2:
        return []
    first = renaming(source, function_of(node), names[0], names[1])
    second = renaming(source, function_of(node), names[1], names[0])
    return first + second if first and second else []


def as_statements(source: Source, part: Node) -> str:
    parts = part.children if part.kind == "list" else [part] if part.kind != "empty" else []
    return "".join(f"{source.of(one).rstrip(',; ')}; " for one in parts)


def forever(source: Source) -> str:
    return "true" if source.is_java else "1"


def for_into_while(source: Source, node: Node) -> list[Replacement]:
    if node.kind != "for" or effects.holds(node, "continue"):
        return []
    start, condition, step, body = node.children
    loop = f"while ({source.of(condition) or forever(source)}) {{\n{source.of(body)}\n{as_statements(source, step)}}}"
    return whole(node, f"{{ {as_statements(source, start)}\n{loop} }}")


def while_into_for(source: Source, node: Node) -> list[Replacement]:
    """The body's last statement becomes the step."""
    if node.kind != "while" or node.body().kind != "block" or effects.holds(node, "continue"):
        return []
    condition, body = node.children
    last = body.children[-1] if body.children else body
    if last.kind != "statement" or last.children[0].kind not in ("step", "assignment"):
        return []
    header = f"for (; {source.of(condition.bare())}; {source.of(last.children[0])})"
    return whole(node, f"{header} {effects.with_replaced(source, body, [last], '')}")


def test_into_break(source: Source, node: Node) -> list[Replacement]:
    if node.kind not in ("for", "while"):
        return []
    condition = node.children[1 if node.kind == "for" else 0].bare()
    if not any(effects.variables_named(condition)):
        return []
    body = f"{{\nif (!({source.of(condition)})) break;\n{source.of(node.body())}\n}}"
    return whole(condition, "" if node.kind == "for" else forever(source)) + whole(node.body(), body)


def while_into_do(source: Source, node: Node) -> list[Replacement]:
    if node.kind != "while" or not effects.variables_named(node.children[0]):
        return []
    condition = source.of(node.children[0].bare())
    return whole(node, f"{{ if ({condition}) do {source.of(node.body())}\nwhile ({condition}); }}")


def flipped_comparison(source: Source, node: Node) -> list[Replacement]:
    if node.kind != "binary" or node.word not in MIRRORED or source.operator_at(node) is None:
        return []
    left, right = node.children
    may_both_throw = source.is_java and effects.touches_memory(left) and effects.touches_memory(right)
    if not effects.is_pure(node) or may_both_throw or (node.word not in ORDERINGS and left.family == ""):
        return []
    return whole(node, f"{effects.operand(source, right)} {MIRRORED[node.word]} {effects.operand(source, left)}")


def spelled_out_update(source: Source, node: Node) -> list[Replacement]:
    """`i++` becomes `i += 1`, and `x += y` becomes `x = x + y`."""
    if node.kind not in ("step", "assignment") or node.word == "=" or not node.written or not node.parent:
        return []
    is_step = node.parent.kind == "for" and node is node.parent.children[2]
    if not (node.parent.kind == "statement" or is_step) or not effects.is_pure(node.children[0]):
        return []
    target = source.of(node.children[0])
    if node.kind == "step":
        return whole(node, f"{target} {node.word[0]}= 1")
    if not effects.is_pure(node.children[1]):
        return []
    return whole(node, f"{target} = {target} {node.word[:-1]} {effects.operand(source, node.children[1])}")


def negated_if(source: Source, node: Node) -> list[Replacement]:
    if node.kind != "if" or len(node.children) != 3 or not node.written:
        return []
    condition, then, otherwise = (source.of(part.bare()) for part in node.children)
    return whole(node, f"if (!({condition})) {{\n{otherwise}\n}} else {{\n{then}\n}}")


def split_condition(source: Source, node: Node) -> list[Replacement]:
    """`if (a && b)` becomes two nested ifs."""
    if node.kind != "if" or len(node.children) != 2 or not node.written:
        return []
    condition = node.children[0].bare()
    if (condition.kind, condition.word) != ("binary", "&&") or source.operator_at(condition) is None:
        return []
    first, second = (source.of(side) for side in condition.children)
    return whole(node, f"if ({first}) {{\nif ({second}) {source.of(node.children[1])}\n}}")


def reordered_statements(source: Source, node: Node) -> list[Replacement]:
    siblings = node.parent.children if node.parent and node.parent.kind == "block" else []
    if node not in siblings[:-1]:
        return []
    pair = node, siblings[siblings.index(node) + 1]
    if any(one.kind != "statement" or not one.written or effects.holds(one, "call") for one in pair):
        return []
    if all(map(effects.touches_memory, pair)) or "#" in source.text[node.end:pair[1].start]:
        return []
    if any(effects.variables_written(one) & effects.variables_named(other) for one, other in (pair, pair[::-1])):
        return []
    return whole(pair[0], source.of(pair[1])) + whole(pair[1], source.of(pair[0]))


def new_temporary(source: Source, node: Node) -> list[Replacement]:
    if node.kind != "statement" or node.children[0].kind != "assignment":
        return []
    assignment = node.children[0]
    target, value = assignment.children
    if value.family != "integer" or value.kind in ("name", "literal") or source.operator_at(assignment) is None:
        return []
    if not effects.is_pure(target) or not (effects.is_pure(value) or (target.variable and assignment.word == "=")):
        return []
    store = f"{source.of(target)} {assignment.word} temporary;"
    return whole(node, f"{{ {value.type} temporary = {source.of(value)};\n{store} }}")


def moved_function(source: Source, node: Node) -> list[Replacement]:
    """It goes after the last function of its file or class."""
    function = function_of(node)
    last = [other for other in source.functions if other.parent is function.parent][-1]
    if not node.is_loop() or function is last or "#" in source.of(function):
        return []
    return whole(function, "") + [(last.end, last.end, f"\n\n{source.of(function)}")]


KINDS: dict[str, Rewrite] = {
    "renamed variable": renamed_variable, "swapped names": swapped_names, "for into while": for_into_while,
    "while into for": while_into_for, "while into do": while_into_do, "test into break": test_into_break,
    "flipped comparison": flipped_comparison, "spelled-out update": spelled_out_update, "negated if": negated_if,
    "split condition": split_condition, "reordered statements": reordered_statements, "new temporary": new_temporary,
    "moved function": moved_function}
