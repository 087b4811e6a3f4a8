"""Rewrites of `for (i = first; i < limit; i++)` that keep its behaviour, but change what the counter means."""
from dataclasses import dataclass

from edits import effects
from edits.edit import Replacement
from edits.restyle import Rewrite, function_of, whole
from edits.syntax import Node, Source


@dataclass
class Counted:
    counter: Node  # Its use in the condition.
    first: Node
    relation: str  # < or <=
    limit: Node
    body: Node


def start_of(loop: Node) -> tuple[str, Node] | None:
    """The one variable that a `for` starts, and its value."""
    start = loop.children[0] if loop.kind == "for" else loop
    if start.kind == "declaration" and len(start.children) == 1 and start.children[0].children:
        return start.children[0].variable, start.children[0].children[0]
    if (start.kind, start.word) == ("assignment", "="):
        return start.children[0].variable, start.children[1]
    return None


def is_dead_after(loop: Node, variable: str) -> bool:
    """Every use lies in a loop that starts the variable anew, and no other such loop holds this one."""
    def owners(node: Node) -> list[Node]:
        return [outer for outer in node.ancestors() if (start := start_of(outer)) and start[0] == variable]
    return not owners(loop) and all(owners(use) for use in effects.uses(variable, function_of(loop)))


def counted(loop: Node) -> Counted | None:
    start = start_of(loop) if loop.kind == "for" else None
    if not start:
        return None
    variable, first = start
    _, condition, step, body = loop.children
    if condition.word not in ("<", "<=") or step.word != "++" or step.children[0].variable != variable:
        return None
    counter, limit = condition.children
    if counter.variable != variable or counter.type not in ("int", "unsigned int", "long", "unsigned long"):
        return None
    if not effects.is_private(counter) or variable in effects.variables_written(body) | effects.variables_named(limit):
        return None
    if not all(use.written for use in effects.uses(variable, loop)) or effects.holds(body, "label"):
        return None
    return Counted(counter, first, condition.word, limit, body) if is_dead_after(loop, variable) else None


def shifted_counter(source: Source, node: Node) -> list[Replacement]:
    loop = counted(node)
    if not loop:
        return []
    uses = {(use.start, use.end) for use in effects.uses(loop.counter.variable, loop.body)}
    return [*whole(loop.first, f"{effects.operand(source, loop.first)} + 1"),
            *whole(loop.limit, f"{effects.operand(source, loop.limit)} + 1"),
            *((start, end, f"({loop.counter.word} - 1)") for start, end in sorted(uses))]


def is_fixed(node: Node, loop: Counted) -> bool:
    """The body cannot change the node's value."""
    members = {part.word for part in node.walk() if part.kind == "member"}
    stored = {target.word for target in effects.targets(loop.body) if target.kind == "member"}
    if members & stored or (members and effects.holds(loop.body, "call")) or effects.holds(node, "index"):
        return False
    return effects.is_pure(node) and not effects.variables_named(node) & effects.variables_written(loop.body)


def has_independent_iterations(loop: Counted) -> bool:
    """The body only assigns to elements, and every element that it touches is the counter's."""
    statements = loop.body.children if loop.body.kind == "block" else [loop.body]
    elements = [node for node in loop.body.walk() if node.kind == "index"]
    return (all(one.kind == "statement" for one in statements) and not effects.holds(loop.body, "call")
            and not any((node.kind, node.word) == ("unary", "*") for node in loop.body.walk())
            and all(effects.holds(target, "index") for target in effects.targets(loop.body))
            and all(element.children[1].variable == loop.counter.variable for element in elements))


def reversed_loop(source: Source, node: Node) -> list[Replacement]:
    loop = counted(node)
    if not loop or loop.counter.type != "int" or not has_independent_iterations(loop):
        return []
    if not is_fixed(loop.first, loop) or not is_fixed(loop.limit, loop) or "unsigned" in loop.first.type:
        return []
    name = loop.counter.word
    last = effects.operand(source, loop.limit) + (" - 1" if loop.relation == "<" else "")
    return [*whole(loop.first, last), *whole(node.children[1], f"{name} >= {effects.operand(source, loop.first)}"),
            *whole(node.children[2], f"{name}--")]


def index_into_pointer(source: Source, node: Node) -> list[Replacement]:
    """Where the counter only indexes one array, a pointer takes its place."""
    loop = None if source.is_java else counted(node)
    if not loop:
        return []
    elements = [use.parent for use in effects.uses(loop.counter.variable, loop.body) if use.parent]
    if not elements or not all(one.kind == "index" and source.of(one).endswith("]") for one in elements):
        return []
    if len({source.of(one) for one in elements}) != 1 or not is_fixed(elements[0].children[0], loop):
        return []
    array = source.of(elements[0].children[0])
    first, limit = (f"{array} + {effects.operand(source, bound)}" for bound in (loop.first, loop.limit))
    header = f"for (__typeof__(&{array}[0]) cursor = {first}; cursor {loop.relation} {limit}; cursor++)"
    return whole(node, f"{header} {effects.with_replaced(source, loop.body, elements, '(*cursor)')}")


KINDS: dict[str, Rewrite] = {
    "shifted counter": shifted_counter, "reversed loop": reversed_loop, "index into pointer": index_into_pointer}
