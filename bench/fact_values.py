"""The value of a fact at one moment of a real run. It follows docs/baseline.md, and shares no code with Holdfast."""
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from traces import Moment, Pointer, Unknown

Value = int | Pointer

# The binary operators, the loosest first.
LEVELS = [["==>"], ["?"], ["||"], ["&&"], ["|"], ["^"], ["&"], ["==", "!="], ["<", "<=", ">", ">="], ["<<", ">>"],
          ["+", "-"], ["*", "/", "%"]]
TOKEN = re.compile(r"\((?:(?:unsigned|signed|char|byte|short|int|long) ?)+\)|\\?[\w$]+|==>|->|[<>=!]=|<<|>>|&&|\|\||\S")
CASTS = {"(signed char)": (8, True), "(byte)": (8, True), "(unsigned char)": (8, False), "(short)": (16, True),
         "(unsigned short)": (16, False), "(char)": (16, False), "(int)": (32, True), "(unsigned)": (32, False),
         "(long)": (64, True), "(unsigned long)": (64, False)}  # A plain `char` is Java's.
CONSTANTS = {"null": 0, "NULL": 0, "false": 0, "true": 1}


def quotient(x: int, y: int) -> int:
    if y == 0:
        raise Unknown
    return abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)


def shift_count(count: int) -> int:
    if not 0 <= count < 64:
        raise Unknown
    return count


COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": quotient, "%": lambda x, y: x - y * quotient(x, y),
    "&": operator.and_, "|": operator.or_, "^": operator.xor, "<<": lambda x, y: x << shift_count(y),
    ">>": lambda x, y: x >> shift_count(y)}


@dataclass(frozen=True)
class Node:
    """A name or a number, or an operator with its operands."""
    word: str
    parts: tuple["Node", ...] = ()


class Parser:
    def __init__(self, text: str) -> None:
        self.tokens: list[str] = [*TOKEN.findall(text.replace(".length()", ".length")), ""]

    def take(self, *words: str) -> str:
        return self.tokens.pop(0) if self.tokens[0] in words else ""

    def expression_until(self, end: str) -> Node:
        node = self.binary(0)
        if self.tokens.pop(0) != end:
            raise Unknown
        return node

    def binary(self, level: int) -> Node:
        if level == len(LEVELS):
            return self.unary()
        node = self.binary(level + 1)
        while word := self.take(*LEVELS[level]):
            if word == "?":
                return Node(word, (node, self.expression_until(":"), self.binary(level)))
            node = Node(word, (node, self.binary(level if word == "==>" else level + 1)))
        return node

    def unary(self) -> Node:
        if word := self.take("-", "!", "&", *CASTS):
            return Node(word, (self.unary(),))
        node = self.primary()
        while word := self.take("[", ".", "->"):
            if word == "[":
                node = Node("[]", (node, self.expression_until("]")))
            else:
                node = Node(".", (node, Node(self.tokens.pop(0))))
        return node

    def primary(self) -> Node:
        if self.take("("):
            return self.expression_until(")")
        word = self.tokens.pop(0)
        if not self.take("("):
            return Node(word)
        if word not in ("\\entry", "\\next"):  # A trace has no \now, no \writes and no results of calls.
            raise Unknown
        return Node(word, (self.expression_until(")"),))


@cache
def parse(text: str) -> Node:
    return Parser(text).expression_until("")


def name_value(name: str, moment: Moment) -> Value:
    if name.isdigit():
        return int(name)
    value = moment.result if name == "\\result" else moment.head.variables.get(name, CONSTANTS.get(name))
    if value is None:
        raise Unknown
    return value


def place_of(node: Node, moment: Moment) -> Pointer:
    """The address of a variable, an element or a field."""
    state = moment.head
    if not node.parts:
        base = state.variables.get(f"&{node.word}", state.variables.get(node.word))
    else:
        base = value_of(node.parts[0], moment)
    if not isinstance(base, Pointer) or (node.word == "." and node.parts[1].word not in state.fields):
        raise Unknown
    if node.word == ".":
        offset, field_type = state.fields[node.parts[1].word]
        return Pointer(base.address + offset, field_type)
    index = number_of(node.parts[1], moment) if node.word == "[]" else 0
    return Pointer(base.address + index * state.size(base.type), base.type)


def number_of(node: Node, moment: Moment) -> int:
    value = value_of(node, moment)
    if isinstance(value, Pointer):
        raise Unknown
    return value


def pointer_operation(word: str, x: Value, y: Value, moment: Moment) -> Value:
    """Pointers count in elements, so a number that meets one is scaled to bytes."""
    types = [side.type for side in (x, y) if isinstance(side, Pointer)]
    size = moment.head.size(types[0])
    left, right = (side.address if isinstance(side, Pointer) else side * size for side in (x, y))
    if word in COMPARISONS:
        return int(COMPARISONS[word](left, right))
    if word == "-" and types == [types[0]] * 2 and (left - right) % size == 0:
        return (left - right) // size
    if word in ("+", "-") and len(set(types)) == 1:
        return Pointer(ARITHMETIC[word](left, right), types[0])
    if word == "*" and len(types) == 1:
        return Pointer(left * right // size, types[0])
    raise Unknown


def is_in_memory(node: Node) -> bool:
    """Java's length is not: it goes with the reference."""
    return node.word == "[]" or (node.word == "." and node.parts[1].word != "length")


def unary_value(node: Node, moment: Moment) -> Value:
    word, (operand,) = node.word, node.parts
    if word in ("\\entry", "\\next"):
        state = moment.entry if word == "\\entry" else moment.next
        if state is None:
            raise Unknown
        if word == "\\next" and is_in_memory(operand):  # In \next(a[i]), `i` is still the one at the head.
            return state.load(place_of(operand, moment))
        return value_of(operand, replace(moment, head=state))
    if word == "&":
        return place_of(operand, moment)
    number = number_of(operand, moment)
    if word in CASTS:
        bits, is_signed = CASTS[word]
        least = -(1 << (bits - 1)) if is_signed else 0
        return (number - least) % (1 << bits) + least
    return -number if word == "-" else int(not number)


def value_of(node: Node, moment: Moment) -> Value:
    word, parts = node.word, node.parts
    if len(parts) < 2:
        return unary_value(node, moment) if parts else name_value(word, moment)
    if word in ("[]", "."):
        return moment.head.load(place_of(node, moment))
    if word == "?":
        return value_of(parts[1] if number_of(parts[0], moment) else parts[2], moment)
    if word == "&&":
        return int(bool(number_of(parts[0], moment) and number_of(parts[1], moment)))
    if word == "||":
        return int(bool(number_of(parts[0], moment) or number_of(parts[1], moment)))
    if word == "==>":
        return int(bool(not number_of(parts[0], moment) or number_of(parts[1], moment)))
    x, y = value_of(parts[0], moment), value_of(parts[1], moment)
    if isinstance(x, Pointer) or isinstance(y, Pointer):
        return pointer_operation(word, x, y, moment)
    return int(COMPARISONS[word](x, y)) if word in COMPARISONS else ARITHMETIC[word](x, y)


def values(text: str, moments: list[Moment]) -> list[int]:
    """The number that a text stands for at each moment where the trace shows it. A fact that is false gives 0."""
    numbers = []
    for moment in moments:
        try:
            numbers.append(number_of(parse(text), moment))
        except Unknown:
            continue
    return numbers
