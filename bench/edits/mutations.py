"""The four kinds of mutant, and the seeded draw of them. Nothing here knows what Holdfast can prove.

Each kind gives the ways to mutate one node. A draw takes the kinds in turn, picks one of the kind's places in the
project's loops or in its whole functions, all equally likely, and then one of its ways.
"""
import itertools
import random
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from edits.edit import Edit, Replacement
from edits.subjects import Subject
from edits.syntax import COMPARISONS, ORDERINGS, Node, Source
from measure import Failure

Ways = list[Replacement]


def is_comparison(node: Node) -> bool:
    return node.kind == "binary" and node.word in COMPARISONS


def relational_operator(source: Source, node: Node) -> Ways:
    """Any other comparison; but an equality of things without an order only becomes its opposite."""
    start = source.operator_at(node) if is_comparison(node) else None
    if start is None:
        return []
    ordered = node.word in ORDERINGS or all(side.family in ("integer", "float") for side in node.children)
    others = [word for word in (COMPARISONS if ordered else ("==", "!=")) if word != node.word]
    return [(start, start + len(node.word), word) for word in others]


def is_quantity(source: Source, node: Node) -> bool:
    """An operand of a comparison, an index, or a value that is assigned."""
    parent = node.parent
    if not parent or node.family != "integer":
        return False
    if parent.kind == "variable":
        return parent.written and parent.family == "integer" and parent.start < node.start
    if parent.kind == "index":
        between = source.text[parent.children[0].end:node.start]
        return node is parent.children[1] and between.strip() == "["
    if is_comparison(parent) or (parent.kind == "assignment" and node is parent.children[1]):
        numbers = all(side.family == "integer" for side in parent.children) or parent.word in ("+=", "-=")
        return numbers and source.operator_at(parent) is not None
    return False


def off_by_one(source: Source, node: Node) -> Ways:
    if not is_quantity(source, node):
        return []
    text = source.of(node)
    if text.isdecimal() and text == str(int(text)):
        return [(node.start, node.end, str(int(text) + delta)) for delta in (1, -1)]
    if node.kind in ("binary", "conditional", "assignment") and node.word not in ("+", "-", "*", "/", "%"):
        text = f"({text})"
    return [(node.start, node.end, f"{text} {sign} 1") for sign in "+-"]


def dropped_update(source: Source, node: Node) -> Ways:
    """An assignment or a step is left out, whatever it writes to; `*p++` becomes `*p`."""
    parent = node.parent
    if not parent or node.kind not in ("assignment", "step"):
        return []
    if node.kind == "assignment" and source.operator_at(node) is None:
        return []
    target = source.of(node.children[0])
    if node.kind == "step" and source.of(node).replace(target, "", 1).strip() != node.word:
        return []
    if parent.kind == "statement":
        return [(parent.start, parent.end, ";")] if source.of(parent).endswith(";") else []
    if parent.kind == "for" and node is not parent.children[1]:
        return [(node.start, node.end, "")] if node is parent.children[2] else []
    if parent.kind == "list":
        if parent.parent and parent.parent.kind == "for" and parent is parent.parent.children[0]:
            return []
        return [(parent.start, parent.end, ", ".join(source.of(part) for part in parent.children if part is not node))]
    return [(node.start, node.end, target)] if node.kind == "step" else []


def wrong_variable(source: Source, node: Node) -> Ways:
    """A local variable or a parameter becomes another one in scope with the same type."""
    if node.kind != "name" or not node.variable or source.of(node) != node.word:
        return []
    others = [other.word for other in node.variables_in_scope() if other.type == node.type and other.word != node.word]
    return [(node.start, node.end, name) for name in others]


KINDS: dict[str, Callable[[Source, Node], Ways]] = {
    "relational operator": relational_operator, "off by one": off_by_one,
    "dropped update": dropped_update, "wrong variable": wrong_variable}


def keeping_lines(source: Source, way: Replacement) -> Replacement:
    """Later lines keep their numbers, so that warnings can be compared and __LINE__ stays."""
    start, end, new = way
    return start, end, new + "\n" * (source.text.count("\n", start, end) - new.count("\n"))


def candidates(kind: str, sources: list[Source], chance: random.Random, anywhere: bool) -> Iterator[Edit]:
    places = {}  # By position, since a macro may repeat its argument.
    for source in sources:
        for function, node in source.nodes_in_functions() if anywhere else source.nodes_in_loops():
            if ways := KINDS[kind](source, node):
                places[source.file, node.start, node.end] = (source, function, ways)
    for source, function, ways in chance.sample(list(places.values()), len(places)):
        yield Edit.of(kind, source, function, [keeping_lines(source, chance.choice(ways))])


def draw(subject: Subject, seed: int, count: int, anywhere: bool) -> list[Edit]:
    """Mutants that compile and change the optimised code. A smaller count gives the first of the same mutants."""
    streams = {kind: candidates(kind, subject.sources, random.Random(f"{seed} {subject.name} {kind}"), anywhere)
               for kind in KINDS}
    originals: dict[tuple[str, int], str | None] = {}
    mutants = []
    with tempfile.TemporaryDirectory() as folder:
        tree = subject.copy(Path(folder))

        def changes_code(edit: Edit) -> bool:
            unit = (edit.file, 0 if edit.file.endswith(".java") else edit.function_start)
            if unit not in originals:
                originals[unit] = subject.code(tree, edit, edited=False)
            if originals[unit] is None:
                raise Failure(f"{subject.name}'s {edit.file} does not compile")
            return subject.code(tree, edit, edited=True) not in (None, originals[unit])

        for kind in itertools.islice(itertools.cycle(KINDS), count):
            mutant = next(filter(changes_code, streams[kind]), None)
            if not mutant:
                raise Failure(f"{subject.name} has too few places for {count} mutants: {kind}")
            mutants.append(mutant)
    return mutants
